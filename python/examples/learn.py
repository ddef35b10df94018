"""A small neural network learns to balance the ball from nothing, with numpy alone.

This is the cross-entropy method: try many networks, and draw the next ones about the best.
"""

import time

import numpy as np
from numpy.typing import NDArray

import tiltlab

POLICIES, TRIALS, KEPT, HIDDEN = 128, 8, 16, 8
COUNT, REACH, MAX_TILT = POLICIES * TRIALS, 0.1125, np.radians(20)

random = np.random.default_rng(0)
starts = random.uniform(-0.07, 0.07, (TRIALS, 2))
batch = tiltlab.Batch("balance", COUNT, vary={"ball.at": np.tile(starts, (POLICIES, 1))})


def scores(weights: NDArray[np.float64]) -> NDArray[np.float64]:
    """Each policy's mean nearness to the middle through 4 s: 1 there, and 0 at the edge or beyond."""
    first = weights[:, : 6 * HIDDEN].reshape(POLICIES, 6, HIDDEN)
    second = weights[:, 6 * HIDDEN :].reshape(POLICIES, HIDDEN, 2)
    total, is_on = np.zeros(COUNT), np.ones(COUNT, bool)
    batch.reset()
    for _ in range(120):
        place = batch.position("ball")[:, ::2] / REACH
        is_on &= np.abs(place).max(axis=1) < 1
        total += is_on * np.maximum(1 - np.linalg.norm(place, axis=1), 0)
        seen = np.hstack([place, batch.velocity("ball")[:, ::2] / 0.3, batch.tilt / MAX_TILT])
        actions = np.tanh(np.tanh(seen.reshape(POLICIES, TRIALS, 6) @ first) @ second)
        batch.aim(MAX_TILT * actions.reshape(COUNT, 2) * is_on[:, None])
        batch.step(8)
    return np.asarray(total.reshape(POLICIES, TRIALS).mean(axis=1) / 120)


mean, spread, began = np.zeros(8 * HIDDEN), np.full(8 * HIDDEN, 0.3), time.perf_counter()
for generation in range(40):
    weights = mean + spread * random.standard_normal((POLICIES, len(mean)))
    score = scores(weights)
    best = weights[np.argsort(score)[-KEPT:]]
    mean, spread = best.mean(axis=0), best.std(axis=0) + 0.01
    print(
        f"{time.perf_counter() - began:4.1f} s, round {generation}: the median scores {np.median(score):.2f}"
    )
    if np.median(score) > 0.9:
        break
assert np.median(score) > 0.9
