//! Warm starting: a contact begins a slice with the forces that it ended the last one with.

use crate::physics::collide::{ContactPoint, Context};
use crate::physics::state::{ContactGraph, EdgeId, LoadedPoint};
use crate::physics::tolerances::{MARGIN, SAME_MANIFOLD};

/// Lists the points that a block's edges have kept from the last step, each after its edge's place in the block.
pub(super) fn recall(graph: &ContactGraph, edges: &[EdgeId], known: &mut Vec<(u32, LoadedPoint)>) {
    known.clear();
    // Counting first lets the processor fetch many edges at once.
    known.reserve(edges.iter().map(|&edge| graph[edge].solver_points().len()).sum());
    for (&edge, place) in edges.iter().zip(0..) {
        graph[edge].solver_points().iter().for_each(|point| known.push((place, *point)));
    }
}

/// `pair` is all the points of one edge. It takes their forces off the front of `known`, which is in the order of the edges.
#[inline(always)]
pub(super) fn warm_start(
    context: &Context,
    known: &mut &[(u32, LoadedPoint)],
    pair: &mut [ContactPoint],
) {
    while let [(edge, point), rest @ ..] = known
        && *edge <= pair[0].edge
    {
        if *edge == pair[0].edge {
            start_from(context, point, pair);
        }
        *known = rest;
    }
}

/// Points come and go as edges cross, so each old force goes to the one point that is most like it.
/// If two triangles both took it, it would double in every slice.
#[inline(always)]
fn start_from(context: &Context, known: &LoadedPoint, pair: &mut [ContactPoint]) {
    let first = context.first(&pair[0]);
    let (owner, sign) = match context.second(&pair[0]) {
        Some(second) if known.other as usize == first.slot => (second, -1.0),
        _ => (first, 1.0),
    };
    let normal = sign * known.normal;
    let is_along = |contact: &&mut ContactPoint| {
        contact.normal.as_vec3().dot(normal) > SAME_MANIFOLD && contact.gap <= MARGIN * contact.size
    };
    let unlikeness = |contact: &ContactPoint| {
        (first.centre + contact.arm).distance_squared(owner.centre + known.arm.as_dvec3())
            + (contact.size * (contact.normal - normal.as_dvec3())).length_squared()
    };
    let nearest = match pair {
        [only] => Some(only).filter(is_along),
        _ => {
            pair.iter_mut().filter(is_along).min_by(|a, b| unlikeness(a).total_cmp(&unlikeness(b)))
        }
    };
    if let Some(contact) = nearest {
        let (normal, forces) = (contact.normal.as_vec3(), &mut contact.forces);
        forces.load += known.forces.load;
        forces.friction += sign * known.forces.friction.reject_from_normalized(normal);
        forces.resistance += sign * known.forces.resistance;
    }
}
