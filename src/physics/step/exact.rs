//! Hands an island of balls to the exact path, and takes it back.

use crate::geometry::Pose;
use crate::physics::rolling::{Ball, Declined, Flock, Lone, Outcome, State, Surroundings};
use crate::physics::{BallState, Body, Event, Kind, Model, World};

fn ball<'a>(body: &'a Body, world: &World) -> Ball<'a> {
    let form = &*body.form;
    Ball {
        id: body.id,
        radius: form.outer_radius,
        mass: form.mass,
        inertia: form.inertia.x_axis.x,
        gravity: body.acceleration(world.gravity),
        force: body.force,
        audited: world.audits,
        torque: body.torque,
        damping: form.damping,
        spin_damping: form.spin_damping,
        textbook: form.model == Model::Textbook,
        material: &form.material,
    }
}

fn state(body: &Body) -> State {
    let Body { pose, velocity, spin, .. } = *body;
    State {
        centre: pose.position,
        rotation: pose.rotation,
        velocity,
        spin,
        ledger: Default::default(),
        support: body.footing.support.map(|(support, _)| support),
    }
}

pub(super) fn commit(body: &mut Body, outcome: &Outcome) {
    let State { centre, rotation, velocity, spin, support, ledger } = outcome.state;
    (body.pose, body.velocity, body.spin) = (Pose::new(centre, rotation), velocity, spin);
    let footing = &mut body.footing;
    (footing.state, footing.support) =
        (Some(outcome.doing), support.map(|support| (support, outcome.normal)));
    (footing.in_solver, footing.disturbed, footing.calm) = (false, false, 0.0);
    footing.ledger = ledger;
    footing.contacts.clear();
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
        let surface = self.bodies.motion_between_steps(body.footing.support?.0.body);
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
        let body = &mut self.bodies[slot];
        body.footing.in_solver = !(self.exact && body.form.is_ball());
        body.footing.disturbed = body.footing.state == Some(BallState::Airborne);
    }

    /// Moves the balls in `slots` through a step, and reports how each ends it.
    pub(super) fn roll(
        &self,
        slots: impl ExactSizeIterator<Item = usize>,
        obstacles: &[usize],
        events: &mut Vec<Event>,
        mut report: impl FnMut(usize, Outcome),
    ) -> Result<(), Declined> {
        let around = self.surroundings(obstacles, self.rate.recip());
        let mut starts = slots.map(|slot| start(&self.bodies[slot], self, &around));
        if starts.len() == 1 {
            let (ball, state, afresh) = starts.next().ok_or(Declined)??;
            report(0, Lone::new(ball, &around, events).advance(state, afresh)?);
        } else {
            let starts = starts.collect::<Result<Vec<_>, _>>()?;
            let (balls, states) = starts.iter().map(|&(ball, state, _)| (ball, state)).unzip();
            let outcomes = Flock { balls, around: &around, events }
                .advance(states, starts.iter().any(|start| start.2))?;
            outcomes.into_iter().enumerate().for_each(|(index, outcome)| report(index, outcome));
        }
        Ok(())
    }
}

/// The ball, its state, and whether its mode must be chosen afresh.
fn start<'a>(
    body: &'a Body,
    world: &World,
    around: &Surroundings,
) -> Result<(Ball<'a>, State, bool), Declined> {
    let (ball, mut state) = (ball(body, world), state(body));
    if body.footing.in_solver {
        // The solver's soft contacts overlap a little. Lifting the ball out is paid for from its motion.
        let lift = around.way_out(&ball, &state)?;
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
    let jolted = state.support.is_some_and(|support| {
        around.bodies[support.body].rig.as_ref().is_some_and(|rig| rig.jolted)
    });
    Ok((ball, state, body.footing.in_solver || body.footing.disturbed || jolted))
}
