"""The whole position as one array, for a critic that may see what no bot is told."""

from __future__ import annotations

import numpy as np
from numpy.typing import NDArray

from explorandum._native import LAND, MOUNTAIN, WATER, EpisodeFactory, Game

_NEARNESS, _TIME_LEFT, _SEATS = 3, 4, 5


def state_shape(factory: EpisodeFactory) -> tuple[int, int, int]:
    """It holds the largest map, and all the sea that can be seen from it."""
    rows, columns = (side + 2 * factory.radius for side in factory.largest_shape)
    return _SEATS + 2 * len(factory.players), rows, columns


def state(factory: EpisodeFactory, game: Game) -> NDArray[np.float32]:
    margin, players = factory.radius, len(factory.players)
    whole, terrain = np.zeros(state_shape(factory), np.float32), game.terrain(margin)
    planes = whole[:, : terrain.shape[0], : terrain.shape[1]]
    if planes.shape[1:] != terrain.shape:
        raise ValueError(f"{game.map} does not fit in state_space; make the environment with it")
    whole[WATER], whole[_TIME_LEFT] = 1, 1 - game.hour / game.hours
    planes[:_NEARNESS] = np.equal.outer([LAND, WATER, MOUNTAIN], terrain)
    planes[_NEARNESS] = np.maximum(0, 1 - game.distances(margin) / (margin + 1))
    planes[_SEATS : _SEATS + players] = np.equal.outer(np.arange(players), game.owners(margin))
    x, y = game.positions.T + margin
    planes[_SEATS + players + np.arange(players), y, x] = 1
    return whole
