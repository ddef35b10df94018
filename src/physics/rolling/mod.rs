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
mod friction;
mod impact;
mod ledger;
mod resolve;
mod several;
mod steps;
mod touch;

pub(crate) use explain::ContactReport;

use super::collide::{Declined, Island, Surroundings};
use super::model::WorldModel;
use super::state::{Contact, Impact, IslandState, Ledger};
use super::tolerances::LASTING_SPEED;
use crate::geometry::Pose;
use ball::{Ball, State};
use detect::Outlook;
use events::{Hybrid, Start};
use several::Several;
use touch::Touch;

/// Moves an island of balls through a step of `h` seconds.
pub(crate) fn advance(
    model: &WorldModel,
    island: &Island,
    state: &mut IslandState,
    h: f64,
) -> Result<(), Declined> {
    let around = &surroundings(model, island);
    let mut start = if island.is_disturbed { Start::Afresh } else { Start::Unchecked };
    let mut top_speed = 0.0;
    if let [proxy] = island.proxies {
        let (ball, mut own) = load(model, island, state, 0);
        let is_alone = |own: &State| {
            own.support.is_some_and(|support| island.obstacles == [support.other])
                && island.loads.on(proxy.slot).is_zero()
        };
        if let (Start::Unchecked, true, Some(substep)) =
            (start, is_alone(&own), own.support.and_then(|support| support.safe_substep))
        {
            start = Start::Checked(substep);
        }
        let mut lone = Lone { ball, around, impacts: &mut state.impacts, top_speed };
        let outlook = events::advance(&mut lone, &mut own, h, start)?;
        top_speed = lone.top_speed;
        state.contacts.clear();
        store(state, 0, &own, &outlook, outlook.holds && is_alone(&own));
    } else {
        let (balls, mut own): (Vec<_>, Vec<_>) =
            (0..island.proxies.len()).map(|rank| load(model, island, state, rank)).unzip();
        let fastest = own.iter().map(|own| own.velocity.length()).fold(0.0, f64::max);
        events::advance(
            &mut Several { balls: balls.clone(), around, impacts: &mut state.impacts },
            &mut own,
            h,
            start,
        )?;
        // No blow leaves a ball faster than what struck it, plus the closing speed.
        top_speed = state
            .impacts
            .iter()
            .map(|impact| fastest + 2.0 * impact.closing_speed)
            .fold(0.0, f64::max);
        state.contacts.clear();
        for (rank, (ball, own)) in balls.iter().zip(&own).enumerate() {
            store(state, rank, own, &detect::detect(ball, own, around, [h, 0.0]), false);
        }
    }
    for (proxy, body) in island.proxies.iter().zip(&state.bodies) {
        let overrun = h * top_speed.max(body.velocity.length()) - proxy.slack;
        state.overruns.extend((overrun > 0.0).then_some((proxy.slot, overrun)));
    }
    Ok(())
}

/// Finds what holds a ball that has just been put somewhere. It strikes nothing until it steps.
pub(crate) fn settle(model: &WorldModel, island: &Island, state: &mut IslandState) {
    let (around, (ball, own)) = (&surroundings(model, island), load(model, island, state, 0));
    let (mut closing, mut touching, mut placed) = (false, false, own);
    around.visit_nearby(&ball.moving(&own), [0.0; 2], |near, _| {
        closing |= near.closing_speed > LASTING_SPEED;
        touching = true;
    });
    let settled = touching
        && !closing
        && resolve::resolve(&ball, &mut placed, around, 0.0, &mut Vec::new()).is_ok();
    let own = if settled { placed } else { own };
    state.contacts.clear();
    store(state, 0, &own, &detect::detect(&ball, &own, around, [0.0; 2]), false);
}

/// The forces on an island of one ball, between steps.
pub(crate) fn explain(
    model: &WorldModel,
    island: &Island,
    state: &IslandState,
) -> Option<ContactReport> {
    let (ball, own) = load(model, island, state, 0);
    explain::report(&ball, &own, &island.kinematics.motion(own.support?.other, f64::INFINITY))
}

fn surroundings<'a>(model: &'a WorldModel, island: &Island<'a>) -> Surroundings<'a> {
    Surroundings { model, kinematics: island.kinematics, obstacles: island.obstacles }
}

fn load(model: &WorldModel, island: &Island, state: &IslandState, rank: usize) -> (Ball, State) {
    let (slot, body) = (island.proxies[rank].slot, &state.bodies[rank]);
    let support = state.contacts.iter().find(|contact| contact.ball == slot).copied();
    let (Pose { position: centre, rotation }, velocity, spin) =
        (body.pose, body.velocity, body.spin);
    (
        Ball::new(model, island, slot),
        State { centre, rotation, velocity, spin, ledger: Ledger::default(), support },
    )
}

fn store(state: &mut IslandState, rank: usize, own: &State, outlook: &Outlook, is_checked: bool) {
    let body = &mut state.bodies[rank];
    (body.pose, body.velocity, body.spin) =
        (Pose::new(own.centre, own.rotation), own.velocity, own.spin);
    (body.ledger, body.ball_state) = (own.ledger, Some(outlook.doing));
    let (normal, safe_substep) = (outlook.normal, is_checked.then_some(outlook.safe_substep));
    state.contacts.extend(own.support.map(|support| Contact { normal, safe_substep, ..support }));
}

/// A ball that meets no other ball.
struct Lone<'a> {
    ball: Ball,
    around: &'a Surroundings<'a>,
    impacts: &'a mut Vec<Impact>,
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
        resolve::resolve(&self.ball, state, self.around, time, self.impacts)?;
        self.top_speed = self.top_speed.max(state.velocity.length());
        Ok(())
    }
}
