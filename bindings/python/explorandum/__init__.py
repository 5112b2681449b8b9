"""Explorandum, a game for bots. `python -m explorandum` runs its command."""

from importlib.util import find_spec

from explorandum._native import LAND, MOUNTAIN, MOVES, WATER, Game, Guess, Map
from explorandum._self_play import SelfPlay, Turns
from explorandum._serve import Briefing, mark, note, serve
from explorandum._trajectories import Trajectory, load_trajectories
from explorandum._types import Observation

__all__ = [
    "LAND",
    "MOUNTAIN",
    "MOVES",
    "WATER",
    "Briefing",
    "Game",
    "Guess",
    "Map",
    "Observation",
    "SelfPlay",
    "Trajectory",
    "Turns",
    "load_trajectories",
    "mark",
    "note",
    "serve",
]

if find_spec("gymnasium"):
    import gymnasium

    gymnasium.register(
        "explorandum/Explorandum-v0",
        entry_point="explorandum._single:SingleEnv",
        vector_entry_point="explorandum._vector:BatchEnv",
    )
