"""The game for PettingZoo. Each of your seats is an agent: `player_0` for seat 0, and so on."""

from __future__ import annotations

from functools import cached_property
from typing import Any, Optional

import numpy as np
from numpy.typing import NDArray

from explorandum._native import MOVES, EpisodeFactory, Game
from explorandum._types import Hours, Info, Maps, Move, Observation, Players, Ranges

try:
    from gymnasium import Space, spaces
    from gymnasium.error import ResetNeeded
    from pettingzoo import AECEnv, ParallelEnv
    from pettingzoo.utils.wrappers.order_enforcing import OrderEnforcingWrapper
except ModuleNotFoundError as error:
    raise ModuleNotFoundError(f"{error}; install it with `pip install pettingzoo`") from error

from explorandum import _environments, _state

__all__ = ["env", "parallel_env"]

_WAIT = MOVES.index("WAIT")


def env(
    players: Players = 4,
    map: Maps = "haven",
    range: Ranges = 5,
    hours: Hours = 500,
    memory: int = 0,
    render_mode: str | None = None,
    *,
    shared_start: bool = False,
    teacher: str | None = None,
) -> AECEnv[str, Observation, Move | None]:
    """The agents are asked in the game's own order. All terminate together, when it ends."""
    factory = EpisodeFactory(map, players, range, hours, shared_start, memory, teacher)
    return OrderEnforcingWrapper(_TurnEnv(factory, render_mode))


def parallel_env(
    players: Players = 4,
    map: Maps = "haven",
    range: Ranges = 5,
    hours: Hours = 500,
    memory: int = 0,
    render_mode: str | None = None,
    *,
    shared_start: bool = False,
    teacher: str | None = None,
) -> ParallelEnv[str, Observation, Move]:
    """Each step is one hour. All agents terminate together, at the last.

    An agent in the middle of a move has a false `info["asked"]`. Its observation repeats the one
    before with only WAIT open, and its action is ignored.
    """
    factory = EpisodeFactory(map, players, range, hours, shared_start, memory, teacher)
    return _HourEnv(factory, render_mode)


class _BaseEnv:
    """The spaces, the state and the game, which both kinds of environment have."""

    def __init__(self, factory: EpisodeFactory, render_mode: str | None) -> None:
        self._factory = factory
        self._game: Game | None = None
        self._seats = {
            f"player_{seat}": seat for seat, bot in enumerate(factory.players) if bot is None
        }
        self.metadata = {
            **_environments.METADATA,
            "name": "explorandum_v0",
            "is_parallelizable": False,
        }
        self.render_mode = _environments.checked_render_mode(render_mode)
        self.possible_agents = list(self._seats)
        self.agents: list[str] = []
        self.observation_spaces: dict[str, Space[Any]] = {
            agent: _environments.observation_space(factory) for agent in self._seats
        }
        self.action_spaces: dict[str, Space[Any]] = {
            agent: _environments.action_space() for agent in self._seats
        }

    @property
    def game(self) -> Game:
        """The episode's game, to copy or to save a replay of."""
        if self._game is None:
            raise ResetNeeded("there is no game until reset() is called")
        return self._game

    @cached_property
    def state_space(self) -> spaces.Box:
        """It is made when first used, since a large map's takes gigabytes."""
        return spaces.Box(0, 1, _state.state_shape(self._factory), np.float32)

    def state(self) -> NDArray[np.float32]:
        return _state.state(self._factory, self.game)

    def observation_space(self, agent: str) -> Space[Any]:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> Space[Any]:
        return self.action_spaces[agent]

    def render(self) -> Any:
        return self.game.render(self.render_mode) if self.render_mode else None

    def close(self) -> None:
        """It holds nothing but memory."""

    def _start(self, seed: int | None, options: Info | None) -> None:
        # PettingZoo's own API tests pass {"options": 1}, and require that it is accepted.
        options = {} if options == {"options": 1} else dict(options or {})
        self._game = self._factory.start(seed, self._game, options)
        self.agents = list(self.possible_agents)

    def _info(self, agent: str, hours: int, score: float) -> Info:
        info: Info = {"hours": hours, "score": score}
        if self._factory.has_teacher:
            info["advice"] = self.game.advice(self._seats[agent])
        return info


class _TurnEnv(_BaseEnv, AECEnv[str, Observation, Optional[Move]]):
    def reset(self, seed: int | None = None, options: Info | None = None) -> None:
        self._start(seed, options)
        self.agent_selection = self.agents[0]
        self.rewards = dict.fromkeys(self.agents, 0.0)
        self._cumulative_rewards = dict(self.rewards)
        self.terminations = dict.fromkeys(self.agents, False)
        self.truncations = dict(self.terminations)
        self.infos = {agent: self._info(agent, 0, 0.0) for agent in self.agents}
        self._moved_at = dict.fromkeys(self.agents, 0)

    def observe(self, agent: str) -> Observation:
        return self.game.observe(self._seats[agent])

    def step(self, action: Move | None) -> None:
        mover, game = self.agent_selection, self.game
        if game.is_over:
            self._was_dead_step(action)
            return
        if action is None:
            raise ValueError(f"{mover} has to move; None is for an agent that has terminated")
        hour = game.hour
        game.move(action)
        self._moved_at[mover] = hour
        self._cumulative_rewards[mover] = 0.0
        scores = game.scores.tolist()
        for agent, seat in self._seats.items():
            self.rewards[agent] = scores[seat] - self.infos[agent]["score"]
            self.infos[agent] = self._info(agent, game.hour - self._moved_at[agent], scores[seat])
            self.terminations[agent] = game.is_over
        self._accumulate_rewards()
        self.agent_selection = self.agents[0] if game.is_over else f"player_{game.seat}"


class _HourEnv(_BaseEnv, ParallelEnv[str, Observation, Move]):
    """It steps through empty hours too, or an agent could tell when unseen rivals arrive.

    The game skips to the next hour in which an agent is asked, and `_hour` then catches up.
    """

    def reset(
        self, seed: int | None = None, options: Info | None = None
    ) -> tuple[dict[str, Observation], dict[str, Info]]:
        self._start(seed, options)
        self._hour = 0
        self._scores = dict.fromkeys(self.agents, 0.0)
        self._latest: dict[str, Observation] = {}
        return self._observe(hours=0)

    def step(
        self, actions: dict[str, Move]
    ) -> tuple[
        dict[str, Observation], dict[str, float], dict[str, bool], dict[str, bool], dict[str, Info]
    ]:
        if not self.agents:
            raise ResetNeeded("call reset() before step()")
        game, asked, before = self.game, self._asked(), self._scores
        if missing := [agent for agent in asked if agent not in actions]:
            raise ValueError(f"{missing[0]} has to move, and has no action")
        moves = [actions[agent] for agent in asked]
        if not all(isinstance(move, (int, np.integer)) and 0 <= move <= _WAIT for move in moves):
            # They are tried on a copy first, so that a refused step changes nothing.
            trial = game.copy()
            for move in moves:
                trial.move(move)
        for move in moves:
            game.move(move)
        self._hour += 1
        if self._hour == game.hour:
            scores = game.scores.tolist()
            self._scores = {agent: scores[seat] for agent, seat in self._seats.items()}
        rewards = {agent: self._scores[agent] - before[agent] for agent in self._seats}
        is_over = self._hour == game.hours
        if is_over:
            self.agents = []
        observations, infos = self._observe(hours=1)
        terminations = dict.fromkeys(self._seats, is_over)
        return observations, rewards, terminations, dict.fromkeys(self._seats, False), infos

    def _asked(self) -> list[str]:
        seats = self.game._seats_to_move if self._hour == self.game.hour else []
        return [f"player_{seat}" for seat in seats]

    def _observe(self, hours: int) -> tuple[dict[str, Observation], dict[str, Info]]:
        asked, observations, infos = self._asked(), {}, {}
        for agent, seat in self._seats.items():
            is_busy = bool(self.agents) and agent not in asked
            if not is_busy:
                self._latest[agent] = self.game.observe(seat)
            observations[agent] = {key: array.copy() for key, array in self._latest[agent].items()}
            infos[agent] = {
                **self._info(agent, hours, self._scores[agent]),
                "asked": agent in asked,
            }
            if is_busy:
                observations[agent]["action_mask"][:_WAIT] = 0
                if self._factory.has_teacher:
                    infos[agent]["advice"] = _WAIT
        return observations, infos
