"""The native batch, for any number of Python's seats. It needs nothing but numpy."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from explorandum._native import Batch, EpisodeFactory, Game
from explorandum._types import Hours, Info, Maps, Observation, Players, Ranges, Seeds


class Turns(NamedTuple):
    """One row for each game. All of a row is about the seat that `seat` names."""

    observation: Observation
    seat: NDArray[np.int64]
    reward: NDArray[np.float64]
    """The change in that seat's score since its previous row."""
    terminated: NDArray[np.bool_]
    """Whether this is that seat's last row of the game. The move for such a row is ignored."""
    hours: NDArray[np.int64]
    """The hours since that seat's previous row."""
    score: NDArray[np.float64]
    advice: NDArray[np.int64] | None
    """The teacher's moves, if there is a teacher."""


class SelfPlay:
    """Many games, each of which asks for one move at each step: that of the seat whose turn it is.

    A game that is over gives each of your seats a last row, and then the next game starts.
    """

    def __init__(
        self,
        num_envs: int = 1,
        players: Players = 4,
        *,
        map: Maps = "haven",
        range: Ranges = 5,
        hours: Hours = 500,
        shared_start: bool = False,
        memory: int = 0,
        teacher: str | None = None,
        threads: int = 1,
    ) -> None:
        factory = EpisodeFactory(map, players, range, hours, shared_start, memory, teacher)
        self._batch = Batch(factory, num_envs, threads, None)
        self.num_envs = num_envs

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> Turns:
        """Restarts every game. An integer `seed` gives the games `seed`, `seed + 1` and so on."""
        seeds, chosen = seed_list(seed, self.num_envs), [True] * self.num_envs
        return Turns(*self._batch.reset(seeds, chosen, dict(options or {}))[0])

    def step(self, actions: ArrayLike) -> Turns:
        """Takes a move for each row of the latest turns."""
        return Turns(*self._batch.step(move_numbers(actions))[0])

    def game(self, index: int) -> Game:
        """A copy of one row's game, to look at, to search from or to save a replay of."""
        return self._batch.game(index)


def seed_list(seed: Seeds, count: int) -> list[int | None]:
    if seed is None:
        return [None] * count
    if isinstance(seed, (int, np.integer)):
        return [int(seed) + index for index in range(count)]
    return list(seed)


def move_numbers(actions: ArrayLike) -> NDArray[np.int64]:
    numbers = np.asarray(actions)
    if numbers.dtype.kind not in "iu" or numbers.ndim != 1:
        raise ValueError(f"actions must be a row of whole numbers, not {numbers!r}")
    return numbers.astype(np.int64, copy=False)
