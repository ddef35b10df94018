//! The exact path: one ball, with every change of mode located inside the step.
//!
//! [`steps`] holds the five rolling steps. A step then repeats three things until its time is up:
//! [`detect`] whether the mode holds, [`evolve`] the ball in that mode, and [`resolve`] an event.

mod ball;
mod detect;
mod dry;
mod events;
mod evolve;
mod friction;
mod impact;
mod resolve;
mod steps;
mod surroundings;
mod touch;

pub(crate) use ball::{Ball, State, Support};
pub(crate) use surroundings::Surroundings;

use super::BallState;
use detect::Outlook;
use events::Hybrid;
use friction::Forces;
use touch::Touch;

/// The exact path cannot take this step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declined;

/// A ball that meets no other ball.
pub(crate) struct Lone<'a> {
    pub ball: Ball<'a>,
    pub around: &'a Surroundings<'a>,
}

impl Hybrid for Lone<'_> {
    type State = State;

    fn detect(&self, state: &State, time: f64) -> Outlook {
        detect::detect(&self.ball, state, self.around, time)
    }

    fn evolve(&self, state: &State, start: f64, end: f64) -> State {
        evolve::evolve(&self.ball, state, self.around, start, end)
    }

    fn resolve(&mut self, state: &mut State, time: f64) -> Result<(), Declined> {
        resolve::resolve(&self.ball, state, self.around, time)
    }
}

impl Lone<'_> {
    /// The state at the end of the step.
    pub fn advance(&mut self, state: State) -> Result<State, Declined> {
        events::advance(self, state, self.around.duration)
    }

    /// Finds what holds a ball that has just been put somewhere. It strikes nothing until it steps.
    pub fn place(&mut self, state: State) -> State {
        let mut closing = false;
        self.around.visit_nearby(&self.ball, &state, 0.0, |near| {
            closing |= near.closing_speed > super::tolerances::LASTING_SPEED;
        });
        let mut placed = state;
        if !closing && self.resolve(&mut placed, 0.0).is_ok() { placed } else { state }
    }

    /// What the ball is doing at `time`, and the contact's normal if it has one.
    pub fn describe(&self, state: &State, time: f64) -> (BallState, Option<glam::DVec3>) {
        let Some(support) = &state.support else { return (BallState::Airborne, None) };
        let touch = Touch::on(support, &self.ball, state, &self.around.motion(support.body, time));
        let forces = Forces::new(&self.ball, &touch, support);
        let doing = if !forces.slide.is_still() {
            BallState::Slipping
        } else if forces.roll.is_still() && forces.twist.is_still() {
            BallState::Resting
        } else {
            BallState::Rolling
        };
        (doing, Some(touch.normal))
    }
}
