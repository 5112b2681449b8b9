import copy
import multiprocessing
import pickle
import subprocess
import sys

import gymnasium
import numpy as np
import pytest
from explorandum import Game, Map
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

ID = "explorandum/Explorandum-v0"
VARIED = {
    "opponents": ["random", "coast"],
    "map": ["tiny", "gen:lakes,size=20,seed=1..5"],
    "range": [4.5, 2],
    "hours": [30, 21],
    "memory": 3,
    "teacher": "frontier",
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("settings", [{}, VARIED])
def test_gymnasium_accepts_the_environment(settings):
    check_env(gymnasium.make(ID, **settings).unwrapped)


def test_rewards_add_up_to_the_score_and_hours_to_the_game():
    env = gymnasium.make(ID, range=3)
    env.reset(seed=4)
    steps = []
    while not env.unwrapped.game.is_over:
        steps.append(env.step(len(steps) % 9))
    assert sum(step[1] for step in steps) == pytest.approx(env.unwrapped.game.scores[0])
    assert [step[4]["hours"] for step in steps[:9]] == [2, 3] * 4 + [1]
    assert sum(step[4]["hours"] for step in steps) == 500
    assert [step[2] for step in steps[-2:]] == [False, True] and steps[-1][0]["time_left"] == 0


def test_each_episode_draws_its_settings_and_its_seed_repeats_it():
    env = gymnasium.make(ID, **VARIED).unwrapped
    env.reset(seed=1)
    games = [env.reset() and env.game for _ in range(100)]
    recipes = {f"gen:lakes,size=20,seed={seed}" for seed in range(1, 6)}
    assert {game.map for game in games} == {"tiny", *recipes}
    assert {(game.range, game.hours) for game in games} == {(4.5, 30), (4.5, 21), (2, 30), (2, 21)}
    twin = pickle.loads(pickle.dumps(env))
    for game in games[:10]:
        twin.reset(seed=game.seed)
        assert pickle.dumps(twin.game) == pickle.dumps(game)


@pytest.mark.parametrize("is_batch", [False, True])
def test_options_apply_to_one_episode(is_batch):
    env = gymnasium.make_vec(ID, 2) if is_batch else gymnasium.make(ID).unwrapped

    def started(options):
        assert env.reset(seed=3, options=options)[0] in env.observation_space
        game = env.get_attr("game")[1] if is_batch else env.game
        return game.map, game.range, game.hours, len(np.unique(game.starts, axis=0))

    options = {"map": "fjords", "range": 2.5, "hours": [40], "shared_start": True}
    assert started(options) == ("fjords", 2.5, 40, 1)
    assert started({"map": Map([[0, 0]], "pair")}) == ("pair", 5, 500, 2)
    assert started(None) == ("haven", 5, 500, 4)


def test_a_shared_start_is_the_commands(command):
    env = gymnasium.make(ID, opponents=["coast"], hours=20, shared_start=True).unwrapped
    env.reset(seed=5)
    env.step("retire")
    command("play", "coast", "coast", "--shared-start", "--seed=5", "--hours=1", "--replay=game")
    expected = Game.load_replay("game").starts.tolist()
    assert env.game.starts.tolist() == expected and expected[0] == expected[1]
    assert Game(players=2, seed=5, shared_start=True).starts.tolist() == expected


def comparable(results):
    *rest, info = results
    return [*rest, {**info, "final_obs": list(info.get("final_obs", []))}]


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("threads", "most_steps"), [(1, None), (3, 10)])
def test_the_native_batch_equals_gymnasiums_own(mode, threads, most_steps):
    settings = {**VARIED, "max_episode_steps": most_steps}
    native = gymnasium.make_vec(ID, 7, threads=threads, autoreset_mode=mode, **settings)
    plain = gymnasium.make_vec(ID, 7, "sync", {"autoreset_mode": mode}, **settings)
    assert type(native) is not type(plain) and native.observation_space == plain.observation_space

    def both(call):
        results = call(native)
        np.testing.assert_equal(comparable(results), comparable(call(plain)))
        assert results[0] in native.observation_space
        return results

    endings = np.zeros(2, int)
    for seed in [5, [9, None, 1, 1, None, 2**63, 0], None]:
        options = {"map": "cape"} if seed == 5 else None
        both(lambda env, seed=seed, options=options: env.reset(seed=seed, options=options))
        for actions in np.random.default_rng(0).integers(9, size=(40, 7)):
            flags = both(lambda env, actions=actions: env.step(actions))[2:4]
            endings += np.sum(flags, 1)
            ended = np.any(flags, 0)
            if mode is AutoresetMode.DISABLED and ended.any():
                both(lambda env, ended=ended: env.reset(options={"reset_mask": ended}))
        for name in ["render_mode", "observation_space", "action_masks"]:
            np.testing.assert_equal(native.get_attr(name), plain.get_attr(name))
        assert repr(native.get_attr("game")) == repr(plain.get_attr("game"))
    assert endings[0] >= 20 and (endings[1] >= 20 if most_steps else endings[1] == 0)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_of_a_batch_goes_on_as_the_batch_does(duplicate):
    batch = duplicate(gymnasium.make_vec(ID, 5, threads=2, max_episode_steps=11, **VARIED))
    batch.reset(seed=1, options={"map": "cape"})
    moves = np.random.default_rng(0).integers(9, size=(30, 5))
    for played in range(13):
        twin, later = duplicate(batch), duplicate(batch)
        expected = [twin.step(actions) for actions in moves[played:]]
        np.testing.assert_equal(batch.step(moves[played]), expected[0])
        np.testing.assert_equal([later.step(actions) for actions in moves[played:]], expected)
    np.testing.assert_equal([batch.step(actions) for actions in moves[13:]], expected[1:])


def test_a_batch_with_threads_goes_on_in_a_fork():
    batch = begun(threads=2)
    child = multiprocessing.get_context("fork").Process(target=batch.step, args=([0, 0],))
    child.daemon = True
    child.start()
    child.join(60)
    assert child.exitcode == 0


def test_pictures_show_the_game():
    single = gymnasium.make(ID, map="tiny", render_mode="rgb_array")
    batch = gymnasium.make_vec(ID, 2, map="tiny", render_mode="rgb_array")
    for env in (single, batch):
        env.reset(seed=1)
    first, second = batch.render()
    assert first.shape == (512, 512, 3) and (first != second).any()
    np.testing.assert_equal(single.render(), first)
    assert (first == (0xEB, 0xB8, 0x00)).all(2).any(), "the first seat's colour"
    assert "Hour 0 of 500:  A " in single.unwrapped.game.render("ansi")


def begun(**settings):
    batch = gymnasium.make_vec(ID, 2, **settings)
    batch.reset()
    return batch


@pytest.mark.parametrize(
    ("bad_call", "kind", "cause"),
    [
        (lambda: gymnasium.make(ID, opponents="random"), TypeError, "a list"),
        (lambda: gymnasium.make(ID, map=[]), TypeError, "map must be"),
        (lambda: gymnasium.make(ID, map="gen:lakes,seed=9..1"), ValueError, "not a range of seeds"),
        (lambda: gymnasium.make(ID, map="gen:lake,seed=1..9"), ValueError, "no map style"),
        (lambda: gymnasium.make_vec(ID, 0), ValueError, "num_envs must be"),
        (lambda: gymnasium.make_vec(ID, 2**20, map="gen:plain,size=4096"), MemoryError, "GiB"),
        (lambda: gymnasium.make_vec(ID, 2).step([0, 0]), gymnasium.error.ResetNeeded, "reset"),
        (lambda: gymnasium.make(ID, map=np.zeros((3, 3), int)), TypeError, r"Map\(array\)"),
        (lambda: gymnasium.make(ID, range=[]), TypeError, "range must be"),
        (lambda: gymnasium.make(ID, range=[3, 99]), ValueError, "range cannot be 99"),
        (lambda: gymnasium.make(ID, hours=[5, 0.5]), TypeError, "hours must be a whole number"),
        (lambda: gymnasium.make(ID, teacher="pionier"), ValueError, "there are pioneer"),
        (lambda: gymnasium.make(ID).reset(options={"mpa": "x"}), ValueError, "no option 'mpa'"),
        (lambda: begun().reset(options={"options": 1}), ValueError, "no option 'options'"),
        (lambda: begun().reset(options={"range": 6}), ValueError, "a view of radius 5"),
        (lambda: begun().reset(options={"shared_start": "no"}), TypeError, "True or False"),
        (lambda: begun().get_attr("nothing"), AttributeError, "nothing"),
        (lambda: begun().call("step", 0), ValueError, "the batch's own step"),
        (lambda: begun(max_episode_steps=0), ValueError, "max_episode_steps must be"),
        (lambda: begun(threads=0), ValueError, "threads must be"),
        (lambda: begun().step([0]), ValueError, "2 actions, not 1"),
        (lambda: begun().step([0, -1]), ValueError, "-1 is not a move"),
        (lambda: begun().step([0.5, 1]), ValueError, "whole numbers"),
        (lambda: begun().reset(seed=[1]), ValueError, "2 seeds"),
    ],
)
def test_a_bad_argument_raises_an_error_that_names_it(bad_call, kind, cause):
    with pytest.raises(kind, match=cause):
        bad_call()


def test_the_package_works_without_the_extras():
    script = """
import sys
sys.modules.update(gymnasium=None, pettingzoo=None)
import explorandum
explorandum.SelfPlay().reset()
print(explorandum.Game(players=["random"]).is_over)
import explorandum.pettingzoo
"""
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True)
    assert run.stdout == "True\n" and "pip install pettingzoo" in run.stderr


def test_a_step_limit_of_minus_one_is_none():
    batch = gymnasium.make_vec(ID, 2, hours=3, max_episode_steps=-1)
    batch.reset(seed=1)
    ends = [batch.step([8, 8])[2:4] for _ in range(3)]
    assert ends[-1][0].all() and not any(truncated.any() for _, truncated in ends)
