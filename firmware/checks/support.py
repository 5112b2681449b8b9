"""Running commands, and saying how a check went."""

from __future__ import annotations

import json
import os
import shlex
import subprocess
import sys
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

FIRMWARE = Path(__file__).resolve().parent.parent
WORK = FIRMWARE / "target" / "check"
TIMEOUT_SECONDS = 300


def require(condition: object, complaint: str) -> None:
    if not condition:
        sys.exit(f"firmware/check failed: {complaint}")


def passed(claim: str) -> None:
    print(f"ok: {claim}", flush=True)


def attempt(
    command: list[str], sent: str = "", folder: Path = FIRMWARE
) -> subprocess.CompletedProcess[str]:
    return subprocess.run(command, cwd=folder, input=sent, capture_output=True, text=True)


def run(command: list[str], sent: str = "", folder: Path = FIRMWARE) -> str:
    done = attempt(command, sent, folder)
    require(done.returncode == 0, f"{shlex.join(command)}\n{done.stdout}{done.stderr}")
    return done.stdout


def host(*arguments: str, sent: str = "") -> str:
    return run([os.environ["EXPLORANDUM"], *arguments], sent)


def play(*arguments: str) -> dict[str, Any]:
    result: dict[str, Any] = json.loads(host("play", "--json", *arguments))
    return result


@contextmanager
def emulator(command: list[str], sent: list[str]) -> Iterator[subprocess.Popen[str]]:
    """An emulator that is given these lines. It is stopped afterwards, or when time is up."""
    script = WORK / "sent.txt"
    script.write_text("".join(f"{line}\n" for line in sent))
    with (
        script.open() as stdin,
        subprocess.Popen(command, stdin=stdin, stdout=subprocess.PIPE, text=True) as process,
    ):
        watchdog = threading.Timer(TIMEOUT_SECONDS, process.kill)
        watchdog.start()
        try:
            yield process
        finally:
            watchdog.cancel()
            process.kill()


def read_report(process: subprocess.Popen[str]) -> list[str]:
    """The lines up to the next `ram`, which ends every report."""
    lines = []
    for line in process.stdout or []:
        lines.append(line.rstrip("\n"))
        if line.startswith("ram "):
            return lines
    sys.exit(f"firmware/check failed: {process.args!r} stopped after {lines[-3:]}")


def records(lines: list[str], keyword: str) -> list[dict[str, str]]:
    """The fields of each line that starts with the keyword."""
    found = (line.split()[1:] for line in lines if line.startswith(keyword + " "))
    return [dict(field.split("=") for field in fields) for fields in found]
