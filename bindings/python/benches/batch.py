"""Observations a second from the native batch, beside envpool's MiniGrid, which is another game.

Run it on Linux, after `pip install envpool`. One thread is timed by the processor time of the whole
process, and two by the clock.
"""

from __future__ import annotations

import resource
import statistics
import time
from collections.abc import Callable
from typing import Any

import envpool
import explorandum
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


def self_play(threads: int) -> Any:
    return explorandum.SelfPlay(ENVIRONMENTS, 4, map="haven", range=3, hours=500, threads=threads)


def theirs(threads: int) -> Any:
    return envpool.make_gymnasium(
        "MiniGrid-FourRooms-v0", num_envs=ENVIRONMENTS, num_threads=threads
    )


def steps_per_second(env: Any, moves: int, clock: Callable[[], float]) -> float:
    actions = np.random.default_rng(1).integers(moves, size=(250, ENVIRONMENTS), dtype=np.int32)
    steps, start = 0, clock()
    while clock() - start < SECONDS:
        for row in actions:
            env.step(row)
        steps += actions.size
    return steps / (clock() - start)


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
    for threads, clock in [(1, time.process_time), (2, time.perf_counter)]:
        envs = {
            "envpool MiniGrid-FourRooms-v0": theirs(threads),
            "four seats of Python's": self_play(threads),
            "against 3 random": ours(threads),
            "the same with memory=5": ours(threads, memory=5),
            "against 3 frontier": ours(threads, "frontier"),
        }
        for env in envs.values():
            env.reset()
        entries = list(zip(envs.values(), [7, 9, 9, 9, 9]))
        # They take turns, so that a drift in the machine's speed reaches all.
        rounds = np.array(
            [[steps_per_second(env, moves, clock) for env, moves in entries] for _ in range(ROUNDS)]
        )
        for name, speeds in zip(envs, rounds.T):
            ratios = speeds / rounds[:, 0]
            print(
                f"threads={threads}  {name:30} {statistics.median(speeds):>10,.0f} a second  "
                f"{statistics.median(ratios):5.1f} x ({min(ratios):.1f} to {max(ratios):.1f})"
            )


if __name__ == "__main__":
    main()
