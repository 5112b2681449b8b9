"""Tests a tournament's advice: python3 run.py EXPLORANDUM

Each bot is reviewed after a gauntlet, changed as its first habit suggests, and compared with its
old self on other maps.
"""

from __future__ import annotations

import json
import shlex
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

HERE = Path(__file__).parent
BINARY = Path(sys.argv[1]).resolve()
GAMES = "--field frontier --field coast --field flood --range 5 --hours 500 --turn-ms 20000"
CONTEST = "--map haven --map fjords --map lakes --rounds 5 --seed 1 --out contest"
FRESH = "--map gen:coast,size=48,seed=1..20 --map gen:lakes,size=48,seed=1..20 --seed 2"

BOTS = {"late": {"late"}, "circles": {"circles"}, "quitter": {"quitter"}, "plain": set()}
# The switch of habits.py that each piece of advice flips.
CHANGES = {
    "shunned_shore": "late",
    "known_ground": "circles",
    "retired": "quitter",
    "trailed": "wary",
}


def bot(name: str, habits: set[str], file: str = "habits.py") -> str:
    return f"{name}={shlex.join([sys.executable, '-B', '-S', file, *sorted(habits)])}"


def run(folder: str, *arguments: str) -> Any:
    done = subprocess.run(
        [BINARY, *arguments, "--json"], cwd=folder, stdout=subprocess.PIPE, check=True
    )
    return json.loads(done.stdout)


def compare(folder: str, new: str, old: str) -> str:
    found = run(folder, "compare", new, old, *f"{GAMES} {FRESH} --max-pairs 300".split())
    low, high = (100 * end for end in found["interval"])
    points = f"{100 * found['difference']:+.1f} ({low:.1f} to {high:.1f})"
    return f"{found['verdict']}, {points} in {found['pairs']} pairs"


def main(folder: str) -> None:
    shutil.copy(HERE / "habits.py", folder)
    shutil.copy(HERE / "../../starters/python/bot.py", folder)
    entrants = [bot(name, habits) for name, habits in BOTS.items()]
    run(folder, "tournament", *entrants, "pioneer", *f"{GAMES} {CONTEST}".split())
    for (name, habits), entrant in zip(BOTS.items(), entrants):
        print(
            f"{name} against the starter:",
            compare(folder, entrant, bot("starter", set(), "bot.py")),
        )
        for first in run(folder, "review", "contest", "--entrant", name)["habits"][:1]:
            changed = bot("changed", habits ^ {CHANGES[first["kind"]]})
            print(f"  advised on {first['kind']}:", compare(folder, changed, entrant), flush=True)


with tempfile.TemporaryDirectory() as scratch:
    main(scratch)
