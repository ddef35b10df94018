"""A PID controller, 30 times a second, brings the ball to a point that is not the middle."""

import numpy as np

import tiltlab

KP, KI, KD = 3.0, 1.0, 1.2  # radians for each metre
STEPS = 8
target = np.array([-0.04, 0.03])

sim = tiltlab.Simulation("balance")
interval = STEPS / sim.rate
last, integral = sim.body("ball").position[::2], np.zeros(2)
while sim.time < 15:
    place = sim.body("ball").position[::2]  # (x, z), as a camera over the plate sees it
    integral += interval * (target - place)
    sim.aim(KP * (target - place) + KI * integral - KD * (place - last) / interval)
    sim.step(STEPS)
    last = place

miss = np.linalg.norm(sim.body("ball").position[::2] - target)
print(f"after {sim.time:.0f} s the ball is {1000 * miss:.3f} mm from its target")
assert miss < 1e-3
