//! Changes what a running world is made of, and leaves its motion as it is.

use super::World;
use glam::DVec3;

impl World {
    /// Takes gravity, materials and each body's form from `other`, which must be the same world with other values.
    /// Returns false, and does nothing, if it is not.
    pub(crate) fn retune(&mut self, other: &Self) -> bool {
        if !self
            .bodies()
            .map(|body| (body.id, body.kind, body.name()))
            .eq(other.bodies().map(|body| (body.id, body.kind, body.name())))
        {
            return false;
        }
        (self.gravity, self.material) = (other.gravity, other.material);
        for model in other.bodies() {
            let normals: DVec3 =
                self.bodies.contacts(&self.bodies[model.id.slot()]).map(|(_, normal)| normal).sum();
            let body = &mut self.bodies[model.id.slot()];
            let (old, new) = (body.form.outer_radius, model.form.outer_radius);
            // A ball that grows stays on what holds it, and goes on rolling.
            if body.form.is_ball() && old != new {
                body.pose.position += (new - old) * normals;
                body.spin += (old / new - 1.0)
                    * body.spin.reject_from_normalized(normals.normalize_or_zero());
            }
            body.form = model.form.clone();
        }
        if let (Some(drive), Some(servo)) = (other.board_drive(), self.servo()) {
            servo.rehome(&drive.servo);
        }
        self.disturb_all();
        true
    }
}
