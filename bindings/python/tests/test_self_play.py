import copy
import pickle

import numpy as np
import pytest
from explorandum import Game, SelfPlay

SETTINGS = {"map": "tiny", "range": 2.5, "hours": 25, "memory": 3, "teacher": "coast"}


@pytest.mark.parametrize("players", [4, ["random", None, "frontier", None], ["coast", None]])
def test_each_row_is_a_turn_of_its_game_and_each_seat_is_paid_its_score(players):
    batch = SelfPlay(5, players, threads=2, **SETTINGS)
    turns = batch.reset(seed=10)
    moves = np.random.default_rng(0).integers(9, size=(150, 5))
    log = [turns, *map(batch.step, moves)]
    seats = [0, 1, 2, 3] if players == 4 else [s for s, bot in enumerate(players) if bot is None]

    for index in range(5):
        game = Game(players=players, seed=10 + index, **SETTINGS)
        rewards, hours, ended = np.zeros(4), np.zeros(4), []
        rows = zip(log, moves)
        while ended != seats:
            turns, actions = next(rows)
            seat = turns.seat[index]
            seen = {key: batch[index] for key, batch in turns.observation.items()}
            np.testing.assert_equal(seen, game.observe(seat))
            assert turns.advice[index] == game.advice(seat)
            assert turns.terminated[index] == game.is_over
            rewards[seat] += turns.reward[index]
            hours[seat] += turns.hours[index]
            assert (rewards[seat], hours[seat]) == pytest.approx((turns.score[index], game.hour))
            if game.is_over:
                ended.append(seat)
            else:
                assert seat == game.seat
                game.move(actions[index])
        assert rewards[seats] == pytest.approx(game.scores[seats])
        turns, _ = next(rows)
        assert (turns.seat[index], turns.reward[index], turns.hours[index]) == (seats[0], 0, 0)
        assert turns.observation["time_left"][index] == 1 and not turns.terminated[index]


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda one: pickle.loads(pickle.dumps(one))])
def test_a_copy_made_at_any_step_goes_on_as_the_batch_does(duplicate):
    batch, twin = [SelfPlay(3, [None, "random", None], **SETTINGS) for _ in range(2)]
    np.testing.assert_equal(batch.reset(seed=1), twin.reset(seed=1))
    for actions in np.random.default_rng(0).integers(9, size=(60, 3)):
        twin = duplicate(twin)
        np.testing.assert_equal(twin.step(actions), batch.step(actions))


def test_a_finished_game_can_be_saved(command):
    batch = SelfPlay(2, hours=10)
    turns = batch.reset(options={"map": "fjords"})
    while not turns.terminated[1]:
        turns = batch.step([0, 2])
    batch.game(1).save_replay("game")
    saved = Game.load_replay("game")
    assert (saved.map, saved.history, turns.advice) == ("fjords", ["E"] * 20, None)
    assert saved.scores[0] == turns.score[1]


@pytest.mark.parametrize(
    ("bad_call", "cause"),
    [
        (lambda: SelfPlay(2).step([0, 0]), "call reset"),
        (lambda: SelfPlay(2).game(0), "call reset"),
        (lambda: SelfPlay(2, ["coast"]), "no seat for you"),
        (lambda: SelfPlay(2).reset(options={"reset_mask": 1}), "no option 'reset_mask'"),
    ],
)
def test_a_bad_argument_raises_an_error_that_names_it(bad_call, cause):
    with pytest.raises(ValueError, match=cause):
        bad_call()
