//! Turns the solver's result into the bodies' new state.

use super::contact::{Contact, Other, Remembered};
use super::state::State;
use super::{Block, Job};
use crate::geometry::{Pose, rotation};
use crate::physics::mover::{Fate, Mover};
use crate::physics::tolerances::*;
use crate::physics::{BallState, Body};
use glam::{DQuat, DVec3};

/// What a body's loaded contacts come to.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hold {
    contacts: u8,
    touches_a_mover: bool,
    slips: bool,
    /// It moves or spins on something.
    moves: bool,
}

impl Hold {
    fn join(&mut self, other: Self) {
        self.contacts = self.contacts.saturating_add(other.contacts);
        self.touches_a_mover |= other.touches_a_mover;
        self.slips |= other.slips;
        self.moves |= other.moves;
    }
}

impl Block {
    /// Reads off the holds, the impacts and the overruns. It changes nothing outside itself.
    pub(super) fn review(&mut self, job: &Job, states: &[State], first_rank: usize) {
        let (h, least) = (job.substep(), job.least_impact());
        self.holds.clear();
        self.holds.resize(self.drift.gains.len(), Hold::default());
        self.holds_elsewhere.clear();
        self.events.clear();
        self.deepest_overlap = 0.0;
        for patch in self.contacts.list.chunk_by(Contact::shares_a_patch) {
            for contact in patch.iter().filter(|contact| contact.forces.load > 0.0) {
                let size = job.size(contact);
                if -contact.gap > self.deepest_overlap * size {
                    self.deepest_overlap = -contact.gap / size;
                }
                let (slip, spin) = job.relative(contact, states, job.duration - 0.5 * h);
                let across = slip.length_squared() - slip.dot(contact.normal).powi(2);
                let hold = Hold {
                    contacts: 1,
                    touches_a_mover: matches!(contact.other, Other::Mover(_)),
                    slips: across > (GRIP_SPEED * size).powi(2),
                    moves: spin.length_squared() > GRIP_SPEED * GRIP_SPEED,
                };
                self.holds[contact.mover as usize - first_rank].join(hold);
                if let Other::Mover(rank) = contact.other {
                    match self.holds.get_mut((rank as usize).wrapping_sub(first_rank)) {
                        Some(other) => other.join(hold),
                        None => self.holds_elsewhere.push((rank as usize, hold)),
                    }
                }
            }
            // Bouncy impacts have been reported already.
            let struck =
                patch.iter().find(|contact| contact.forces.load > 0.0).filter(|_| patch[0].is_new);
            if let Some(contact) =
                struck.filter(|contact| self.contacts.palette.of(contact).restitution == 0.0)
            {
                let other = job
                    .second(contact)
                    .map_or_else(|| job.obstacle_point(contact).velocity, |other| other.velocity);
                let speed = (other - job.first(contact).velocity).dot(contact.normal);
                self.events.extend((speed > least).then(|| job.impact(contact, speed)));
            }
        }
        self.overruns.clear();
        for (rank, state) in (first_rank..).zip(&states[first_rank..][..self.holds.len()]) {
            let mover = &job.movers[rank];
            let overrun = mover.overrun(state.moved);
            if overrun > STRAY * mover.inner_radius && mover.fate == Fate::Solver {
                self.overruns.push((rank, overrun));
            }
        }
    }

    pub(super) fn take_hold(&mut self, index: usize, hold: Hold) {
        self.holds[index].join(hold);
    }

    /// A light body under a very heavy one would be pressed through a thin floor, so this lifts it back.
    /// And a body in free flight gets its exact parabola, which the substeps overshoot by h Δv/2.
    pub(super) fn correct(&self, job: &Job, states: &mut [State], first_rank: usize) {
        for (index, (state, gain)) in states.iter_mut().zip(&self.drift.gains).enumerate() {
            let gained = f64::from(job.substeps) * gain;
            if (state.velocity - job.movers[first_rank + index].velocity)
                .abs_diff_eq(gained, 1e-6 * gained.abs().max_element())
            {
                state.moved -= 0.5 * job.substep() * gained;
            }
        }
        // A contact gives about this much, so most need no second look.
        let gives = |contact: &Contact| {
            contact.forces.load * job.first(contact).inverse_mass * job.duration * job.duration
        };
        let held =
            self.contacts.list.iter().filter(|contact| matches!(contact.other, Other::Obstacle(_)));
        for contact in held.filter(|contact| gives(contact) > DEEPEST * job.size(contact)) {
            let (state, point) =
                (&mut states[contact.mover as usize - first_rank], job.obstacle_point(contact));
            let surface_moved =
                job.duration * (point.velocity + 0.5 * job.duration * point.acceleration);
            let gap = contact.gap
                + contact.normal.dot(state.moved + state.turned.cross(contact.arm) - surface_moved);
            let deepest = contact.gap.min(-DEEPEST * job.size(contact));
            if gap < deepest {
                state.moved += (deepest - gap) * contact.normal;
            }
        }
    }

    /// `index` is the body's place in this block.
    pub(super) fn commit(
        &self,
        body: &mut Body,
        movers: &[Mover],
        rank: usize,
        index: usize,
        state: &State,
        duration: f64,
    ) {
        let (mover, hold) = (&movers[rank], self.holds[index]);
        let tumbler = self.drift.tumblers.binary_search_by_key(&index, |tumbler| tumbler.index);
        let rotation: DQuat = match tumbler {
            Ok(found) => self.drift.tumblers[found].rotation,
            Err(_) => (rotation::exp(state.turned) * body.pose.rotation).normalize(),
        };
        let centre_to_origin =
            if mover.is_sphere { DVec3::ZERO } else { rotation * -body.form.centre_of_mass };
        body.pose = Pose::new(mover.centre + state.moved + centre_to_origin, rotation);
        (body.velocity, body.spin) = (state.velocity, state.spin);

        let slowest = SLEEP_SPEED * mover.inner_radius;
        let speeds = [state.velocity, state.moved * duration.recip(), state.spin * mover.radius];
        let unloaded = body.is_unloaded();
        let calm = hold.contacts > 0
            && unloaded
            && speeds.iter().all(|speed| speed.length_squared() < slowest * slowest);
        let footing = &mut body.footing;
        footing.calm = if calm { footing.calm + duration } else { 0.0 };
        footing.wait = if hold.contacts > 1 || hold.touches_a_mover || !footing.in_solver {
            STEPS_TO_RETURN
        } else {
            footing.wait.saturating_sub(1)
        };
        (footing.in_solver, footing.disturbed, footing.support) = (true, false, None);
        footing.state = mover.is_ball().then_some(match hold {
            Hold { contacts: 0, .. } => BallState::Airborne,
            Hold { slips: true, .. } => BallState::Slipping,
            Hold { moves: true, .. } => BallState::Rolling,
            _ => BallState::Resting,
        });
    }

    /// Notes the loaded contacts for the next step. A sleeper keeps those that it had.
    pub(super) fn remember(&mut self, job: &Job, first_rank: usize) {
        let remember = |contact: &Contact| Remembered {
            other: job.other_slot(contact) as u32,
            arm: contact.arm.as_vec3(),
            normal: contact.normal.as_vec3(),
            forces: contact.forces,
        };
        self.remembered.clear();
        self.shelves.clear();
        self.shelves.push(0);
        for (index, mover) in job.movers[first_rank..][..self.holds.len()].iter().enumerate() {
            match mover.fate {
                Fate::Asleep => {
                    self.remembered.extend_from_slice(job.bodies.memory.on(mover.shelf))
                }
                _ => self.remembered.extend(
                    self.contacts
                        .of(index)
                        .iter()
                        .filter(|contact| contact.forces.load > 0.0)
                        .map(remember),
                ),
            }
            self.shelves.push(self.remembered.len() as u32);
        }
    }
}
