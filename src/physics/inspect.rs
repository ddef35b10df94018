//! The forces on a body just now, for the lab to show.

use super::material::Coefficients;
use super::{Body, World};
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

/// A body's main contact.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Grip {
    /// The slot of what it touches.
    pub other: usize,
    pub point: DVec3,
    pub normal: DVec3,
    pub load: f64,
    pub friction: DVec3,
    /// The most that friction could give.
    pub friction_limit: f64,
    pub slip: DVec3,
    /// Only on the exact path.
    pub steps: Option<Steps>,
}

impl World {
    /// Of the last step. The solver knows only the last substep's forces, so this work is an estimate, and the loss is left open.
    pub(crate) fn ledger(&self, body: &Body) -> super::rolling::Ledger {
        let obstacles = self.bodies.memory.on(body.footing.contacts).iter().filter(|contact| {
            self.bodies.slots[contact.other as usize]
                .as_ref()
                .is_some_and(|other| other.rig.is_some())
        });
        let powers = obstacles.map(|contact| {
            let (surface, forces) =
                (self.bodies.motion_between_steps(contact.other as usize), contact.forces);
            let point = body.centre_of_mass() + contact.arm.as_dvec3();
            (forces.load * contact.normal + forces.friction)
                .as_dvec3()
                .dot(surface.velocity_at(point))
                + forces.resistance.as_dvec3().dot(surface.spin)
        });
        body.footing
            .ledger
            .plus(super::rolling::Ledger { work: powers.sum(), loss: 0.0 }, self.rate().recip())
    }

    pub(crate) fn grip(&self, body: &Body) -> Option<Grip> {
        self.exact_grip(body).or_else(|| {
            let contact = self
                .bodies
                .memory
                .on(body.footing.contacts)
                .iter()
                .max_by(|a, b| a.forces.load.total_cmp(&b.forces.load))?;
            let other = self.bodies.slots.get(contact.other as usize)?.as_ref()?;
            let (arm, normal) = (contact.arm.as_dvec3(), contact.normal.as_dvec3());
            let point = body.centre_of_mass() + arm;
            let slip = body.velocity + body.spin.cross(arm)
                - self.bodies.motion_between_steps(other.id.slot()).velocity_at(point);
            let coefficients =
                Coefficients::between(&body.form.material, &other.form.material, &self.material);
            Some(Grip {
                other: other.id.slot(),
                point,
                normal,
                load: contact.forces.load.into(),
                friction: contact.forces.friction.into(),
                friction_limit: coefficients.static_friction * f64::from(contact.forces.load),
                slip: slip.reject_from_normalized(normal),
                steps: None,
            })
        })
    }
}
