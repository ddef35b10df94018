"""The wrapper for Stable-Baselines3."""

from typing import Any

import numpy as np
import pytest
from conftest import skip_loudly

import tiltlab


@pytest.fixture
def envs() -> Any:
    try:
        from tiltlab.sb3 import VecEnv
    except ImportError as error:
        skip_loudly(error)
    return VecEnv("tiltlab/Balance-v0", 4, max_episode_steps=20)


def test_each_episode_is_reported_as_the_librarys_own_monitor_does(envs: Any) -> None:
    from stable_baselines3.common.vec_env import VecMonitor

    def episodes(own: Any) -> list[tuple[float, int]]:
        own.seed(0)
        own.reset()
        # Some balls fall, and some last until the limit.
        steps = [own.step(np.outer([0, 0.1, 0.7, 1], [1, 0])) for _ in range(50)]
        ends = [info for *_, dones, infos in steps for info, done in zip(infos, dones, strict=True) if done]
        return [(info["episode"]["r"], info["episode"]["l"]) for info in ends]

    with pytest.warns(UserWarning, match="already wrapped"):
        expected = episodes(VecMonitor(envs))
    np.testing.assert_allclose(episodes(envs), expected, rtol=1e-5)
    assert len({length for _, length in expected}) > 2


@pytest.mark.usefixtures("graphics")
def test_a_learner_logs_the_episodes_in_a_process_that_has_drawn(envs: Any) -> None:
    from stable_baselines3 import PPO

    seen = PPO("MlpPolicy", envs, n_steps=32, n_epochs=1, seed=0).learn(128).ep_info_buffer
    assert len(seen) >= 4 and all(0 < episode["r"] <= episode["l"] <= 20 for episode in seen)


def test_an_option_for_the_next_reset_is_not_ignored(envs: Any) -> None:
    envs.set_options({"start": [0, 0]})
    with pytest.raises(tiltlab.Error, match="no option `start`"):
        envs.reset()
