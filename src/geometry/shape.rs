//! The shapes that a body can have. Everything here is in the shape's own frame.

use super::{Bounds, Hull, Piece, Plate};
use glam::{DMat3, DVec2, DVec3};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Sphere { radius: f64 },
    Cuboid { half_size: DVec3 },
    Hull(Arc<Hull>),
    Plate(Plate),
}

impl Shape {
    /// Visits the pieces within `reach` of `point`. It may visit farther ones too.
    pub fn pieces_near<'a>(&'a self, point: DVec3, reach: f64, mut visit: impl FnMut(Piece<'a>)) {
        match self {
            Self::Sphere { radius } => visit(Piece::Sphere { radius: *radius }),
            Self::Cuboid { half_size } => visit(Piece::Block(Bounds::centred(*half_size))),
            Self::Hull(hull) => {
                if hull.mesh.bounds.is_within(reach, point) {
                    visit(Piece::Hull(hull));
                }
            }
            Self::Plate(plate) => {
                visit(Piece::Plate(plate));
                for wall in plate.walls.iter().filter(|wall| wall.is_within(reach, point)) {
                    visit(Piece::Block(*wall));
                }
            }
        }
    }

    /// Whether a ball of this radius about `point` overlaps it.
    pub fn is_within(&self, radius: f64, point: DVec3) -> bool {
        let mut found = false;
        self.pieces_near(point, radius, |piece| found |= piece.probe(point).distance <= radius);
        found
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Sphere { radius } => Bounds::centred(DVec3::splat(*radius)),
            Self::Cuboid { half_size } => Bounds::centred(*half_size),
            Self::Hull(hull) => hull.mesh.bounds,
            Self::Plate(plate) => plate.bounds(),
        }
    }

    /// The centre of mass, and the inertia about it for a mass of 1. A surface has neither.
    pub fn mass_distribution(&self) -> Option<(DVec3, DMat3)> {
        match self {
            Self::Sphere { radius } => {
                Some((DVec3::ZERO, DMat3::IDENTITY * (0.4 * radius * radius)))
            }
            Self::Cuboid { half_size } => {
                let mass =
                    parry3d_f64::mass_properties::MassProperties::from_cuboid(1.0, *half_size);
                Some((DVec3::ZERO, DMat3::from_diagonal(mass.principal_inertia() / mass.mass())))
            }
            Self::Hull(hull) => Some((hull.centre_of_mass, hull.inertia)),
            Self::Plate(_) => None,
        }
    }

    /// The radii of a ball that fits inside it, and of one about `centre` that holds it.
    pub fn radii(&self, centre: DVec3) -> [f64; 2] {
        let farthest = |points: &[DVec3]| {
            points.iter().map(|point| point.distance(centre)).fold(0.0, f64::max)
        };
        match self {
            Self::Sphere { radius } => [*radius; 2],
            Self::Cuboid { half_size } => [half_size.min_element(), half_size.length()],
            Self::Hull(hull) => [hull.inner_radius(), farthest(&hull.mesh.positions)],
            _ => [0.0, farthest(&self.bounds().corners())],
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
