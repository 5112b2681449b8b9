"""Builds the crate that the manual shows, outside the workspace, and runs it under QEMU."""

from __future__ import annotations

import re
import shutil
import tempfile
from pathlib import Path

from .support import FIRMWARE, host, passed, require, run

NAMED_BLOCK = re.compile(r"^<!-- test:(\S+) -->\n```\w+\n(.*?)^```", re.MULTILINE | re.DOTALL)
FILES = ["Cargo.toml", ".cargo/config.toml", "build.rs", "memory.x", "src/main.rs"]


def check() -> None:
    manual = (FIRMWARE.parent / "docs" / "firmware.md").read_text(encoding="utf-8")
    blocks = dict(NAMED_BLOCK.findall(manual))
    blocks["src/main.rs"] += blocks["serve"]
    with tempfile.TemporaryDirectory() as place:
        crate = Path(place, "my-referee")
        Path(place, "explorandum").symlink_to(FIRMWARE.parent)
        for name in FILES:
            (crate / name).parent.mkdir(parents=True, exist_ok=True)
            (crate / name).write_text(blocks[name], encoding="utf-8")
        # With the firmware's versions and folder, little has to be compiled again.
        shutil.copy(FIRMWARE / "Cargo.lock", crate)
        host("map", "convert", "tiny", str(crate / "src" / "tiny.bin"))
        run(["cargo", "run", "--release", f"--target-dir={FIRMWARE / 'target'}"], folder=crate)

        twins = ["frontier:tiles=12,slots=64", "random", "--map=tiny", "--hours=100", "--seed=7"]
        host("play", *twins, "--range=3", "--replay", str(crate / "host.replay"))
        on_chip, on_host = (
            host("replay", "verify", str(crate / name)).split(": ok. ")[1]
            for name in ["game.replay", "host.replay"]
        )
    require(on_chip == on_host, f"the manual's crate has {on_chip!r}, and the host {on_host!r}")
    passed("the manual's crate referees, records and verifies, and the host has the same game")
