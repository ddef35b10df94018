//! A moving frame at one instant.

use super::Pose;
use glam::DVec3;
use serde::{Deserialize, Serialize};

/// A pose with its first two derivatives, all in the outer frame.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub(crate) struct Motion {
    pub pose: Pose,
    /// Of the frame's origin.
    pub velocity: DVec3,
    /// Of the frame's origin.
    pub acceleration: DVec3,
    /// Ω.
    pub spin: DVec3,
    /// A, the derivative of Ω.
    pub spin_rate: DVec3,
}

impl Motion {
    pub fn still(pose: Pose) -> Self {
        Self { pose, ..Self::default() }
    }

    /// The motion of a frame that moves as `inner` within this one.
    pub fn carry(&self, inner: &Self) -> Self {
        let (pose, turn) = (self.pose * inner.pose, self.pose.rotation);
        let (velocity, spin) = (turn * inner.velocity, turn * inner.spin);
        Self {
            pose,
            velocity: self.velocity_at(pose.position) + velocity,
            acceleration: self.acceleration_at(pose.position)
                + 2.0 * self.spin.cross(velocity)
                + turn * inner.acceleration,
            spin: self.spin + spin,
            spin_rate: self.spin_rate + self.spin.cross(spin) + turn * inner.spin_rate,
        }
    }

    /// The motion of a frame that stands still at `inner` within this one.
    #[inline(always)]
    pub fn hold(&self, inner: &Pose) -> Self {
        let pose = self.pose * *inner;
        let (velocity, acceleration) =
            (self.velocity_at(pose.position), self.acceleration_at(pose.position));
        Self { pose, velocity, acceleration, ..*self }
    }

    /// A bound on how far any point within `distance` of the origin goes in a short `time`.
    #[inline(always)]
    pub fn farthest_travel(&self, distance: f64, time: f64) -> f64 {
        // Sums of components bound the lengths without a square root.
        let size = |vector: DVec3| vector.abs().element_sum();
        let spin = size(self.spin);
        let acceleration =
            size(self.acceleration) + (size(self.spin_rate) + spin * spin) * distance;
        time * (size(self.velocity) + spin * distance + time * acceleration)
    }

    /// The velocity of the frame's own point that is now at `point`.
    pub fn velocity_at(&self, point: DVec3) -> DVec3 {
        self.velocity + self.spin.cross(point - self.pose.position)
    }

    /// The acceleration of the frame's own point that is now at `point`.
    pub fn acceleration_at(&self, point: DVec3) -> DVec3 {
        let arm = point - self.pose.position;
        self.acceleration + self.spin_rate.cross(arm) + self.spin.cross(self.spin.cross(arm))
    }
}
