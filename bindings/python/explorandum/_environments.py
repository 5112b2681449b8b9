"""What Gymnasium's and PettingZoo's environments share."""

from __future__ import annotations

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from explorandum._native import MOVES, REACH, EpisodeFactory

RENDER_MODES = ["rgb_array", "ansi"]
METADATA: dict[str, Any] = {"render_modes": RENDER_MODES, "render_fps": 20}
OPPONENTS = ("random",) * 3


def action_space() -> spaces.Discrete[np.int64]:
    return spaces.Discrete(len(MOVES))


def observation_space(factory: EpisodeFactory) -> spaces.Space[Any]:
    def planes(radius: int) -> tuple[int, int, int]:
        return (4, 2 * radius + 1, 2 * radius + 1)

    parts: dict[str, spaces.Space[Any]] = {
        "action_mask": spaces.Box(0, 1, (len(MOVES),), np.int8),
        "memory": spaces.Box(0, 1, planes(factory.memory), np.float32),
        "position": spaces.Box(-REACH, REACH, (2,), np.int32),
        "time_left": spaces.Box(0, 1, (1,), np.float32),
        "view": spaces.Box(0, 1, planes(factory.radius), np.uint8),
    }
    if not factory.memory:
        del parts["memory"]
    return spaces.Dict(parts)


def seats_against(opponents: Sequence[str]) -> list[str | None]:
    if isinstance(opponents, str) or not (
        isinstance(opponents, Sequence) and all(isinstance(name, str) for name in opponents)
    ):
        raise TypeError(f"opponents must be a list of built-in bots' names, not {opponents!r}")
    return [None, *opponents]


def checked_render_mode(mode: str | None) -> str | None:
    if mode is not None and mode not in RENDER_MODES:
        raise ValueError(f"render_mode must be one of {RENDER_MODES}, not {mode!r}")
    return mode
