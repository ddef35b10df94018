//! Hands joints to a path, and takes them back.

use crate::physics::collide::Proxy;
use crate::physics::constraints::Ends;
use crate::physics::event::{Event, EventKind};
use crate::physics::model::{Kind, WorldModel};
use crate::physics::state::{Anchor, JointState, Kinematics, Link, Phase, WorldState};
use crate::physics::tolerances::{JOINT_STRAIN, MENDING, WRENCH};

/// `rank` gives a dynamic body's from its slot.
fn link(
    model: &WorldModel,
    world: &WorldState,
    index: usize,
    rank: impl Fn(usize) -> usize,
) -> Link {
    let (joint, now) = (&world.joints.list[index], world.steps as f64 / model.rate);
    let anchors = joint.model.slots.map(|slot| match slot {
        None => Anchor::World,
        Some(slot) if world.bodies[slot].kind == Kind::Dynamic => Anchor::Body(rank(slot)),
        Some(slot) => Anchor::Obstacle(slot),
    });
    let settings = &joint.model.settings;
    let [from, end] =
        [settings.from, settings.until].map(|time| time.map_or(f64::INFINITY, |time| time - now));
    Link {
        index,
        anchors,
        model: joint.model,
        state: joint.state,
        due: if joint.state.phase == Phase::Waiting { from } else { end },
        end,
        approach: None,
    }
}

/// Lists the links of these bodies. `rank` gives any dynamic body's from its slot.
pub(super) fn gather<'a>(
    model: &WorldModel,
    world: &WorldState,
    proxies: impl IntoIterator<Item = &'a Proxy>,
    rank: impl Fn(usize) -> usize,
    links: &mut Vec<Link>,
) {
    links.clear();
    for proxy in proxies.into_iter().filter(|proxy| proxy.is_jointed) {
        links.extend(
            world.joints.owned_by(proxy.slot).map(|index| link(model, world, index, &rank)),
        );
    }
}

/// Whether a link could start a body that is still.
pub(super) fn stirs(link: &Link, world: &WorldState, h: f64) -> bool {
    link.due <= h || is_towed(link, &world.kinematics)
}

fn is_towed(link: &Link, kinematics: &Kinematics) -> bool {
    let moves =
        |anchor: &Anchor| matches!(*anchor, Anchor::Obstacle(slot) if kinematics[slot].is_moving);
    link.anchors.iter().any(moves)
}

/// Stores links in the world, once their bodies have been.
pub(super) fn commit(model: &WorldModel, world: &mut WorldState, links: &[Link]) {
    let WorldState { joints, bodies, events, steps, kinematics, .. } = world;
    for link in links {
        let joint = &mut joints.list[link.index];
        let (JointState { phase, error, force, .. }, stored) = (joint.state, joint.energy());
        (joint.model, joint.state) = (link.model, link.state);
        joints.is_stale |= link.state.phase != phase;
        // The solver last looked before its final impulses.
        if joint.holds() {
            let ends = Ends::new(link, kinematics, f64::INFINITY, |end, _| {
                let body = &bodies[link.model.slots[end].unwrap_or_default()];
                (body.state.motion(&body.model), body.centre_of_mass())
            });
            (joint.state.speed, joint.state.error) =
                (ends.coordinate(link).speed, link.error(&ends));
            // One that is being drawn in gets better with each step.
            joints.may_be_torn |= joint.state.error
                > (JOINT_STRAIN * link.model.size).max(MENDING * error)
                || (is_towed(link, kinematics)
                    && link.state.force.length() > WRENCH * force.length());
        }
        let ends = [0, 1].map(|end| link.ranks()[end].and(joint.bodies[end]));
        // The exact path has counted all that a spring took as lost.
        let kept = if model.audits { (joint.energy() - stored) * joint.share(bodies) } else { 0.0 };
        for id in ends.into_iter().flatten() {
            let body = &mut bodies[id.slot()];
            // If that was as the step ended it has not yet moved, and would be left asleep.
            if link.state.phase != phase {
                body.schedule.still_time = 0.0;
            }
            body.state.ledger.loss -= if body.schedule.in_solver { 0.0 } else { kept };
        }
        let end = usize::from(ends[0].is_none());
        if let (Phase::Broken, Some(id)) = (link.state.phase, ends[end]) {
            let body = &bodies[id.slot()];
            events.push(Event {
                time: *steps as f64 / model.rate + link.due,
                kind: EventKind::Broke,
                body: id,
                other: joint.bodies[1 - end],
                joint: Some(joint.id),
                point: body.pose().transform_point(joint.model.frames[end].position),
                speed: body.state.velocity.length(),
            });
        }
    }
}

/// Reads the position of each joint that has no dynamic body, as a step ends.
pub(super) fn measure_idle(model: &WorldModel, world: &mut WorldState) {
    for index in 0..world.joints.list.len() {
        let joint = &world.joints.list[index];
        if joint.holds()
            && joint.model.slots.iter().flatten().all(|&slot| world.kinematics.get(slot).is_some())
        {
            let mut link = link(model, world, index, |_| 0);
            link.measure(&Ends::new(&link, &world.kinematics, f64::INFINITY, |_, _| {
                Default::default()
            }));
            world.joints.list[index].state = link.state;
        }
    }
}
