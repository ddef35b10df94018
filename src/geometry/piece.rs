//! The simple parts that shapes are made of. Each has one feature that is nearest to a point.

use super::{Bounds, Feature, Hull, Plate, Probe};
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub(crate) enum Piece<'a> {
    Sphere {
        radius: f64,
    },
    Block(Bounds),
    Hull(&'a Hull),
    /// The plate alone, without its walls.
    Plate(&'a Plate),
}

impl Piece<'_> {
    /// Inside a solid piece, the feature's distance is negative.
    pub fn nearest(&self, point: DVec3) -> Feature {
        match self {
            Self::Sphere { radius } => Feature::Dome { centre: DVec3::ZERO, radius: *radius },
            Self::Block(block) => block.nearest(point),
            Self::Hull(hull) => hull.nearest(point),
            Self::Plate(plate) => plate.nearest(point),
        }
    }

    pub fn probe(&self, point: DVec3) -> Probe {
        self.nearest(point).probe(point)
    }

    /// The greatest `direction · x` of any point x in it.
    pub fn extent(&self, direction: DVec3) -> f64 {
        match self {
            Self::Sphere { radius } => *radius,
            Self::Block(block) => block.extent(direction),
            Self::Hull(hull) => extent(&hull.mesh.positions, direction),
            Self::Plate(plate) => plate.floor().extent(direction),
        }
    }
}

fn extent(points: &[DVec3], direction: DVec3) -> f64 {
    points.iter().map(|point| point.dot(direction)).fold(f64::NEG_INFINITY, f64::max)
}
