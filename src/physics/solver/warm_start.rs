//! Warm starting: a contact begins a step with the forces that it ended the last one with.

use crate::physics::collide::ContactPoint;
use crate::physics::collide::Context;
use crate::physics::collide::Other;
use crate::physics::state::ContactCache;
use crate::physics::tolerances::{MARGIN, SAME_MANIFOLD};

/// Returns whether the manifold bore a load. Either of its bodies may have kept the forces.
#[inline(always)]
pub(super) fn warm_start(
    context: &Context,
    cache: &ContactCache,
    manifold: &mut [ContactPoint],
) -> bool {
    let (proxy, ContactPoint { body, other, gap, .. }) = (context.first(&manifold[0]), manifold[0]);
    if manifold.len() == 1 && gap > MARGIN * proxy.inner_radius {
        return false;
    }
    start_from(context, cache, body as usize, context.other_slot(&manifold[0]), 1.0, manifold)
        || matches!(other, Other::Body(rank) if start_from(context, cache, rank as usize, proxy.slot, -1.0, manifold))
}

/// A manifold's points come and go as edges cross, so each old force goes to the nearest point, and none is lost.
#[inline(always)]
fn start_from(
    context: &Context,
    cache: &ContactCache,
    owner: usize,
    partner: usize,
    sign: f32,
    manifold: &mut [ContactPoint],
) -> bool {
    let (normal, mut found) = (manifold[0].normal.as_vec3(), false);
    for known in cache.points(context.cached[owner]) {
        if known.other as usize != partner || sign * known.normal.dot(normal) <= SAME_MANIFOLD {
            continue;
        }
        let remoteness = |contact: &ContactPoint| {
            (context.first(contact).centre + contact.arm)
                .distance_squared(context.island.proxies[owner].centre + known.arm.as_dvec3())
        };
        let nearest = match &mut *manifold {
            [only] => Some(only),
            points => points.iter_mut().min_by(|a, b| remoteness(a).total_cmp(&remoteness(b))),
        };
        if let Some(ContactPoint { forces, .. }) = nearest {
            forces.load += known.forces.load;
            forces.friction += sign * known.forces.friction.reject_from_normalized(normal);
            forces.resistance += sign * known.forces.resistance;
            found = true;
        }
    }
    found
}
