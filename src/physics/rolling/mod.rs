//! The exact path: one ball, with every change of mode located inside the step.
//!
//! [`steps`] holds the five rolling steps. A step then repeats three things until its time is up:
//! [`detect`] whether the mode holds, [`evolve`] the ball in that mode, and [`resolve`] an event.

mod ball;
mod detect;
mod dry;
mod events;
mod evolve;
mod explain;
mod flock;
mod friction;
mod impact;
mod ledger;
mod resolve;
mod steps;
mod surroundings;
mod touch;

pub(crate) use ball::{Ball, State, Support};
pub(crate) use events::Start;
pub(crate) use explain::explain;
pub(crate) use flock::Flock;
pub(crate) use ledger::Ledger;
pub(crate) use surroundings::Surroundings;

use super::tolerances::LASTING_SPEED;
use super::{BallState, Event};
use detect::Outlook;
use events::Hybrid;
use glam::DVec3;
use touch::Touch;

/// The exact path cannot take this step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declined;

/// How a ball ends a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Outcome {
    pub state: State,
    pub doing: BallState,
    /// Of its support, if it has one.
    pub normal: DVec3,
    /// The fastest that it went after any event, or at the end.
    pub top_speed: f64,
    /// The safe substep from here, if all that it could meet is what holds it.
    pub checked: Option<f64>,
}

/// A ball that meets no other ball.
pub(crate) struct Lone<'a> {
    pub ball: Ball<'a>,
    around: &'a Surroundings<'a>,
    events: &'a mut Vec<Event>,
    top_speed: f64,
}

impl Hybrid for Lone<'_> {
    type State = State;

    fn detect(&self, state: &State, span: [f64; 2]) -> Outlook {
        detect::detect(&self.ball, state, self.around, span)
    }

    #[inline(always)]
    fn evolve(&self, state: &mut State, start: f64, end: f64) {
        evolve::evolve(&self.ball, state, self.around, start, end)
    }

    fn resolve(&mut self, state: &mut State, time: f64) -> Result<(), Declined> {
        resolve::resolve(&self.ball, state, self.around, time, self.events)?;
        self.top_speed = self.top_speed.max(state.velocity.length());
        Ok(())
    }
}

impl<'a> Lone<'a> {
    pub fn new(ball: Ball<'a>, around: &'a Surroundings<'a>, events: &'a mut Vec<Event>) -> Self {
        Self { ball, around, events, top_speed: 0.0 }
    }

    #[inline(always)]
    pub fn advance(&mut self, outcome: &mut Outcome, start: Start) -> Result<(), Declined> {
        let outlook = events::advance(self, &mut outcome.state, self.around.duration, start)?;
        (outcome.doing, outcome.normal) = (outlook.doing, outlook.normal);
        outcome.checked = (outlook.holds && self.around.is_only_support(&outcome.state))
            .then_some(outlook.safe_substep);
        outcome.top_speed = self.top_speed.max(outcome.state.velocity.length());
        Ok(())
    }

    /// Finds what holds a ball that has just been put somewhere. It strikes nothing until it steps.
    pub fn place(&mut self, state: State) -> Outcome {
        let (mut closing, mut touching) = (false, false);
        self.around.visit_nearby(&self.ball, &state, [0.0; 2], |near, _| {
            closing |= near.closing_speed > LASTING_SPEED;
            touching = true;
        });
        let mut placed = state;
        let settled = touching && !closing && self.resolve(&mut placed, 0.0).is_ok();
        describe(&self.ball, if settled { placed } else { state }, self.around, 0.0)
    }
}

/// What the ball is doing as the step ends.
fn describe(ball: &Ball, state: State, around: &Surroundings, top_speed: f64) -> Outcome {
    let Outlook { doing, normal, .. } =
        detect::detect(ball, &state, around, [around.duration, 0.0]);
    Outcome {
        state,
        doing,
        normal,
        checked: None,
        top_speed: top_speed.max(state.velocity.length()),
    }
}
