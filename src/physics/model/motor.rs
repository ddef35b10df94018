//! What drives a hinge or a slider.
//!
//! Both paths follow one law: a motor is a dry friction, up to its strength, against any speed but that of its
//! [`Profile`](super::Profile). The exact path takes the friction as a force and the solver as an impulse.

use super::{at_least_zero, positive};
use serde::{Deserialize, Serialize};

/// Keeps a joint at a wanted speed, with any force up to the motor's strength.
///
/// On a hinge the units are radians and N m, and on a slider metres and newtons.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Motor {
    pub(crate) setpoint: Setpoint,
    pub(crate) strength: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) enum Setpoint {
    Speed(f64),
    Target { position: f64, top_speed: Option<f64> },
}

impl Motor {
    /// Runs at a steady speed. At 0 it is a brake.
    pub fn speed(speed: f64, strength: f64) -> Self {
        Self { setpoint: Setpoint::Speed(speed), strength }
    }

    /// A servo, which goes to a position as fast as it can still stop there, and stays.
    pub fn target(position: f64, strength: f64) -> Self {
        Self { setpoint: Setpoint::Target { position, top_speed: None }, strength }
    }

    /// A servo that is never faster than `top_speed`, which must be positive.
    pub fn target_at_speed(position: f64, top_speed: f64, strength: f64) -> Self {
        Self { setpoint: Setpoint::Target { position, top_speed: Some(top_speed) }, strength }
    }

    /// What is wrong with the motor, if anything.
    pub(super) fn fault(&self) -> Option<&'static str> {
        let (setpoint, top_speed) = match self.setpoint {
            Setpoint::Speed(speed) => (speed, None),
            Setpoint::Target { position, top_speed } => (position, top_speed),
        };
        if !(setpoint.is_finite() && at_least_zero(self.strength)) {
            return Some("its motor's goal must be finite, and its strength 0 or more");
        }
        top_speed
            .is_some_and(|speed| !positive(speed))
            .then_some("its motor's top speed must be positive; the target gives the direction")
    }
}
