"""A policy is told the same, and no more, in every environment and over the protocol."""

import io
import json
import sys
from pathlib import Path

import explorandum
import gymnasium
import numpy as np
import pytest
from explorandum import LAND, MOUNTAIN, WATER, Game, Map, SelfPlay
from explorandum.pettingzoo import env, parallel_env

ID = "explorandum/Explorandum-v0"
BOT = f"'{sys.executable}' bot.py"
POLICY = """
import zlib

def policy(observation):
    print("debugging", end="")
    return zlib.crc32(b"".join(array.tobytes() for array in observation.values())) % 9
"""


def row(observations):
    return {key: rows[0] for key, rows in observations.items()}


# Each of these plays one game. It calls `policy` with a seat and its observation.
def in_gymnasium(policy, players, seed, **settings):
    single = gymnasium.make(ID, opponents=players[1:], **settings).unwrapped
    seen, _ = single.reset(seed=seed)
    while not single.game.is_over:
        seen, *_ = single.step(policy(0, seen))
    return single.game


def in_a_vector(policy, players, seed, **settings):
    batch = gymnasium.make_vec(ID, 1, opponents=players[1:], **settings)
    seen, ended = batch.reset(seed=seed)[0], [False]
    while not ended[0]:
        seen, _, ended, *_ = batch.step([policy(0, row(seen))])
    return batch.get_attr("game")[0]


def in_self_play(policy, players, seed, **settings):
    batch = SelfPlay(1, players, **settings)
    turns = batch.reset(seed=seed)
    while not turns.terminated[0]:
        turns = batch.step([policy(turns.seat[0], row(turns.observation))])
    return batch.game(0)


def in_turns(policy, players, seed, **settings):
    turns = env(players, **settings)
    turns.reset(seed=seed)
    for agent in turns.agent_iter():
        seen, _, ended, *_ = turns.last()
        turns.step(None if ended else policy(int(agent[-1]), seen))
    return turns.unwrapped.game


def in_parallel(policy, players, seed, **settings):
    hours = parallel_env(players, **settings)
    seen, _ = hours.reset(seed=seed)
    while hours.agents:
        seen, *_ = hours.step({agent: policy(int(agent[-1]), seen[agent]) for agent in seen})
    return hours.game


MANY_SEATS = [in_self_play, in_turns, in_parallel]
EVERY_KIND = [in_gymnasium, in_a_vector, *MANY_SEATS]


@pytest.mark.parametrize(
    ("players", "kinds", "ranges"),
    [
        ([None, *["coast"] * 5], EVERY_KIND, [3.5]),
        (["coast", None, None, "random", None], MANY_SEATS, [3.5]),
        ([None, *["coast"] * 5], EVERY_KIND, [*[2.5] * 99, 6]),
    ],
)
def test_a_policy_makes_the_same_moves_through_serve(command, players, kinds, ranges):
    serving = f"explorandum.serve(policy, range={max(ranges)}, memory=4)"
    Path("bot.py").write_text(f"{POLICY}\nimport explorandum\n{serving}")
    flags = ["--map=tiny", f"--range={ranges[0]}", "--hours=300", "--seed=11", "--replay=served"]
    command("play", *[bot or BOT for bot in players], *flags)
    served, names, rivals_seen = Game.load_replay("served"), {}, []
    exec(POLICY, names)

    def policy(_seat, seen):
        rivals_seen.append(seen["view"][3].any())
        return names["policy"](seen)

    for play in kinds:
        game = play(policy, players, 11, map="tiny", range=ranges, hours=300, memory=4)
        assert (game.history, game.digest) == (served.history, served.digest), play
    assert any(rivals_seen)


@pytest.mark.parametrize("play", EVERY_KIND)
def test_nothing_that_only_the_referee_knows_reaches_an_observation(play):
    """The explorer is on the same islet. All else differs, even who owns the sea that it sees."""

    def seen_with(rival, rival_move, far_terrain, width):
        terrain = np.full((3, width), WATER)
        terrain[:2, :2], terrain[:, 6:], terrain[:, 6] = LAND, far_terrain, LAND
        settings = {"map": Map(terrain), "range": 3, "hours": 40, "memory": 9}
        starts = (Game(settings["map"], 2, seed=seed).starts.tolist() for seed in range(10**4))
        seed = next(seed for seed, cells in enumerate(starts) if cells == [[1, 1], [6, 1]])
        log = []

        def policy(seat, seen):
            if seat == 0:
                log.append(seen)
            return len(log) * 5 % 9 if seat == 0 else rival_move

        game = play(policy, [None, None if play in MANY_SEATS else rival], seed, **settings)
        return log, game.cells[0] / game.available, game.owners()[:, :5]

    first, second = seen_with("coast", 8, MOUNTAIN, 8), seen_with("random", 1, LAND, 12)
    np.testing.assert_equal(first[0], second[0])
    assert len(first[0]) > 15 and first[1] != second[1] and (first[2] == 1).any()


def test_serve_shows_a_policy_the_range_that_it_was_trained_at(command):
    def views(game_range):
        Path("bot.py").write_text(
            "import explorandum\nwith open('views', 'wb') as file:\n"
            "    policy = lambda seen: file.write(seen['view'].tobytes()) and file.tell() % 9\n"
            "    explorandum.serve(policy, range=3)"
        )
        command("play", BOT, "coast", "--map=passes", "--seed=1", f"--range={game_range}")
        return Path("views").read_bytes()

    assert views(3) == views(12) != views(2)


def test_serve_tells_of_each_game_and_writes_notes_and_marks(monkeypatch, capsys):
    hello = (
        "hello protocol=1 seat=1 players=3 range=1.1 radius=1 hours=9 seed={} turn_ms=0 game_ms=0"
    )
    turn = "turn hour=0 x=0 y=0 around=........ view=?.?/.../?.? others=-"
    lines = "\n".join([hello.format(7), turn, "end cells=5 available=9", hello.format(8), turn])
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(lines.encode())))
    briefings = []

    def policy(seen):
        explorandum.note(f"game {len(briefings)}\nmove N")
        explorandum.mark(*seen["position"] - 2)
        explorandum.mark(3, 4, "red")
        return "E"

    explorandum.serve(policy, begin=briefings.append)
    assert briefings == [explorandum.Briefing(1, 3, 1.1, 9, seed) for seed in (7, 8)]
    answers = "ready\nnote game {} move N\nmark -2 -2\nmark 3 4 #ff0000\nmove E hour=0\n"
    assert capsys.readouterr().out == answers.format(1) + answers.format(2)
    policy(Game().observe())
    assert capsys.readouterr() == ("", "")
    with pytest.raises(ValueError, match="reddish.* is not a colour"):
        explorandum.mark(0, 0, "reddish")


def test_the_example_that_searches_beats_random(command):
    bot = f"'{sys.executable}' '{Path(__file__).parents[1] / 'example/search.py'}'"
    for seed, island in enumerate(["haven", "isles", "caldera", "ring"]):
        flags = [f"--map={island}", f"--seed={seed}", "--range=3", "--hours=200", "--json"]
        ours, theirs = json.loads(command("play", bot, "random", *flags))["players"]
        assert (ours["status"], ours["blocked"]) == ("ok", 0) and ours["cells"] > theirs["cells"]
