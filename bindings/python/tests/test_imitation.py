import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
from explorandum import MOVES, Game, load_trajectories


@pytest.mark.parametrize("teacher", ["pioneer", "coast", "random"])
def test_following_the_advice_plays_the_teachers_game(teacher):
    settings = {"map": "lakes", "range": 3, "hours": 120, "seed": 2}
    game = Game(players=["frontier", None, None], teacher=teacher, **settings)
    while not game.is_over:
        game.move(game.advice())
    assert game.history == Game(players=["frontier", teacher, teacher], **settings).history


@pytest.mark.parametrize("teacher", ["pioneer", "frontier"])
def test_the_advice_is_the_bots_answer_to_the_lines_that_the_seat_was_sent(command, teacher):
    flags = ["--map=lakes", "--range=3", "--hours=120", "--seed=2", "--replay=game"]
    Path("bot.sh").write_text(f"tee lines | '{sys.executable}' -m explorandum bot random")
    command("play", "coast", "bot.sh", *flags)
    words = [sys.executable, "-m", "explorandum", "bot", teacher]
    said = subprocess.run(words, input=Path("lines").read_text(), capture_output=True, text=True)
    answers = [line.split()[1] for line in said.stdout.splitlines() if line.startswith("move")]

    game, advice = Game.load_replay("game", hour=0, teacher=teacher), []
    for turn, move in enumerate(Game.load_replay("game").history):
        if game.seat == 1:
            advice.append(MOVES[game.advice()])
        game.move(move)
        if turn == 40:
            game = pickle.loads(pickle.dumps(game))
    assert advice == answers and len(set(advice)) > 4


def test_a_teacher_that_has_retired_advises_waiting():
    game = Game("tiny", teacher="frontier", hours=2000, seed=1)
    while not game.is_over:
        game.move(game.advice())
    assert game.scores[0] == 1 and game.history[-100:] == ["WAIT"] * 100


def test_a_replay_gives_each_seats_observations_and_moves(command):
    game = Game("tiny", 3, range=2, hours=50, seed=1, memory=3)
    seen, moves = [[], [], []], [[], [], []]
    for move in np.random.default_rng(0).integers(9, size=100):
        if game.seat == 2 or (game.seat == 1 and game.hour > 20):
            game.move("retire")
        elif not game.is_over:
            seen[game.seat].append(game.observe())
            moves[game.seat].append(move)
            game.move(move)
    game.save_replay("game")

    trajectories = load_trajectories("game", memory=3)
    assert [one.name for one in trajectories] == game.names
    assert [one.score for one in trajectories] == game.scores.tolist()
    assert [one.moves.tolist() for one in trajectories] == moves
    for trajectory, expected in zip(trajectories[:2], seen):
        stacked = {key: np.stack([one[key] for one in expected]) for key in expected[0]}
        np.testing.assert_equal(trajectory.observations, stacked)
    assert trajectories[2].observations["view"].shape == (0, 4, 5, 5)
