"""The Python starter, taught to follow the shore, with habits that its arguments switch on.

late     It follows the shore only after hour 100.
circles  After 60 steps on the shore, it goes on round it for ever.
quitter  After 60 steps on the shore, it retires when the shore runs out.
wary     It keeps off the ground where it has seen a rival.
"""

from __future__ import annotations

import sys

import bot as starter
from bot import FAR, NEAR, STEPS, WALKED, Cell

HABITS = set(sys.argv[1:])


class Explorer(starter.Explorer):
    def __init__(self, radius: int) -> None:
        super().__init__(radius)
        self.inland_until = 100 if "late" in HABITS else 0
        self.shore_steps = 0
        self.rival_cells: set[Cell] = set()
        self.steps_behind = 0

    def along_the_shore(self, here: Cell, around: str) -> tuple[Cell, str] | None:
        for index, (name, (dx, dy)) in enumerate(STEPS.items()):
            x, y = here[0] + dx, here[1] + dy
            is_allowed = self.rows[y][x] != WALKED or "circles" in HABITS and self.shore_steps > 60
            if around[index - 1] + around[index] == "~." and is_allowed:
                return (x, y), name
        return None

    def note_rivals(self, others: str) -> None:
        """Remembers where rivals stand, and stops heading for the land around them."""
        for rival in [] if others == "-" else others.split(";"):
            x, y = map(int, rival.partition(":")[2].split(","))
            self.rival_cells.add((x, y))
            for dy in range(-self.near, self.near + 1):
                for dx in range(-self.near, self.near + 1):
                    if self.rows[y + dy][x + dx]:
                        self.learn(x + dx, y + dy, NEAR)

    def turn(self, fields: dict[str, str]) -> str:
        here, hour = (int(fields["x"]), int(fields["y"])), int(fields["hour"])
        self.remember(here, fields["around"], fields["view"])
        if "wary" in HABITS:
            self.note_rivals(fields["others"])
        found = self.along_the_shore(here, fields["around"]) if hour >= self.inland_until else None
        self.steps_behind = self.steps_behind + 1 if found and found[0] in self.rival_cells else 0
        if self.steps_behind >= 2:
            found, self.inland_until = None, hour + 60
        self.shore_steps += found is not None
        if "quitter" in HABITS and not found and self.shore_steps > 60:
            return "retire"
        found = found or self.search(here, FAR) or self.search(here, NEAR)
        return f"move {found[1]} hour={hour}" if found else "retire"


starter.Explorer = Explorer  # type: ignore[misc]
starter.main()
