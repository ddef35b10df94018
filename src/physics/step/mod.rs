//! One step of the world: islands, sleep, and which path takes each island.

mod assembly;
mod attempt;
mod crowds;
mod hand_over;
mod islands;
mod joints;
mod sensors;
mod servos;
mod substeps;

pub(crate) use assembly::contradicted_joint;
pub(crate) use hand_over::{explain, settle};

use super::collide::Declined;
use super::event::{Event, EventKind};
use super::model::WorldModel;
use super::state::{Impact, WorldState};
use super::tolerances::{BLOCK_SIZE, CENSUS_STEPS, MOST_TRIES};
use attempt::Attempt;
use crowds::Census;
use glam::DVec3;
use hand_over::Paths;

/// Memory that steps reuse. Nothing in it affects a later step, so a clone starts without.
#[derive(Default)]
pub(crate) struct Workspace(Option<Box<Stepper>>);

#[derive(Default)]
struct Stepper {
    paths: Paths,
    census: Census,
    attempt: Option<Box<Attempt>>,
}

impl Clone for Workspace {
    fn clone(&self) -> Self {
        Self::default()
    }
}

impl std::fmt::Debug for Workspace {
    fn fmt(&self, formatter: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        formatter.write_str("..")
    }
}

impl Workspace {
    /// Returns the slot of a body whose motion is no longer finite, if there is one.
    pub fn step(&mut self, model: &WorldModel, world: &mut WorldState) -> Option<usize> {
        self.0.get_or_insert_default().step(model, world)
    }
}

impl Stepper {
    #[inline(always)]
    fn step(&mut self, model: &WorldModel, world: &mut WorldState) -> Option<usize> {
        let (start, h) = (world.steps as f64 / model.rate, model.step());
        world.events.clear();
        world.kinematics.plan(start, h, &world.bodies);
        let overflowed = self.step_lone_ball(model, world, start).unwrap_or_else(|Declined| {
            // From inside the pool, handing out work does not put this thread to sleep each time.
            match model.roster.dynamic.len() > BLOCK_SIZE {
                true => rayon::scope(|_| self.step_all(model, world, start, h)),
                false => self.step_all(model, world, start, h),
            }
        });
        world.events.sort_by(|a, b| a.time.total_cmp(&b.time));
        world.loads.clear();
        world.steps += 1;
        overflowed
    }

    /// One ball and one obstacle need no broad phase, which would take a fifth of their step.
    #[inline(always)]
    fn step_lone_ball(
        &mut self,
        model: &WorldModel,
        world: &mut WorldState,
        start: f64,
    ) -> Result<Option<usize>, Declined> {
        let (&[slot], obstacles @ ([] | [_])) =
            (&model.roster.dynamic[..], &model.roster.obstacles[..])
        else {
            return Err(Declined);
        };
        let body = &world.bodies[slot];
        let meets = |&other: &usize| {
            body.model.filter.meets(model[other].filter) && !world.kinematics.rides_on(other, slot)
        };
        if !(body.model.is_ball()
            && hand_over::may_roll(model, body)
            && world.joints.list.is_empty())
            || body.is_jointed
            || body.is_asleep()
            || !obstacles.iter().all(meets)
        {
            return Err(Declined);
        }
        let began = body.pose().position;
        self.paths.roll_alone(model, world, slot, obstacles)?;
        let state = &self.paths.state;
        finish(model, world, &state.impacts, std::iter::once((slot, began)), start);
        Ok((!state.bodies[0].is_finite()).then_some(slot))
    }

    #[inline(never)]
    fn step_all(
        &mut self,
        model: &WorldModel,
        world: &mut WorldState,
        start: f64,
        h: f64,
    ) -> Option<usize> {
        if world.joints.is_stale {
            world.joints.refresh(&mut world.bodies);
        }
        let attempt = self.attempt.get_or_insert_default();
        if world.steps.is_multiple_of(CENSUS_STEPS) {
            self.census.take(model, &mut world.bodies, &mut attempt.broad_phase);
        }
        attempt.broad_phase.extra_slack.clear();
        for tries_left in (0..MOST_TRIES).rev() {
            if attempt.work_out(model, world, &mut self.paths, tries_left == 0).is_ok() {
                break;
            }
        }
        let overflowed = attempt.commit(world, h);
        joints::commit(model, world, &attempt.joints);
        let moved = attempt.broad_phase.proxies.iter().map(|proxy| (proxy.slot, proxy.centre));
        finish(model, world, &attempt.impacts, moved, start);
        joints::measure_idle(model, world);
        overflowed
    }
}

/// Once the dynamic bodies have moved, moves their riders and reports what happened.
#[inline(always)]
fn finish(
    model: &WorldModel,
    world: &mut WorldState,
    impacts: &[Impact],
    moved: impl Iterator<Item = (usize, DVec3)> + Clone,
    start: f64,
) {
    world.kinematics.finish(&mut world.bodies);
    for &Impact { time, slots, point, closing_speed: speed } in impacts {
        let [body, other] = slots.map(|slot| world.bodies[slot].id);
        world.events.push(Event {
            time: start + time,
            kind: EventKind::Impact,
            body,
            other: Some(other),
            joint: None,
            point,
            speed,
        });
    }
    sensors::read(model, world, moved, start);
}
