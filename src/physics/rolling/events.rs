//! Steps through changes of mode, each at its own instant.

use super::Declined;
use super::detect::Outlook;
use crate::physics::tolerances::*;

/// Something that moves smoothly between events.
pub(crate) trait Hybrid {
    type State;

    /// `span` is the time, and how many seconds ahead to look.
    fn detect(&self, state: &Self::State, span: [f64; 2]) -> Outlook;
    fn evolve(&self, state: &Self::State, start: f64, end: f64) -> Self::State;
    fn resolve(&mut self, state: &mut Self::State, time: f64) -> Result<(), Declined>;
}

/// Advances `state` from time 0 to `duration`. If `afresh`, it begins by choosing the mode.
pub(crate) fn advance<H: Hybrid>(
    system: &mut H,
    mut state: H::State,
    duration: f64,
    afresh: bool,
) -> Result<H::State, Declined> {
    let (mut time, mut events) = (0.0, 0.0);
    let span = |time: f64| [time, (duration - time).min(LONGEST_SUBSTEP)];
    if afresh {
        system.resolve(&mut state, time)?;
    }
    let mut outlook = system.detect(&state, span(time));
    for _ in 0..MOST_SUBSTEPS {
        if !outlook.holds {
            events += 1.0;
            if events > MOST_EVENTS + MOST_EVENTS_A_SECOND * duration {
                break;
            }
            system.resolve(&mut state, time)?;
            outlook = system.detect(&state, span(time));
        }
        if time >= duration {
            return Ok(state);
        }
        // On the very border between two modes neither may hold. A moment later one does.
        let on_a_border = !outlook.holds;
        if on_a_border {
            outlook.limit(SHORTEST_APPROACH);
        }
        let mut end = duration.min(time + outlook.safe_substep);
        let mut next = system.evolve(&state, time, end);
        outlook = system.detect(&next, span(end));

        // Bisect, and stop just after the event.
        let mut before = time;
        while !outlook.holds && !on_a_border && end - before > EVENT_TIME {
            let middle = 0.5 * (before + end);
            let trial = system.evolve(&state, time, middle);
            if system.detect(&trial, [middle, 0.0]).holds {
                before = middle;
            } else {
                (end, next) = (middle, trial);
            }
        }
        (state, time) = (next, end);
    }
    Err(Declined)
}
