"""The environment that `gymnasium.make_vec` gives."""

from __future__ import annotations

import builtins
import copy
from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import ArrayLike, NDArray

from explorandum import _environments
from explorandum._native import Batch
from explorandum._self_play import Turns, move_numbers, seed_list
from explorandum._single import SingleEnv
from explorandum._types import Hours, Info, Maps, Observation, Ranges, Seeds


class BatchEnv(VectorEnv[Observation, ArrayLike, NDArray[Any]]):
    """Gives what a `SyncVectorEnv` of single environments would, from one native call."""

    def __init__(
        self,
        num_envs: int = 1,
        opponents: Sequence[str] = _environments.OPPONENTS,
        map: Maps = "haven",
        range: Ranges = 5,
        hours: Hours = 500,
        memory: int = 0,
        render_mode: str | None = None,
        threads: int = 1,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        *,
        shared_start: bool = False,
        teacher: str | None = None,
        max_episode_steps: int | None = None,
    ) -> None:
        self._single = single = SingleEnv(
            opponents,
            map,
            range,
            hours,
            memory,
            render_mode,
            shared_start=shared_start,
            teacher=teacher,
        )
        # Gymnasium writes "no limit" as -1.
        step_limit = None if max_episode_steps == -1 else max_episode_steps
        self._batch = Batch(single._factory, num_envs, threads, step_limit)
        self._mode = AutoresetMode(autoreset_mode)
        self._have_ended: NDArray[np.bool_] | None = None
        self._all = np.ones(num_envs, np.bool_)
        self.num_envs = num_envs
        self.metadata = {**single.metadata, "autoreset_mode": self._mode}
        self.render_mode = single.render_mode
        self.single_observation_space = single.observation_space
        self.single_action_space = single.action_space
        self.observation_space = batch_space(single.observation_space, num_envs)
        self.action_space = batch_space(single.action_space, num_envs)

    def reset(self, *, seed: Seeds = None, options: Info | None = None) -> tuple[Observation, Info]:
        if isinstance(seed, (int, np.integer)):
            super().reset(seed=int(seed))
        options = dict(options or {})
        mask = options.pop("reset_mask", self._all)
        chosen = self._all if self._have_ended is None else np.array(mask, np.bool_)
        turns = self._reset(seed, chosen, options)
        return turns.observation, _info(turns, chosen)

    def step(
        self, actions: ArrayLike
    ) -> tuple[Observation, NDArray[Any], NDArray[Any], NDArray[Any], Info]:
        if self._have_ended is None:
            raise ResetNeeded("call reset() before step()")
        if self._mode is AutoresetMode.DISABLED and self._have_ended.any():
            raise ResetNeeded("an episode is over; reset it with options={'reset_mask': ...}")
        fields, truncated = self._batch.step(move_numbers(actions))
        turns = latest = Turns(*fields)
        self._have_ended = ended = turns.terminated | truncated
        finals = {}
        if self._mode is AutoresetMode.SAME_STEP and ended.any():
            finals, latest = _finals(turns, ended), self._reset(None, ended, {})
        info = {**finals, **_info(latest, self._all)}
        return latest.observation, turns.reward, turns.terminated, truncated, info

    def render(self) -> tuple[Any, ...] | None:
        return tuple(self._batch.render(self.render_mode)) if self.render_mode else None

    def call(self, name: str, *args: Any, **kwargs: Any) -> tuple[Any, ...]:
        """Calls a method of a copy of each environment, or reads its attribute."""
        if name in ("reset", "step"):
            raise ValueError(f"that would only {name} copies; use the batch's own {name}()")
        found = (getattr(self._copy_of(index), name) for index in builtins.range(self.num_envs))
        return tuple(one(*args, **kwargs) if callable(one) else one for one in found)

    def get_attr(self, name: str) -> tuple[Any, ...]:
        """An attribute of a copy of each environment, such as its `game`."""
        return self.call(name)

    def _copy_of(self, index: int) -> SingleEnv:
        single = copy.copy(self._single)
        single.spec = self.spec
        if self._have_ended is not None:
            single._game = self._batch.game(index)
        return single

    def _reset(self, seed: Seeds, chosen: NDArray[np.bool_], options: Info) -> Turns:
        seeds = seed_list(seed, self.num_envs)
        fields, truncated = self._batch.reset(seeds, chosen.tolist(), options)
        turns = Turns(*fields)
        self._have_ended = turns.terminated | truncated
        return turns


def _info(turns: Turns, given: NDArray[np.bool_]) -> Info:
    """Gymnasium's form: each key has zeros where it is not `given`, and a mask beside it."""
    info: Info = {}
    for key, column in (("hours", turns.hours), ("score", turns.score), ("advice", turns.advice)):
        if column is not None:
            info[key], info["_" + key] = column * given, given.copy()
    return info


def _finals(turns: Turns, ended: NDArray[np.bool_]) -> Info:
    last = np.full(len(ended), None, object)
    for index in np.flatnonzero(ended):
        last[index] = {key: batch[index] for key, batch in turns.observation.items()}
    return {
        "final_obs": last,
        "_final_obs": ended.copy(),
        "final_info": _info(turns, ended),
        "_final_info": ended.copy(),
    }
