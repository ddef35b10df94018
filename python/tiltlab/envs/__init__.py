"""Gymnasium environments: `tiltlab/Balance-v0`, `tiltlab/Follow-v0` and `tiltlab/Labyrinth-v0`.

Importing `tiltlab` registers them. `Options` has the arguments that they take.
"""

from ._episodes import Options
from ._gymnasium import Env, VectorEnv

__all__ = ["Env", "Options", "VectorEnv"]
