"""The referee and the verifier, against the host."""

from __future__ import annotations

import json
import os
from typing import Any

from .boards import Board
from .figures import Figures, measure
from .support import WORK, emulator, host, passed, play, read_report, records, require

# These are the settings in src/bin/, and the defaults of `cargo image`.
REFEREE_BOTS = ["frontier:tiles=12,slots=64", "coast:tiles=12,slots=64", *["random"] * 4]
RANGE, HOURS, SEED = "3", "500", "1"


def record_inputs() -> tuple[dict[str, Any], dict[str, Any]]:
    """Writes the map and the replay to build in, and gives the host's results of both games."""
    packed, replay = str(WORK / "atoll.bin"), str(WORK / "game.replay")
    os.environ.update(
        EXPLORANDUM_MAP=packed,
        EXPLORANDUM_REPLAY=replay,
        EXPLORANDUM_RANGE=RANGE,
        EXPLORANDUM_HOURS=HOURS,
        EXPLORANDUM_SEED=SEED,
    )
    host("map", "convert", "atoll", packed)
    rules = ["--map", "atoll", "--range", RANGE, "--hours", HOURS]
    refereed = play(
        *REFEREE_BOTS, *rules, "--seed", SEED, "--replay", str(WORK / "refereed.replay")
    )
    # A shared start makes ties to draw.
    recorded = play(
        "coast", *["random"] * 5, *rules, "--seed=2", "--shared-start", "--replay", replay
    )
    return refereed, recorded


def check(board: Board, program: str, expected: dict[str, Any]) -> Figures:
    with emulator(board.timed_command(program), []) as process:
        reports = [read_report(process) for _ in range(2 if board.is_real else 1)]
        require(board.is_real or process.wait() == 0, f"{program} did not stop {board.name}")
    on_host = [player["cells"] for player in expected["players"]], expected["digest"]
    for lines in reports:
        [claims] = records(lines, "claims")
        on_chip = [int(score["cells"]) for score in records(lines, "score")], claims["digest"]
        require(on_chip == on_host, f"{program} on {board.name} has {on_chip}, the host {on_host}")
    again = ", and says so again" if board.is_real else ""
    passed(f"{board.name}: {program} has the host's scores and digest {on_host[1]}{again}")
    if program == "referee":
        check_replay(board, reports)
    return measure(board, program, reports[0])


def check_replay(board: Board, reports: list[list[str]]) -> None:
    """A real board's port is opened in the middle of its first game."""
    lines = [line for report in reports for line in report][5 if board.is_real else 0 :]
    saved = WORK / "received.replay"
    saved.unlink(missing_ok=True)
    host("replay", "receive", "-", str(saved), sent="\n".join(lines))
    game = json.loads(host("replay", "export", str(saved)))
    hosts = json.loads(host("replay", "export", str(WORK / "refereed.replay")))
    for key in ["digest", "available", "claims"]:
        require(game[key] == hosts[key], f"the replay from {board.name} differs in {key}")
    host("view", str(saved), "--no-open", "--out", str(WORK / "received.html"))
    passed(f"{board.name}: the referee's replay is received, verifies, and makes a page")
