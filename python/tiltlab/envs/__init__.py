"""Gymnasium environments: `tiltlab/Balance-v0`, `tiltlab/Follow-v0` and `tiltlab/Labyrinth-v0`.

Importing `tiltlab` registers them. `Options` has the arguments that they take.
"""

import gymnasium

from ._episodes import Options
from ._gymnasium import Env, VectorEnv

__all__ = ["Env", "Options", "VectorEnv"]

for _task, _steps in {"Balance": 300, "Follow": 600, "Labyrinth": 3600}.items():
    gymnasium.register(
        f"tiltlab/{_task}-v0",
        entry_point="tiltlab.envs:Env",
        vector_entry_point="tiltlab.envs:VectorEnv",
        max_episode_steps=_steps,
        kwargs={"task": _task},
    )
