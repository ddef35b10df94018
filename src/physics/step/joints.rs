//! Hands joints to a path, and takes them back.

use crate::physics::constraints::Ends;
use crate::physics::event::{Event, EventKind};
use crate::physics::model::{Kind, WorldModel};
use crate::physics::state::{Anchor, JointState, Kinematics, Phase, StepJoint, WorldState};
use crate::physics::tolerances::*;

/// `rank` gives a dynamic body's from its slot.
fn check_out(
    model: &WorldModel,
    world: &WorldState,
    index: usize,
    rank: impl Fn(usize) -> usize,
) -> StepJoint {
    let (stored, now) = (&world.joints.list[index], world.steps as f64 / model.rate);
    let anchors = stored.model.slots.map(|slot| match slot {
        None => Anchor::World,
        Some(slot) if world.bodies[slot].kind == Kind::Dynamic => Anchor::Body(rank(slot)),
        Some(slot) => Anchor::Obstacle(slot),
    });
    let settings = &stored.model.settings;
    let [from, end] =
        [settings.from, settings.until].map(|time| time.map_or(f64::INFINITY, |time| time - now));
    StepJoint {
        index,
        anchors,
        model: stored.model,
        state: stored.state,
        due: if stored.state.phase == Phase::Waiting { from } else { end },
        end,
        approach: None,
    }
}

/// Lists the joints of these bodies. `rank` gives any dynamic body's from its slot.
pub(super) fn gather(
    model: &WorldModel,
    world: &WorldState,
    slots: impl Iterator<Item = usize>,
    rank: impl Fn(usize) -> usize,
    joints: &mut Vec<StepJoint>,
) {
    joints.clear();
    for slot in slots {
        joints
            .extend(world.joints.owned_by(slot).map(|index| check_out(model, world, index, &rank)));
    }
}

/// Whether a part has more joints, or more with a stop, than the exact path takes.
pub(super) fn are_too_many(joints: &[StepJoint]) -> bool {
    let has_stop = |joint: &&StepJoint| joint.model.range().into_iter().any(f64::is_finite);
    joints.len() > MOST_EXACT_JOINTS || joints.iter().filter(has_stop).count() > MOST_EXACT_STOPS
}

fn is_towed(joint: &StepJoint, kinematics: &Kinematics) -> bool {
    let moves =
        |anchor: &Anchor| matches!(*anchor, Anchor::Obstacle(slot) if kinematics[slot].is_moving);
    joint.anchors.iter().any(moves)
}

/// Stores joints in the world, once their bodies have been.
pub(super) fn commit(model: &WorldModel, world: &mut WorldState, joints: &[StepJoint]) {
    let WorldState { joints: store, bodies, events, steps, kinematics, .. } = world;
    for joint in joints {
        let stored = &mut store.list[joint.index];
        let (JointState { phase, error, force, .. }, before) = (stored.state, stored.energy());
        (stored.model, stored.state) = (joint.model, joint.state);
        store.is_stale |= joint.state.phase != phase;
        // The solver last looked before its final impulses.
        if stored.holds() {
            let ends = Ends::new(joint, kinematics, f64::INFINITY, |end, _| {
                let body = &bodies[joint.model.slots[end].unwrap_or_default()];
                (body.state.motion(&body.model), body.centre_of_mass())
            });
            (stored.state.speed, stored.state.error) =
                (ends.coordinate(joint).speed, joint.error(&ends));
            // One that is being drawn in gets better with each step.
            store.may_be_torn |= stored.state.error
                > (JOINT_STRAIN * joint.model.size).max(MENDING * error)
                || (is_towed(joint, kinematics)
                    && joint.state.force.length() > WRENCH * force.length());
        }
        let ends = [0, 1].map(|end| joint.ranks()[end].and(stored.bodies[end]));
        // The exact path has counted all that a spring took as lost.
        let kept =
            if model.audits { (stored.energy() - before) * stored.share(bodies) } else { 0.0 };
        for id in ends.into_iter().flatten() {
            let body = &mut bodies[id.slot()];
            // If that was as the step ended it has not yet moved, and would be left asleep.
            if joint.state.phase != phase {
                body.schedule.still_time = 0.0;
            }
            body.state.ledger.loss -= if body.schedule.in_solver { 0.0 } else { kept };
        }
        let end = usize::from(ends[0].is_none());
        if let (Phase::Broken, Some(id)) = (joint.state.phase, ends[end]) {
            let body = &bodies[id.slot()];
            events.push(Event {
                time: *steps as f64 / model.rate + joint.due,
                kind: EventKind::Broke,
                body: id,
                other: stored.bodies[1 - end],
                joint: Some(stored.id),
                point: body.pose().transform_point(stored.model.frames[end].position),
                speed: body.state.velocity.length(),
            });
        }
    }
}

/// Reads the position of each joint that has no dynamic body, as a step ends.
pub(super) fn measure_idle(model: &WorldModel, world: &mut WorldState) {
    for index in 0..world.joints.list.len() {
        let stored = &world.joints.list[index];
        if stored.holds()
            && stored.model.slots.iter().flatten().all(|&slot| world.kinematics.get(slot).is_some())
        {
            let mut joint = check_out(model, world, index, |_| 0);
            joint.measure(&Ends::new(&joint, &world.kinematics, f64::INFINITY, |_, _| {
                Default::default()
            }));
            world.joints.list[index].state = joint.state;
        }
    }
}
