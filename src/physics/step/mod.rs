//! One step of the world, and the seam between the exact path and the solver.

mod currents;
mod exact;
mod grid;
mod islands;
mod survey;

use super::bodies::Roster;
use super::body::Load;
use super::mover::Fate;
use super::rolling::{Declined, Ledger, Outcome};
use super::solver::{Job, Solver};
use super::tolerances::*;
use super::{Body, Event, World, threads};
use crate::error::{Error, Result};
use glam::DVec3;
use islands::Islands;
use survey::Survey;

/// Memory that a step reuses. Nothing in it outlives the step, so a clone starts without.
#[derive(Default)]
pub(super) struct Scratch(Option<Box<Step>>);

impl Clone for Scratch {
    fn clone(&self) -> Self {
        Self(None)
    }
}

impl std::fmt::Debug for Scratch {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("..")
    }
}

#[derive(Default)]
struct Step {
    survey: Survey,
    islands: Islands,
    solver: Solver,
    solving: bool,
    /// What the exact path found, by rank.
    rolled: Vec<(usize, Outcome)>,
    events: Vec<Event>,
    obstacles: Vec<usize>,
}

impl World {
    /// Advances by `1 / rate` seconds. It fails only if a body's motion has overflowed.
    ///
    /// A crowd of thousands is shared among the threads of the current rayon pool, with the same result for any number.
    pub fn step(&mut self) -> Result<()> {
        // From inside the pool, handing out work does not put this thread to sleep each time.
        if self.bodies.roster.dynamic.len() > NEIGHBOURHOOD {
            rayon::scope(|_| self.advance())
        } else {
            self.advance()
        }
    }

    fn advance(&mut self) -> Result<()> {
        let (start, h) = (self.time(), self.rate.recip());
        self.bodies.plan_rigs(start, h);
        let overflowed =
            self.advance_lone_ball(start).unwrap_or_else(|Declined| self.advance_all(start, h));
        self.events.sort_by(|a, b| a.time.total_cmp(&b.time));
        self.steps += 1;
        match overflowed {
            Some(slot) => Err(Error::at(
                self.bodies[slot].name(),
                format_args!(
                    "at t = {start} s its motion overflowed; use smaller forces and speeds"
                ),
            )),
            None => Ok(()),
        }
    }

    /// One ball on a board needs no survey to tell what it could meet, and one would take a fifth of its step.
    /// It returns what [`Self::advance_all`] does.
    #[inline(always)]
    fn advance_lone_ball(&mut self, start: f64) -> Result<Option<usize>, Declined> {
        let Roster { dynamic, obstacles, board, .. } = &*self.bodies.roster;
        let (&[slot], true) =
            (&dynamic[..], self.exact && obstacles.iter().all(|&slot| Some(slot) == *board))
        else {
            return Err(Declined);
        };
        let body = &self.bodies[slot];
        if !body.may_roll() || body.is_asleep() {
            return Err(Declined);
        }
        let (mut events, began) = (std::mem::take(&mut self.events), body.pose.position);
        events.clear();
        let mut outcome = exact::unmoved(body);
        let rolled = self.roll_one(body, obstacles, &mut events, &mut outcome);
        self.events = events;
        rolled?;
        exact::commit(&mut self.bodies[slot], &outcome);
        let is_finite = self.bodies[slot].end_step();
        self.bodies.finish_rigs();
        self.read_sensors(std::iter::once((slot, began)), start);
        Ok((!is_finite).then_some(slot))
    }

    /// Returns the slot of a body whose motion is no longer finite, if there is one.
    #[inline(never)]
    fn advance_all(&mut self, start: f64, h: f64) -> Option<usize> {
        let mut step = self.scratch.0.take().unwrap_or_default();
        step.survey.extra_slack.clear();
        for tries_left in (0..MOST_TRIES).rev() {
            step.attempt(self, h);
            if tries_left == 0 || step.stayed_in_reach(self, h) {
                break;
            }
        }
        let overflowed = step.commit(self, h);
        self.bodies.finish_rigs();
        self.read_sensors(step.survey.movers.iter().map(|mover| (mover.slot, mover.centre)), start);
        self.scratch.0 = Some(step);
        overflowed
    }
}

impl Step {
    /// Works out the step without changing the world, so that it can be tried again.
    fn attempt(&mut self, world: &World, h: f64) {
        self.rolled.clear();
        self.events.clear();
        self.survey.take(world, h);
        let may_roll = world.exact && !world.bodies.roster.is_crowd();
        if may_roll
            || self.survey.neighbourhoods.iter().any(|neighbourhood| neighbourhood.is_drowsy)
        {
            self.share_out(world, may_roll);
        }
        self.solving = self.survey.movers.iter().any(|mover| mover.fate == Fate::Solver);
        if self.solving {
            self.solver.solve(&job(&self.survey, world, h), &mut self.events);
        }
    }

    /// Gives each island to sleep, to the exact path, or else to the solver.
    fn share_out(&mut self, world: &World, may_roll: bool) {
        let Self { survey, islands, rolled, events, obstacles, .. } = self;
        islands.find(survey);
        for island in islands.iter() {
            let bodies = island.clone().map(|rank| &world.bodies[survey.movers[rank].slot]);
            let asleep = bodies.clone().all(|body| body.is_asleep());
            let rolls =
                may_roll && island.len() <= MOST_EXACT_BALLS && bodies.clone().all(Body::may_roll);
            if !asleep && !rolls {
                continue;
            }
            obstacles.clear();
            for rank in island.clone() {
                let met = &survey.neighbourhoods[rank / survey.run].obstacles;
                let own = met[met.partition_point(|pair| (pair[0] as usize) < rank)..]
                    .iter()
                    .take_while(|pair| pair[0] as usize == rank);
                obstacles.extend(own.map(|pair| pair[1] as usize));
            }
            obstacles.sort_unstable();
            obstacles.dedup();

            let earlier = (events.len(), rolled.len());
            let fate = if asleep
                && obstacles
                    .iter()
                    .all(|&slot| world.bodies[slot].rig.as_ref().is_some_and(|rig| !rig.moving))
            {
                Fate::Asleep
            } else if rolls
                && world.roll(island.clone().zip(bodies), obstacles, events, rolled).is_ok()
            {
                Fate::Exact
            } else {
                events.truncate(earlier.0);
                rolled.truncate(earlier.1);
                Fate::Solver
            };
            island.for_each(|rank| survey.movers[rank].fate = fate);
        }
    }

    /// A blow can send a body farther than was surveyed, perhaps through a wall. If so, it gets more slack.
    fn stayed_in_reach(&mut self, world: &World, h: f64) -> bool {
        let Survey { movers, extra_slack, .. } = &mut self.survey;
        let mut stayed = true;
        let mut widen = |rank: usize, overrun: f64| {
            if overrun > 0.0 {
                extra_slack.resize(world.bodies.slots.len(), 0.0);
                extra_slack[movers[rank].slot] += 2.0 * overrun + movers[rank].slack;
                stayed = false;
            }
        };
        for (rank, outcome) in &self.rolled {
            widen(*rank, h * outcome.top_speed - movers[*rank].slack);
        }
        if self.solving {
            self.solver.overruns().for_each(|(rank, overrun)| widen(rank, overrun));
        }
        stayed
    }

    fn commit(&mut self, world: &mut World, h: f64) -> Option<usize> {
        let movers = &self.survey.movers;
        for (rank, outcome) in &self.rolled {
            exact::commit(&mut world.bodies[movers[*rank].slot], outcome);
        }
        if self.solving {
            let mut memory = std::mem::take(&mut world.bodies.memory);
            self.solver.accept(&job(&self.survey, world, h), &mut memory, &mut self.events);
            world.bodies.memory = memory;
            if world.bodies.roster.is_crowd() {
                world.crowd_substeps =
                    crowd_substeps(world.crowd_substeps, self.solver.deepest_overlap());
            }
        }
        let (overflowed, audits) = (std::sync::Mutex::new(None), world.audits);
        let finish = |body: &mut Body, rank: u32| {
            let fate = movers[rank as usize].fate;
            if self.solving {
                self.solver.commit(body, rank, fate, h);
            }
            if fate == Fate::Asleep {
                (body.velocity, body.spin) = (DVec3::ZERO, DVec3::ZERO);
            }
            if audits && fate != Fate::Exact {
                let Load { force, torque } = body.load();
                let work = h * (force.dot(body.velocity) + torque.dot(body.spin));
                body.footing.ledger = Ledger { work, loss: 0.0 };
            }
            if !body.end_step()
                && let Ok(mut first) = overflowed.lock()
            {
                *first = Some(body.id.slot().min(first.unwrap_or(usize::MAX)));
            }
        };
        threads::for_each_run(&mut world.bodies.slots, NEIGHBOURHOOD, |_, slots| {
            for body in slots.iter_mut().flatten().filter(|body| body.rig.is_none()) {
                finish(body, self.survey.ranks[body.id.slot()]);
            }
        });
        std::mem::swap(&mut world.events, &mut self.events);
        overflowed.into_inner().ok().flatten()
    }
}

fn job<'a>(survey: &'a Survey, world: &'a World, duration: f64) -> Job<'a> {
    Job {
        bodies: &world.bodies,
        movers: &survey.movers,
        neighbourhoods: &survey.neighbourhoods,
        run: survey.run,
        material: &world.material,
        gravity: world.gravity,
        start: world.time(),
        duration,
        substeps: if world.bodies.roster.is_crowd() {
            world.crowd_substeps
        } else {
            substeps(survey)
        },
    }
}

/// A load takes longer to pass through a body the lighter that body is, so a heavy body on a light one needs more.
fn substeps(survey: &Survey) -> u32 {
    let pairs = survey.neighbourhoods.iter().flat_map(|neighbourhood| &neighbourhood.pairs);
    let movers = pairs.map(|pair| pair.map(|rank| &survey.movers[rank as usize]));
    let ratios = movers
        .filter(|[a, _]| a.fate == Fate::Solver)
        .map(|[a, b]| a.inverse_mass / b.inverse_mass);
    let steepest = ratios.map(|ratio| ratio.max(ratio.recip())).fold(1.0, f64::max);
    ((2.0 * steepest.sqrt()) as u32).clamp(SUBSTEPS, MOST_SUBSTEPS_IN_SOLVER)
}

/// Contacts give as 1/substeps², so a light load needs few. It takes one fewer only with room to spare, or it would flicker.
fn crowd_substeps(now: u32, deepest_overlap: f64) -> u32 {
    let fits = |substeps: u32, spare: f64| {
        spare * deepest_overlap * f64::from(now * now) <= CROWD_OVERLAP * f64::from(substeps.pow(4))
    };
    if !fits(now, 1.0) {
        (now + 1).min(2 * CROWD_SUBSTEPS)
    } else if now > 2 && fits(now - 1, 1.5) {
        now - 1
    } else {
        now
    }
}
