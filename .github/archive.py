"""Packs the program from the wheel in FOLDER as a plain archive: archive.py FOLDER SYSTEM."""

import shutil
import sys
import tempfile
import zipfile
from pathlib import Path

ROOT = Path(__file__).parent.parent


def main(folder: Path, system: str) -> None:
    (wheel,) = folder.glob("*.whl")
    name = f"explorandum-{wheel.name.split('-')[1]}-{system}"
    with tempfile.TemporaryDirectory() as scratch, zipfile.ZipFile(wheel) as packed:
        content = Path(scratch, name)
        content.mkdir()
        (entry,) = (entry for entry in packed.namelist() if "/scripts/explorandum" in entry)
        program = content / Path(entry).name
        program.write_bytes(packed.read(entry))
        program.chmod(0o755)
        for document in ("README.md", "LICENSE-MIT", "LICENSE-APACHE"):
            shutil.copy(ROOT / document, content)
        shutil.copytree(ROOT / "docs", content / "docs")
        kind = "zip" if program.suffix == ".exe" else "gztar"
        shutil.make_archive(str(folder.resolve() / name), kind, scratch, name)


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2])
