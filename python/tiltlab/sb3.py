"""The environments as a Stable-Baselines3 `VecEnv`. It needs stable-baselines3."""

from collections.abc import Iterable, Sequence
from typing import Any, cast

import gymnasium
import numpy as np
from gymnasium.vector import AutoresetMode
from numpy.typing import NDArray
from stable_baselines3.common import vec_env

from .envs import VectorEnv

Indices = None | int | Iterable[int]


class VecEnv(vec_env.VecEnv):  # type: ignore[misc, unused-ignore]
    """Many worlds in one `Batch`: `PPO("MlpPolicy", VecEnv("tiltlab/Balance-v0", 64))`.

    The other arguments are those of `gymnasium.make_vec`.
    """

    def __init__(self, env_id: str, num_envs: int, **options: Any) -> None:
        made = gymnasium.make_vec(env_id, num_envs, autoreset_mode=AutoresetMode.SAME_STEP, **options)
        self.env = cast(VectorEnv, made)
        self._actions: NDArray[Any] = np.zeros((num_envs, 2))
        super().__init__(num_envs, self.env.single_observation_space, self.env.single_action_space)

    def reset(self) -> NDArray[Any]:
        observations, _ = self.env.reset(seed=self._seeds)
        self._reset_seeds()
        return observations

    def step_async(self, actions: NDArray[Any]) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[NDArray[Any], NDArray[Any], NDArray[Any], list[dict[str, Any]]]:
        observations, rewards, terminated, truncated, info = self.env.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        for world in np.flatnonzero(terminated | truncated):
            infos[world] = {
                "terminal_observation": info["final_obs"][world],
                "TimeLimit.truncated": not terminated[world],
                "fell": bool(info["final_info"]["fell"][world]),
                "won": bool(info["final_info"]["won"][world]),
            }
        return observations, rewards.astype(np.float32), terminated | truncated, infos

    def close(self) -> None:
        self.env.close()

    def get_images(self) -> Sequence[NDArray[Any] | None]:
        return self.env.render() or [None] * self.num_envs

    # The worlds share one environment, so each of these has one answer for all.

    def get_attr(self, attr_name: str, indices: Indices = None) -> list[Any]:
        return [getattr(self.env, attr_name) for _ in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: Indices = None) -> None:
        setattr(self.env, attr_name, value)

    def env_method(self, method_name: str, *args: Any, indices: Indices = None, **kwargs: Any) -> list[Any]:
        result = getattr(self.env, method_name)(*args, **kwargs)
        return [result for _ in self._get_indices(indices)]

    def env_is_wrapped(self, wrapper_class: type, indices: Indices = None) -> list[bool]:
        return [False for _ in self._get_indices(indices)]
