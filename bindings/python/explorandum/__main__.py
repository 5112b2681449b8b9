"""Runs the command, for when pip's folder of scripts is not on PATH."""

import os
import signal
import subprocess
import sys
from importlib import metadata


def find_program() -> str:
    for file in metadata.files("explorandum") or []:
        if file.name in ("explorandum", "explorandum.exe"):
            return os.path.normpath(str(file.locate()))
    sys.exit("error: the explorandum command is missing; install the package again")


def main() -> None:
    command = [find_program(), *sys.argv[1:]]
    if sys.platform != "win32":
        os.execv(command[0], command)
    # Windows cannot replace a process, so this one waits and leaves Ctrl-C to the command.
    signal.signal(signal.SIGINT, lambda _signal, _frame: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    main()
