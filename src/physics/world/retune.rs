//! Changes what a running world is made of, and leaves its motion as it is.

use super::World;
use glam::DVec3;

impl World {
    /// Takes gravity, materials and each body's model from `other`, which must be the same world with other values.
    /// Returns false, and does nothing, if it is not.
    pub(crate) fn retune(&mut self, other: &Self) -> bool {
        if !self
            .bodies()
            .map(|body| (body.id, body.kind, body.name()))
            .eq(other.bodies().map(|body| (body.id, body.kind, body.name())))
        {
            return false;
        }
        (self.model.gravity, self.model.material) = (other.model.gravity, other.model.material);
        self.model.roster = other.model.roster.clone();
        for retuned in other.bodies() {
            let normals: DVec3 = self
                .contact_points(&self.state.bodies[retuned.id.slot()])
                .map(|(_, normal)| normal)
                .sum();
            let body = &mut self.state.bodies[retuned.id.slot()];
            let (old, new) = (body.model.outer_radius, retuned.model.outer_radius);
            // A ball that grows stays on what holds it, and goes on rolling.
            if body.model.is_ball() && old != new {
                body.state.pose.position += (new - old) * normals;
                body.state.spin += (old / new - 1.0)
                    * body.state.spin.reject_from_normalized(normals.normalize_or_zero());
            }
            body.model = retuned.model.clone();
        }
        if let (Some(gimbal), Some(servo)) = (other.gimbal(), self.servo()) {
            servo.rehome(&gimbal.servo);
        }
        self.disturb_all();
        true
    }
}
