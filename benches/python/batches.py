"""Times tiltlab's batches beside MuJoCo's threaded `rollout`, and prints the tables of docs/speed.md."""

import os
import resource
import subprocess
import sys
import time
from collections.abc import Callable

import gymnasium
import mujoco
import numpy as np
from mujoco import rollout
from numpy.typing import NDArray

import tiltlab

Floats = NDArray[np.float64]
Timer = Callable[[], float]
"""Does a run, and returns its physics steps a second."""

THREADS = os.cpu_count() or 1
WORLDS, HOLD, COMMANDS = 4096, 8, 60

# The `balance` scene: a hollow ball on a plate, which two position servos tilt.
RIG = """
<mujoco>
  <option timestep="0.004166666666666667" integrator="implicitfast"/>
  <worldbody>
    <body>
      <joint name="a" axis="0 1 0" armature="0.01"/>
      <joint name="b" axis="-1 0 0" armature="0.01"/>
      <geom type="box" size="0.1125 0.1125 0.005" pos="0 0 -0.005" mass="0.1" friction="0.9"/>
    </body>
    <body pos="0.075 -0.06 0.02">
      <freejoint/>
      <inertial pos="0 0 0" mass="0.0027" diaginertia="7.2e-7 7.2e-7 7.2e-7"/>
      <geom size="0.02" friction="0.9"/>
    </body>
  </worldbody>
  <actuator>
    <position joint="a" kp="40" dampratio="1"/>
    <position joint="b" kp="40" dampratio="1"/>
  </actuator>
</mujoco>
"""


def commands(count: int, degrees: float) -> Floats:
    """Random tilts in radians, of shape (COMMANDS, count, 2)."""
    return np.radians(np.random.default_rng(1).uniform(-degrees, degrees, (COMMANDS, count, 2)))


def in_mujoco(count: int) -> Timer:
    """All of its commands are known beforehand, which spares it any call in between."""
    model = mujoco.MjModel.from_xml_string(RIG)
    data, whole = [mujoco.MjData(model) for _ in range(THREADS)], mujoco.mjtState.mjSTATE_FULLPHYSICS
    start = np.zeros(mujoco.mj_stateSize(model, whole))
    mujoco.mj_getState(model, data[0], start, whole)
    control = np.repeat(commands(count, 1), HOLD, axis=0).transpose(1, 0, 2).copy()
    states = np.ones((count, COMMANDS * HOLD, len(start)))

    def run() -> float:
        began = time.perf_counter()
        rollout.rollout(model, data, start, control, state=states, persistent_pool=True)
        return count * COMMANDS * HOLD / (time.perf_counter() - began)

    return run


def in_a_batch(count: int, degrees: float) -> Timer:
    """Each command is its own call, and the positions are read after each."""
    batch = tiltlab.Batch("balance", count, vary={"contact.friction": np.linspace(0.5, 1, count)})
    tilts = commands(count, degrees)

    def run() -> float:
        batch.reset()
        began = time.perf_counter()
        for tilt in tilts:
            batch.aim(tilt)
            batch.step(HOLD)
            batch.position("ball")
        return count * COMMANDS * HOLD / (time.perf_counter() - began)

    return run


def in_closed_loop(count: int) -> Timer:
    """A PD controller in numpy keeps each ball on the plate, under random commands within 1°."""
    batch, tilts = tiltlab.Batch("balance", count), commands(count, 1)

    def run() -> float:
        began = time.perf_counter()
        for tilt in tilts:
            batch.aim(tilt - 2 * batch.position("ball")[:, ::2] - batch.velocity("ball")[:, ::2])
            batch.step(HOLD)
        return count * COMMANDS * HOLD / (time.perf_counter() - began)

    return run


def in_gymnasium(task: str, count: int) -> Timer:
    """Episodes go on from run to run, so their ends and resets are counted."""
    env, random = gymnasium.make_vec(f"tiltlab/{task}-v0", count), np.random.default_rng(1)
    env.reset(seed=1)

    def run() -> float:
        actions = random.uniform(-1, 1, (4 * COMMANDS, count, 2)).astype(np.float32)
        began = time.perf_counter()
        for action in actions:
            env.step(action)
        return count * len(actions) * HOLD / (time.perf_counter() - began)

    return run


def medians(timers: dict[str, Timer], turns: int = 5) -> dict[str, float]:
    """They take turns, which keeps their ratios steady on a busy machine."""
    rates = np.median([[timer() for timer in timers.values()] for _ in range(turns)], axis=0)
    return dict(zip(timers, rates.tolist(), strict=True))


def kib_a_world(count: int) -> float:
    """The growth of this process's peak, so it needs a process of its own."""
    in_a_batch(64, 1)()
    frictions, before = np.linspace(0.5, 1, count), resource.getrusage(resource.RUSAGE_SELF).ru_maxrss
    batch, random = (
        tiltlab.Batch("balance", count, vary={"contact.friction": frictions}),
        np.random.default_rng(1),
    )
    for _ in range(COMMANDS):
        batch.aim_deg(random.uniform(-1, 1, (count, 2)))
        batch.step(HOLD)
    unit = 1024 if sys.platform == "darwin" else 1
    return (resource.getrusage(resource.RUSAGE_SELF).ru_maxrss - before) / unit / count


def main() -> None:
    memory = float(subprocess.check_output([sys.executable, __file__, "memory"]))
    peer = f"MuJoCo {mujoco.__version__}, `rollout`"
    rates = medians(
        {
            peer: in_mujoco(WORLDS),
            "`Batch`, balanced by a controller in numpy": in_closed_loop(WORLDS),
            "`Batch`, commands within 1°": in_a_batch(WORLDS, 1),
            "`Batch`, commands within 20°": in_a_batch(WORLDS, 20),
            "`Balance-v0`, random actions": in_gymnasium("Balance", WORLDS),
            "`Labyrinth-v0`, random actions, 256 worlds": in_gymnasium("Labyrinth", 256),
        }
    )
    print(
        f"| {WORLDS:,} worlds, {THREADS} threads | Million steps a second | Times MuJoCo's |\n|---|---|---|"
    )
    for name, rate in rates.items():
        print(f"| {name} | {rate / 1e6:.3g} | {rate / rates[peer]:.3g} |")
    few, many = medians({"few": in_a_batch(10_000, 1), "many": in_a_batch(100_000, 1)}).values()
    print(f"\n100,000 worlds: each costs {few / many:.2f} times one of 10,000, and takes {memory:.1f} KiB.")


if __name__ == "__main__":
    if sys.argv[1:] == ["memory"]:
        print(kib_a_world(100_000))
    else:
        main()
