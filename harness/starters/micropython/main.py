"""An Explorandum bot that walks to the nearest land that it has seen only from afar.

It fits a heap of 64 KiB, since it remembers only the cells around it. A board's input buffer may
hold only 10 ms of a line, so do slow work only once the line has ended.
Any line that you print and that is no answer is debug output; `--logs DIR` keeps it.
"""

import gc
import sys

# Bytes, since noise is no valid text. On a board, input() would wait for a carriage return.
if hasattr(sys, "stdin"):
    port = sys.stdin.buffer
else:
    import microbit  # type: ignore[import-not-found]

    port = microbit.uart

PIECE = 256  # A line is kept in pieces of this many bytes, since a small heap has no long gaps.
MAX_PIECES = 68  # Enough for a turn at range 64.
NOISE = bytes(range(32)) + bytes(range(127, 256))
LAND = ord(".")

SIDE = 64  # Of the square that it remembers. Coordinates wrap around in it.
REACH = SIDE // 2 - 1
SEARCH_LIMIT = 300  # Cells in one search, so that a move is in time on a slow board.

# In the order of the `around` field.
NAMES = ("N", "NE", "E", "SE", "S", "SW", "W", "NW")
STEPS = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
STRAIGHT_FIRST = (0, 2, 4, 6, 1, 3, 5, 7)
NO_STEP = -1

# How well a land cell is known. Water, mountains and unseen cells stay at 0.
FAR, NEAR, WALKED = 1, 2, 3


def slot(x: int, y: int) -> int:
    return y % SIDE * SIDE + x % SIDE


class Explorer:
    """What the bot knows in one game. Coordinates are relative to where it landed."""

    def __init__(self, radius: int) -> None:
        self.radius = radius
        self.near = min(radius // 2, 3)  # Land seen from this many steps is NEAR.
        self.levels = bytearray(SIDE * SIDE)
        self.x = self.y = self.heading = 0

    def learn(self, dx: int, dy: int, level: int) -> None:
        cell = slot(self.x + dx, self.y + dy)
        self.levels[cell] = max(self.levels[cell], level)

    def arrive(self, x: int, y: int, around: bytes) -> None:
        self.x, self.y = x, y
        # Forgetting the furthest row and column also keeps a search from wrapping around.
        for along in range(SIDE):
            self.levels[slot(x + SIDE // 2, along)] = 0
            self.levels[slot(along, y + SIDE // 2)] = 0
        self.learn(0, 0, WALKED)
        for (dx, dy), symbol in zip(STEPS, around):
            if symbol == LAND:
                self.learn(dx, dy, FAR)

    def see(self, line: list[bytes]) -> None:
        row_length = 2 * self.radius + 2  # With its slash.
        centre = line[0].index(b" view=") + len(" view=") + self.radius * (row_length + 1)
        reach = min(self.radius, REACH)
        for dy in range(-reach, reach + 1):
            for dx in range(-reach, reach + 1):
                at = centre + dy * row_length + dx
                if line[at // PIECE][at % PIECE] == LAND:
                    is_near = abs(dx) <= self.near and abs(dy) <= self.near
                    self.learn(dx, dy, NEAR if is_near else FAR)

    def search(self, level: int) -> int:
        """The first step to the nearest cell of this level, by breadth-first search."""
        here = slot(self.x, self.y)
        queue = [here]
        first_step = {here: NO_STEP}
        for cell in queue:
            if len(queue) > SEARCH_LIMIT:
                break
            y, x = divmod(cell, SIDE)
            for step in STRAIGHT_FIRST:
                neighbour = slot(x + STEPS[step][0], y + STEPS[step][1])
                if self.levels[neighbour] and neighbour not in first_step:
                    first_step[neighbour] = step if cell == here else first_step[cell]
                    if self.levels[neighbour] == level:
                        return first_step[neighbour]
                    queue.append(neighbour)
        return NO_STEP

    def wander(self) -> int:
        """Straight on where it can. There may be more land beyond what it searched."""
        for turned in range(8):
            step = (self.heading + turned * 3) % 8
            if self.levels[slot(self.x + STEPS[step][0], self.y + STEPS[step][1])]:
                return step
        return NO_STEP

    def answer(self, hour: int) -> str:
        step = self.search(FAR)
        if step == NO_STEP:
            step = self.search(NEAR)
        if step == NO_STEP:
            step = self.wander()
        if step == NO_STEP:
            return "retire"
        self.heading = step
        return "move " + NAMES[step] + " hour=" + str(hour)


def receive(limit: int) -> bytes:
    """Waits for input, and returns up to `limit` bytes of one line."""
    while True:
        received = port.readline(limit)
        if received:
            return received
        if received is not None:  # A micro:bit returns None until something comes.
            sys.exit()


def read_line() -> list[bytes]:
    """Returns a line in pieces, without any noise in front of it."""
    piece = b""
    while not piece:
        piece = receive(PIECE).lstrip(NOISE)
    line: list[bytes] = []
    while not piece.endswith(b"\n"):
        if len(piece) == PIECE:
            if len(line) < MAX_PIECES:
                line.append(piece)
            piece = b""
        piece += receive(PIECE - len(piece))
    line.append(piece)
    return line


def field(line: list[bytes], key: bytes) -> bytes:
    """Returns the value of a field. All that come before the view are in the first piece."""
    start = line[0].index(b" " + key + b"=") + len(key) + 2
    return line[0][start:].split()[0]


class Bot:
    """Answers the lines of one game after another."""

    def __init__(self) -> None:
        self.explorer = Explorer(0)

    def answer(self, line: list[bytes]) -> str:
        if line[0].startswith(b"hello "):
            self.explorer = Explorer(int(field(line, b"radius")))
            return "ready"
        if not line[0].startswith(b"turn "):
            return ""
        hour, x, y = (int(field(line, key)) for key in (b"hour", b"x", b"y"))
        self.explorer.arrive(x, y, field(line, b"around"))
        self.explorer.see(line)
        line.clear()  # The search needs the memory.
        return self.explorer.answer(hour)


def say(answer: str) -> None:
    gc.collect()  # Now, so that it does not happen in the middle of the next line.
    print(answer)
    if hasattr(sys, "stdout") and hasattr(sys.stdout, "flush"):  # A board has nothing to flush.
        sys.stdout.flush()


def main() -> None:
    bot = Bot()
    while True:
        try:
            answer = bot.answer(read_line())
            if answer:
                say(answer)
        except (ValueError, IndexError) as error:  # Noise must not leave the board at its prompt.
            say("skipped a line: " + repr(error))
        except KeyboardInterrupt:
            # Noise can look like Ctrl-C too. A tool follows it with another, or with one of these.
            if receive(1) in (b"\r", b"\x01"):
                raise


main()
