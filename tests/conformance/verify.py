"""Verifies a replay by docs/replay-format.md and docs/rules.md: python3 verify.py FILE

It prints the verdict as JSON, and exits with 1 unless that is "ok". It is written to be read,
and is slow on large games.
"""

from __future__ import annotations

import json
import math
import struct
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

Cell = tuple[int, int]

START, END = b"\x89XPLORE\n", b"\x89XPLEND\n"
LOW16, LOW32, LOW64 = 2**16 - 1, 2**32 - 1, 2**64 - 1
G = 0x9E3779B97F4A7C15
# By kind of entry: the steps from N to NW, and then WAIT.
MOVES = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1), (0, 0)]
RETIRE, NOTE, MARK = 9, 10, 11
STATUSES = ["ok", "timeout", "crashed", "invalid"]


class Refused(Exception):
    """Its arguments are the verdict and the reason."""


def require(condition: bool, reason: str, verdict: str = "damaged") -> None:
    if not condition:
        raise Refused(verdict, reason)


class Reader:
    def __init__(self, data: bytes) -> None:
        self.rest = memoryview(data)

    def take(self, count: int) -> bytes:
        require(count <= len(self.rest), "a record is cut short")
        taken, self.rest = self.rest[:count], self.rest[count:]
        return bytes(taken)

    def u8(self) -> int:
        return self.take(1)[0]

    def unsigned(self, bits: int) -> int:
        value = 0
        for shift in range(0, bits, 7):
            byte = self.u8()
            value |= (byte & 0x7F) << shift
            if byte < 0x80:
                break
        require(byte < 0x80 and value < 2**bits, "a number does not fit its type")
        return value

    def cell(self) -> Cell:
        x, y = (-(n + 1) // 2 if n % 2 else n // 2 for n in (self.unsigned(32), self.unsigned(32)))
        return x, y

    def blob(self) -> bytes:
        return self.take(self.unsigned(64))

    def text(self) -> str:
        try:
            return self.blob().decode("utf-8")
        except UnicodeDecodeError:
            raise Refused("damaged", "a text is not UTF-8") from None


@dataclass
class Map:
    land: set[Cell]
    mountains: set[Cell]
    arrival_points: list[Cell]


def open_frame(data: bytes) -> bytes:
    """Returns the body."""
    is_replay = START.startswith(data[:8]) or data.endswith(END)
    require(is_replay, "it has neither mark", "not-a-replay")
    sums_up = data[-12:-8] == struct.pack("<I", zlib.crc32(data[:-12])) and len(data) >= 22
    require(sums_up or END in data, "its end is missing", "truncated")
    require(sums_up and data.startswith(START) and data.endswith(END), "wrong mark or checksum")
    version = int.from_bytes(data[8:10], "little")
    require(version <= 1, f"it has version {version}", "newer")
    require(version == 1, "there is no version 0")
    return data[10:-12]


def read_map(data: bytes) -> Map:
    reader = Reader(data)
    require(reader.take(5) == b"\x89XMP\x01", "the map has a wrong mark or version")
    w, h = struct.unpack("<HH", reader.take(4))
    require(1 <= w <= 4096 and 1 <= h <= 4096, "the map's size is past the limits")
    plane = math.ceil(w / 8) * (h + 8) + 8
    planes = [reader.take(plane), reader.take(plane), reader.take(math.ceil(w * h / 8))]
    require(not reader.rest, "the map is too long")
    cells = [(x, y) for y in range(h) for x in range(w)]
    land, mountains = (
        {(x, y) for x, y in cells if (bits[(x // 8) * (h + 8) + 8 + y] >> (x % 8)) & 1}
        for bits in planes[:2]
    )
    points = [cell for i, cell in enumerate(cells) if (planes[2][i // 8] >> (i % 8)) & 1]
    ones = sum(bin(byte).count("1") for byte in data[9:])
    require(ones == len(land) + len(mountains) + len(points), "a bit stands for no cell")
    require(not land & mountains, "a cell is both land and mountain")
    require(bool(points) and land.issuperset(points), "arrival points are missing or not on land")
    return Map(land, mountains, points)


def read_entries(reader: Reader) -> Iterator[int]:
    """Yields the kind of each entry."""
    while reader.rest:
        kind = reader.unsigned(32)
        require(kind <= MARK, "an entry is of no known kind")
        if kind == NOTE:
            reader.text()
        elif kind == MARK:
            reader.cell()
            has_colour = reader.u8()
            require(has_colour <= 1, "a mark's colour cannot be read")
            reader.take(3 * has_colour)
        yield kind


def read_seat(reader: Reader) -> dict[str, object]:
    cells, status = reader.unsigned(32), reader.unsigned(32)
    require(status < len(STATUSES), "a status is of no known kind")
    hour = reader.unsigned(32) if status else None
    dropped = reader.unsigned(32)
    return {"cells": cells, "status": STATUSES[status], "hour": hour, "dropped_notes": dropped}


def mix(z: int) -> int:
    z = (z + G) & LOW64
    z = ((z ^ (z >> 30)) * 0xBF58476D1CE4E5B9) & LOW64
    z = ((z ^ (z >> 27)) * 0x94D049BB133111EB) & LOW64
    return z ^ (z >> 31)


def key(seed: int, purpose: int) -> int:
    return mix(mix(seed) ^ purpose)


def below(count: int, r: int) -> int:
    return (r * count) >> 32


def rotl(n: int, by: int) -> int:
    return ((n << by) | (n >> (32 - by))) & LOW32


def deal(seed: int, points: list[Cell], players: int) -> Iterator[Cell]:
    a, b = mix(key(seed, 2)), mix(key(seed, 2) + G)
    s0, s1, s2, s3 = a & LOW32, a >> 32, b & LOW32, b >> 32
    free: list[Cell] = []
    for _ in range(players):
        r = (rotl((s1 * 5) & LOW32, 7) * 9) & LOW32
        t = (s1 << 9) & LOW32
        s2 ^= s0
        s3 ^= s1
        s1 ^= s2
        s0 ^= s3
        s2 ^= t
        s3 = rotl(s3, 11)
        free = free or list(points)
        yield free.pop(below(len(free), r))


def draw(seed: int, cell: Cell, tied: list[int]) -> int:
    x, y = cell
    return tied[below(len(tied), mix(key(seed, 1) ^ (x & LOW32) ^ ((y & LOW32) << 32)) >> 32)]


def digest(owners: dict[Cell, int]) -> int:
    h = 0
    for y, x in sorted((y, x) for x, y in owners):
        h = mix(h ^ (x & LOW16) ^ ((y & LOW16) << 16) ^ (owners[x, y] << 32))
    return h


def hides(mountain: Cell, target: Cell) -> bool:
    """Both cells are relative to the explorer."""
    (i, j), (a, b) = mountain, target
    i, j, a, b = (-i if a < 0 else i), (-j if b < 0 else j), abs(a), abs(b)
    return mountain != target and 0 <= i <= a and 0 <= j <= b and 2 * abs(i * b - j * a) <= a + b


def view(island: Map, range_bits: int, at: Cell) -> dict[Cell, int]:
    """Returns the cells seen from `at`, each with its squared distance."""
    span, limit = range(-(range_bits >> 16), (range_bits >> 16) + 1), range_bits**2 >> 32
    disc = [(x, y) for y in span for x in span if x * x + y * y <= limit]
    near = [(x, y) for x, y in disc if (at[0] + x, at[1] + y) in island.mountains]
    seen = [target for target in disc if not any(hides(mountain, target) for mountain in near)]
    return {(at[0] + x, at[1] + y): x * x + y * y for x, y in seen}


def play(
    views: dict[Cell, dict[Cell, int]], starts: list[Cell], hours: int, actions: Iterator[int]
) -> dict[Cell, list[int]]:
    """Returns the seats that tie for each claimed cell. `views` has a view for each land cell."""
    best: dict[Cell, tuple[int, int]] = {}
    tied: dict[Cell, list[int]] = {}
    arrivals = {seat: (0, start) for seat, start in enumerate(starts)}
    while arrivals:
        seat = min(arrivals, key=lambda seat: (arrivals[seat][0], seat))
        hour, at = arrivals.pop(seat)
        for cell, distance in views[at].items():
            if cell not in best or (distance, hour) < best[cell]:
                best[cell], tied[cell] = (distance, hour), [seat]
            elif (distance, hour) == best[cell]:
                tied[cell].append(seat)
        if hour == hours:
            continue
        action = next(actions, -1)
        require(action >= 0, "too few actions", "mismatch")
        if action != RETIRE:
            x, y = MOVES[action]
            ends, to = hour + 1 + abs(x) + abs(y), (at[0] + x, at[1] + y)
            if ends <= hours:
                arrivals[seat] = (ends, to if to in views else at)
    require(next(actions, None) is None, "too many actions", "mismatch")
    return tied


def verify(data: bytes) -> dict[str, object]:
    body = open_frame(data)
    result_at = len(body) - 2 - int.from_bytes(body[-2:], "little")
    require(result_at >= 0, "the result is longer than the body")
    reader, result = Reader(body[:result_at]), Reader(body[result_at:-2])

    reader.text()
    island = read_map(reader.blob())
    range_bits, hours, seed = reader.unsigned(32), reader.unsigned(32), reader.unsigned(64)
    players = reader.u8()
    within_limits = range_bits <= 64 * 65536 and hours <= 10_000_000 and 1 <= players <= 32
    require(within_limits, "a setting is past the limits")
    starts = [start for _name, start in ((reader.text(), reader.cell()) for _ in range(players))]
    require(island.land.issuperset(starts), "a start is not on land")
    kinds = list(read_entries(reader))

    recorded_digest, available = result.unsigned(64), result.unsigned(32)
    require(result.unsigned(64) == players, "the result has another number of seats")
    seats = [read_seat(result) for _ in range(players)]
    require(not result.rest, "the result leaves bytes over")

    views = {cell: view(island, range_bits, cell) for cell in island.land}
    tied = play(views, starts, hours, (kind for kind in kinds if kind <= RETIRE))
    owners = {cell: draw(seed, cell, rivals) for cell, rivals in tied.items()}
    cells = [list(owners.values()).count(seat) for seat in range(players)]
    require(digest(owners) == recorded_digest, "another digest", "mismatch")
    require(cells == [seat["cells"] for seat in seats], "other scores", "mismatch")
    visible = {cell for seen in views.values() for cell in seen}
    require(len(visible) == available, "another count of available cells", "mismatch")
    return {
        "digest": f"{recorded_digest:016x}",
        "available": available,
        "seats": [{"start": list(start), **seat} for start, seat in zip(starts, seats)],
        "notes": kinds.count(NOTE),
        "marks": kinds.count(MARK),
        "deal": [list(cell) for cell in deal(seed, island.arrival_points, players)],
        "bot_seeds": [mix(key(seed, 3) ^ seat) >> 32 for seat in range(players)],
    }


def report(data: bytes) -> dict[str, object]:
    try:
        return {"verdict": "ok", **verify(data)}
    except Refused as refusal:
        return {"verdict": refusal.args[0], "reason": refusal.args[1]}


if __name__ == "__main__":
    if len(sys.argv) != 2:
        sys.exit("usage: verify.py FILE")
    try:
        found = report(Path(sys.argv[1]).read_bytes())
    except OSError as error:
        sys.exit(f"cannot read the replay: {error}")
    print(json.dumps(found))
    sys.exit(found["verdict"] != "ok")
