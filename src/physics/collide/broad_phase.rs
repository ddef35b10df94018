//! The broad phase: keeps each body within its bounds in the contact graph.
//!
//! Bounds have room to spare, and more of it ahead, so a body is looked up only now and then.

use super::proxy::slack;
use crate::geometry::Bounds;
use crate::physics::model::{Kind, WorldModel};
use crate::physics::state::WorldState;
use crate::physics::tolerances::{SPARE_ROOM, SPARE_STEPS, SPARE_TRAVEL};
use glam::DVec3;

/// As a step begins: wakes what a moving obstacle is near, and looks up whatever could leave its bounds.
pub(crate) fn follow_bodies(model: &WorldModel, world: &mut WorldState) {
    for index in 0..world.kinematics.movable.len() {
        let slot = world.kinematics.movable[index];
        if !world.bodies[slot].kind.is_solid() {
            continue;
        }
        follow(model, world, slot);
        if world.kinematics[slot].is_moving && world.bodies.awake.len() < model.roster.dynamic.len()
        {
            let WorldState { graph, bodies, .. } = world;
            graph.bodies_near(slot).iter().for_each(|body| bodies.wake(body.slot()));
        }
    }
    if !world.bodies.awake.is_sorted() {
        world.bodies.awake.sort_unstable();
    }
    for index in 0..world.bodies.awake.len() {
        follow(model, world, world.bodies.awake[index]);
    }
}

/// Makes a solid body's bounds hold it through the coming step, if nothing strikes it.
pub(crate) fn follow(model: &WorldModel, world: &mut WorldState, slot: usize) {
    let (body, h) = (&world.bodies[slot], model.step());
    let (own, travel) = (&*body.model, h * body.state.velocity);
    let needed = match world.kinematics.get(slot) {
        None => {
            let (centre, force) = (body.centre_of_mass(), world.loads.on(slot).force);
            let slack = slack(own, &body.state, own.acceleration(model.gravity, force), h);
            Bounds::between(centre, centre + travel).grown(own.outer_radius + slack)
        }
        Some(fixed) if body.kind == Kind::Fixed && fixed.parent.is_none() => {
            Bounds::around(own.shape.bounds().corners().map(|at| body.pose().transform_point(at)))
        }
        Some(moving) => {
            let [start, middle, end] =
                moving.motions.each_ref().map(|at| at.pose.transform_point(own.centre_of_mass));
            let swerve = (middle - start).abs() + (end - middle).abs();
            Bounds::about(middle, own.outer_radius + swerve.element_sum())
        }
    };
    cover(model, world, slot, &needed, travel, |_| {});
}

/// Enlarges or moves a body's bounds, unless they hold `needed` already. It is going by `travel` in a step.
/// Tells `gained` of each new neighbour.
#[inline]
pub(crate) fn cover(
    model: &WorldModel,
    world: &mut WorldState,
    slot: usize,
    needed: &Bounds,
    travel: DVec3,
    gained: impl FnMut(usize),
) {
    if !world.graph.bounds(slot).is_some_and(|bounds| bounds.holds(needed)) {
        look_up(model, world, slot, needed, travel, gained);
    }
}

#[inline(never)]
fn look_up(
    model: &WorldModel,
    WorldState { graph, kinematics, bodies, .. }: &mut WorldState,
    slot: usize,
    needed: &Bounds,
    travel: DVec3,
    mut gained: impl FnMut(usize),
) {
    let own = &model[slot];
    let ahead = (SPARE_STEPS * travel).clamp_length_max(SPARE_TRAVEL * own.outer_radius);
    let room = needed.grown(SPARE_ROOM * own.outer_radius);
    let may_meet = |other: usize| {
        own.filter.meets(model[other].filter)
            && !kinematics.rides_on(other, slot)
            && !kinematics.rides_on(slot, other)
    };
    let bounds = room.with(&Bounds { min: room.min + ahead, max: room.max + ahead });
    graph.place(slot, bounds, may_meet, |other| {
        gained(other);
        // No safe substep has allowed for an obstacle that is new.
        for [ball, obstacle] in [[slot, other], [other, slot]] {
            if kinematics.get(obstacle).is_some() {
                bodies[ball].schedule.safe_substep = None;
            }
        }
    });
}
