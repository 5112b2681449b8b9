"""The boards as their makers describe them, apart from what the build believes."""

from __future__ import annotations

from dataclasses import dataclass
from pathlib import Path

from .support import FIRMWARE, WORK

KIB = 1024
SRAM = 0x2000_0000


def span(start: int, kib: int) -> range:
    return range(start, start + kib * KIB)


@dataclass(frozen=True)
class Board:
    name: str
    target: str
    flash: range
    ram: range
    # Of the file that a real board takes. QEMU's own machines take the linker's.
    extension: str = ""

    @property
    def is_real(self) -> bool:
        return bool(self.extension)

    def elf(self, program: str) -> Path:
        return FIRMWARE / "target" / self.target / "release" / program

    def image(self, program: str) -> Path:
        return WORK / f"{program}-{self.name}.{self.extension or 'elf'}"

    def command(self, program: str) -> list[str]:
        return [str(FIRMWARE / "emulate"), self.name, str(self.image(program))]

    def timed_command(self, program: str) -> list[str]:
        """With -icount, QEMU's clock advances by instructions and not by the host's time."""
        return [*self.command(program), "-icount", "shift=6"]


MICROBIT = Board("microbit", "thumbv6m-none-eabi", span(0, 256), span(SRAM, 16), "hex")
MICROBIT_V2 = Board("microbit-v2", "thumbv7em-none-eabi", span(0, 512), span(SRAM, 128), "hex")
PICO = Board("pico", "thumbv6m-none-eabi", span(0x1000_0000, 2048), span(SRAM, 264), "uf2")
CORTEX_M4 = Board("cortex-m4", "thumbv7em-none-eabi", span(0, 512), span(SRAM, 128))
RISCV = Board(
    "riscv", "riscv32imc-unknown-none-elf", span(0x8000_0000, 512), span(0x8010_0000, 128)
)
