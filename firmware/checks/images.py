"""Reads .hex and .uf2 files by the rules of the boards' loaders. A flaw is a ValueError."""

from __future__ import annotations

import struct

from .boards import MICROBIT, MICROBIT_V2, PICO, Board
from .support import passed, require

PAGE = 256
RP2040_FAMILY = 0xE48B_FF56


def check_rule(condition: bool, flaw: str) -> None:
    if not condition:
        raise ValueError(flaw)


def read_hex(file: bytes, origin: int) -> bytes:
    flash = bytearray()
    upper = 0
    *lines, last = file.decode("ascii").splitlines()
    check_rule(last == ":00000001FF", "no end record")
    for line in lines:
        record = bytes.fromhex(line[1:])
        length, offset, kind = struct.unpack_from(">BHB", record)
        data = record[4:-1]
        check_rule(line[0] == ":" and len(data) == length, "a malformed record")
        check_rule(sum(record) % 256 == 0, "a wrong checksum")
        if kind == 4:
            upper = int.from_bytes(data, "big") << 16
            continue
        check_rule(kind == 0 and upper + offset == origin + len(flash), "a record out of place")
        flash += data
    return bytes(flash)


def read_uf2(file: bytes, origin: int) -> bytes:
    check_rule(len(file) % 512 == 0, "part of a block")
    flash = bytearray()
    for number, (*header, data, last) in enumerate(struct.iter_unpack("<8I476sI", file)):
        address, count = origin + number * PAGE, len(file) // 512
        expected = [0x0A32_4655, 0x9E5D_5157, 0x2000, address, PAGE, number, count, RP2040_FAMILY]
        check_rule(
            header == expected and last == 0x0AB1_6F30, "a block that the ROM would not take"
        )
        flash += data[:PAGE]
    return bytes(flash)


def boot_checksum(code: bytes) -> int:
    """CRC-32, most significant bit first and with no final inversion."""
    checksum = 0xFFFF_FFFF
    for byte in code:
        checksum ^= byte << 24
        for _ in range(8):
            checksum = checksum << 1 ^ (0x1_04C1_1DB7 if checksum >> 31 else 0)
    return checksum


def read(board: Board, file: bytes) -> bytes:
    return (read_uf2 if board.extension == "uf2" else read_hex)(file, board.flash.start)


def inspect(board: Board, file: bytes) -> None:
    flash = read(board, file)
    check_rule(len(flash) <= len(board.flash), "more than the flash holds")
    vectors_at = 0
    if board is PICO:
        code, checksum = struct.unpack_from("<252sI", flash)
        check_rule(boot_checksum(code) == checksum, "a boot loader that the ROM would not run")
        vectors_at = PAGE
    stack, *handlers = struct.unpack_from("<7I", flash, vectors_at)
    check_rule(stack == board.ram.stop, "a stack that is not at the top of RAM")
    # The v2's loader takes a file without the last three for one that was made for the first board.
    for handler in handlers if board is MICROBIT_V2 else handlers[:3]:
        is_inside = vectors_at <= handler - board.flash.start < len(flash)
        check_rule(is_inside and handler % 2 == 1, "a handler that is not Thumb code in the image")


def flaw(board: Board, file: bytes) -> str | None:
    try:
        inspect(board, file)
    except ValueError as error:
        return str(error)
    return None


def check(board: Board, program: str) -> None:
    image = board.image(program)
    found = flaw(board, image.read_bytes())
    require(found is None, f"{image.name} has {found}")
    passed(f"{image.name} has its format, and addresses that fit the board")


def check_that_flaws_are_found() -> None:
    first = MICROBIT.image("frontier").read_bytes()
    pico = PICO.image("frontier").read_bytes()
    corrupt = [
        (MICROBIT_V2, first),
        (MICROBIT, first.replace(b":10001000", b":10002000")),
        (PICO, pico[:-512]),
        (PICO, pico[:40] + bytes([pico[40] ^ 1]) + pico[41:]),
    ]
    require(all(flaw(board, file) for board, file in corrupt), "a corrupt image was let through")
    passed("corrupt images, and one for another board, are rejected")
