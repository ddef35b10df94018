"""From a rig's log to PID gains. With no rig at hand, a scene that the fit never sees stands in for one."""

import numpy as np

import tiltlab

PLATE = {
    "board": {"size": 0.4, "tilt_speed_deg": 300, "tilt_accel_deg": 6000},
    "ball": [{"radius": 0.02, "mass": 0.0027, "inertia": "hollow", "at": [0.08, -0.05]}],
}
SECRETS = {"board.tilt_gain": [0.75, 0.85], "board.tilt_bias_deg": [0.5, -0.3], "board.tilt_delay": 0.09}


def record(seconds: float) -> dict[str, np.ndarray]:
    """A weak controller keeps the ball on the plate, and random jolts show how it answers."""
    rig, random, rows = tiltlab.Simulation(PLATE, set=SECRETS), np.random.default_rng(1), []
    while rig.time < seconds:
        ball = rig.body("ball")
        command = -25 * ball.position[::2] - 20 * ball.velocity[::2] + random.normal(0, 1.5, 2)
        # A camera on the plate would see this. The ball's centre stands one radius above it.
        seen = (ball.position[::2] - 0.02 * np.sin(rig.tilt)) / np.cos(rig.tilt)
        rows.append([rig.time, *(seen + random.normal(0, 3e-4, 2)), *command])
        rig.aim_deg(command)
        rig.step(8)
    return dict(zip(["t", "x", "z", "tilt_x_deg", "tilt_z_deg"], np.transpose(rows), strict=True))


def mean_distances(values: dict[str, object], gains: np.ndarray) -> np.ndarray:
    """From the middle through 5 s, for each row of (kp, ki, kd)."""
    camera = {"autopilot.on": True, "autopilot.rate": 30, "autopilot.noise": 3e-4}
    vary = dict(zip(["autopilot.kp", "autopilot.ki", "autopilot.kd"], gains.T, strict=True))
    batch, total = tiltlab.Batch(PLATE, len(gains), set=values | camera, vary=vary), np.zeros(len(gains))
    for _ in range(50):
        batch.step(24)
        total += np.linalg.norm(batch.position("ball") - [0, 0.02, 0], axis=1)
    return total / 50


fitted = tiltlab.fit(PLATE, record(40), list(SECRETS))
print(fitted)

tries = np.random.default_rng(2).uniform([0, 0, 0], [6, 2, 2], (300, 3))
for name, values in [("the fitted scene", fitted.values), ("an ideal rig", {})]:
    best = tries[[mean_distances(values, tries).argmin()]]
    distance = 1000 * mean_distances(SECRETS, best)[0]
    print(f"Tuned on {name}, the gains are {best[0].round(2)}: on the rig, {distance:.0f} mm from the middle")
