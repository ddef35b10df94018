//! Takes the plastic part of an impact, at all of an island's contacts at once.
//!
//! The substeps would take its impulse for a lasting force, and give it again as they warm start.
//! A heavy body would then rebound from a light one. So it has rigid contacts of its own, which are then forgotten.

use super::batch::Stage;
use super::block::Block;
use super::colours::Zone;
use super::integrator::SolverBody;
use super::joints::Mechanisms;
use super::sides::Clock;
use crate::physics::collide::Context;
use crate::physics::state::StepJoint;
use crate::physics::tolerances::{ABSORB_BUDGET, ABSORB_PRECISION};
use glam::DVec3;

const FEWEST_SWEEPS: usize = 3;
/// Each solves every joint, which costs many sweeps over the contacts.
const MOST_JOINTED_SWEEPS: usize = 30;

#[derive(Default)]
pub(super) struct Absorber {
    /// Each body's velocity and spin before the sweep in hand.
    before: Vec<[DVec3; 2]>,
}

impl Absorber {
    /// The island must be that one block.
    pub fn absorb(
        &mut self,
        context: &Context,
        block: &mut Block,
        states: &mut [SolverBody],
        (mechanisms, joints): (&mut Mechanisms, &mut [StepJoint]),
    ) {
        let Some(reach) = block.cut.impact_reach else { return };
        let precision = ABSORB_PRECISION * reach / context.slice.tick;
        let [clock, _] = Clock::around(context, 0);
        let clock = Clock { free_rate: clock.inverse_h, ..clock };
        let sweeps = FEWEST_SWEEPS.max(ABSORB_BUDGET / block.kept.max(8).pow(2));
        for _ in 0..if joints.is_empty() { sweeps } else { sweeps.min(MOST_JOINTED_SWEEPS) } {
            self.before.clear();
            self.before.extend(states.iter().map(|state| [state.velocity, state.spin]));
            block.impact_batch.sweep(Stage::Relax, Zone::Inner, states, clock);
            mechanisms.absorb(context, states, joints);
            let has_settled = |(state, [velocity, spin]): (&SolverBody, &[DVec3; 2])| {
                state.velocity.abs_diff_eq(*velocity, precision)
                    && state.spin.abs_diff_eq(*spin, precision / state.radius)
            };
            if states.iter().zip(&self.before).all(has_settled) {
                break;
            }
        }
    }
}
