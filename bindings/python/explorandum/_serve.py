"""Plays a policy over the protocol."""

from __future__ import annotations

import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager, redirect_stdout
from typing import NamedTuple, TextIO

from explorandum._native import Listener, mark_line, note_line
from explorandum._types import Move, Observation

# The real standard output, while `serve` runs.
_harness: TextIO | None = None


class Briefing(NamedTuple):
    """What a bot is told when a game begins. The seed is for its own random numbers."""

    seat: int
    players: int
    range: float
    hours: int
    seed: int


def serve(
    policy: Callable[[Observation], Move],
    *,
    range: float | None = None,
    memory: int = 0,
    begin: Callable[[Briefing], object] | None = None,
) -> None:
    """Answers the harness on standard input and output with `policy`'s moves, until the input ends.

    Give the `range` and `memory` that it was trained with. Its observations then have the same
    shapes in a game of any range. `begin` is called before each game. Whatever they print goes to
    standard error.
    """
    listener = Listener(range, memory)
    if sys.stdin.isatty():
        print(f"This is a bot. Try: explorandum play {sys.argv[0]} random", file=sys.stderr)
    with _output_reserved():
        for line in sys.stdin.buffer:
            briefing, observation = listener.handle_line(line)
            if briefing is not None:
                if begin is not None:
                    begin(Briefing(*briefing))
                _send("ready")
            elif observation is not None:
                _send(listener.answer(policy(observation)))


def note(text: object) -> None:
    """Writes a line into the replay, for this turn. Outside `serve` it does nothing."""
    _send(note_line(str(text)))


def mark(x: int, y: int, colour: str | None = None) -> None:
    """Points out a cell in the replay, for this turn. Outside `serve` it does nothing.

    The cell is counted as an observation's `position` is. `colour` is a basic CSS name or #rrggbb.
    """
    try:
        _send(mark_line(x, y, colour))
    except OverflowError:
        raise ValueError(f"the cell {x},{y} is too far away to mark") from None


def _send(line: str) -> None:
    if _harness is not None:
        print(line, file=_harness, flush=True)


@contextmanager
def _output_reserved() -> Iterator[None]:
    global _harness
    _harness = sys.stdout
    try:
        with redirect_stdout(sys.stderr):
            yield
    finally:
        _harness = None
