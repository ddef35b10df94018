//! Hands bodies to a path, and takes them back.

use super::{joints, servos, substeps};
use crate::geometry::Shape;
use crate::physics::collide::{Declined, Island, MovingBall, Pairs, Proxy, Surroundings, meets};
use crate::physics::model::{BodyModel, Kind, WorldModel};
use crate::physics::rolling::{ContactReport, ExactPath};
use crate::physics::solver::Solver;
use crate::physics::state::{
    Anchor, BallState, Body, BodyState, Contact, IslandState, Ledger, Load, Schedule, Touching,
    WorldState,
};
use crate::physics::tolerances::*;
use glam::DVec3;

/// The two paths, and the state of the island that one of them was last given.
#[derive(Default)]
pub(super) struct Paths {
    exact: ExactPath,
    solver: Solver,
    pub state: IslandState,
}

/// A box with no joint would soon land on a corner, so it is not worth a try.
#[inline(always)]
pub(super) fn may_roll(model: &WorldModel, body: &Body) -> bool {
    let own = &body.model;
    let is_fit = || (own.rolling_radius > 0.0 || body.is_jointed) && own.is_simple();
    model.exact && (own.is_ball() || is_fit()) && body.schedule.wait == 0
}

impl Paths {
    #[inline(always)]
    fn gather_bodies(&mut self, world: &WorldState, proxies: &[Proxy]) {
        let state = &mut self.state;
        state.bodies.clear();
        state.cached.clear();
        state.impacts.clear();
        state.overruns.clear();
        proxies.iter().for_each(|proxy| state.bodies.push(world.bodies[proxy.slot].state));
    }

    /// Call it before an island is given to a path. `proxies` are in the order of their slots.
    pub fn gather_joints(&mut self, model: &WorldModel, world: &WorldState, proxies: &[Proxy]) {
        let rank = |slot: usize| proxies.partition_point(|proxy| proxy.slot < slot);
        joints::gather(model, world, proxies, rank, &mut self.state.joints);
    }

    fn gather(&mut self, world: &WorldState, proxies: &[Proxy]) {
        self.gather_bodies(world, proxies);
        self.state.contacts.clear();
        self.state
            .contacts
            .extend(proxies.iter().flat_map(|proxy| &world.bodies[proxy.slot].contacts));
    }

    fn gather_with_cache(&mut self, world: &WorldState, proxies: &[Proxy]) {
        self.gather_bodies(world, proxies);
        let IslandState { cache, cached, .. } = &mut self.state;
        cache.copies().clear();
        cached.extend(
            proxies
                .iter()
                .map(|proxy| cache.copy(world.cache.points(world.bodies[proxy.slot].cached))),
        );
    }

    pub fn sleep(&mut self, world: &WorldState, proxies: &[Proxy]) {
        self.gather_with_cache(world, proxies);
        for body in &mut self.state.bodies {
            (body.velocity, body.spin, body.ledger) = Default::default();
        }
    }

    pub fn roll(
        &mut self,
        model: &WorldModel,
        world: &WorldState,
        proxies: &[Proxy],
        obstacles: &[usize],
    ) -> Result<(), Declined> {
        self.gather(world, proxies);
        let pairs = (0..proxies.len()).flat_map(|a| (0..a).map(move |b| [a, b]));
        let near = pairs.map(|pair| pair.map(|rank| proxies[rank].slot));
        servos::steer(model, world, &mut self.state.joints, near);
        self.roll_gathered(model, world, proxies, obstacles)
    }

    /// Moves a ball that is a world's only dynamic body. No other island can make it try again, so its contacts need no copy.
    #[inline(always)]
    pub fn roll_alone(
        &mut self,
        model: &WorldModel,
        world: &mut WorldState,
        slot: usize,
        obstacles: &[usize],
    ) -> Result<(), Declined> {
        let proxies = [Proxy::unbounded(slot)];
        self.gather_bodies(world, &proxies);
        self.state.joints.clear();
        std::mem::swap(&mut self.state.contacts, &mut world.bodies[slot].contacts);
        let rolled = self.roll_gathered(model, world, &proxies, obstacles);
        let body = &mut world.bodies[slot];
        std::mem::swap(&mut self.state.contacts, &mut body.contacts);
        match rolled {
            Ok(()) => take_from_exact_path(
                body,
                &self.state.bodies[0],
                world.loads.on(slot),
                model.step(),
            ),
            // One more than usual, for the step that the solver is about to take.
            Err(Declined) => body.schedule.wait = STEPS_TO_RETURN + 1,
        }
        rolled
    }

    #[inline(always)]
    fn roll_gathered(
        &mut self,
        model: &WorldModel,
        world: &WorldState,
        proxies: &[Proxy],
        obstacles: &[usize],
    ) -> Result<(), Declined> {
        let mut island = Island::new(proxies, obstacles, &world.kinematics, &world.loads);
        island.apart = &world.joints.apart;
        for (proxy, state) in proxies.iter().zip(&mut self.state.bodies) {
            let Schedule { in_solver, is_disturbed, .. } = world.bodies[proxy.slot].schedule;
            if in_solver && model[proxy.slot].is_ball() && !proxy.is_jointed {
                lift_out(model, &island, proxy.slot, state)?;
            }
            island.is_disturbed |= in_solver || is_disturbed;
        }
        // What it rested on may have jumped, or have been put somewhere else.
        let has_jumped = |contact: &Contact| match world.kinematics.get(contact.other) {
            Some(obstacle) => obstacle.is_jolted,
            None => proxies.iter().all(|proxy| proxy.slot != contact.other),
        };
        island.is_disturbed |= self.state.contacts.iter().any(has_jumped);
        let is_jolted = |anchor: Anchor| matches!(anchor, Anchor::Obstacle(slot) if world.kinematics[slot].is_jolted);
        island.is_disturbed |=
            self.state.joints.iter().flat_map(|joint| joint.anchors).any(is_jolted);
        self.exact.advance(model, &island, &mut self.state, model.step())?;
        match self.exact.has_solved_a_system()
            && !island.is_disturbed
            && gains_energy(model, world, &island, &self.state.bodies)
        {
            true => Err(Declined),
            false => Ok(()),
        }
    }

    /// If a body overruns, that is noted in the state.
    pub fn solve(
        &mut self,
        model: &WorldModel,
        world: &WorldState,
        (proxies, obstacles): (&[Proxy], &[usize]),
        pairs: &Pairs,
        is_last_try: bool,
    ) {
        let mut substeps = substeps::for_island(model, proxies, pairs, &self.state.joints);
        loop {
            self.gather_with_cache(world, proxies);
            let near = pairs.bodies.iter().map(|pair| pair.map(|rank| proxies[rank as usize].slot));
            servos::steer(model, world, &mut self.state.joints, near);
            let island = Island {
                blocks: std::slice::from_ref(pairs),
                substeps,
                ticks: substeps::ticks(proxies, substeps),
                is_last_try,
                ..Island::new(proxies, obstacles, &world.kinematics, &world.loads)
            };
            let (Ok(()) | Err(Declined)) =
                self.solver.advance(model, &island, &mut self.state, model.step());
            // The substeps were chosen by the last step's tensions, and a whip's grow tenfold within one.
            if substeps >= MOST_SUBSTEPS_IN_SOLVER || !self.solver.was_too_coarse() {
                return;
            }
            substeps = (4 * substeps).min(MOST_SUBSTEPS_IN_SOLVER);
            self.gather_joints(model, world, proxies);
        }
    }
}

/// Whether balls that nothing drives have ended a step with more energy.
/// Near a jam the forces grow without bound inside one substep, and RK4 does not notice.
/// Solids and joints need no such check, because their substeps are checked for roughness.
#[inline(never)]
fn gains_energy(
    model: &WorldModel,
    world: &WorldState,
    island: &Island,
    after: &[BodyState],
) -> bool {
    if island.proxies.iter().any(|proxy| proxy.is_jointed || !model[proxy.slot].is_ball()) {
        return false;
    }
    let is_curved = |&slot: &usize| matches!(model[slot].shape, Shape::Curved(_));
    let share =
        if island.obstacles.iter().any(is_curved) { ENERGY_GAIN_ON_A_CURVE } else { ENERGY_GAIN };
    let (mut gain, mut allowed) = (0.0, 0.0);
    for (proxy, after) in island.proxies.iter().zip(after) {
        let (ball, before) = (&model[proxy.slot], &world.bodies[proxy.slot].state);
        let weight = ball.mass * ball.gravity_scale * model.gravity;
        gain += kinetic_energy(ball, after)
            - kinetic_energy(ball, before)
            - weight.dot(after.pose.position - before.pose.position);
        allowed +=
            share * (weight.length() * ball.outer_radius + 0.02 * kinetic_energy(ball, before));
    }
    gain > allowed
        && island.obstacles.iter().all(|&slot| !world.kinematics[slot].is_moving)
        && island.proxies.iter().all(|proxy| world.loads.on(proxy.slot).is_zero())
}

fn kinetic_energy(ball: &BodyModel, state: &BodyState) -> f64 {
    0.5 * (ball.mass * state.velocity.length_squared()
        + ball.inertia.x_axis.x * state.spin.length_squared())
}

/// The solver's soft contacts overlap a little. Lifting a ball out is paid for from its motion.
#[inline(never)]
fn lift_out(
    model: &WorldModel,
    island: &Island,
    slot: usize,
    state: &mut BodyState,
) -> Result<(), Declined> {
    let mut obstacles = island.obstacles.to_vec();
    obstacles.retain(|&other| meets(model, island.kinematics, island.apart, [slot, other]));
    let around = Surroundings { obstacles: &obstacles, ..Surroundings::new(model, island) };
    let (ball, load) = (&model[slot], island.loads.on(slot));
    let BodyState { pose, velocity, spin, .. } = *state;
    let acceleration = ball.acceleration(around.model.gravity, load.force);
    let lift = around.way_out(&MovingBall {
        radius: ball.outer_radius,
        centre: pose.position,
        velocity,
        acceleration,
    })?;
    let cost = (-ball.mass * acceleration.dot(lift)).max(0.0);
    let kinetic = kinetic_energy(ball, state);
    if cost > kinetic {
        return Err(Declined);
    }
    let kept = if cost > 0.0 { (1.0 - cost / kinetic).sqrt() } else { 1.0 };
    (state.pose.position, state.velocity, state.spin) =
        (pose.position + lift, kept * velocity, kept * spin);
    Ok(())
}

#[inline(always)]
pub(super) fn take_from_exact_path(body: &mut Body, state: &BodyState, load: Load, h: f64) {
    let is_still = (state.ball_state == Some(BallState::Resting)
        || body.is_jointed
        || state.ball_state.is_none())
        && (state.velocity.abs() + body.model.outer_radius * state.spin.abs()).max_element()
            <= STILL_SPEED
        && load.is_zero();
    let still_time = if is_still { body.schedule.still_time + h } else { 0.0 };
    (body.state, body.schedule) = (*state, Schedule { still_time, ..Schedule::default() });
    body.cached = Default::default();
}

/// A ball waits before it tries the exact path again, so that it cannot chatter between the two.
/// In a heap it would only be declined again, so there it waits on.
#[inline(always)]
pub(super) fn take_from_solver(
    body: &mut Body,
    state: &BodyState,
    was_declined: bool,
    load: Load,
    h: f64,
) {
    let slowest = SLEEP_SPEED * body.model.inner_radius;
    let is_slow = |speed: DVec3| speed.length_squared() < slowest * slowest;
    let is_still = is_slow(state.velocity)
        && is_slow((state.centre_of_mass(&body.model) - body.centre_of_mass()) / h)
        && is_slow(state.spin * body.model.outer_radius)
        && (state.touching != Touching::Nothing || body.is_jointed)
        && load.is_zero();
    let schedule = &mut body.schedule;
    schedule.still_time = if is_still { schedule.still_time + h } else { 0.0 };
    schedule.wait = match was_declined || state.touching == Touching::Bodies || !schedule.in_solver
    {
        true => STEPS_TO_RETURN,
        false => schedule.wait.saturating_sub(1),
    };
    (schedule.in_solver, schedule.is_disturbed) = (true, false);
    let work = h * (load.force.dot(state.velocity) + load.torque.dot(state.spin));
    body.state = BodyState { ledger: Ledger { work, loss: 0.0 }, ..*state };
    // No ball of a crowd needs the memory.
    body.contacts = Vec::new();
}

/// Finds what holds a body that has just been put somewhere, to show it. Its first step chooses afresh.
pub(crate) fn settle(model: &WorldModel, world: &mut WorldState, slot: usize) {
    let own = &model[slot];
    let can_roll =
        world.bodies[slot].kind == Kind::Dynamic && own.rolling_radius > 0.0 && own.is_simple();
    if can_roll {
        let (proxies, mut paths) = ([Proxy::unbounded(slot)], Paths::default());
        paths.gather(world, &proxies);
        let mut obstacles = model.roster.obstacles.clone();
        obstacles.retain(|&other| meets(model, &world.kinematics, &[], [slot, other]));
        let island = Island::new(&proxies, &obstacles, &world.kinematics, &world.loads);
        paths.exact.settle(model, &island, &mut paths.state);
        let body = &mut world.bodies[slot];
        take_from_exact_path(body, &paths.state.bodies[0], Load::default(), 0.0);
        // In what may become a crowd they would only cost memory.
        if model.roster.dynamic.len() <= CROWD {
            body.contacts = paths.state.contacts;
        }
    }
    let schedule = &mut world.bodies[slot].schedule;
    (schedule.in_solver, schedule.is_disturbed) = (!(model.exact && can_roll), true);
}

/// The forces at the lasting contacts of a body, and of all that those and the joints join to it.
pub(crate) fn explain(model: &WorldModel, world: &WorldState, slot: usize) -> Vec<ContactReport> {
    // A ball that has been put somewhere else leaves its partner's contact behind until the next step.
    let holds = |contact: &Contact| {
        let [ball, other] = [contact.ball, contact.other].map(|slot| &world.bodies[slot]);
        let reach = (1.0 + SHALLOW) * (ball.model.outer_radius + other.model.outer_radius);
        other.kind != Kind::Dynamic
            || ball.centre_of_mass().distance(other.centre_of_mass()) <= reach
    };
    let all = model.roster.dynamic.iter().flat_map(|&slot| &world.bodies[slot].contacts);
    let jointed = world.joints.acting().filter_map(|joint| {
        let [a, b] =
            joint.model.slots.map(|slot| slot.filter(|&slot| world.kinematics.get(slot).is_none()));
        Some([a?, b?])
    });
    let pairs: Vec<[usize; 2]> = all
        .filter(|contact| world.kinematics.get(contact.other).is_none() && holds(contact))
        .map(|contact| [contact.ball, contact.other])
        .chain(jointed)
        .collect();
    let mut slots = vec![slot];
    while let Some(pair) = pairs.iter().find(|[a, b]| slots.contains(a) != slots.contains(b)) {
        slots.push(pair[usize::from(slots.contains(&pair[0]))]);
        // A joint has been added since the last step.
        if slots.len() > MOST_EXACT_BALLS {
            return Vec::new();
        }
    }
    slots.sort_unstable();
    let (proxies, mut paths): (Vec<Proxy>, _) = (
        slots
            .into_iter()
            .map(|slot| Proxy { is_jointed: true, ..Proxy::unbounded(slot) })
            .collect(),
        Paths::default(),
    );
    paths.gather_joints(model, world, &proxies);
    paths.gather(world, &proxies);
    paths.state.contacts.retain(holds);
    let island = Island::new(&proxies, &[], &world.kinematics, &world.loads);
    paths.exact.explain(model, &island, &mut paths.state)
}
