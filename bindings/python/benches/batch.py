"""Steps a second of the native batch, beside envpool's MiniGrid-FourRooms, which is another game.

Run it on Linux, after `pip install envpool`.
"""

from __future__ import annotations

import resource
import statistics
import time
from typing import Any

import envpool
import explorandum  # noqa: F401
import gymnasium
import numpy as np

ENVIRONMENTS = 256
ROUNDS = 9
SECONDS = 0.5


def ours(threads: int, opponent: str = "random", memory: int = 0) -> Any:
    return gymnasium.make_vec(
        "explorandum/Explorandum-v0",
        num_envs=ENVIRONMENTS,
        opponents=[opponent] * 3,
        map="haven",
        range=3,
        hours=500,
        memory=memory,
        threads=threads,
    )


def theirs(threads: int) -> Any:
    return envpool.make_gymnasium(
        "MiniGrid-FourRooms-v0", num_envs=ENVIRONMENTS, num_threads=threads
    )


def steps_a_second(env: Any, moves: int) -> float:
    actions = np.random.default_rng(1).integers(moves, size=(250, ENVIRONMENTS), dtype=np.int32)
    steps, start = 0, time.perf_counter()
    while time.perf_counter() - start < SECONDS:
        for row in actions:
            env.step(row)
        steps += actions.size
    return steps / (time.perf_counter() - start)


def megabytes(opponent: str) -> float:
    """How much a batch adds to the peak memory of the process, over several episodes."""
    before = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    env = ours(1, opponent)
    env.reset()
    for row in np.random.default_rng(1).integers(9, size=(1000, ENVIRONMENTS), dtype=np.uint8):
        env.step(row)
    return (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) * 1024 / 1e6


def main() -> None:
    print(f"against 3 frontier, a batch takes {megabytes('frontier'):.0f} MB")
    for threads in (1, 2):
        envs = {
            "envpool MiniGrid-FourRooms-v0": theirs(threads),
            "against 3 random": ours(threads),
            "the same with memory=5": ours(threads, memory=5),
            "against 3 frontier": ours(threads, "frontier"),
        }
        for env in envs.values():
            env.reset()
        moves = [7, 9, 9, 9]
        # They take turns, so that a drift in the machine's speed reaches all.
        rounds = np.array([list(map(steps_a_second, envs.values(), moves)) for _ in range(ROUNDS)])
        for name, speeds in zip(envs, rounds.T):
            ratios = speeds / rounds[:, 0]
            print(
                f"threads={threads}  {name:30} {statistics.median(speeds):>10,.0f} steps/s  "
                f"{statistics.median(ratios):5.1f} x ({min(ratios):.1f} to {max(ratios):.1f})"
            )


if __name__ == "__main__":
    main()
