"""The environment that `gymnasium.make` gives."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from explorandum import _environments
from explorandum._native import EpisodeFactory, Game
from explorandum._types import Hours, Info, Maps, Move, Observation, Ranges


class SingleEnv(gymnasium.Env[Observation, Move]):
    """The first seat, against built-in bots."""

    metadata = _environments.METADATA

    def __init__(
        self,
        opponents: Sequence[str] = _environments.OPPONENTS,
        map: Maps = "haven",
        range: Ranges = 5,
        hours: Hours = 500,
        memory: int = 0,
        render_mode: str | None = None,
        *,
        shared_start: bool = False,
        teacher: str | None = None,
    ) -> None:
        players = _environments.seats_against(opponents)
        self._factory = EpisodeFactory(map, players, range, hours, shared_start, memory, teacher)
        self._game: Game | None = None
        self._rewarded_cells = 0
        self.render_mode = _environments.checked_render_mode(render_mode)
        self.observation_space = _environments.observation_space(self._factory)
        self.action_space = _environments.action_space()

    @property
    def game(self) -> Game:
        """The episode's game, to copy or to save a replay of."""
        if self._game is None:
            raise gymnasium.error.ResetNeeded("there is no game until reset() is called")
        return self._game

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        self._game = self._factory.start(seed, self._game, dict(options or {}))
        self._rewarded_cells = 0
        return self._game.observe(0), self._info(0, 0.0)

    def step(self, action: Move) -> tuple[Observation, float, bool, bool, Info]:
        game = self.game
        start = game.hour
        game.move(action)
        cells, available = int(game.cells[0]), game.available
        reward = (cells - self._rewarded_cells) / available
        self._rewarded_cells = cells
        info = self._info(game.hour - start, cells / available)
        return game.observe(0), reward, game.is_over, False, info

    def action_masks(self) -> NDArray[np.bool_]:
        """The open moves, as sb3-contrib asks for them."""
        return self.game.observe(0)["action_mask"].astype(np.bool_)

    def render(self) -> Any:
        return self.game.render(self.render_mode) if self.render_mode else None

    def _info(self, hours: int, score: float) -> Info:
        advice = {"advice": self.game.advice(0)} if self._factory.has_teacher else {}
        return {"hours": hours, "score": score, **advice}
