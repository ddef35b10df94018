//! A ball's gains and losses of energy.

use super::evolve::Rates;
use super::{Ball, State, Touch};
use crate::physics::state::Ledger;
use glam::DVec3;

impl Ledger {
    #[inline(always)]
    pub(super) fn power(ball: &Ball, state: &State, touch: Option<&Touch>, rates: &Rates) -> Self {
        let (velocity, spin) = (rates.velocity, state.spin);
        let mut power = Self {
            work: ball.force.dot(velocity) + ball.torque.dot(spin),
            loss: ball.damping * ball.mass * velocity.length_squared()
                + ball.spin_damping * ball.inertia * spin.length_squared(),
        };
        if let Some(touch) = touch {
            let (arm, force) = (
                ball.radius * touch.normal,
                ball.mass * (rates.acceleration - touch.free_acceleration),
            );
            let resistance =
                ball.inertia * (rates.spin_rate - touch.free_spin_rate) - force.cross(arm);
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
