//! Where a ball's energy comes from and where it goes.
//!
//! Each is integrated from the forces, and neither from the other. So their sum with the energy
//! being constant is a check on the physics.

use super::evolve::Rates;
use super::{Ball, State, Touch};
use glam::DVec3;

/// In joules, or watts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Ledger {
    /// Done on the body by whatever moves against it, and by applied forces.
    pub work: f64,
    /// To friction, resistance, damping and impacts.
    pub loss: f64,
}

impl Ledger {
    pub fn plus(self, rate: Self, seconds: f64) -> Self {
        Self { work: self.work + seconds * rate.work, loss: self.loss + seconds * rate.loss }
    }

    #[inline(always)]
    pub(super) fn power(ball: &Ball, state: &State, touch: Option<&Touch>, rates: &Rates) -> Self {
        let (velocity, spin) = (rates.velocity, state.spin);
        let mut power = Self {
            work: ball.force.dot(velocity) + ball.torque.dot(spin),
            loss: ball.damping * ball.mass * velocity.length_squared()
                + ball.spin_damping * ball.inertia * spin.length_squared(),
        };
        if let Some(touch) = touch {
            let (arm, force) =
                (ball.radius * touch.normal, ball.mass * (rates.acceleration - touch.pull));
            let resistance = ball.inertia * (rates.spin_rate - touch.twirl) - force.cross(arm);
            let surface_velocity = velocity - spin.cross(arm) - touch.slip;
            power.work += force.dot(surface_velocity) + resistance.dot(spin - touch.relative_spin);
            power.loss -= force.dot(touch.slip) + resistance.dot(touch.relative_spin);
        }
        power
    }

    /// An impulse does the work of its mean velocity. `own` and `other` are those means for the two surfaces.
    pub(super) fn blow(&mut self, impulse: DVec3, own: DVec3, other: DVec3) {
        self.work += impulse.dot(other);
        self.loss -= impulse.dot(own - other);
    }
}
