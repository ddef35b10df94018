//! Works out a step of every island without changing the world, so that it can be tried again.

use super::hand_over::{self, Paths};
use super::islands::Islands;
use super::{joints, servos, substeps};
use crate::physics::collide::{BroadPhase, Declined, Island, Pairs, Proxy};
use crate::physics::model::WorldModel;
use crate::physics::solver::Solver;
use crate::physics::state::{
    BodyState, CacheRange, Contact, ContactCache, Impact, IslandState, StepJoint, WorldState,
};
use crate::physics::threads;
use crate::physics::tolerances::*;
use std::ops::Range;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

/// What has become of an island that is no crowd.
#[derive(Clone, Debug)]
enum Outcome {
    Slept,
    /// With where its contacts are kept.
    Rolled(Range<usize>),
    Solved {
        was_declined: bool,
    },
}

#[derive(Default)]
pub(super) struct Attempt {
    pub broad_phase: BroadPhase,
    pub impacts: Vec<Impact>,
    /// Those of every island that has moved.
    pub joints: Vec<StepJoint>,
    overruns: Vec<(usize, f64)>,
    islands: Islands,

    // The island in hand.
    proxies: Vec<Proxy>,
    obstacles: Vec<usize>,
    pairs: Pairs,

    /// By slot, how each body of those islands ends the step.
    outcomes: Vec<(usize, BodyState, CacheRange, Outcome)>,
    contacts: Vec<Contact>,
    cache: ContactCache,

    /// The slots of the bodies whose island has grown into a crowd.
    recruits: Vec<usize>,
    crowd_solver: Solver,
    /// By the broad phase's ranks.
    crowd: IslandState,
}

impl Attempt {
    /// A blow can send a body beyond what the broad phase allowed for, perhaps through a wall.
    /// Then this declines, and the body has more slack at the next try.
    pub fn work_out(
        &mut self,
        model: &WorldModel,
        world: &mut WorldState,
        paths: &mut Paths,
        is_last_try: bool,
    ) -> Result<(), Declined> {
        self.impacts.clear();
        self.joints.clear();
        self.overruns.clear();
        self.outcomes.clear();
        self.contacts.clear();
        self.cache.copies().clear();
        self.recruits.clear();
        self.broad_phase.update(model, world, model.step());
        let mut islands = std::mem::take(&mut self.islands);
        islands.find(&self.broad_phase, world);
        islands.iter().for_each(|ranks| self.take_island(model, world, paths, ranks, is_last_try));
        self.islands = islands;
        // The crowd comes last, because it writes straight into the world's cache.
        if self.outcomes.len() < self.broad_phase.proxies.len()
            && (self.overruns.is_empty() || is_last_try)
        {
            self.take_crowd(model, world, is_last_try);
        }
        let BroadPhase { proxies, ranks, extra_slack, .. } = &mut self.broad_phase;
        for &(slot, overrun) in &self.overruns {
            extra_slack.resize(ranks.len(), 0.0);
            extra_slack[slot] += 2.0 * overrun + proxies[ranks[slot] as usize].slack;
        }
        if self.overruns.is_empty() { Ok(()) } else { Err(Declined) }
    }

    /// Lets an island sleep, or gives it to the exact path or to the solver, or leaves it with the crowd.
    fn take_island(
        &mut self,
        model: &WorldModel,
        world: &WorldState,
        paths: &mut Paths,
        ranks: impl Iterator<Item = usize> + Clone,
        is_last_try: bool,
    ) {
        let Self { broad_phase, proxies, obstacles, pairs, .. } = self;
        proxies.clear();
        proxies.extend(ranks.clone().map(|rank| broad_phase.proxies[rank]));
        obstacles.clear();
        obstacles.extend(ranks.clone().flat_map(|rank| broad_phase.obstacles_of(rank)));
        obstacles.sort_unstable();
        obstacles.dedup();
        paths.gather_joints(model, world, proxies);
        let may_roll = proxies.len() <= MOST_EXACT_BALLS
            && paths.state.joints.len() <= MOST_EXACT_JOINTS
            && proxies.iter().all(|proxy| hand_over::may_roll(model, &world.bodies[proxy.slot]));

        let outcome = if proxies.iter().all(|proxy| proxy.is_drowsy)
            && obstacles.iter().all(|&slot| !world.kinematics[slot].is_moving)
            && !paths.state.joints.iter().any(|joint| joints::stirs(joint, world, model.step()))
        {
            paths.sleep(world, proxies);
            Outcome::Slept
        } else if proxies.len() > CROWD {
            return self.recruits.extend(proxies.iter().map(|proxy| proxy.slot));
        } else if proxies.iter().any(|proxy| proxy.in_crowd) {
            return;
        } else if may_roll && paths.roll(model, world, proxies, obstacles).is_ok() {
            let first = self.contacts.len();
            self.contacts.append(&mut paths.state.contacts);
            Outcome::Rolled(first..self.contacts.len())
        } else {
            broad_phase.pairs_within(proxies, pairs);
            if may_roll {
                paths.gather_joints(model, world, proxies);
            }
            paths.solve(model, world, (proxies, obstacles), pairs, is_last_try);
            Outcome::Solved { was_declined: may_roll }
        };

        let state = &mut paths.state;
        for (rank, (proxy, body)) in proxies.iter().zip(&state.bodies).enumerate() {
            let points = state.cached.get(rank).map_or(&[][..], |&range| state.cache.points(range));
            self.outcomes.push((proxy.slot, *body, self.cache.copy(points), outcome.clone()));
        }
        self.joints.append(&mut state.joints);
        self.impacts.append(&mut state.impacts);
        self.overruns.append(&mut state.overruns);
        ranks.for_each(|rank| broad_phase.proxies[rank].is_done = true);
    }

    /// Solves all that is left, where it lies in the broad phase's order.
    fn take_crowd(&mut self, model: &WorldModel, world: &mut WorldState, is_last_try: bool) {
        let (BroadPhase { proxies, ranks, blocks, block_size, .. }, state) =
            (&self.broad_phase, &mut self.crowd);
        state.bodies.resize(proxies.len(), BodyState::default());
        state.cached.resize(proxies.len(), CacheRange::default());
        threads::for_each_run_of_both(
            (&mut state.bodies, BLOCK_SIZE),
            (&mut state.cached, BLOCK_SIZE),
            |number, states, ranges| {
                for ((state, range), proxy) in
                    states.iter_mut().zip(ranges).zip(&proxies[number * BLOCK_SIZE..])
                {
                    let body = &world.bodies[proxy.slot];
                    (*state, *range) = (body.state, body.cached);
                }
            },
        );
        if !world.joints.list.is_empty() {
            let left = proxies.iter().filter(|proxy| !proxy.is_done);
            joints::gather(model, world, left, |slot| ranks[slot] as usize, &mut state.joints);
            let pairs = blocks.iter().flat_map(|block| &block.bodies);
            let near = pairs.map(|pair| pair.map(|rank| proxies[rank as usize].slot));
            servos::steer(model, world, &mut state.joints, near);
        }
        let substeps = world.crowd_substeps.unwrap_or(CROWD_SUBSTEPS).clamp(1, 2 * CROWD_SUBSTEPS);
        let island = Island {
            blocks,
            block_size: *block_size,
            substeps: substeps.max(substeps::for_joints(model, &state.joints)),
            is_last_try,
            ..Island::new(proxies, &[], &world.kinematics, &world.loads)
        };
        // The cache is much of a crowd's memory, so it is lent and not copied.
        std::mem::swap(&mut world.cache, &mut state.cache);
        if self.crowd_solver.advance(model, &island, state, model.step()).is_ok() {
            world.crowd_substeps =
                Some(substeps::for_crowd(substeps, self.crowd_solver.deepest_overlap()));
        }
        std::mem::swap(&mut world.cache, &mut state.cache);
        self.joints.append(&mut state.joints);
        self.impacts.append(&mut state.impacts);
        self.overruns.append(&mut state.overruns);
    }

    /// Stores the step in the world. Returns the slot of a body whose motion is no longer finite, if there is one.
    pub fn commit(&mut self, world: &mut WorldState, h: f64) -> Option<usize> {
        let WorldState { bodies, loads, cache, .. } = world;
        let overflowed = AtomicUsize::new(usize::MAX);
        let check = |slot: usize, state: &BodyState| {
            if !state.is_finite() {
                overflowed.fetch_min(slot, Relaxed);
            }
        };
        std::mem::swap(cache.copies(), self.cache.copies());
        for (slot, state, cached, outcome) in &self.outcomes {
            let (body, load) = (&mut bodies[*slot], loads.on(*slot));
            match outcome {
                Outcome::Slept => body.state = *state,
                Outcome::Rolled(contacts) => {
                    hand_over::take_from_exact_path(body, state, load, h);
                    body.contacts.clear();
                    body.contacts.extend(
                        self.contacts[contacts.clone()]
                            .iter()
                            .filter(|contact| contact.ball == *slot),
                    );
                }
                Outcome::Solved { was_declined } => {
                    hand_over::take_from_solver(body, state, *was_declined, load, h)
                }
            }
            body.cached = *cached;
            check(*slot, state);
        }
        self.recruits.iter().for_each(|&slot| bodies[slot].schedule.in_crowd = true);
        let BroadPhase { proxies, ranks, .. } = &self.broad_phase;
        if self.outcomes.len() == proxies.len() {
            cache.pages.truncate(ContactCache::COPIES + 1);
        } else {
            threads::for_each_run(&mut bodies.slots, BLOCK_SIZE, |_, bodies| {
                for body in bodies.iter_mut().flatten().filter(|body| body.path().is_some()) {
                    let (slot, rank) = (body.id.slot(), ranks[body.id.slot()] as usize);
                    if !proxies[rank].is_done {
                        hand_over::take_from_solver(
                            body,
                            &self.crowd.bodies[rank],
                            false,
                            loads.on(slot),
                            h,
                        );
                        body.cached = self.crowd.cached[rank];
                        check(slot, &body.state);
                    }
                }
            });
        }
        Some(overflowed.into_inner()).filter(|&slot| slot != usize::MAX)
    }
}
