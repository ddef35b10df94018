//! Makes a ball's straight move through a slice end on a curved obstacle.
//!
//! Along the tangent it would end inside a hollow, and pushing it out would add energy. In k substeps of h
//! the gap grows by k h v · (n + ½ k h ṅ). That is split into two parts:
//!
//! ```text
//! n' = n + ½ (k - 1) h ṅ     the mean of the normals that the substeps begin with
//! rise = -½ h ṅ · v          as if the obstacle came up to meet the ball
//! ```
//!
//! With k = 1 this is the SHAKE integrator, which keeps the energy. With more it loses a little.

use crate::geometry::rotation;
use crate::physics::collide::{ContactPoint, Context, Curve};
use crate::physics::tolerances::SEAM_REACH;

/// Radians in a slice. Past this the formula no longer holds, and the correction grows no more.
const FARTHEST_TURN: f64 = 0.5;

pub(super) fn follow(context: &Context, curve: &Curve, contact: &mut ContactPoint) {
    let (duration, h) = (context.slice.duration, context.substep());
    let turn = duration * curve.turning.length();
    // Round a bulge the tangent is safe, and a sharp one is not worth the risk of cutting into it.
    if curve.opening >= 0.0 && turn > 0.2 * FARTHEST_TURN {
        return;
    }
    let share = FARTHEST_TURN / turn.max(FARTHEST_TURN);
    contact.normal = (contact.normal + 0.5 * share * (duration - h) * curve.turning).normalize();
    contact.rise = (-0.5 * share * h * curve.opening) as f32;
}

/// A round solid's contact takes the arm that it will have halfway through the slice.
/// With the one that it begins with, the floor's push would lag, and so rock a loaded ball ever harder.
pub(super) fn roll(context: &Context, contact: &mut ContactPoint) {
    let (proxy, body) = (context.first(contact), &context.bodies[contact.body as usize]);
    let (point, reach) = (proxy.centre + contact.arm, SEAM_REACH * proxy.inner_radius);
    let mut tips = context.model[proxy.slot].shape.tips().map(|tip| tip.placed(&body.pose));
    if let Some(mut tip) = tips.find(|tip| tip.lowest(contact.normal).abs_diff_eq(point, reach)) {
        let turn = rotation::exp(0.5 * context.slice.duration * body.spin);
        (tip.centre, tip.axis) =
            (turn * (tip.centre - proxy.centre), tip.axis.map(|axis| turn * axis));
        contact.arm = tip.lowest(contact.normal);
    }
}
