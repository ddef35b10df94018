"""The time of a fit, against that of one with ten times the rows."""

import time

import numpy as np

import tiltlab

PLATE = {
    "board": {"size": 1, "tilt_speed_deg": 300, "tilt_accel_deg": 6000, "tilt_lag": 0.05},
    "ball": [{"radius": 0.02}],
}
SECRETS = {
    "board.tilt_gain": [0.75, 0.85],
    "board.tilt_bias_deg": [0.5, -0.3],
    "board.tilt_delay": 0.09,
    "contact.rolling_resistance": 0.004,
}


def record(rows: int) -> dict[str, np.ndarray]:
    rig, random, table = tiltlab.Simulation(PLATE, set=SECRETS), np.random.default_rng(1), []
    for _ in range(rows):
        ball = rig.body("ball")
        command = -25 * ball.position[::2] - 20 * ball.velocity[::2] + random.normal(0, 1.5, 2)
        seen = (ball.position[::2] - 0.02 * np.sin(rig.tilt)) / np.cos(rig.tilt)
        table.append([rig.time, *(seen + random.normal(0, 3e-4, 2)), *command])
        rig.aim_deg(command)
        rig.step(8)
    return dict(zip(["t", "x", "z", "tilt_x_deg", "tilt_z_deg"], np.transpose(table), strict=True))


def seconds(log: dict[str, np.ndarray]) -> float:
    began = time.perf_counter()
    tiltlab.fit(PLATE, log, list(SECRETS))
    return time.perf_counter() - began


logs = [record(1800), record(18_000)]
best = np.min([[seconds(log) for log in logs] for _ in range(3)], axis=0)
print("| Rows | Seconds | Times the first |\n|---|---|---|")
for log, taken in zip(logs, best, strict=True):
    print(f"| {len(log['t']):,} | {taken:.1f} | {taken / best[0]:.1f} |")
