//! The shapes that a body can have.

use super::{Feature, Plate};
use glam::{DVec2, DVec3};

#[derive(Clone, Debug, PartialEq)]
pub(crate) enum Shape {
    Sphere { radius: f64 },
    Plate(Plate),
}

impl Shape {
    /// Visits the features that a ball centred on `point` could meet within `reach` of its centre.
    /// It may visit farther ones too. Everything is in the shape's own frame.
    pub fn features_near(&self, point: DVec3, _reach: f64, mut visit: impl FnMut(Feature)) {
        match self {
            Self::Sphere { radius } => {
                visit(Feature::Dome { centre: DVec3::ZERO, radius: *radius })
            }
            Self::Plate(plate) => visit(plate.nearest(point)),
        }
    }

    /// The highest point of a board over `at` = (x, z), and the normal there.
    pub fn top_at(&self, at: DVec2) -> Option<(DVec3, DVec3)> {
        match self {
            Self::Plate(plate) if at.abs().cmple(plate.half_size).all() => {
                Some((DVec3::new(at.x, 0.0, at.y), DVec3::Y))
            }
            _ => None,
        }
    }
}
