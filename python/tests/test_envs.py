"""The Gymnasium environments."""

import copy
from typing import Any

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env
from gymnasium.vector import AutoresetMode

import tiltlab.envs

TASKS = ["tiltlab/Balance-v0", "tiltlab/Follow-v0", "tiltlab/Labyrinth-v0"]
ROUGH = {
    "delay": 0.05,
    "noise": 2e-4,
    "randomize": {"delay": (0, 0.1), "contact.friction": (0.3, 1), "ball.inertia": (0.4, 0.6)},
}


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", [{}, ROUGH])
@pytest.mark.parametrize("task", TASKS)
def test_gymnasium_finds_no_fault(task, options, graphics):
    check_env(gymnasium.make(task, render_mode="rgb_array", render_size=(64, 48), **options).unwrapped)


@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize("task", TASKS)
def test_the_vector_form_is_so_many_single_ones(task, mode):
    options = ROUGH | {"max_episode_steps": 25}
    native = gymnasium.make_vec(task, 5, autoreset_mode=mode, **options)
    plain = gymnasium.make_vec(task, 5, "sync", {"autoreset_mode": mode}, **options)
    assert isinstance(native, tiltlab.envs.VectorEnv) and native.metadata["autoreset_mode"] == mode
    np.testing.assert_array_equal(native.reset(seed=3)[0], plain.reset(seed=3)[0])
    native.action_space.seed(0)
    ends = 0
    for _ in range(80):
        action = native.action_space.sample()
        (*own, info), (*expected, expected_info) = native.step(action), plain.step(action)
        for part, expected_part in zip(own, expected, strict=True):
            np.testing.assert_array_equal(part, expected_part)
        assert own[0] in native.observation_space
        over = own[2] | own[3]
        ends += over.sum()
        if mode == AutoresetMode.SAME_STEP and over.any():
            np.testing.assert_equal(list(info["final_obs"]), list(expected_info["final_obs"]))
            np.testing.assert_equal(info["final_info"], expected_info["final_info"])
        if mode == AutoresetMode.DISABLED and over.any():
            np.testing.assert_array_equal(
                *(env.reset(options={"reset_mask": over})[0] for env in (native, plain))
            )
    assert ends >= 15


def play(env, policy):
    (seen, _), total, over = env.reset(seed=1), 0, False
    while not over:
        seen, reward, terminated, truncated, info = env.step(np.clip(policy(seen), -1, 1))
        total, over = total + reward, terminated or truncated
    return total, info


def test_a_controller_earns_nearly_all_and_a_careless_one_drops_the_ball():
    assert play(gymnasium.make(TASKS[0]), lambda seen: -seen[:2] - 1.5 * seen[2:4])[0] > 0.95 * 300
    assert (
        play(gymnasium.make(TASKS[1]), lambda seen: seen[6:8] + 1.5 * (seen[8:] - seen[2:4]))[0] > 0.9 * 600
    )
    assert play(gymnasium.make(TASKS[0]), lambda seen: np.ones(2))[1]["fell"]


@pytest.mark.parametrize("scene", [None, {"maze": {"size": [3, 3], "seed": 4}}])
def test_following_the_waypoints_wins_a_maze_for_a_hundred_points(scene):
    env = gymnasium.make(TASKS[2], scene=scene, set={"board.max_tilt_deg": 5, "board.tilt_speed_deg": 60})
    total, info = play(env, lambda seen: 2 * seen[6:8] - 4 * seen[2:4])
    assert info["won"] and total == pytest.approx(100)


def test_an_action_comes_late_by_the_delay():
    def tilts(delay):
        env = gymnasium.make(TASKS[0], delay=delay, control_hz=240 if delay == 0 else 30)
        env.reset(seed=0)
        return [env.step(np.float32([0.5, 0]))[0][4] for _ in range(5)]

    # It is a step of the physics short of two actions.
    assert tilts(15 / 240)[:2] == [0, tilts(0)[0]]


def test_noise_has_its_deviation_and_each_episode_draws_its_values():
    clean, noisy = (gymnasium.make_vec(TASKS[0], 4000, noise=noise).reset(seed=0)[0] for noise in (0, 1e-3))
    assert (0.1125 * (noisy - clean)[:, :2]).std() == pytest.approx(1e-3, rel=0.05)
    env = gymnasium.make(TASKS[0], randomize={"ball.mass": (1, 2)}).unwrapped
    masses = [env.reset() and env._episodes.batch.simulation(0).body("ball").mass for _ in range(5)]
    assert len(set(masses)) == 5 and 1 <= min(masses) < max(masses) <= 2


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"control_hz": 50}, "world.rate"),
        ({"randomize": {"world.rate": (120, 480)}}, "the same `world.rate`"),
        ({"randomize": {"autopilot.delay": (0, 1)}}, "does nothing"),
        ({"randomize": {"contact.friction": (0.1, 1), "contact.static_friction": (0.9, 2)}}, "at least"),
        ({"nois": 1}, "did you mean `noise`"),
        ({"randomize": {"ball.mass": (-1, 5)}}, "ball.mass"),
        ({"scene": {"ball": [{}]}}, r"needs a \[board\]"),
    ],
)
def test_a_wrong_option_is_named(options, words):
    with pytest.raises(tiltlab.Error, match=words):
        gymnasium.make_vec(TASKS[0], 2, **options)


def test_the_reward_falls_to_nothing_at_each_edge_of_a_long_board():
    env = gymnasium.make_vec(TASKS[0], 50, set={"board.size": [0.6, 0.2]})
    env.reset(seed=0)
    seen, reward, *_ = env.step(np.zeros((50, 2)))
    np.testing.assert_allclose(reward, 1 - np.linalg.norm(seen[:, :2], axis=1), atol=1e-6)


@pytest.mark.parametrize("task", TASKS)
def test_a_copy_of_an_environment_goes_on_the_same(task):
    env = gymnasium.make(task, **ROUGH)
    env.reset(seed=0)
    env.step([1, 0])
    twin = copy.deepcopy(env)
    np.testing.assert_equal(*([own.step([0, 1]) for _ in range(9)] + [own.reset()] for own in (env, twin)))


# A wall, a hole, the goal and a room with no door, all within the range of starts.
ROOMS = {
    "maze": {
        "rows": ["#########", "#S..#...#", "#...#...#", "#.O.#####", "#.......#", "#......G#", "#########"]
    }
}


@pytest.mark.filterwarnings("ignore:.*starts inside")
@pytest.mark.parametrize(("scene", "reach"), [(None, (0.12, 0.1)), (ROOMS, (0.044, 0.033))])
def test_a_random_start_in_a_maze_earns_nothing_for_doing_nothing(
    scene: dict[str, Any] | None, reach: tuple[float, float]
) -> None:
    starts = {f"ball.at.{axis}": (-reach[axis], reach[axis]) for axis in (0, 1)}
    envs = gymnasium.make_vec(TASKS[2], 40, scene=scene, randomize=starts)
    first = envs.reset(seed=0)[0]
    for _ in range(10):
        seen, rewards, terminated, *_ = envs.step(np.zeros((40, 2)))
        assert np.abs(rewards).max() < 1e-6 and not terminated.any()
    np.testing.assert_allclose(seen, first, atol=1e-6)
    assert len(np.unique(first[:, 0])) == 40


def test_a_random_start_is_in_no_obstacle_and_over_no_hole() -> None:
    scene = {
        "board": {"size": 1, "holes": [{"at": [-0.15, 0], "radius": 0.1}]},
        "ball": [{"radius": 0.03, "at": [0, 0.4]}],
        "body": [{"kind": "fixed", "box": 0.2, "position": [0.15, 0.05, 0]}],
    }
    places = 0.5 * gymnasium.make_vec(TASKS[0], 2000, scene=scene).reset(seed=0)[0][:, :2]
    from_hole = np.linalg.norm(places - [-0.15, 0], axis=1)
    from_box = np.linalg.norm(np.maximum(np.abs(places - [0.15, 0]) - 0.1, 0), axis=1)
    assert 0.1 <= from_hole.min() < 0.105 and 0.99 * 0.03 <= from_box.min() < 0.035


@pytest.mark.filterwarnings("ignore:.*starts inside")
def test_a_start_that_is_never_fair_is_an_error() -> None:
    with pytest.raises(tiltlab.Error, match="keeps starting in a wall"):
        gymnasium.make_vec(TASKS[2], 50, scene=ROOMS, set={"ball.at": [0, -0.016]}).reset()


def test_an_option_that_reset_lacks_is_refused() -> None:
    env, envs = gymnasium.make(TASKS[0]), gymnasium.make_vec(TASKS[0], 2)
    for own, options in [(env, {"start": [0, 0]}), (env, {"reset_mask": [True]}), (envs, {"mask": [0]})]:
        with pytest.raises(tiltlab.Error, match=f"no option `{next(iter(options))}`"):
            own.reset(options=options)
