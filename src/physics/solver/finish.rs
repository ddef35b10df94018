//! Turns the solver's result into the bodies' new state.

use super::Job;
use super::block::Block;
use super::colours::Zone;
use super::contact::{Contact, Other, Remembered};
use super::rows::Loaded;
use super::sides::Clock;
use super::state::State;
use crate::geometry::{Pose, rotation};
use crate::physics::mover::Fate;
use crate::physics::tolerances::*;
use crate::physics::{BallState, Body};
use glam::DVec3;

/// What a body's loaded contacts come to, as flags.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Hold(u8);

impl Hold {
    const TOUCHES: u8 = 1;
    /// It has a second contact, or one with a mover.
    const IS_CROWDED: u8 = 2;
    const SLIPS: u8 = 4;
    /// It rolls or spins on something.
    const TURNS: u8 = 8;

    fn of(contact: &Loaded) -> Self {
        let flag = |flag: u8, is_set: bool| flag * u8::from(is_set);
        Self(
            Self::TOUCHES
                | flag(Self::IS_CROWDED, matches!(contact.bodies[1], Other::Mover(_)))
                | flag(Self::SLIPS, contact.slips)
                | flag(Self::TURNS, contact.turns),
        )
    }

    pub fn join(&mut self, other: Self) {
        self.0 |= other.0 | (Self::IS_CROWDED * u8::from(self.has(Self::TOUCHES)));
    }

    fn has(self, flag: u8) -> bool {
        self.0 & flag != 0
    }

    fn ball_state(self) -> BallState {
        match self {
            _ if !self.has(Self::TOUCHES) => BallState::Airborne,
            _ if self.has(Self::SLIPS) => BallState::Slipping,
            _ if self.has(Self::TURNS) => BallState::Rolling,
            _ => BallState::Resting,
        }
    }
}

impl Block {
    /// Gives a body in free flight its exact parabola, which the substeps overshoot by h Δv/2.
    /// And notes the bodies that went beyond what was surveyed.
    pub fn correct(&mut self, job: &Job, states: &mut [State], first_rank: usize, clock: Clock) {
        self.batch.lift(states, clock);
        self.overruns.clear();
        let half_substep = 0.5 * job.substep();
        for (index, (state, mover)) in states.iter_mut().zip(&job.movers[first_rank..]).enumerate()
        {
            let gained = f64::from(job.substeps) * self.drift.gain(index);
            if (state.velocity - mover.velocity)
                .abs_diff_eq(gained, 1e-6 * gained.abs().max_element())
            {
                state.moved -= half_substep * gained;
            }
            if let Some(overrun) = mover.overrun(state.moved).filter(|_| mover.fate == Fate::Solver)
            {
                self.overruns.push((first_rank + index, overrun));
            }
        }
    }

    /// Notes the loaded contacts for the next step, and what they come to for each body.
    pub fn remember(
        &mut self,
        job: &Job,
        states: &[State],
        first_rank: usize,
        clock: Clock,
        remembered: &mut Vec<Remembered>,
    ) {
        let Self { batch, shelves, holds, holds_elsewhere, .. } = self;
        super::make_room(
            remembered,
            self.contacts + self.slept_on.len(),
            (super::PACKED + 1) * job.run,
        );
        // What is left of the last step is written over, or lies on no shelf.
        remembered.resize(self.contacts, Remembered::default());
        remembered.extend_from_slice(&self.slept_on);
        holds.clear();
        holds.resize(shelves.len(), Hold::default());
        for zone in Zone::ALL {
            let start = zone.ranks(job, first_rank).start;
            let states = states.get(start..).unwrap_or_default();
            batch.report(
                zone,
                states,
                clock,
                #[inline(always)]
                |contact| {
                    let Loaded { bodies: [Other::Mover(own), other], arm, normal, forces, .. } =
                        contact
                    else {
                        return;
                    };
                    let index = |place: u32| (start + place as usize).wrapping_sub(first_rank);
                    let hold = Hold::of(&contact);
                    holds[index(own)].join(hold);
                    let other = match other {
                        Other::Obstacle(slot) => slot,
                        Other::Mover(place) => {
                            match holds.get_mut(index(place)) {
                                Some(other) => other.join(hold),
                                None => holds_elsewhere.push((start as u32 + place, hold)),
                            }
                            states[place as usize].slot
                        }
                    };
                    let shelf = &mut shelves[index(own)];
                    remembered[shelf.end as usize] =
                        Remembered { other, arm: arm.as_vec3(), normal: normal.as_vec3(), forces };
                    shelf.end += 1;
                },
            );
        }
    }

    /// Bouncy impacts have been reported already.
    pub fn report_impacts(&mut self, job: &Job, first_rank: usize, remembered: &[Remembered]) {
        let bore_a_load = |contact: &Contact| {
            let shelf = self.shelves[contact.mover as usize - first_rank];
            remembered[shelf.start as usize..shelf.end as usize].iter().any(|known| {
                known.other as usize == job.other_slot(contact)
                    && (known.normal, known.arm)
                        == (contact.normal.as_vec3(), contact.arm.as_vec3())
            })
        };
        let patches = self.striking.chunk_by(|a, b| a.0.shares_a_patch(&b.0));
        let struck =
            patches.filter_map(|patch| patch.iter().find(|(contact, _)| bore_a_load(contact)));
        self.events.extend(struck.map(|(contact, speed)| job.impact(contact, *speed)));
    }

    /// `index` is the body's place in this block.
    #[inline(always)]
    pub fn commit(&self, body: &mut Body, index: usize, state: &State, duration: f64) {
        let (form, hold) = (&*body.form, self.holds[index]);
        let rotation = match self.drift.tumbler(index) {
            Some(tumbler) => tumbler.rotation,
            None => rotation::turn(body.pose.rotation, state.turned),
        };
        let centre_to_origin =
            if form.is_sphere() { DVec3::ZERO } else { rotation * -form.centre_of_mass };
        body.pose = Pose::new(body.centre_of_mass() + state.moved + centre_to_origin, rotation);
        (body.velocity, body.spin) = (state.velocity, state.spin);

        let slowest = SLEEP_SPEED * form.inner_radius;
        let is_slow = |speed: DVec3| speed.length_squared() < slowest * slowest;
        let calm = is_slow(state.velocity)
            && is_slow(state.moved / duration)
            && is_slow(state.spin * state.radius)
            && hold.has(Hold::TOUCHES)
            && body.is_unloaded();
        let footing = &mut body.footing;
        footing.calm = if calm { footing.calm + duration } else { 0.0 };
        footing.wait = if hold.has(Hold::IS_CROWDED) || !footing.in_solver {
            STEPS_TO_RETURN
        } else {
            footing.wait.saturating_sub(1)
        };
        (footing.in_solver, footing.disturbed, footing.seat) = (true, false, None);
        footing.state = (state.inverse_inertia > 0.0).then_some(hold.ball_state());
    }
}
