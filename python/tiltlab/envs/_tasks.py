"""What each task starts from, shows and rewards. Points are (x, z), as a camera over the board sees them."""

import math
from dataclasses import dataclass
from typing import ClassVar

import numpy as np
from numpy.typing import NDArray

from .._batch import Batch
from .._checks import Floats
from .._native import Error
from ._streams import Streams

Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]


@dataclass(frozen=True)
class Verdict:
    reward: Floats
    fell: Flags
    won: Flags


class Balance:
    """Bring the ball from anywhere to the middle, and keep it there."""

    scene: ClassVar[str] = "balance"
    hint_count: ClassVar[int] = 0

    def __init__(self, batch: Batch, streams: Streams) -> None:
        self.batch, self.streams = batch, streams
        arena = batch._native.arena()
        self.ball, self.radius, middle, half_size, self.max_tilt, gravity, self.rate, self.is_maze = arena
        self.middle, self.half_size, self.reach = np.array(middle), np.array(half_size), min(half_size)
        # About what the ball gains across the board at full tilt.
        self.speed = math.sqrt(gravity * self.max_tilt * self.reach)
        if self.speed == 0:
            raise Error("an environment needs gravity, and a board that can tilt; check `max_tilt_deg`")

    def begin(self, worlds: Indices) -> None:
        places = 0.6 * self.half_size * (2 * self.streams.uniform(worlds, 2) - 1)
        self.batch._native.seat_balls(worlds.tolist(), places.reshape(-1))

    def is_fair(self, worlds: Indices) -> Flags:
        """Whether each of these episodes, which have just begun, can be played."""
        return self.batch._native.starts_clear(worlds.tolist())

    def judge(self, position: Floats) -> Verdict:
        """Call it once after each step, with each ball's place from the middle."""
        beyond = np.abs(position) > self.half_size
        x, z = ((position - self.target()) / self.half_size).T
        fell = beyond[:, 0] | beyond[:, 1] | self.batch.saw("fell")
        nearness = np.maximum(1 - np.sqrt(x * x + z * z), 0)
        return Verdict(np.where(fell, 0.0, nearness), fell, np.zeros_like(fell))

    def target(self) -> Floats:
        """From the middle."""
        return np.zeros(2)

    def hints(self, seen: Floats) -> list[Floats]:
        """What is observed besides the ball and the tilt, if the ball is `seen` at these places."""
        return []


class Follow(Balance):
    """Keep the ball on a target that wanders along a new Lissajous curve in each episode."""

    hint_count = 4

    def __init__(self, batch: Batch, streams: Streams) -> None:
        super().__init__(batch, streams)
        self.amplitude, self.pace, self.phase = np.zeros((3, len(batch), 2))

    def begin(self, worlds: Indices) -> None:
        super().begin(worlds)
        amplitude, pace, phase = np.split(self.streams.uniform(worlds, 6), 3, axis=1)
        self.amplitude[worlds] = (0.2 + 0.35 * amplitude) * self.half_size
        self.pace[worlds] = (0.15 + 0.25 * pace) * self.speed / self.reach
        self.phase[worlds] = 2 * np.pi * phase

    def _angle(self) -> Floats:
        return np.asarray(self.pace * self.batch.time[:, None] + self.phase)

    def target(self) -> Floats:
        return np.asarray(self.amplitude * np.sin(self._angle()))

    def hints(self, seen: Floats) -> list[Floats]:
        velocity = self.amplitude * self.pace * np.cos(self._angle())
        return [(self.target() - seen) / self.half_size, velocity / self.speed]


class Labyrinth(Balance):
    """Roll the ball along a maze's route to its goal, past the holes."""

    scene = "labyrinth"
    hint_count = 8

    def __init__(self, batch: Batch, streams: Streams) -> None:
        super().__init__(batch, streams)
        if not self.is_maze:
            raise Error("Labyrinth needs a scene with a [maze]; add one, or leave `scene` out")
        self.whole, self.left = np.ones((2, len(batch)))
        # From the middle. Over a hole there is no route, so the last ones stand.
        self.waypoints = np.zeros((len(batch), 4, 2))

    def _look(self, position: Floats, worlds: Indices | slice) -> Floats:
        """Follows the route in these worlds, and returns each ball's height over its board."""
        ahead = self.batch._native.route_ahead().reshape(len(self.batch), -1)
        on_route = np.zeros(len(self.batch), bool)
        on_route[worlds] = ~np.isnan(ahead[worlds, 1])
        self.left[on_route] = ahead[on_route, 1]
        self.waypoints[on_route] = ahead[on_route, 2:].reshape(-1, 4, 2) + position[on_route, None]
        return ahead[:, 0]

    def begin(self, worlds: Indices) -> None:
        # It stays 0 for a ball that has no route.
        self.left[worlds] = 0
        self._look(self.batch.position(self.ball)[:, ::2] - self.middle, worlds)
        self.whole[worlds] = np.maximum(self.left[worlds], self.radius)

    def is_fair(self, worlds: Indices) -> Flags:
        # Any nearer, the ball would touch the goal.
        return super().is_fair(worlds) & (self.left[worlds] > 2 * self.radius)

    def judge(self, position: Floats) -> Verdict:
        before, won = self.left.copy(), self.batch.saw("goal")
        fell = ((self._look(position, slice(None)) < 0) | self.batch.saw("fell")) & ~won
        self.left[won] = 0
        return Verdict(np.where(fell, -1.0, 100 * (before - self.left) / self.whole), fell, won)

    def target(self) -> Floats:
        return self.waypoints[:, 0]

    def hints(self, seen: Floats) -> list[Floats]:
        return [(self.waypoints - seen[:, None]).reshape(len(seen), -1) / (8 * self.radius)]


TASKS: dict[str, type[Balance]] = {"Balance": Balance, "Follow": Follow, "Labyrinth": Labyrinth}
