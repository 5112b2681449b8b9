"""What a program costs, and the micro:bit's budgets."""

from __future__ import annotations

import struct
from dataclasses import dataclass

from . import images
from .boards import KIB, PICO, Board
from .support import records, require

REFEREE_RAM_BUDGET = 4096
VERIFIER_RAM_BUDGET = 4608
FLASH_BUDGET = 30 * KIB
INSTRUCTION_BUDGET = 1200


@dataclass(frozen=True)
class Figures:
    board: Board
    program: str
    flash: int
    ram: int
    bots_ram: int
    instructions: float | None


def measure(board: Board, program: str, lines: list[str]) -> Figures:
    [ram] = records(lines, "ram")
    used, bots = int(ram["used"]), int(ram["bots"])
    require(used < len(board.ram), f"{program} has used all the RAM of {board.name}")
    # The Pico's emulator counts cycles, and its USB interrupt takes some.
    instructions = None if board is PICO else instructions_each(lines)
    return Figures(board, program, flash_bytes(board, program), used - bots, bots, instructions)


def flash_bytes(board: Board, program: str) -> int:
    file = board.image(program).read_bytes()
    if board.is_real:
        return len(images.read(board, file))
    table, entry_size, entries = struct.unpack_from("<28xI10xHH", file)
    segments = (struct.unpack_from("<I12xI", file, table + i * entry_size) for i in range(entries))
    loaded = 1
    return sum(size for kind, size in segments if kind == loaded)


def instructions_each(lines: list[str]) -> float | None:
    """The instructions of the engine's observation or of the bot's move, whichever was timed."""
    for keyword, count in [("engine", "observations"), ("bot", "moves")]:
        for timed in records(lines, keyword):
            [clock] = records(lines, "clock")
            instructions_a_tick = int(clock["instructions"]) / int(clock["ticks"], 16)
            return int(timed["ticks"], 16) * instructions_a_tick / int(timed[count])
    return None


def print_table(rows: list[Figures]) -> None:
    layout = "{:<10} {:<9} {:>6} {:>6} {:>10} {:>13}"
    print()
    print(layout.format("Board", "Program", "Flash", "RAM", "Bots' RAM", "Instructions"))
    for row in rows:
        cost = "-" if row.instructions is None else f"{row.instructions:.0f}"
        print(layout.format(row.board.name, row.program, row.flash, row.ram, row.bots_ram, cost))


def check_budgets(referee: Figures, verifier: Figures) -> None:
    budgets = [
        ("bytes of RAM to referee", referee.ram, REFEREE_RAM_BUDGET),
        ("bytes of RAM to verify", verifier.ram, VERIFIER_RAM_BUDGET),
        ("bytes of flash", max(referee.flash, verifier.flash), FLASH_BUDGET),
        ("instructions an observation", referee.instructions or float("inf"), INSTRUCTION_BUDGET),
    ]
    print("\nRefereeing on the micro:bit takes at most:")
    for unit, figure, budget in budgets:
        print(f"{figure:>6.0f} of {budget:>5} {unit}", flush=True)
    exceeded = [unit for unit, figure, budget in budgets if figure > budget]
    require(not exceeded, f"too many {' and '.join(exceeded)}")
