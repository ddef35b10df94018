"""Times a break of sixteen balls in tiltlab and in pooltool, and prints a table of docs/speed.md."""

import time
from collections.abc import Callable

import pooltool
from pooltool.objects.table.specs import BilliardTableSpecs

import tiltlab

LENGTH, WIDTH, RADIUS, SPEED = 2.54, 1.27, 0.028575, 8.0
CUE = (-0.635, 0.001)
RACK = [(0.635 + 0.04954 * row, 0.0572 * (place - 0.5 * row)) for row in range(5) for place in range(row + 1)]
TURNS = 7


def in_tiltlab() -> tuple[float, str]:
    """The seconds that it took, and how it went."""
    balls = [{"radius": RADIUS, "mass": 0.17, "at": list(at)} for at in [CUE, *RACK]]
    scene = {
        "contact": {
            "friction": 0.2,
            "restitution": 0.95,
            "rolling_resistance": 0.014,
            "spin_resistance": 0.013,
        },
        "board": {"size": [LENGTH, WIDTH], "walls": 0.06},
        "ball": [balls[0] | {"velocity": [SPEED, 0, 0]}, *balls[1:]],
    }
    rows = tiltlab.simulate(scene, seconds=30)
    names = [f"ball{index + 1}" if index else "ball" for index in range(len(balls))]
    rest = max(rows[name]["t"][rows[name]["state"] != "resting"].max(initial=0) for name in names)
    paths = {str(path) for name in names for path in rows[name]["path"]}

    simulation = tiltlab.Simulation(scene)
    began = time.perf_counter()
    events = simulation.step(round(240 * rest) + 1)
    return time.perf_counter() - began, f"{rest:.1f} | {len(events)} | {', '.join(sorted(paths))}"


def in_pooltool() -> tuple[float, str]:
    """With its own laws for balls and cushions, and no pockets."""
    balls = {
        str(index): pooltool.Ball.create(str(index), xy=(0.5 * WIDTH + across, 0.5 * LENGTH + along))
        for index, (along, across) in enumerate([CUE, *RACK])
    }
    table = pooltool.Table.from_table_specs(BilliardTableSpecs(l=LENGTH, w=WIDTH))
    system = pooltool.System(cue=pooltool.Cue(cue_ball_id="0"), table=table, balls=balls)
    system.balls["0"].state.rvw[1, 1] = SPEED
    system.balls["0"].state.s = pooltool.constants.sliding
    began = time.perf_counter()
    pooltool.simulate(system, inplace=True)
    seconds = time.perf_counter() - began
    impacts = sum(event.event_type.is_collision() for event in system.events)
    return seconds, f"{system.t:.1f} | {impacts} |"


def main() -> None:
    """The engines take turns. The first turn also compiles pooltool, and so is never its best."""
    engines: dict[str, Callable[[], tuple[float, str]]] = {
        "tiltlab": in_tiltlab,
        f"pooltool {pooltool.__version__}": in_pooltool,
    }
    turns = [{name: play() for name, play in engines.items()} for _ in range(TURNS)]
    best = {name: min(turn[name] for turn in turns) for name in engines}
    print("| A break | ms | Times tiltlab's | Seconds until it rests | Impacts | Path |")
    print("|---|---|---|---|---|---|")
    for name, (seconds, remarks) in best.items():
        print(f"| {name} | {1e3 * seconds:.1f} | {seconds / best['tiltlab'][0]:.1f} | {remarks} |")


if __name__ == "__main__":
    main()
