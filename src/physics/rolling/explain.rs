//! Works out the forces at every contact once more, and a rolling ball's five steps, to show them.

use super::components::Component;
use super::friction::Forces;
use super::group::Group;
use super::margins::EventMargins;
use super::{LivePart, Support, Touch, steps};
use crate::physics::state::{BodyState, Contact};
use glam::DVec3;

/// The five rolling steps, with their present values.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Steps {
    /// About an axis along the surface.
    pub inertia: f64,
    pub torque: DVec3,
    pub spin_rate: DVec3,
    pub velocity: DVec3,
    /// From the centre to the surface.
    pub distance: f64,
}

/// What one contact does to its first body.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ContactReport {
    pub slots: [usize; 2],
    pub point: DVec3,
    pub normal: DVec3,
    pub load: f64,
    pub friction: DVec3,
    /// The most that friction could give.
    pub friction_limit: f64,
    pub slip: DVec3,
    /// Only for a ball that grips its one contact.
    pub steps: Option<Steps>,
}

impl ContactReport {
    fn new(contact: &Contact, point: DVec3, touch: &Touch, load: f64, friction: DVec3) -> Self {
        let Contact { coefficients, regimes, .. } = contact;
        let share =
            if regimes.grips() { coefficients.static_friction } else { coefficients.friction };
        let (slots, &Touch { normal, slip, .. }) = ([contact.ball, contact.other], touch);
        Self {
            slots,
            point,
            normal,
            load,
            friction,
            friction_limit: share * load,
            slip,
            steps: None,
        }
    }

    /// As the second body feels it.
    pub fn reversed(self) -> Self {
        let Self { slots: [first, second], normal, friction, slip, .. } = self;
        Self { slots: [second, first], normal: -normal, friction: -friction, slip: -slip, ..self }
    }
}

pub(super) fn explain(part: &mut LivePart, time: f64) -> Vec<ContactReport> {
    let LivePart { around, balls, bodies, contacts, joints, multibody, .. } = part;
    let point = |bodies: &[BodyState], rank: usize, touch: &Touch| {
        bodies[rank].centre_of_mass(&around.model[balls[rank].slot]) + touch.arm
    };
    let mut reports = Vec::new();
    for &component in &*part.components {
        match component {
            Component::Flying { .. } => {}
            Component::Supported { rank, contact } => {
                let (ball, contact) = (&balls[rank], &contacts[contact]);
                let touch = Touch::on(
                    contact,
                    ball,
                    &bodies[rank],
                    Support {
                        shape: &around.model[contact.other].shape,
                        motion: &around.motion(contact.other, time),
                    },
                );
                let forces = Forces::new(ball, &touch, contact);
                let inertia = steps::inertia_about_contact(ball, touch.normal);
                let torque = steps::torque_about_contact(
                    ball,
                    touch.normal,
                    touch.free_acceleration,
                    touch.forced,
                ) + steps::other_torques(ball, &touch, contact);
                let steps = contact.regimes.grips().then(|| Steps {
                    inertia: inertia.along_surface,
                    torque,
                    spin_rate: steps::spin_acceleration(inertia, torque),
                    velocity: touch.velocity,
                    distance: ball.radius + touch.gap,
                });
                let report = ContactReport::new(
                    contact,
                    point(bodies, rank, &touch),
                    &touch,
                    forces.load,
                    forces.slide.force(),
                );
                reports.push(ContactReport { steps, ..report });
            }
            Component::Group(ranks) => {
                let group = Group { around, balls, contacts, joints, ranks };
                multibody.detect(&group, bodies, time, &mut { EventMargins::CLEAR });
                let system = &multibody.system;
                for ((_, rank, contact), own) in group.own_contacts().zip(system.contacts()) {
                    let touch = group.touch(rank, contact, bodies, time);
                    let [load, friction] =
                        [0, 1].map(|place| own[place].each(|row| system.forces[row]));
                    let (first, second) = touch.normal.any_orthonormal_pair();
                    reports.push(ContactReport::new(
                        contact,
                        point(bodies, rank, &touch),
                        &touch,
                        load.x,
                        friction.x * first + friction.y * second,
                    ));
                }
            }
        }
    }
    reports
}
