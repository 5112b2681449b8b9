"""A bot that searches from a guess: explorandum play search.py random"""

import itertools
import random

import explorandum
import numpy as np
from explorandum import Game, Guess, Map

RANGE = 3
MEMORY = 12
CENTRE = (MEMORY, MEMORY)
# By this hour the explorer could have been anywhere in the window, as a guess requires.
NOW = 3 * MEMORY
LEG_HOURS = 6


def guess_game(seen: explorandum.Observation) -> Game:
    """The window as it has been seen, with land where it has not, and the explorer's trail."""
    *terrain, nearness = seen["memory"]
    guess = Guess(Map(np.argmax(terrain, 0)), range=RANGE, hour=NOW, hours=NOW + 3 * LEG_HOURS)
    seat = guess.add_explorer(start=CENTRE, position=CENTRE)
    for y, x in np.argwhere(nearness == 1):
        guess.add_visit(seat, (x, y))
    return guess.start()


def walked(start: Game, legs: tuple[int, int]) -> Game:
    game = start.copy()
    for step in legs:
        end = game.hour + LEG_HOURS
        while game.hour < end:
            game.move(step)
    return game


def policy(seen: explorandum.Observation) -> int:
    start = guess_game(seen)
    paths = list(itertools.product(np.flatnonzero(seen["action_mask"]).tolist(), range(8)))
    random.shuffle(paths)
    best = max(paths, key=lambda legs: int(walked(start, legs).cells[0]))
    end = walked(start, best)
    explorandum.note(f"expects {end.cells[0] - start.cells[0]} more cells")
    x, y = seen["position"] + end.positions[0] - CENTRE
    explorandum.mark(x, y, "orange")
    return int(best[0])


explorandum.serve(policy, range=RANGE, memory=MEMORY, begin=lambda game: random.seed(game.seed))
