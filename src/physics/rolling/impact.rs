//! The impulse of a bounce.

use crate::physics::model::Coefficients;
use crate::physics::tolerances::PLASTIC_SPEED;
use glam::DVec3;

/// The impulse on a ball whose surface moves at `slip` over another, whose normal points at it.
///
/// The closing speed is reversed, times e. Friction opposes the slip with at most μ times the
/// normal impulse, and at most stops it. The mobilities are the change of speed at the contact
/// for a unit impulse: Σ 1/m along the normal, and Σ (1 + 1/k)/m along the surface.
pub(crate) fn impulse(
    slip: DVec3,
    normal: DVec3,
    coefficients: &Coefficients,
    normal_mobility: f64,
    sliding_mobility: f64,
) -> DVec3 {
    let closing = -slip.dot(normal);
    let restitution = if closing < PLASTIC_SPEED { 0.0 } else { coefficients.restitution };
    let push = (1.0 + restitution) * closing / normal_mobility;
    let to_stop_slip = -slip.reject_from_normalized(normal) / sliding_mobility;
    push * normal + to_stop_slip.clamp_length_max(coefficients.friction * push.max(0.0))
}
