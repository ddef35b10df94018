"""Tells Gymnasium of the environments. Their code is imported only once one is made."""

import importlib.util

EPISODE_STEPS = {"Balance": 300, "Follow": 600, "Labyrinth": 3600}


def register_environments() -> None:
    if importlib.util.find_spec("gymnasium") is None:
        return
    import gymnasium

    for task, steps in EPISODE_STEPS.items():
        gymnasium.register(
            f"tiltlab/{task}-v0",
            entry_point="tiltlab.envs:Env",
            vector_entry_point="tiltlab.envs:VectorEnv",
            max_episode_steps=steps,
            kwargs={"task": task},
        )
