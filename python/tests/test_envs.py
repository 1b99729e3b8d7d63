import copy
import os
import pickle
import sys
import time
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env

from theorycraft import atc

ID = "theorycraft/Atc-v0"
AIRSTRIP = (Path(__file__).parents[2] / "examples/atc/airstrip.field").read_text()


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("field", ["default", "airstrip", "atc/maelstrom.field"])
def test_gymnasiums_own_check_passes(field):
    check_env(gymnasium.make(ID, field=field).unwrapped)


def test_the_expert_flies_the_autopilots_game_for_a_point_a_plane():
    env, flight = gymnasium.make(ID, field="rush-hour"), atc.autopilot("rush-hour", seed=3, planes=100)
    env.reset(seed=3)
    assert sum(env.step(env.unwrapped.expert_action())[1] for _ in range(flight.updates - 1)) == flight.safe


def test_the_mask_is_what_the_game_obeys():
    env, game = gymnasium.make(ID, field="twin-cities"), atc.game("twin-cities", seed=2)
    _, info = env.reset(seed=2)
    orders = [f"t{key}" for key in "wedcxzaq"], [f"a{altitude}" for altitude in range(10)]

    def obeys(keys):
        twin = atc.Game.__new__(atc.Game)
        twin.__setstate__(game.__getstate__())
        try:
            twin.command(keys)
        except ValueError:
            return False
        return True

    for _ in range(40):
        for plane in game.planes:
            slot = ord(plane.name.lower()) - ord("a")
            for part in (0, 1):
                assert list(info["action_mask"][2 * slot + part][1:]) == [
                    obeys(plane.name + keys) for keys in orders[part]
                ]
        for keys in game.advice():
            game.command(keys)
        game.update()
        *_, info = env.step(env.unwrapped.expert_action())


@pytest.mark.parametrize("games", [4, 520])
def test_the_vector_environment_equals_gymnasiums_own_over_single_ones(games):
    native, plain = (
        gymnasium.make_vec(ID, games, mode, field="airstrip", max_episode_steps=12)
        for mode in ("vector_entry_point", "sync")
    )
    native.action_space.seed(1)
    assert np.array_equal(native.reset(seed=7)[0], plain.reset(seed=7)[0])
    ends = np.zeros(2)
    for _ in range(8000 // games + 15):
        action = native.action_space.sample()
        ours, theirs = native.step(action), plain.step(action)
        assert all(np.array_equal(a, b) for a, b in zip(ours[:4], theirs[:4], strict=True))
        assert ours[0] in native.observation_space and all(ours[1][ours[2]] <= 0)
        ends += [ours[2].sum(), ours[3].sum()]
    assert ends.all()


def test_both_renderings_show_the_plane():
    text, image = (gymnasium.make(ID, field="airstrip", render_mode=mode) for mode in ("ansi", "rgb_array"))
    planes, _ = text.reset(seed=1)
    image.reset(seed=1)
    _, x, y, altitude = planes[0, :4]
    assert text.render().splitlines()[y][2 * x : 2 * x + 2].lower() == f"a{altitude}"
    assert image.render()[16 * y + 8, 16 * x + 8].argmax() == 1


def test_gymnasiums_own_ways_to_lift_the_limit_and_to_set_the_generator_work():
    games = gymnasium.make_vec(ID, 2, max_episode_steps=-1)
    games.reset(seed=1)
    assert not games.step(games.expert_action())[3].any()

    def after_a_new_generator(seed):
        env = gymnasium.make(ID).unwrapped
        env.reset(seed=seed)
        env.np_random = np.random.default_rng(5)
        return [env.reset()[0].tolist() for _ in range(4)]

    assert after_a_new_generator(1) == after_a_new_generator(2)


def test_a_misspelt_list_is_warned_of_everywhere(tmp_path):
    path = tmp_path / "a=b"
    path.write_text(AIRSTRIP.replace("airport:", "airprot:"))
    for start in (
        lambda: gymnasium.make(ID, field=str(path)),
        lambda: gymnasium.make_vec(ID, 2, field=path),
        lambda: atc.game(path),
        lambda: atc.autopilot(path, planes=1),
    ):
        with pytest.warns(UserWarning, match="Did you mean `airport`"):
            start()


def test_a_file_never_hides_a_built_in_field(tmp_path, monkeypatch):
    built_in = repr(atc.game("default"))
    monkeypatch.chdir(tmp_path)
    (tmp_path / "default").write_text(AIRSTRIP)
    with pytest.warns(UserWarning, match="Write `./default`"):
        assert repr(atc.game("default")) == built_in
    assert repr(atc.game("./default")) == repr(atc.game("airstrip")) != built_in


def test_actions_of_another_shape_or_kind_are_refused():
    games, env = gymnasium.make_vec(ID, 3), gymnasium.make(ID).unwrapped
    games.reset(seed=1)
    env.reset(seed=1)
    for step, actions in [
        (games.step, np.zeros((52, 3), int)),
        (games.step, np.zeros(3 * 52, int)),
        (games.step, np.full((3, 52), 0.5)),
        (env.step, np.zeros((2, 26), int)),
    ]:
        with pytest.raises(ValueError, match="the actions must"):
            step(actions)


def flown(env, steps=60):
    """What the environment shows while its expert flies it."""
    return np.array([env.step(env.unwrapped.expert_action())[0] for _ in range(steps)])


@pytest.mark.parametrize("first", [0, -2, 2**31 - 2])
def test_every_game_of_a_vector_environment_differs(first):
    games = gymnasium.make_vec(ID, 5)
    games.reset(seed=first)
    assert len({game.tobytes() for game in flown(games).swapaxes(0, 1)}) == 5


@pytest.mark.parametrize(("seed", "same"), [(np.int64(7), 7), (np.uint8(7), 7), (7.0, 7), (2**31, -(2**31))])
def test_a_seed_is_read_as_the_command_line_reads_it(seed, same):
    def seen(env, seed):
        env.reset(seed=seed)
        return flown(env)

    for env in (gymnasium.make(ID), gymnasium.make_vec(ID, 2)):
        assert np.array_equal(seen(env, seed), seen(env, same))
    assert atc.game(seed=seed).replay() == atc.game(seed=same).replay()
    assert atc.autopilot(seed=seed, planes=1).seed == same


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_alike(duplicate):
    for env in (gymnasium.make(ID, field="maelstrom"), gymnasium.make_vec(ID, 3, max_episode_steps=80)):
        env.reset(seed=4)
        flown(env)
        twin = duplicate(env)
        assert np.array_equal(flown(twin), flown(env))
        assert np.array_equal(twin.reset()[0], env.reset()[0])


@pytest.mark.skipif(sys.platform != "linux", reason="it lists the threads in /proc")
def test_close_ends_the_threads():
    def threads():
        return set(os.listdir("/proc/self/task"))

    before = threads()
    games = gymnasium.make_vec(ID, 2, threads=3)
    own = threads() - before
    games.close()
    # The kernel lists a thread for a moment after it has been joined.
    assert len(own) == 3 and any(time.sleep(0.01) or not own & threads() for _ in range(500))
