#!/usr/bin/env python3
"""An Explorandum bot that walks to the nearest land that it has not yet seen from close by.

Print debug output to stderr; `--logs DIR` keeps it.
"""

from __future__ import annotations

import sys
from collections import deque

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


class Explorer:
    """What the bot knows in one game. Cells are relative to where it landed."""

    def __init__(self, hello: dict[str, str]) -> None:
        self.radius = int(hello["radius"])
        self.land: set[Cell] = set()
        self.done: set[Cell] = set()

    def remember(self, here: Cell, turn: dict[str, str]) -> None:
        x, y = here
        for (dx, dy), symbol in zip(STEPS.values(), turn["around"]):
            if symbol == ".":
                self.land.add((x + dx, y + dy))
        for dy, row in enumerate(turn["view"].split("/"), -self.radius):
            for dx, symbol in enumerate(row, -self.radius):
                if symbol == ".":
                    self.land.add((x + dx, y + dy))
                    if 2 * max(abs(dx), abs(dy)) <= self.radius:
                        self.done.add((x + dx, y + dy))

    def choose(self, here: Cell) -> str | None:
        """The first step toward the nearest land that is not done, by breadth-first search."""
        first_step = {here: ""}
        queue = deque([here])
        while queue:
            x, y = cell = queue.popleft()
            if cell not in self.done:
                print(f"mark {x} {y} red")
                return first_step[cell]
            for name in STRAIGHT_FIRST:
                dx, dy = STEPS[name]
                neighbour = (x + dx, y + dy)
                if neighbour in self.land and neighbour not in first_step:
                    first_step[neighbour] = first_step[cell] or name
                    queue.append(neighbour)
        return None


def main() -> None:
    for line in sys.stdin:
        keyword, _, rest = line.partition(" ")
        fields = dict(word.split("=", 1) for word in rest.split() if "=" in word)
        if keyword == "hello":
            explorer = Explorer(fields)
            print("ready", flush=True)
        elif keyword == "turn":
            here = (int(fields["x"]), int(fields["y"]))
            explorer.remember(here, fields)
            step = explorer.choose(here)
            print(f"move {step} hour={fields['hour']}" if step else "retire", flush=True)


if __name__ == "__main__":
    main()
