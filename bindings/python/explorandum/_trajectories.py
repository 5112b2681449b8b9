"""A replay as data to learn from."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from explorandum._native import MOVES, Game
from explorandum._types import Observation, Path


class Trajectory(NamedTuple):
    """One seat's game. Each array has a row for each turn, but for one at which the bot retired."""

    name: str
    observations: Observation
    moves: NDArray[np.int64]
    score: float


def load_trajectories(path: Path, *, memory: int = 0) -> list[Trajectory]:
    """What each seat of a replay saw and did, in seat order."""
    end, game = Game.load_replay(path), Game.load_replay(path, hour=0, memory=memory)
    seen: list[list[Observation]] = [[] for _ in end.names]
    moves: list[list[int]] = [[] for _ in end.names]
    example = game.observe(0)
    for move in end.history:
        if game.seat is not None and move in MOVES:
            seen[game.seat].append(game.observe())
            moves[game.seat].append(MOVES.index(move))
        game.move(move)
    return [
        Trajectory(name, _stack(seen[seat], example), np.array(moves[seat], np.int64), score)
        for seat, (name, score) in enumerate(zip(end.names, end.scores.tolist()))
    ]


def _stack(observations: list[Observation], example: Observation) -> Observation:
    """The `example` gives the shapes, even if there is nothing to stack."""
    return {key: np.stack([one[key] for one in [example, *observations]])[1:] for key in example}
