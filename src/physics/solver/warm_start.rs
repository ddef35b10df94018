//! Warm starting: a contact begins a slice with the forces that it ended the last one with.

use crate::physics::collide::{ContactPoint, Context, Other};
use crate::physics::state::ContactCache;
use crate::physics::tolerances::{MARGIN, SAME_MANIFOLD};

/// `pair` is all the points between two bodies. Either of those may have kept the forces.
#[inline(always)]
pub(super) fn warm_start(context: &Context, cache: &ContactCache, pair: &mut [ContactPoint]) {
    let (proxy, ContactPoint { body, other, gap, .. }) = (context.first(&pair[0]), pair[0]);
    if pair.len() == 1 && gap > MARGIN * proxy.inner_radius {
        return;
    }
    if !start_from(context, cache, body as usize, context.other_slot(&pair[0]), 1.0, pair)
        && let Other::Body(rank) = other
    {
        start_from(context, cache, rank as usize, proxy.slot, -1.0, pair);
    }
}

/// Points come and go as edges cross, so each old force goes to the one point that is most like it.
/// If two triangles both took it, it would double in every slice. Returns whether there were any.
#[inline(always)]
fn start_from(
    context: &Context,
    cache: &ContactCache,
    owner: usize,
    partner: usize,
    sign: f32,
    pair: &mut [ContactPoint],
) -> bool {
    let mut found = false;
    for known in cache.points(context.cached[owner]) {
        if known.other as usize != partner {
            continue;
        }
        let normal = sign * known.normal;
        let is_along = |contact: &&mut ContactPoint| {
            contact.normal.as_vec3().dot(normal) > SAME_MANIFOLD
                && contact.gap <= MARGIN * contact.size
        };
        let unlikeness = |contact: &ContactPoint| {
            let point = context.island.proxies[owner].centre + known.arm.as_dvec3();
            (context.first(contact).centre + contact.arm).distance_squared(point)
                + (contact.size * (contact.normal - normal.as_dvec3())).length_squared()
        };
        let alike = pair.iter_mut().filter(is_along);
        if let Some(contact) = alike.min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b))) {
            let (normal, forces) = (contact.normal.as_vec3(), &mut contact.forces);
            forces.load += known.forces.load;
            forces.friction += sign * known.forces.friction.reject_from_normalized(normal);
            forces.resistance += sign * known.forces.resistance;
            found = true;
        }
    }
    found
}
