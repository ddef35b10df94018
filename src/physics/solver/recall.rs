//! Warm starting: a contact begins a step with the forces that it ended the last one with.

use super::Job;
use super::contact::Contact;
use crate::physics::mover::Mover;
use crate::physics::tolerances::{MARGIN, SAME_PATCH};

/// Returns whether the patch bore a load. Either of its bodies may have kept the forces.
#[inline(always)]
pub(super) fn recall(job: &Job, patch: &mut [Contact]) -> bool {
    let (mover, other) = (job.first(&patch[0]), job.second(&patch[0]));
    if patch.len() == 1 && patch[0].gap > MARGIN * mover.inner_radius {
        return false;
    }
    recall_from(job, mover, job.other_slot(&patch[0]), 1.0, patch)
        || other.is_some_and(|other| recall_from(job, other, mover.slot, -1.0, patch))
}

/// A patch's points come and go as edges cross, so each old force goes to the nearest point, and none is lost.
#[inline(always)]
fn recall_from(
    job: &Job,
    keeper: &Mover,
    partner: usize,
    sign: f32,
    patch: &mut [Contact],
) -> bool {
    let (normal, mut found) = (patch[0].normal.as_vec3(), false);
    for known in job.bodies.memory.on(keeper.shelf) {
        if known.other as usize != partner || sign * known.normal.dot(normal) <= SAME_PATCH {
            continue;
        }
        let remoteness = |contact: &Contact| {
            (job.first(contact).centre + contact.arm)
                .distance_squared(keeper.centre + known.arm.as_dvec3())
        };
        let nearest = match &mut *patch {
            [only] => Some(only),
            points => points.iter_mut().min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))),
        };
        if let Some(Contact { forces, .. }) = nearest {
            forces.load += known.forces.load;
            forces.friction += sign * known.forces.friction.reject_from_normalized(normal);
            forces.resistance += sign * known.forces.resistance;
            found = true;
        }
    }
    found
}
