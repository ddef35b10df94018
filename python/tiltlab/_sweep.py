"""The ends of many runs, on this machine or on a Ray cluster."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Any

import numpy as np

from . import _checks, _native
from ._native import Error
from ._scene import Driver, Packed, SceneLike, Settings, TiltLike, open_scene, pack, unpack, warn
from ._table import Column, Table, trajectory

MOST_RUNS = 10_000_000
LARGEST_CHUNK = 16_384
CHUNKS_A_CPU = 8


@dataclass(frozen=True)
class Plan:
    """What every chunk of a sweep shares."""

    axes: list[tuple[str, list[Any]]]
    seconds: float
    driver: Driver
    forces: bool
    counters: list[str] = field(default_factory=list)

    def shape(self) -> list[int]:
        return [len(values) for _, values in self.axes]

    def finish(self, source: _native.Source, runs: range, threads: int) -> dict[str, Column]:
        """The rows of some of the runs. One that failed has a single row."""
        picks = np.unravel_index(np.arange(runs.start, runs.stop), self.shape())
        axes = list(zip(self.axes, picks, strict=True))
        values = [(key, [axis[index] for index in pick.tolist()]) for (key, axis), pick in axes]
        arrays, outcomes = _native.finish_runs(
            source, values, self.seconds, self.driver.steering(), (self.forces, self.counters), threads
        )
        counts, errors, tallies = zip(*outcomes, strict=True)
        run_of_row = np.repeat(np.arange(len(runs)), np.maximum(counts, 1))
        has_body = np.array(counts)[run_of_row] > 0
        columns = {key: _column(axis)[pick[run_of_row]] for (key, axis), pick in axes}
        for name, found in trajectory(arrays, self.forces).items():
            columns[name] = np.full(len(run_of_row), np.nan if found.dtype == float else "", found.dtype)
            columns[name][has_body] = found
        columns["error"] = np.array(errors, dtype=object)[run_of_row]
        counted = zip(self.counters, np.array(tallies)[run_of_row].T, strict=True)
        return columns | {f"{name}.count": column for name, column in counted}


def _column(values: list[Any]) -> Column:
    """Lists and mixed values stay objects, one to a row."""
    if all(isinstance(value, str) for value in values) or all(isinstance(v, int | float) for v in values):
        return np.array(values)
    return np.fromiter(values, dtype=object)


def sweep(
    scene: SceneLike,
    seconds: float,
    vary: Mapping[str, Any],
    *,
    set: Settings | None = None,
    tilt: TiltLike | None = None,
    autopilot: bool = False,
    forces: bool = False,
    threads: int | None = None,
    ray: bool = False,
) -> Table:
    """Runs a scene for every combination of some values, and returns what `tiltlab sweep` would print.

    There is a row for each moving body at the end of each run, with a column for each varied key.
    A run that fails has one row, with the reason in `error` and NaN for its numbers.

    Args:
        vary: Keys, each with its list of values. The last key changes fastest.
        threads: The default is one a core or, with `ray`, one a task.
        ray: Spreads the runs over the cluster that `ray.init` has joined, with the same result.

    The other arguments are as for `simulate`.
    """
    axes, seconds = _checks.columns("vary", vary), _checks.number("seconds", seconds, 0)
    plan = Plan(axes, seconds, Driver.of(tilt, autopilot), bool(forces))
    source, count = open_scene(scene, set), math.prod(plan.shape())
    if not (plan.axes and 1 <= count <= MOST_RUNS):
        raise Error(f"`vary` must have a key, and make from 1 to {MOST_RUNS:,} runs")
    warnings, counters = _check_a_sample(plan, source, count)
    warn(warnings)
    plan = replace(plan, counters=counters)
    if ray:
        parts = _on_ray(plan, source, count, _checks.threads(threads) or 1)
    else:
        parts = [
            plan.finish(source, runs, _checks.threads(threads)) for runs in _chunks(count, LARGEST_CHUNK)
        ]
    table = Table({name: np.concatenate([part[name] for part in parts]) for name in parts[0]})
    if failures := np.count_nonzero(table["error"] != ""):
        warn([f"{failures} of {count} runs failed; the `error` column says why"])
    return table


def _chunks(count: int, size: int) -> list[range]:
    return [range(first, min(first + size, count)) for first in range(0, count, size)]


def _check_a_sample(plan: Plan, source: _native.Source, count: int) -> tuple[list[str], list[str]]:
    """Returns the warnings and counters of a run that starts. If none does, a key is probably misspelt."""
    errors = []
    for run in sorted({(count - 1) * share // 37 for share in range(38)}):
        picks = zip(plan.axes, np.unravel_index(run, plan.shape()), strict=True)
        try:
            start = _native.Simulation(source.varied([(key, axis[at]) for (key, axis), at in picks]), None)
            return start.warnings() + start.hand_to(plan.driver.steering()), start.counters()
        except Error as error:
            errors.append(error)
    raise errors[0]


def _finish_packed(plan: Plan, packed: Packed, runs: range, threads: int) -> dict[str, Column]:
    return plan.finish(unpack(packed), runs, threads)


def _on_ray(plan: Plan, source: _native.Source, count: int, threads: int) -> list[dict[str, Column]]:
    try:
        import ray
    except ImportError:
        raise Error("`ray=True` needs Ray; run: pip install ray") from None
    if not ray.is_initialized():
        raise Error("`ray=True` uses the cluster that you have joined; call ray.init(...) first")
    # Each value of a key may name another file.
    files = [
        [(key, value)] for key, values in plan.axes for value in values if not isinstance(value, int | float)
    ]
    first = [(key, values[0]) for key, values in plan.axes]
    packed = pack(source, [first + change for change in [[], *files]])
    cpus = int(ray.cluster_resources().get("CPU", 1))
    size = min(LARGEST_CHUNK, math.ceil(count * threads / (CHUNKS_A_CPU * cpus)))
    # A chunk depends on nothing else, so one whose worker dies is simply run again.
    task: Any = ray.remote(_finish_packed).options(num_cpus=threads, max_retries=8)
    shared = ray.put(plan), ray.put(packed)
    pending = [task.remote(*shared, runs, threads) for runs in _chunks(count, size)]
    try:
        return list(ray.get(pending))
    except BaseException:
        for chunk in pending:
            ray.cancel(chunk)
        raise
