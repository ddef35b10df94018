"""A stream of random numbers for each world.

numpy's generators cannot draw for thousands of seeds in one call, so this is SplitMix64 on arrays.
"""

import numpy as np
from numpy.typing import NDArray

from .._checks import Floats

Worlds = NDArray[np.intp] | slice
_STRIDE = np.uint64(0x9E3779B97F4A7C15)


def _mix(bits: NDArray[np.uint64]) -> NDArray[np.uint64]:
    bits = (bits ^ (bits >> np.uint64(30))) * np.uint64(0xBF58476D1CE4E5B9)
    bits = (bits ^ (bits >> np.uint64(27))) * np.uint64(0x94D049BB133111EB)
    return bits ^ (bits >> np.uint64(31))


class Streams:
    def __init__(self, count: int) -> None:
        self._states = np.random.default_rng().integers(2**64, size=count, dtype=np.uint64)

    def seed(self, worlds: Worlds, seeds: list[int]) -> None:
        self._states[worlds] = _mix(np.array([seed % 2**64 for seed in seeds], dtype=np.uint64))

    def uniform(self, worlds: Worlds, count: int) -> Floats:
        """So many numbers from 0 up to 1, for each of these worlds."""
        states = self._states[worlds, None] + _STRIDE * np.arange(count + 1, dtype=np.uint64)
        self._states[worlds] = states[:, -1]
        return (_mix(states[:, 1:]) >> np.uint64(11)) / 2.0**53

    def normal_pairs(self, worlds: Worlds) -> Floats:
        """By Box and Muller's method."""
        shares = self.uniform(worlds, 2)
        length, angle = np.sqrt(-2 * np.log1p(-shares[:, :1])), 2 * np.pi * shares[:, 1]
        return np.asarray(length * np.stack([np.cos(angle), np.sin(angle)], axis=1))
