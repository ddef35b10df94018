//! Works out a supported ball's forces and its five steps once more, to show them.

use super::friction::Forces;
use super::{Ball, State, Touch, steps};
use crate::geometry::Motion;
use crate::physics::inspect::{Grip, Steps};

pub(crate) fn explain(ball: &Ball, state: &State, surface: &Motion) -> Option<Grip> {
    let support = state.support.as_ref()?;
    let touch = Touch::on(support, ball, state, surface);
    let (forces, normal) = (Forces::new(ball, &touch, support), touch.normal);
    let arm = ball.radius * normal;
    let inertia = steps::inertia_about_contact(ball, normal);
    let torque = steps::torque_about_contact(ball, normal, touch.pull, touch.forced)
        + ball.inertia * touch.twirl
        + forces.resistance(ball, normal);
    let grips = support.regimes.grips();
    Some(Grip {
        other: support.body,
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
