//! What a ray or a moving sphere meets first.

use super::{Body, BodyId, World};
use crate::geometry::Pose;
use crate::geometry::cast::Sweep;
use glam::DVec3;

/// Where a cast met a body, in the world's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Hit {
    /// What it met.
    pub body: BodyId,
    /// On that body's surface.
    pub point: DVec3,
    /// Unit, and out of that surface.
    pub normal: DVec3,
    /// How far the cast went. It is 0 if it began inside.
    pub distance: f64,
}

impl Body {
    /// Casts at this body as if it stood at `pose`.
    pub(crate) fn meet(&self, pose: &Pose, sweep: &Sweep) -> Option<Hit> {
        let (centre, reach) =
            (pose.transform_point(self.form.centre_of_mass), self.form.outer_radius + sweep.radius);
        let abreast = (centre - sweep.origin).dot(sweep.direction);
        if sweep.at(abreast.clamp(0.0, sweep.length)).distance(centre) > reach * (1.0 + 1e-9) {
            return None;
        }
        let local = Sweep {
            origin: pose.inverse_transform_point(sweep.origin),
            direction: pose.rotation.conjugate() * sweep.direction,
            length: sweep.length.min(abreast.max(0.0) + reach),
            ..*sweep
        };
        let (distance, probe) = local.against(&self.form.shape)?;
        let normal = pose.rotation * probe.normal;
        Some(Hit {
            body: self.id,
            point: sweep.at(distance) - probe.distance * normal,
            normal,
            distance,
        })
    }
}

impl World {
    /// The first solid body along a ray, within `length`, which may be infinite.
    pub fn cast_ray(
        &self,
        origin: impl Into<DVec3>,
        direction: impl Into<DVec3>,
        length: f64,
    ) -> Option<Hit> {
        self.cast_sphere(origin, 0.0, direction, length)
    }

    /// The first solid body that a sphere would touch if its centre moved along a ray.
    pub fn cast_sphere(
        &self,
        origin: impl Into<DVec3>,
        radius: f64,
        direction: impl Into<DVec3>,
        length: f64,
    ) -> Option<Hit> {
        let mut sweep = Sweep {
            origin: origin.into(),
            direction: direction.into().try_normalize()?,
            length,
            radius,
        };
        if !(sweep.origin.is_finite() && length >= 0.0 && radius.is_finite() && radius >= 0.0) {
            return None;
        }
        let mut first = None;
        for body in self.bodies().filter(|body| body.kind.is_solid() && !body.form.is_ghost) {
            if let Some(hit) = body.meet(&body.pose, &sweep) {
                (first, sweep.length) = (Some(hit), hit.distance);
            }
        }
        first
    }
}
