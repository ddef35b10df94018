//! Finds out whether a world's joints can all hold at once.

use super::hand_over::Paths;
use crate::physics::collide::{Pairs, Proxy};
use crate::physics::constraints::Ends;
use crate::physics::model::{JointId, JointSettings, WorldModel};
use crate::physics::state::{Load, StepJoint, WorldState};
use crate::physics::tolerances::{JOINT_STRAIN, MOST_ASSEMBLY_STEPS};
use glam::DVec3;

/// A joint that does not hold as things stand, and that the solver cannot draw in.
///
/// That is tried on a copy which is still, weighs nothing and meets nothing, in steps of a second.
pub(crate) fn contradicted_joint(model: &WorldModel, world: &WorldState) -> Option<JointId> {
    if world.joints.list.is_empty() {
        return None;
    }
    // Bodies are flung just before the joints part, so once the world runs this looks a step ahead.
    let ahead = if world.steps > 0 { model.step() } else { 0.0 };
    let (model, mut world) =
        (WorldModel { gravity: DVec3::ZERO, rate: 1.0, ..model.clone() }, world.clone());
    world.joints.list.retain(|joint| joint.holds());
    world.joints.refresh(&mut world.bodies);
    world.loads.clear();
    for joint in &mut world.joints.list {
        let JointSettings { length, limits, .. } = joint.model.settings;
        joint.model.settings = JointSettings { length, limits, ..JointSettings::default() };
    }
    let mut slots = model.roster.dynamic.clone();
    slots.retain(|&slot| world.bodies[slot].is_jointed);
    slots.sort_unstable();
    world.kinematics.freeze(ahead);
    let (mut paths, mut suspects) = (Paths::default(), None::<Vec<usize>>);
    for _ in 0..MOST_ASSEMBLY_STEPS {
        let proxy = |&slot: &usize| {
            let body = &mut world.bodies[slot];
            (body.state.velocity, body.state.spin) = Default::default();
            Proxy::new(body, Load::default(), &model, 1.0, 0.0)
        };
        let proxies: Vec<Proxy> = slots.iter().map(proxy).collect();
        paths.gather_joints(&model, &world, &proxies);
        let is_strained = |joint: &&StepJoint| {
            let ends = Ends::of(joint, (&model, &world.kinematics), 0.0, |rank| {
                world.bodies[slots[rank]].state
            });
            joint.error(&ends) > JOINT_STRAIN * joint.model.size
        };
        let strained: Vec<usize> =
            paths.state.joints.iter().filter(is_strained).map(|joint| joint.index).collect();
        // The others may be strained too by now, but are not to blame.
        let suspects = suspects.get_or_insert_with(|| strained.clone());
        if strained.is_empty() {
            return None;
        }
        suspects.sort_by_key(|index| (strained.contains(index), *index));
        paths.solve(&model, &world, (&proxies, &[]), &Pairs::default(), true);
        slots
            .iter()
            .zip(&paths.state.bodies)
            .for_each(|(&slot, state)| world.bodies[slot].state = *state);
        paths
            .state
            .joints
            .iter()
            .for_each(|joint| world.joints.list[joint.index].state = joint.state);
    }
    Some(world.joints.list[*suspects?.last()?].id)
}
