import copy
import json
import pickle
import signal
from pathlib import Path

import numpy as np
import pytest
from explorandum import MOVES, Game

ROOT = Path(__file__).parents[3]


def play_on(game, turns=10**9, seed=0):
    rng = np.random.default_rng(seed)
    while not game.is_over and turns > 0:
        game.move(rng.choice(np.flatnonzero(game.observe()["action_mask"])))
        turns -= 1
    return game


def test_a_game_has_the_commands_digest_and_its_replay_opens(command):
    setting = {"map": "gen:isles,seed=3", "range": 2.5, "hours": 200, "seed": 7}
    game = Game(players=["coast", None, "pioneer:effort=1"], **setting)
    moves = []
    while not game.is_over:
        moves.append(MOVES[len(moves) * 7 // 3 % 9])
        game.move(moves[-1])
    Path("moves.txt").write_text(" ".join(moves))
    flags = [f"--{key}={value}" for key, value in setting.items()]
    bots = ["coast", "script:moves.txt", "pioneer:effort=1"]
    result = json.loads(command("play", *bots, *flags, "--json"))
    assert game.digest == result["digest"]
    assert game.cells.tolist() == [player["cells"] for player in result["players"]]
    assert game.scores.tolist() == [cells / result["available"] for cells in game.cells]

    game.save_replay("my game")
    assert json.loads(command("replay", "export", "my game"))["digest"] == game.digest
    command("view", "my game", "-o", "game.html", "--no-open")
    assert "<canvas" in Path("game.html").read_text()


def test_a_replay_replaces_only_a_replay(command):
    game = Game(players=["random"])
    Path("train.py").write_text("print('mine')")
    with pytest.raises(FileExistsError, match="train.py"):
        game.save_replay("train.py")
    assert Path("train.py").read_text() == "print('mine')"
    game.save_replay("train.py", force=True)
    command("play", "coast", "--replay", "train.py")
    game.save_replay("train.py")
    assert Game.load_replay("train.py").digest == game.digest


def test_the_commands_replay_loads_at_any_hour(command):
    result = json.loads(command("play", "coast", "random", "--replay", "game", "--json"))
    assert Game.load_replay("game").digest == result["digest"]
    middle = Game.load_replay(Path("game"), hour=100)
    assert 98 <= middle.hour <= 100 and middle.names == ["coast", "random"]
    assert play_on(middle).digest != result["digest"]
    released = json.loads((ROOT / "tests/fixtures/v1.json").read_text())
    assert Game.load_replay(ROOT / "tests/fixtures/v1.replay").digest == released["digest"]


@pytest.mark.parametrize(
    "duplicate", [Game.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))]
)
def test_a_copy_goes_on_as_the_game_does_and_apart_from_it(duplicate):
    game = play_on(Game("lakes", [None, "frontier", "random", None], seed=1, memory=6), 60)
    twin, other, before = duplicate(game), duplicate(game), game.digest
    np.testing.assert_equal(twin.observe(3), game.observe(3))
    play_on(other, seed=1)
    assert game.digest == before
    assert play_on(twin).digest == play_on(game).digest != other.digest


def test_a_released_pickle_opens():
    game = pickle.loads((ROOT / "tests/fixtures/v1.game.pickle").read_bytes())
    assert (game.map, game.hour, game.names) == ("tiny", 11, ["player_0", "random"])
    assert game.digest == "c760518a4618cfc5"


def test_an_observation_shows_what_the_protocol_would(tmp_path):
    (tmp_path / "map.txt").write_text("~~~~~\nS.^..\n~..~~\n")
    game = Game(tmp_path / "map.txt", 2, range=2, hours=8, starts=[(1, 1), (1, 2)], memory=3)
    game.move("w")
    game.move("WAIT")
    game.move(8)
    seen = game.observe()
    symbols = np.array(list("?.~^"))[np.tensordot([1, 2, 3], seen["view"][:3], 1)]
    assert "/".join(map("".join, symbols)) == "??~??/?~~~?/~~..^/?~~.?/??~??"
    assert np.argwhere(seen["view"][3]).tolist() == [[3, 3]]
    assert [MOVES[move] for move in np.flatnonzero(seen["action_mask"])] == ["E", "SE", "WAIT"]
    assert (seen["position"].tolist(), seen["time_left"].tolist()) == ([-1, 0], [0.75])
    # The explorer has stood on two cells of this row, and the mountain hides the last.
    np.testing.assert_allclose(seen["memory"][3, 3], [0, 1 / 3, 2 / 3, 1, 1, 2 / 3, 0], atol=1e-6)


def test_the_memory_is_all_the_views_put_together():
    game, rng = Game("plain", range=4.5, hours=3000, seed=2, memory=7), np.random.default_rng(0)
    world = np.zeros((4, 400, 400), np.float32)
    nearness = 1 - np.hypot(*np.mgrid[-4:5, -4:5]) / 5
    while not game.is_over:
        seen = game.observe()
        x, y = seen["position"] + 200
        news = [*seen["view"][:3], seen["view"][:3].any(0) * nearness]
        around = world[:, y - 4 : y + 5, x - 4 : x + 5]
        np.maximum(around, news, out=around)
        window = world[:, y - 7 : y + 8, x - 7 : x + 8]
        np.testing.assert_allclose(seen["memory"], window, atol=1e-6)
        game.move(game.hour // 60 % 8 if rng.random() < 0.7 else rng.integers(9))


@pytest.mark.parametrize(
    ("bad_call", "kind", "cause"),
    [
        (lambda: Game("havn"), FileNotFoundError, "bundled maps are"),
        (lambda: Game("gen:lakes,size=9999,seed=1"), ValueError, "12 to 4096"),
        (lambda: Game(__file__), ValueError, "cannot load the map"),
        (lambda: Game(players=33), ValueError, "players must be from 1 to 32, not 33"),
        (lambda: Game(players=[]), ValueError, "not 0"),
        (lambda: Game(players="coast"), TypeError, "a list"),
        (lambda: Game(players=["cost"]), ValueError, "there are pioneer"),
        (lambda: Game(range=float("nan")), ValueError, "range cannot be nan"),
        (lambda: Game(range=65), ValueError, "64"),
        (lambda: Game(hours=-1), ValueError, "hours must be from 1"),
        (lambda: Game(seed=2**64), ValueError, "seed must be"),
        (lambda: Game(memory=10**6), ValueError, "memory must be from 0 to 64"),
        (lambda: Game(starts=[(2**31 - 1, -(2**31))]), ValueError, "not on land"),
        (lambda: Game(starts=[]), ValueError, "one cell for each"),
        (lambda: Game(starts=[(9, 9)], shared_start=True), ValueError, "not both"),
        (lambda: Game().advice(), ValueError, "no teacher"),
        (lambda: Game().owners(-1), ValueError, "margin must be from 0 to 64"),
        (lambda: Game().move(9), ValueError, "9 is not a move"),
        (lambda: Game().move(1.0), ValueError, "is not a move"),
        (lambda: Game().move("up"), ValueError, "N, NE"),
        (lambda: Game(players=["random"]).move(0), ValueError, "the game is over"),
        (lambda: Game(players=[None, "coast"]).observe(1), ValueError, "a built-in bot's"),
        (lambda: Game().observe(-1), ValueError, "seat must be"),
        (lambda: Game().render("human"), ValueError, "rgb_array"),
        (lambda: Game().save_replay("never"), ValueError, "not over"),
        (lambda: Game(players=["random"]).save_replay("no/such"), FileNotFoundError, "no/such"),
        (lambda: Game.load_replay(__file__), ValueError, "replay"),
    ],
)
def test_a_bad_argument_raises_an_error_that_names_it(bad_call, kind, cause):
    with pytest.raises(kind, match=cause):
        bad_call()


def test_a_signal_stops_a_long_game():
    signal.signal(signal.SIGALRM, signal.default_int_handler)
    signal.setitimer(signal.ITIMER_REAL, 0.05)
    with pytest.raises(KeyboardInterrupt):
        Game("gen:plain,size=512,seed=1", ["pioneer"] * 8, hours=10_000_000)
