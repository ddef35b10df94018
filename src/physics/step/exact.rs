//! Hands an island of balls to the exact path, and takes it back.

use crate::geometry::Pose;
use crate::physics::body::Seat;
use crate::physics::rolling::{Ball, Declined, Flock, Lone, Outcome, Start, State, Surroundings};
use crate::physics::{BallState, Body, Event, Kind, Model, World};

#[inline(always)]
fn ball<'a>(body: &'a Body, world: &World) -> Ball<'a> {
    let form = &*body.form;
    Ball {
        id: body.id,
        radius: form.outer_radius,
        mass: form.mass,
        inertia: form.inertia.x_axis.x,
        inverse_inertia: form.inverse_inertia,
        gravity: body.acceleration(world.gravity),
        force: body.load().force,
        audited: world.audits,
        torque: body.load().torque,
        damping: form.damping,
        spin_damping: form.spin_damping,
        textbook: form.model == Model::Textbook,
        material: &form.material,
    }
}

#[inline(always)]
fn state(body: &Body) -> State {
    let Body { pose, velocity, spin, .. } = *body;
    State {
        centre: pose.position,
        rotation: pose.rotation,
        velocity,
        spin,
        ledger: Default::default(),
        support: body.footing.seat.as_ref().map(|seat| seat.support),
    }
}

#[inline(always)]
pub(super) fn unmoved(body: &Body) -> Outcome {
    Outcome {
        state: state(body),
        doing: BallState::Airborne,
        normal: glam::DVec3::ZERO,
        top_speed: 0.0,
        checked: None,
    }
}

#[inline(always)]
pub(super) fn commit(body: &mut Body, outcome: &Outcome) {
    let State { centre, rotation, velocity, spin, support, ledger } = outcome.state;
    (body.pose, body.velocity, body.spin) = (Pose::new(centre, rotation), velocity, spin);
    let is_unloaded = body.is_unloaded();
    let footing = &mut body.footing;
    let checked = outcome.checked.filter(|_| is_unloaded);
    match (
        support.map(|support| Seat { support, normal: outcome.normal, checked }),
        &mut footing.seat,
    ) {
        (Some(seat), Some(kept)) => **kept = seat,
        (seat, kept) => *kept = seat.map(Box::new),
    }
    (footing.in_solver, footing.disturbed, footing.calm) = (false, false, 0.0);
    (footing.ledger, footing.state) = (ledger, Some(outcome.doing));
    footing.contacts = Default::default();
}

impl World {
    fn surroundings<'a>(&'a self, obstacles: &'a [usize], duration: f64) -> Surroundings<'a> {
        Surroundings {
            bodies: &self.bodies,
            obstacles,
            material: &self.material,
            start: self.time(),
            duration,
        }
    }

    pub(in crate::physics) fn exact_grip(
        &self,
        body: &Body,
    ) -> Option<crate::physics::inspect::Grip> {
        let surface = self.bodies.motion_between_steps(body.footing.seat.as_ref()?.support.body);
        crate::physics::rolling::explain(&ball(body, self), &state(body), &surface)
    }

    /// Finds what holds a body that has just been put somewhere.
    pub(in crate::physics) fn settle(&mut self, slot: usize) {
        self.bodies.seat(slot, self.time());
        if self.steps > 0 {
            self.bodies.seat_all(self.time());
        }
        let body = &self.bodies[slot];
        if body.kind == Kind::Dynamic && body.form.is_ball() {
            let around = self.surroundings(&self.bodies.roster.obstacles, 0.0);
            let outcome = Lone::new(ball(body, self), &around, &mut Vec::new()).place(state(body));
            commit(&mut self.bodies[slot], &outcome);
        }
        // The solver is about to take it, so a seat would only cost memory.
        let in_crowd = self.bodies.roster.is_crowd();
        let body = &mut self.bodies[slot];
        body.footing.in_solver = !(self.exact && body.form.is_ball());
        body.footing.disturbed = in_crowd || body.footing.state == Some(BallState::Airborne);
        body.footing.seat.take_if(|_| in_crowd);
    }

    /// `outcome` begins as [`unmoved`]. It is worked on where it will stay, because copying it would take a tenth of the step.
    #[inline(always)]
    pub(super) fn roll_one(
        &self,
        body: &Body,
        obstacles: &[usize],
        events: &mut Vec<Event>,
        outcome: &mut Outcome,
    ) -> Result<(), Declined> {
        let around = self.surroundings(obstacles, self.rate.recip());
        let mut lone = Lone::new(ball(body, self), &around, events);
        let afresh = take_over(body, &lone.ball, &mut outcome.state, &around)?;
        let start = match body.footing.seat.as_ref().and_then(|seat| seat.checked) {
            _ if afresh => Start::Afresh,
            Some(substep) if body.is_unloaded() && around.is_only_support(&outcome.state) => {
                Start::Checked(substep)
            }
            _ => Start::Unchecked,
        };
        lone.advance(outcome, start)
    }

    /// Moves the balls of an island through a step, and adds how each ends it to `rolled`, with its rank.
    pub(super) fn roll<'a>(
        &'a self,
        mut island: impl ExactSizeIterator<Item = (usize, &'a Body)> + Clone,
        obstacles: &[usize],
        events: &mut Vec<Event>,
        rolled: &mut Vec<(usize, Outcome)>,
    ) -> Result<(), Declined> {
        if island.len() == 1 {
            let (rank, body) = island.next().ok_or(Declined)?;
            return self.roll_one(
                body,
                obstacles,
                events,
                &mut rolled.push_mut((rank, unmoved(body))).1,
            );
        }
        let around = self.surroundings(obstacles, self.rate.recip());
        let (balls, mut states): (Vec<_>, Vec<_>) =
            island.clone().map(|(_, body)| (ball(body, self), state(body))).unzip();
        let mut afresh = false;
        for (((_, body), ball), state) in island.clone().zip(&balls).zip(&mut states) {
            afresh |= take_over(body, ball, state, &around)?;
        }
        let outcomes = Flock { balls, around: &around, events }.advance(states, afresh)?;
        rolled.extend(island.map(|(rank, _)| rank).zip(outcomes));
        Ok(())
    }
}

/// Returns whether the ball's mode must be chosen afresh.
#[inline(always)]
fn take_over(
    body: &Body,
    ball: &Ball,
    state: &mut State,
    around: &Surroundings,
) -> Result<bool, Declined> {
    if body.footing.in_solver {
        // The solver's soft contacts overlap a little. Lifting the ball out is paid for from its motion.
        let lift = around.way_out(ball, state)?;
        let cost = (-ball.mass * ball.gravity.dot(lift)).max(0.0);
        let kinetic = 0.5
            * (ball.mass * state.velocity.length_squared()
                + ball.inertia * state.spin.length_squared());
        if cost > kinetic {
            return Err(Declined);
        }
        let kept = if cost > 0.0 { (1.0 - cost / kinetic).sqrt() } else { 1.0 };
        (state.centre, state.velocity, state.spin) =
            (state.centre + lift, kept * state.velocity, kept * state.spin);
    }
    let jolted = state.support.as_ref().is_some_and(|support| {
        around.bodies[support.body].rig.as_ref().is_some_and(|rig| rig.jolted)
    });
    Ok(body.footing.in_solver || body.footing.disturbed || jolted)
}
