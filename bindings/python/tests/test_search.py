import pickle

import numpy as np
import pytest
from explorandum import LAND, MOUNTAIN, WATER, Game, Guess, Map

PLAIN = Map(np.zeros((20, 20), int))


def test_a_map_from_an_array_plays_as_the_map_that_it_came_from(command):
    real = Game("passes", ["coast", "frontier"], seed=1, hours=100)
    island = pickle.loads(
        pickle.dumps(Map(np.asfortranarray(Map.load("passes").terrain()), "mine"))
    )
    twin = Game(island, ["coast", "frontier"], seed=1, hours=100, starts=real.starts)
    twin.save_replay("game")
    assert (Game.load_replay("game").map, twin.digest) == ("mine", real.digest)


def test_the_arrays_show_the_position(tmp_path):
    (tmp_path / "map.txt").write_text("S.^.\n~...\n")
    game = Game(tmp_path / "map.txt", 2, range=1.5, hours=9, starts=[(0, 0), (3, 1)])
    game.move("E")
    game.move("retire")
    assert game.terrain().tolist() == [[LAND, LAND, MOUNTAIN, LAND], [WATER, LAND, LAND, LAND]]
    assert (game.positions.tolist(), game.starts.tolist()) == ([[1, 0], [3, 1]], [[0, 0], [3, 1]])
    assert game.owners().tolist() == [[0, 0, 0, 1], [0, 0, 1, 1]]
    assert game.distances().tolist() == [[0, 0, 1, 1], [1, 1, 1, 0]]
    owners, distances = game.owners(margin=2), game.distances(margin=2)
    assert [(owners == seat).sum() for seat in (0, 1)] == game.cells.tolist()
    assert (np.isinf(distances) == (owners == -1)).all() and distances[1, 1] == np.float32(2**0.5)


def test_a_guess_of_the_true_position_goes_on_as_the_game_does():
    game = Game("lakes", 3, range=3, hours=90, seed=4)
    for move in ["E", "SE", "WAIT", "retire"]:
        game.move(move)
    guess = Guess("lakes", range=3, hours=90, hour=game.hour, seed=4)
    for seat, under_way in enumerate([(), ("SE", 3), ("retire",)]):
        assert guess.add_explorer(game.starts[seat], game.positions[seat], *under_way) == seat
    owners, distances = game.owners(3), game.distances(3)
    for y, x in np.argwhere(owners >= 0):
        guess.add_claim((x - 3, y - 3), owners[y, x], round(distances[y, x] ** 2))

    supposed = guess.start()
    for move in np.random.default_rng(0).integers(9, size=50):
        assert (supposed.seat, supposed.hour) == (game.seat, game.hour)
        np.testing.assert_equal(supposed.observe(), game.observe())
        game.move(move)
        supposed.move(move)
        supposed = pickle.loads(pickle.dumps(supposed))
        assert supposed.digest == game.digest


def test_a_guess_takes_visits_and_built_in_bots():
    guess = Guess(PLAIN, range=3, hours=200, hour=120)
    guess.add_explorer((0, 0), (9, 0))
    guess.add_explorer((19, 19), (12, 12), "WAIT")
    guess.add_visit(0, (4, 0))
    game = guess.start([None, "frontier"], teacher="coast")
    assert (game.hour, game.owners()[2, 4], game.distances()[2, 4]) == (120, 0, 2)
    before = game.cells
    while not game.is_over:
        game.move(game.advice())
    assert (game.cells > 2 * before).all()


def guess_with(*explorer, **settings):
    guess = Guess(PLAIN, **settings)
    guess.add_explorer(*explorer)
    return guess


@pytest.mark.parametrize(
    ("bad_call", "kind", "cause"),
    [
        (lambda: Map([[0, 3]]), ValueError, "3 is not a terrain"),
        (lambda: Map([[0, -1]]), ValueError, "-1 is not a terrain"),
        (lambda: Map([[True]]), TypeError, "rows of whole numbers"),
        (lambda: Map([0, 0]), TypeError, "rows of whole numbers"),
        (lambda: Map(np.zeros((0, 4), int)), ValueError, "height must be from 1 to 4096"),
        (lambda: Map([[WATER]]), ValueError, "has no land"),
        (lambda: Map.load("havn"), FileNotFoundError, "bundled maps are"),
        (lambda: Guess(PLAIN).start(), ValueError, "1 to 32 explorers, not 0"),
        (lambda: guess_with((0, 0), (9, 9)).start(), ValueError, "cannot have walked"),
        (lambda: guess_with((0, 0), (0, 2**31)), ValueError, "y must be"),
        (lambda: guess_with((0, 0), (0, 0), "E"), ValueError, "give an arrival"),
        (lambda: guess_with((0, 0), (0, 0), "E", 9).start(), ValueError, "cannot arrive"),
        (lambda: guess_with((0, 0), (0, 0), hour=501).start(), ValueError, "after the end"),
        (lambda: guess_with((0, 0), (0, 0)).start(2), ValueError, "a seat for each"),
        (lambda: guess_with((0, 0), (0, 0)).add_claim((1, 1), 0, 26), ValueError, "0 to 25"),
        (lambda: guess_with((0, 0), (0, 0)).start(["coast"]).save_replay("x"), ValueError, "guess"),
    ],
)
def test_a_bad_argument_raises_an_error_that_names_it(bad_call, kind, cause):
    with pytest.raises(kind, match=cause):
        bad_call()
