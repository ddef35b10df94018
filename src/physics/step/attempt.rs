//! Works out a step of every island without changing the world, so that it can be tried again.

use super::islands::Islands;
use super::{hand_over, substeps};
use crate::physics::collide::{BroadPhase, Declined, Island, Proxy};
use crate::physics::model::WorldModel;
use crate::physics::solver::Solver;
use crate::physics::state::{BodyState, Contact, ContactCache, Impact, IslandState, WorldState};
use crate::physics::threads;
use crate::physics::tolerances::*;
use glam::DVec3;
use std::ops::Range;

#[derive(Default)]
pub(super) struct Attempt {
    pub broad_phase: BroadPhase,
    pub impacts: Vec<Impact>,
    islands: Islands,
    /// The island in hand.
    proxies: Vec<Proxy>,
    obstacles: Vec<usize>,
    state: IslandState,
    /// How each ball on the exact path ends the step, and where its island's contacts are.
    rolled: Vec<(usize, BodyState, Range<usize>)>,
    contacts: Vec<Contact>,
    sleepers: Vec<usize>,
    /// The cached points of the sleepers.
    kept: ContactCache,
    solver: Solver,
    /// By rank. Empty if the solver has nothing to do.
    solved: IslandState,
}

impl Attempt {
    /// A blow can send a body beyond what the broad phase allowed for, perhaps through a wall.
    /// Then this declines, and the body has more slack at the next try.
    pub fn work_out(
        &mut self,
        model: &WorldModel,
        world: &mut WorldState,
        h: f64,
        is_last_try: bool,
    ) -> Result<(), Declined> {
        self.impacts.clear();
        self.rolled.clear();
        self.contacts.clear();
        self.sleepers.clear();
        self.solved.overruns.clear();
        self.broad_phase.update(model, world, h);
        let may_roll = model.exact && !model.roster.is_crowd();
        if may_roll || self.broad_phase.blocks.iter().any(|block| block.is_drowsy) {
            self.share_out(model, world, may_roll, h);
        }
        self.kept.copies().clear();
        for &slot in &self.sleepers {
            self.kept.copy(world.cache.points(world.bodies[slot].state.cached));
        }
        if self.solved.overruns.is_empty() || is_last_try {
            self.solve(model, world, h, is_last_try);
        }
        let BroadPhase { proxies, ranks, extra_slack, .. } = &mut self.broad_phase;
        for &(slot, overrun) in &self.solved.overruns {
            extra_slack.resize(ranks.len(), 0.0);
            extra_slack[slot] += 2.0 * overrun + proxies[ranks[slot] as usize].slack;
        }
        if self.solved.overruns.is_empty() { Ok(()) } else { Err(Declined) }
    }

    /// Gives each island to sleep or to the exact path, or else leaves it for the solver.
    fn share_out(&mut self, model: &WorldModel, world: &WorldState, may_roll: bool, h: f64) {
        let Self { broad_phase, islands, proxies, obstacles, state, .. } = self;
        islands.find(broad_phase);
        for ranks in islands.iter() {
            proxies.clear();
            proxies.extend(ranks.clone().map(|rank| broad_phase.proxies[rank]));
            obstacles.clear();
            obstacles.extend(ranks.clone().flat_map(|rank| broad_phase.obstacles_of(rank)));
            obstacles.sort_unstable();
            obstacles.dedup();
            if proxies.iter().all(|proxy| proxy.is_drowsy)
                && obstacles.iter().all(|&slot| !world.kinematics[slot].is_moving)
            {
                self.sleepers.extend(proxies.iter().map(|proxy| proxy.slot));
            } else if may_roll
                && proxies.len() <= MOST_EXACT_BALLS
                && proxies.iter().all(|proxy| hand_over::may_roll(&world.bodies[proxy.slot]))
                && hand_over::roll(model, world, proxies, obstacles, state, h).is_ok()
            {
                let contacts = self.contacts.len()..self.contacts.len() + state.contacts.len();
                self.rolled.extend(
                    proxies
                        .iter()
                        .zip(&state.bodies)
                        .map(|(proxy, body)| (proxy.slot, *body, contacts.clone())),
                );
                self.contacts.append(&mut state.contacts);
                self.impacts.append(&mut state.impacts);
                self.solved.overruns.append(&mut state.overruns);
            } else {
                continue;
            }
            ranks.for_each(|rank| broad_phase.proxies[rank].is_done = true);
        }
    }

    fn solve(&mut self, model: &WorldModel, world: &mut WorldState, h: f64, is_last_try: bool) {
        let (BroadPhase { proxies, blocks, block_size, .. }, state) =
            (&self.broad_phase, &mut self.solved);
        if proxies.iter().all(|proxy| proxy.is_done) {
            return state.bodies.clear();
        }
        state.bodies.resize(proxies.len(), BodyState::default());
        threads::for_each_run(&mut state.bodies, BLOCK_SIZE, |first, bodies| {
            for (body, proxy) in bodies.iter_mut().zip(&proxies[first..]) {
                *body = world.bodies[proxy.slot].state;
            }
        });
        let substeps = match model.roster.is_crowd() {
            true => world.crowd_substeps.unwrap_or(CROWD_SUBSTEPS),
            false => substeps::for_masses(proxies, blocks),
        };
        let island = Island {
            blocks,
            block_size: *block_size,
            substeps,
            is_last_try,
            ..Island::new(proxies, &[], &world.kinematics, &world.loads)
        };
        // The cache is much of a crowd's memory, so it is lent and not copied.
        std::mem::swap(&mut world.cache, &mut state.cache);
        if self.solver.advance(model, &island, state, h).is_ok() && model.roster.is_crowd() {
            world.crowd_substeps =
                Some(substeps::for_crowd(substeps, self.solver.deepest_overlap()));
        }
        std::mem::swap(&mut world.cache, &mut state.cache);
        self.impacts.append(&mut state.impacts);
    }

    /// Returns the slot of a body whose motion is no longer finite, if there is one.
    pub fn commit(&mut self, world: &mut WorldState, h: f64) -> Option<usize> {
        let mut start = 0;
        for &slot in &self.sleepers {
            let state = &mut world.bodies[slot].state;
            let end = start + state.cached.end - state.cached.start;
            state.cached = crate::physics::state::CacheRange { page: 0, start, end };
            (state.velocity, state.spin, state.ledger, start) =
                (DVec3::ZERO, DVec3::ZERO, Default::default(), end);
        }
        std::mem::swap(world.cache.copies(), self.kept.copies());
        for (slot, state, contacts) in &self.rolled {
            hand_over::take_from_exact_path(
                &mut world.bodies[*slot],
                state,
                &self.contacts[contacts.clone()],
            );
        }
        let BroadPhase { proxies, ranks, .. } = &self.broad_phase;
        threads::for_each_run(&mut world.bodies.slots, BLOCK_SIZE, |_, bodies| {
            for body in bodies.iter_mut().flatten().filter(|body| body.path().is_some()) {
                let (slot, rank) = (body.id.slot(), ranks[body.id.slot()] as usize);
                if !proxies[rank].is_done {
                    hand_over::take_from_solver(
                        body,
                        &self.solved.bodies[rank],
                        world.loads.on(slot),
                        h,
                    );
                }
            }
        });
        overflowed(world)
    }
}

fn overflowed(world: &WorldState) -> Option<usize> {
    world
        .bodies
        .iter()
        .find(|body| body.path().is_some() && !body.state.is_finite())
        .map(|body| body.id.slot())
}
