//! Steps through changes of mode, each at its own instant.

use super::Declined;
use super::detect::Outlook;
use crate::physics::tolerances::*;

/// Something that moves smoothly between events.
pub(crate) trait Hybrid {
    type State: Clone;

    /// `span` is the time, and how many seconds ahead to look.
    fn detect(&self, state: &Self::State, span: [f64; 2]) -> Outlook;
    fn evolve(&self, state: &mut Self::State, start: f64, end: f64);
    fn resolve(&mut self, state: &mut Self::State, time: f64) -> Result<(), Declined>;
}

/// What is known of the mode as a step begins.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Start {
    /// Something has disturbed it, so it must be chosen afresh.
    Afresh,
    Unchecked,
    /// The last step ended by finding that it holds, with this safe substep.
    Checked(f64),
}

/// Advances `state` from time 0 to `duration`, and returns the outlook there.
#[inline(always)]
pub(crate) fn advance<H: Hybrid>(
    system: &mut H,
    state: &mut H::State,
    duration: f64,
    start: Start,
) -> Result<Outlook, Declined> {
    let (mut time, mut events) = (0.0, 0.0);
    let span = |time: f64| [time, duration.min(LONGEST_SUBSTEP)];
    if start == Start::Afresh {
        system.resolve(state, time)?;
    }
    let mut outlook = match start {
        Start::Checked(safe_substep) => Outlook { safe_substep, ..Outlook::CLEAR },
        _ => system.detect(state, span(time)),
    };
    for _ in 0..MOST_SUBSTEPS {
        if !outlook.holds {
            events += 1.0;
            if events > MOST_EVENTS + MOST_EVENTS_A_SECOND * duration {
                break;
            }
            system.resolve(state, time)?;
            outlook = system.detect(state, span(time));
        }
        if time >= duration {
            return Ok(outlook);
        }
        // On the very border between two modes neither may hold. A moment later one does.
        let on_a_border = !outlook.holds;
        if on_a_border {
            outlook.limit(SHORTEST_APPROACH);
        }
        let (mut end, origin) = (duration.min(time + outlook.safe_substep), state.clone());
        system.evolve(state, time, end);
        outlook = system.detect(state, span(end));

        // Bisect, and stop just after the event.
        let mut before = time;
        while !outlook.holds && !on_a_border && end - before > EVENT_TIME {
            let (middle, mut trial) = (0.5 * (before + end), origin.clone());
            system.evolve(&mut trial, time, middle);
            if system.detect(&trial, [middle, 0.0]).holds {
                before = middle;
            } else {
                (end, *state) = (middle, trial);
            }
        }
        time = end;
    }
    Err(Declined)
}
