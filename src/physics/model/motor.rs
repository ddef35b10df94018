//! What drives a hinge or a slider.

use serde::{Deserialize, Serialize};

/// 1/s. Near its target, a motor closes the distance at this rate.
const HOMING_RATE: f64 = 50.0;

/// It keeps a joint at the speed that it wants, with any force up to its strength.
///
/// On a hinge the units are radians and N m, and on a slider metres and newtons.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    pub(crate) goal: Goal,
    pub(crate) strength: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Goal {
    Speed(f64),
    Target(f64),
}

impl Motor {
    /// Runs at a steady speed. At 0 it is a brake.
    pub fn speed(speed: f64, strength: f64) -> Self {
        Self { goal: Goal::Speed(speed), strength }
    }

    /// Goes to a position as fast as it can still stop there, and stays.
    pub fn target(position: f64, strength: f64) -> Self {
        Self { goal: Goal::Target(position), strength }
    }

    pub(super) fn is_sound(&self) -> bool {
        let (Goal::Speed(goal) | Goal::Target(goal)) = self.goal;
        goal.is_finite() && self.strength.is_finite() && self.strength >= 0.0
    }

    /// The speed that it wants at a position, and the derivative of that by position.
    /// `mobility` is the joint's acceleration under a unit force.
    ///
    /// At a distance e from a target, and braking at a, that speed goes from k e nearby to √(2 a e) afar:
    ///
    /// ```text
    /// k e / √(1 + k² |e| / 2a)
    /// ```
    pub(crate) fn wanted_speed(&self, position: f64, mobility: f64) -> (f64, f64) {
        match self.goal {
            Goal::Speed(speed) => (speed, 0.0),
            Goal::Target(target) => {
                // Half of its strength is kept back, for weight and for whatever else it carries.
                let (distance, braking) = (target - position, 0.5 * self.strength * mobility);
                let far = HOMING_RATE * HOMING_RATE * distance.abs() / (2.0 * braking).max(1e-30);
                let gain = HOMING_RATE / (1.0 + far).sqrt();
                (gain * distance, -gain * (1.0 + 0.5 * far) / (1.0 + far))
            }
        }
    }
}
