//! A rectangle of no thickness in the plane y = 0, solid from both sides.

use super::Feature;
use glam::{DVec2, DVec3, Vec3Swizzles};

#[derive(Clone, Debug, PartialEq)]
pub(crate) struct Plate {
    /// Along x and z.
    pub half_size: DVec2,
}

impl Plate {
    pub fn nearest(&self, point: DVec3) -> Feature {
        let inside = point.xz().clamp(-self.half_size, self.half_size);
        let foot = DVec3::new(inside.x, 0.0, inside.y);
        match (foot.x == point.x, foot.z == point.z) {
            (true, true) => {
                let normal = if point.y >= 0.0 { DVec3::Y } else { DVec3::NEG_Y };
                Feature::Face { normal, offset: 0.0 }
            }
            (true, false) => Feature::Edge { point: foot, direction: DVec3::X },
            (false, true) => Feature::Edge { point: foot, direction: DVec3::Z },
            (false, false) => Feature::corner(foot),
        }
    }
}
