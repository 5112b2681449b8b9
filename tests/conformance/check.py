"""Checks that the format's page, verify.py and the binary agree: python3 check.py EXPLORANDUM"""

from __future__ import annotations

import json
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

from verify import report

HERE = Path(__file__).resolve().parent
# What `replay verify` says for each verdict.
WORDING = {
    "not-a-replay": "not an Explorandum replay",
    "truncated": "replay is truncated",
    "damaged": "replay is damaged",
    "newer": "replay is newer",
    "mismatch": "replay does not verify",
}
NEW_GAMES = [
    "pioneer frontier coast random --map haven --range 5 --hours 300 --seed 1",
    "frontier frontier random random --map atoll --range 3.7 --hours 200 --seed 2 --shared-start",
    "flood scouts random --map maze --range 2.3 --hours 400 --seed 12345678901234567890",
    "sectors cardinal random --map tiny --range 17 --hours 61 --seed 4",
    "pioneer random --map gen:lakes,size=32,seed=5 --range 8.1 --hours 150 --seed 5",
]

# What was checked, what was found, and what was expected.
Check = tuple[str, object, object]


def verdict_of(binary: str, file: Path) -> str:
    run = subprocess.run([binary, "replay", "verify", file], capture_output=True, text=True)
    if run.returncode == 0:
        return "ok"
    verdicts = (verdict for verdict, words in WORDING.items() if words in run.stderr)
    return next(verdicts, run.stderr) if run.returncode == 1 else f"exit status {run.returncode}"


def stored_games(binary: str) -> Iterator[Check]:
    cases = json.loads((HERE / "expected.json").read_text(encoding="utf-8"))
    yield "the files", sorted(file.name for file in (HERE / "replays").iterdir()), sorted(cases)
    for name, expected in cases.items():
        file = HERE / "replays" / name
        found = report(file.read_bytes())
        found.pop("reason", None)
        del expected["tests"]
        yield f"verify.py on {name}", found, expected
        yield f"the binary on {name}", verdict_of(binary, file), expected["verdict"]


def new_games(binary: str) -> Iterator[Check]:
    for game in NEW_GAMES:
        with tempfile.TemporaryDirectory() as folder:
            file = Path(folder, "game.replay")
            command = [binary, "play", *game.split(), "--json", "--replay", str(file)]
            played = json.loads(subprocess.check_output(command))
            found = report(file.read_bytes())
        yield f"verify.py's objection to `play {game}`", found.get("reason"), None
        yield f"the digest of `play {game}`", found.get("digest"), played["digest"]
        if "--shared-start" not in game:
            starts = [player["start"] for player in played["players"]]
            yield f"the deal of `play {game}`", found.get("deal"), starts


def annotated_example() -> Check:
    page = (HERE.parents[1] / "docs/replay-format.md").read_text(encoding="utf-8")
    listing = page[page.index("<!-- test:example.replay -->") :].split("```")[1].removeprefix("hex")
    found = bytes.fromhex(re.sub("#.*", "", listing))
    return "the page's example", found.hex(), (HERE / "replays/example.replay").read_bytes().hex()


def main(binary: str) -> int:
    checks = [*stored_games(binary), *new_games(binary), annotated_example()]
    failed = [(what, found, expected) for what, found, expected in checks if found != expected]
    for what, found, expected in failed:
        print(f"FAILED {what}\n  found    {found}\n  expected {expected}")
    print(f"{len(checks) - len(failed)} of {len(checks)} checks passed")
    return 1 if failed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]) if len(sys.argv) == 2 else "usage: check.py EXPLORANDUM")
