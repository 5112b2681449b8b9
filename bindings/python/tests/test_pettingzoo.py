import numpy as np
import pytest
import supersuit
from explorandum import LAND, MOUNTAIN, WATER, Map
from explorandum.pettingzoo import env, parallel_env
from pettingzoo.test import api_test, parallel_api_test, parallel_seed_test, seed_test, state_test

SETTINGS = [
    {"hours": 60},
    {"players": 2, "hours": 9, "map": "gen:isles"},
    {
        "players": ["coast", None, "random", None],
        "map": ["tiny", "cape"],
        "range": [1, 3.5],
        "hours": [20, 31],
        "shared_start": True,
        "memory": 2,
        "teacher": "coast",
    },
]


@pytest.mark.filterwarnings("ignore::UserWarning")
@pytest.mark.parametrize("settings", SETTINGS)
def test_pettingzoo_accepts_the_turn_based_environment(settings):
    api_test(env(**settings))
    seed_test(lambda: env(**settings))


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", SETTINGS)
def test_pettingzoo_accepts_the_parallel_environment_and_both_states(settings):
    parallel_api_test(parallel_env(**settings))
    parallel_seed_test(lambda: parallel_env(**settings))
    state_test(env(**settings), parallel_env(**settings))


def test_supersuit_makes_a_vector_environment():
    one = parallel_env([None, "coast", None], map="tiny", hours=12)
    vector = supersuit.concat_vec_envs_v1(supersuit.pettingzoo_env_to_vec_env_v1(one), 3)
    observations, _ = vector.reset(seed=1)
    assert observations["view"].shape == (6, 4, 11, 11)
    steps = [vector.step(np.full(6, 2)) for _ in range(24)]
    assert [hour for hour, step in enumerate(steps, 1) if step[2].all()] == [12, 24]
    one.reset(seed=3)
    while one.agents:
        one.step(dict.fromkeys(one.agents, 2))
    assert sum(step[1] for step in steps[:12])[4:] == pytest.approx(one.game.scores[::2])


def test_every_agent_is_asked_in_the_games_order_and_paid_its_score():
    turns = env(players=3, hours=40)
    turns.reset(seed=1)
    paid, asked = dict.fromkeys(turns.agents, 0), []
    for agent in turns.agent_iter():
        _, reward, is_over, _, info = turns.last()
        paid[agent] += reward
        asked.append((int(agent[-1]), info["hours"]))
        turns.step(None if is_over else {"player_0": 1, "player_1": 2, "player_2": 8}[agent])
    assert asked[:8] == [(0, 0), (1, 0), (2, 0), (2, 1), (1, 2), (2, 1), (0, 3), (2, 1)]
    assert list(paid.values()) == pytest.approx(turns.unwrapped.game.scores.tolist())


def test_a_parallel_step_is_an_hour_and_a_busy_agents_action_is_ignored():
    hours = parallel_env([None, "coast", None], map=Map(np.zeros((9, 9), int)), hours=7)
    seen, infos = hours.reset(seed=1)
    asked, paid = [], np.zeros(2)
    while hours.agents:
        asked.append([info["asked"] for info in infos.values()])
        assert [one["action_mask"][:8].any() for one in seen.values()] == asked[-1]
        moves = zip(hours.agents, ["NE", "E"], asked[-1])
        seen, rewards, ended, _, infos = hours.step({a: m if ok else 8 for a, m, ok in moves})
        paid += list(rewards.values())
    assert [np.flatnonzero(one).tolist() for one in np.transpose(asked)] == [
        [0, 3, 6],
        [0, 2, 4, 6],
    ]
    assert all(ended.values()) and "WAIT" not in hours.game.history
    assert paid == pytest.approx(hours.game.scores[::2])


def test_the_state_shows_the_whole_position():
    island = Map([[LAND, MOUNTAIN], [WATER, WATER]])
    hours = parallel_env(1, map=[island], range=1, hours=4)
    hours.reset()
    hours.step({"player_0": "WAIT"})
    land, water, mountain, nearness, time_left, owned, position = hours.state()
    assert np.argwhere(land).tolist() == np.argwhere(position).tolist() == [[1, 1]]
    assert np.argwhere(mountain).tolist() == [[1, 2]] and water.sum() == 14
    assert nearness.tolist() == [[0, 0.5, 0, 0], [0.5, 1, 0.5, 0], [0, 0.5, 0, 0], [0, 0, 0, 0]]
    assert (owned == (nearness > 0)).all() and (time_left == 0.75).all()


def after_reset(environment, **options):
    environment.reset(options=options)
    return environment


@pytest.mark.parametrize("make", [env, parallel_env])
def test_options_are_applied_or_refused(make):
    assert after_reset(make(), map="fjords").unwrapped.game.map == "fjords"
    with pytest.raises(ValueError, match="no option 'mpa'"):
        after_reset(make(), mpa="fjords")
    with pytest.raises(ValueError, match="fjords does not fit in state_space"):
        after_reset(make(map="tiny"), map="fjords").state()
    with pytest.raises(ValueError, match="no seat for you"):
        make(["coast"])


def test_an_agent_that_is_asked_needs_an_action():
    with pytest.raises(ValueError, match="player_1 has to move"):
        after_reset(parallel_env()).step({"player_0": 0})


def test_a_refused_parallel_step_changes_nothing():
    parallel = parallel_env(players=2, map="tiny", hours=14)
    parallel.reset(seed=1)
    with pytest.raises(ValueError, match="99"):
        parallel.step({"player_0": 4, "player_1": 99})
    parallel.step({"player_0": 2, "player_1": "E"})
    assert list(parallel.unwrapped.game.history) == ["E", "E"]
