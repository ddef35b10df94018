//! Hands bodies to a path, and takes them back.

use crate::physics::collide::{Declined, Island, MovingBall, Proxy, Surroundings};
use crate::physics::model::{BodyModel, Kind, WorldModel};
use crate::physics::rolling::{self, ContactReport};
use crate::physics::state::{
    BallState, Body, BodyState, Contact, IslandState, Ledger, Load, Schedule, Touching, WorldState,
};
use crate::physics::tolerances::{SLEEP_SPEED, STEPS_TO_RETURN};
use glam::DVec3;

pub(super) fn may_roll(body: &Body) -> bool {
    body.model.is_ball() && body.schedule.wait == 0
}

#[inline(always)]
fn gather(world: &WorldState, proxies: &[Proxy], state: &mut IslandState) {
    state.bodies.clear();
    state.contacts.clear();
    state.impacts.clear();
    state.overruns.clear();
    for body in proxies.iter().map(|proxy| &world.bodies[proxy.slot]) {
        state.bodies.push(body.state);
        state.contacts.extend_from_slice(&body.contacts);
    }
}

/// Works out an island's step on the exact path, in `state`.
#[inline(always)]
pub(super) fn roll(
    model: &WorldModel,
    world: &WorldState,
    proxies: &[Proxy],
    obstacles: &[usize],
    state: &mut IslandState,
    h: f64,
) -> Result<(), Declined> {
    gather(world, proxies, state);
    let mut island = Island::new(proxies, obstacles, &world.kinematics, &world.loads);
    for (proxy, own) in proxies.iter().zip(&mut state.bodies) {
        let Schedule { in_solver, is_disturbed, .. } = world.bodies[proxy.slot].schedule;
        if in_solver {
            let around = Surroundings { model, kinematics: &world.kinematics, obstacles };
            lift_out(&around, &model[proxy.slot], world.loads.on(proxy.slot), own)?;
        }
        island.is_disturbed |= in_solver || is_disturbed;
    }
    island.is_disturbed |=
        state.contacts.iter().any(|contact| world.kinematics[contact.other].is_jolted);
    rolling::advance(model, &island, state, h)
}

/// The solver's soft contacts overlap a little. Lifting a ball out is paid for from its motion.
#[inline(never)]
fn lift_out(
    around: &Surroundings,
    ball: &BodyModel,
    load: Load,
    state: &mut BodyState,
) -> Result<(), Declined> {
    let BodyState { pose, velocity, spin, .. } = *state;
    let acceleration = ball.acceleration(around.model.gravity, load.force);
    let lift = around.way_out(&MovingBall {
        radius: ball.outer_radius,
        centre: pose.position,
        velocity,
        acceleration,
    })?;
    let cost = (-ball.mass * acceleration.dot(lift)).max(0.0);
    let kinetic = 0.5
        * (ball.mass * velocity.length_squared() + ball.inertia.x_axis.x * spin.length_squared());
    if cost > kinetic {
        return Err(Declined);
    }
    let kept = if cost > 0.0 { (1.0 - cost / kinetic).sqrt() } else { 1.0 };
    (state.pose.position, state.velocity, state.spin) =
        (pose.position + lift, kept * velocity, kept * spin);
    Ok(())
}

/// `contacts` may include those of other balls.
#[inline(always)]
pub(super) fn take_from_exact_path(body: &mut Body, state: &BodyState, contacts: &[Contact]) {
    body.state = BodyState { cached: Default::default(), ..*state };
    body.contacts.clear();
    body.contacts.extend(contacts.iter().filter(|contact| contact.ball == body.id.slot()));
    body.schedule = Schedule::default();
}

#[inline(always)]
pub(super) fn take_from_solver(body: &mut Body, state: &BodyState, load: Load, h: f64) {
    let slowest = SLEEP_SPEED * body.model.inner_radius;
    let is_slow = |speed: DVec3| speed.length_squared() < slowest * slowest;
    let is_still = is_slow(state.velocity)
        && is_slow((state.centre_of_mass(&body.model) - body.centre_of_mass()) / h)
        && is_slow(state.spin * body.model.outer_radius)
        && state.touching != Touching::Nothing
        && load.is_zero();
    let schedule = &mut body.schedule;
    schedule.still_time = if is_still { schedule.still_time + h } else { 0.0 };
    schedule.wait = match state.touching == Touching::More || !schedule.in_solver {
        true => STEPS_TO_RETURN,
        false => schedule.wait.saturating_sub(1),
    };
    (schedule.in_solver, schedule.is_disturbed) = (true, false);
    let work = h * (load.force.dot(state.velocity) + load.torque.dot(state.spin));
    body.state = BodyState { ledger: Ledger { work, loss: 0.0 }, ..*state };
    // No ball of a crowd needs the memory.
    body.contacts = Vec::new();
}

/// Finds what holds a body that has just been put somewhere.
pub(crate) fn settle(model: &WorldModel, world: &mut WorldState, slot: usize) {
    let is_ball = world.bodies[slot].kind == Kind::Dynamic && model[slot].is_ball();
    if is_ball {
        let (proxies, mut state) = ([Proxy::unbounded(slot)], IslandState::default());
        gather(world, &proxies, &mut state);
        let island =
            Island::new(&proxies, &model.roster.obstacles, &world.kinematics, &world.loads);
        rolling::settle(model, &island, &mut state);
        take_from_exact_path(&mut world.bodies[slot], &state.bodies[0], &state.contacts);
    }
    let body = &mut world.bodies[slot];
    body.schedule.in_solver = !(model.exact && is_ball);
    body.schedule.is_disturbed =
        model.roster.is_crowd() || body.state() == Some(BallState::Airborne);
    if model.roster.is_crowd() {
        body.contacts = Vec::new();
    }
}

/// The forces on a body just now, if it is on the exact path.
pub(crate) fn explain(
    model: &WorldModel,
    world: &WorldState,
    body: &Body,
) -> Option<ContactReport> {
    let (proxies, mut state) = ([Proxy::unbounded(body.id.slot())], IslandState::default());
    gather(world, &proxies, &mut state);
    rolling::explain(model, &Island::new(&proxies, &[], &world.kinematics, &world.loads), &state)
}
