//! Works out a supported ball's forces and its five steps once more, to show them.

use super::friction::Forces;
use super::{Ball, State, Touch, steps};
use crate::geometry::Motion;
use glam::DVec3;

/// The five rolling steps, with their present values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steps {
    /// About an axis along the surface.
    pub inertia: f64,
    pub torque: DVec3,
    pub spin_rate: DVec3,
    pub velocity: DVec3,
    /// From the centre to the surface.
    pub distance: f64,
}

/// A body's main contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactReport {
    /// The slot of what it touches.
    pub other: usize,
    pub point: DVec3,
    pub normal: DVec3,
    pub load: f64,
    pub friction: DVec3,
    /// The most that friction could give.
    pub friction_limit: f64,
    pub slip: DVec3,
    /// Only on the exact path.
    pub steps: Option<Steps>,
}

pub(super) fn report(ball: &Ball, state: &State, surface: &Motion) -> Option<ContactReport> {
    let support = state.support.as_ref()?;
    let touch = Touch::on(support, ball, state, surface);
    let (forces, normal) = (Forces::new(ball, &touch, support), touch.normal);
    let arm = ball.radius * normal;
    let inertia = steps::inertia_about_contact(ball, normal);
    let torque = steps::torque_about_contact(ball, normal, touch.free_acceleration, touch.forced)
        + ball.inertia * touch.free_spin_rate
        + forces.resistance(ball, normal);
    let grips = support.regimes.grips();
    Some(ContactReport {
        other: support.other,
        point: state.centre - arm,
        normal,
        load: forces.load,
        friction: forces.slide.force(),
        friction_limit: forces.load
            * if grips {
                support.coefficients.static_friction
            } else {
                support.coefficients.friction
            },
        slip: touch.slip,
        steps: grips.then(|| Steps {
            inertia: inertia.along_surface,
            torque,
            spin_rate: steps::spin_acceleration(inertia, torque),
            velocity: touch.velocity,
            distance: support.feature.placed(&surface.pose).probe(state.centre).distance,
        }),
    })
}
