//! The forces on a body just now, for the lab to show.

use super::World;
use crate::geometry::Motion;
use crate::physics::rolling::ContactReport;
use crate::physics::state::{Body, Ledger};
use crate::physics::step;
use glam::DVec3;

impl World {
    /// How the body in `slot` moves just now.
    pub(crate) fn motion(&self, slot: usize) -> Motion {
        self.state.kinematics.present_motion(slot, &self.state.bodies)
    }

    /// The points and normals of the loaded contacts that a body owns.
    pub(crate) fn contact_points(&self, body: &Body) -> impl Iterator<Item = (DVec3, DVec3)> {
        let exact = body
            .contacts
            .iter()
            .map(|contact| (-body.model.outer_radius * contact.normal, contact.normal));
        let cached = self.state.cache.points(body.state.cached).iter();
        let solved = cached.map(|point| (point.arm.as_dvec3(), point.normal.as_dvec3()));
        exact.chain(solved).map(|(arm, normal)| (body.centre_of_mass() + arm, normal))
    }

    /// Whether a ball is on a flat face that stands still, with no rolling resistance.
    pub(crate) fn rolls_freely(&self, body: &Body) -> bool {
        matches!(&body.contacts[..], [only] if only.feature.is_face() && only.coefficients.rolling_resistance == 0.0 && !self.state.kinematics[only.other].is_moving)
    }

    /// Of the last step. The solver knows only the last substep's forces, so this work is an estimate, and the loss is left open.
    pub(crate) fn ledger(&self, body: &Body) -> Ledger {
        let obstacles = self
            .state
            .cache
            .points(body.state.cached)
            .iter()
            .filter(|contact| self.state.kinematics.get(contact.other as usize).is_some());
        let powers = obstacles.map(|contact| {
            let (surface, forces) = (self.motion(contact.other as usize), contact.forces);
            let point = body.centre_of_mass() + contact.arm.as_dvec3();
            (forces.load * contact.normal + forces.friction)
                .as_dvec3()
                .dot(surface.velocity_at(point))
                + forces.resistance.as_dvec3().dot(surface.spin)
        });
        body.state.ledger.plus(Ledger { work: powers.sum(), loss: 0.0 }, self.rate().recip())
    }

    pub(crate) fn grip(&self, body: &Body) -> Option<ContactReport> {
        step::explain(&self.model, &self.state, body).or_else(|| {
            let contact = self
                .state
                .cache
                .points(body.state.cached)
                .iter()
                .max_by(|a, b| a.forces.load.total_cmp(&b.forces.load))?;
            let other = self.state.bodies.slots.get(contact.other as usize)?.as_ref()?;
            let (arm, normal) = (contact.arm.as_dvec3(), contact.normal.as_dvec3());
            let point = body.centre_of_mass() + arm;
            let slip = body.state.velocity + body.state.spin.cross(arm)
                - self.motion(other.id.slot()).velocity_at(point);
            let coefficients = self.model.coefficients(body.id.slot(), other.id.slot());
            Some(ContactReport {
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
