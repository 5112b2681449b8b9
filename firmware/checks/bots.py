"""The bots on a serial port, against their twins on the host."""

from __future__ import annotations

import shlex
import shutil

from .boards import PICO, Board
from .figures import Figures, measure
from .support import WORK, emulator, host, passed, play, read_report, require

# These are the settings in src/bin/.
TWINS = {
    "frontier": "frontier:tiles=48,slots=200",
    "coast": "coast:tiles=48,slots=200",
    "pioneer": "pioneer:effort=1,tiles=96,slots=400",
}
MAX_RADIUS = 16


def converse(board: Board, program: str, sent: list[str]) -> list[str]:
    """A bot's answers to some lines, and then to `ram`."""
    with emulator(board.timed_command(program), [*sent, "ram"]) as process:
        return read_report(process)


def check_same_moves(board: Board, program: str, rules: list[str]) -> list[str]:
    """Seats the board in a game, and gives the lines that it was sent."""
    twin = TWINS[program]
    replay, logs = str(WORK / f"{program}.replay"), WORK / "logs"
    shutil.rmtree(logs, ignore_errors=True)
    seats = [shlex.join(board.command(program)), "coast", "random"]
    limits = ["--ready-ms=60000", "--turn-ms=60000", "--memory-mb=0"]
    game = play(*seats, *rules, *limits, "--seed=3", "--replay", replay, "--logs", str(logs))
    player = game["players"][0]
    require(player["status"] == "ok" and player["moves"] > 0, f"{program} did not play: {player}")
    host("replay", "rerun", replay, "--seat=0", twin)
    passed(f"{board.name}: {player['moves']} moves at range {game['range']} are those of {twin}")
    [transcript] = logs.glob("0-*.transcript")
    return transcript.read_text().splitlines()


def hello(radius: int) -> str:
    return (
        f"hello protocol=1 seat=0 players=1 range={radius} radius={radius} hours=9 seed=1 "
        "turn_ms=0 game_ms=0"
    )


def check_bad_input(board: Board, program: str) -> None:
    turn = "turn hour=0 x=0 y=0 around=~~.~~~~~ view=?~?/~../?~? others=-"
    exchanges = [
        (turn, ["note", "retire"]),
        (hello(MAX_RADIUS + 1), ["note", "retire"]),
        # Neither its head nor its tail may be answered.
        (hello(1) + " " * 2000 + hello(1), ["note"]),
        ("hello prot", ["note"]),
        ("noise", []),
        (hello(1), ["ready"]),
        (hello(1), ["ready"]),
    ]
    answers = converse(board, program, [line for line, _ in exchanges])[:-1]
    expected = [keyword for _, keywords in exchanges for keyword in keywords]
    require([line.split()[0] for line in answers] == expected, f"{program} answered {answers}")
    passed(f"{board.name}: {program} refuses a long range, skips bad lines, answers every hello")


def check(board: Board, program: str) -> Figures:
    # The Pico's emulator is far slower than QEMU.
    is_slow = board is PICO and program == "pioneer"
    games = [
        ["--map=atoll", "--range=3", f"--hours={20 if is_slow else 500}"],
        ["--map=haven", f"--range={MAX_RADIUS}.5", f"--hours={6 if is_slow else 60}"],
    ]
    near, far = (check_same_moves(board, program, rules) for rules in games)
    check_bad_input(board, program)
    return measure(board, program, converse(board, program, [*near, "time", *far]))
