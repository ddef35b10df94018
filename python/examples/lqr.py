"""An LQR that is designed for one ball balances a thousand others, which differ in inertia and friction."""

import numpy as np

import tiltlab

STEPS, COUNT = 8, 1000
h = STEPS / 240

# Along one axis: x'' = g/(1 + k) tilt, with k = 2/3. The servo's lag is taken as one interval.
gain = 9.81 / (1 + 2 / 3)
a = np.array([[1, h, gain * h * h / 2], [0, 1, gain * h], [0, 0, 0]])
b = np.array([[0.0], [0.0], [1.0]])
q, r = np.diag([10.0, 1.0, 0.0]), np.eye(1)

cost = q
for _ in range(500):  # The Riccati equation, by iteration.
    k = np.linalg.solve(r + b.T @ cost @ b, b.T @ cost @ a)
    cost = q + a.T @ cost @ (a - b @ k)

random = np.random.default_rng(0)
vary = {"ball.inertia": random.uniform(0.3, 0.66, COUNT), "contact.friction": random.uniform(0.3, 1, COUNT)}
batch = tiltlab.Batch("balance", COUNT, vary=vary)
for _ in range(round(4 / h)):
    state = np.stack([batch.position("ball")[:, ::2], batch.velocity("ball")[:, ::2], batch.tilt], axis=-1)
    batch.aim(-state @ k[0])
    batch.step(STEPS)

worst = np.linalg.norm(batch.position("ball")[:, ::2], axis=1).max()
print(
    f"with the gains {k[0].round(2)}, the worst of {COUNT} balls ends {1000 * worst:.3f} mm from the middle"
)
assert worst < 1e-3
