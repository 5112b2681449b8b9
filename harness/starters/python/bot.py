#!/usr/bin/env python3
"""An Explorandum bot that walks to the nearest land that it has seen only from afar.

Print debug output to stderr; `--logs DIR` keeps it.
"""

from __future__ import annotations

import sys
from collections import defaultdict, deque

Cell = tuple[int, int]

# In the order of the `around` field.
STEPS = {
    "N": (0, -1),
    "NE": (1, -1),
    "E": (1, 0),
    "SE": (1, 1),
    "S": (0, 1),
    "SW": (-1, 1),
    "W": (-1, 0),
    "NW": (-1, -1),
}
STRAIGHT_FIRST = sorted(STEPS, key=len)

# How well a land cell is known. Water, mountains and unseen cells stay at 0.
FAR, NEAR, WALKED = 1, 2, 3

REACH = 4160  # No coordinate is further from 0.
SEARCH_LIMIT = 20_000  # Cells in one search, so that a move is in time on any map.


class Explorer:
    """What the bot knows in one game. Cells are relative to where it landed."""

    def __init__(self, radius: int) -> None:
        self.radius = radius
        self.near = min(radius // 2, 3)  # Land seen from this many steps is NEAR.
        # rows[y][x], where a negative x counts from the end of the row.
        self.rows: dict[int, bytearray] = defaultdict(lambda: bytearray(2 * REACH + 1))

    def learn(self, x: int, y: int, level: int) -> None:
        if self.rows[y][x] < level:
            self.rows[y][x] = level

    def remember(self, here: Cell, around: str, view: str) -> None:
        x, y = here
        self.learn(x, y, WALKED)
        for (dx, dy), symbol in zip(STEPS.values(), around):
            if symbol == ".":
                self.learn(x + dx, y + dy, FAR)
        for dy, row in enumerate(view.split("/"), -self.radius):
            for dx, symbol in enumerate(row, -self.radius):
                if symbol == ".":
                    is_near = abs(dx) <= self.near and abs(dy) <= self.near
                    self.learn(x + dx, y + dy, NEAR if is_near else FAR)

    def search(self, here: Cell, level: int) -> tuple[Cell, str] | None:
        """The nearest cell of this level and the first step to it, by breadth-first search."""
        first_step = {here: ""}
        queue = deque([here])
        while queue and len(first_step) < SEARCH_LIMIT:
            x, y = cell = queue.popleft()
            if self.rows[y][x] == level:
                return cell, first_step[cell]
            for name in STRAIGHT_FIRST:
                dx, dy = STEPS[name]
                neighbour = (x + dx, y + dy)
                if self.rows[y + dy][x + dx] and neighbour not in first_step:
                    first_step[neighbour] = first_step[cell] or name
                    queue.append(neighbour)
        return None

    def turn(self, fields: dict[str, str]) -> str:
        """The answer to a `turn` line."""
        here = (int(fields["x"]), int(fields["y"]))
        self.remember(here, fields["around"], fields["view"])
        found = self.search(here, FAR) or self.search(here, NEAR)
        if found is None:
            return "retire"
        (x, y), step = found
        print(f"note heading for {x},{y}")
        print(f"mark {x} {y} red")
        return f"move {step} hour={fields['hour']}"


def main() -> None:
    for line in sys.stdin:
        keyword, _, rest = line.partition(" ")
        fields = dict(word.split("=", 1) for word in rest.split() if "=" in word)
        if keyword == "hello":
            explorer = Explorer(int(fields["radius"]))
            print("ready", flush=True)
        elif keyword == "turn":
            print(explorer.turn(fields), flush=True)


if __name__ == "__main__":
    main()
