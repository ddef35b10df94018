//! Takes bodies that have been still for long enough out of the step.

use crate::physics::state::{StepJoint, WorldState};

/// The bodies of one part or one heap sleep together or not at all.
#[inline]
pub(super) fn fall_asleep(
    WorldState { bodies, graph, kinematics, .. }: &mut WorldState,
    slots: impl Iterator<Item = usize> + Clone,
    joints: &[StepJoint],
) {
    let is_undisturbed = |slot: usize| {
        graph.obstacles_near(slot).iter().all(|obstacle| !kinematics[obstacle.slot()].is_moving)
    };
    if slots.clone().all(|slot| bodies[slot].is_asleep() && is_undisturbed(slot))
        // Nothing would wake them for a joint that is yet to take hold or let go.
        && joints.iter().all(|joint| joint.due == f64::INFINITY)
    {
        slots.for_each(|slot| bodies.put_to_sleep(slot));
    }
}
