//! The shapes that a body can have. Everything here is in the shape's own frame.

use super::curved::Curved;
use super::{Bounds, Bowl, Feature, Hull, Piece, Plate, Pose, Probe, Surface, cast::ShapeCast};
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};
use std::sync::Arc;

#[derive(Clone, Debug)]
pub(crate) enum Shape {
    Sphere { radius: f64 },
    Cuboid { half_size: DVec3 },
    Hull(Arc<Hull>),
    Plate(Plate),
    Bowl(Bowl),
    Mesh(Arc<Surface>),
    Curved(Arc<Curved>),
}

impl Shape {
    /// Visits the convex pieces within `reach` of `point`, and perhaps farther ones. Curves come cut into triangles.
    #[inline(always)]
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
                match &plate.holes {
                    Some(holes) => holes.faceted.pieces_near(point, reach, &mut visit),
                    None => visit(Piece::Plate(plate)),
                }
                plate.walls_near(point, reach).for_each(visit);
            }
            Self::Bowl(Bowl { faceted: surface, .. }) | Self::Mesh(surface) => {
                surface.pieces_near(point, reach, visit)
            }
            Self::Curved(curved) => curved.faceted.pieces_near(point, reach, visit),
        }
    }

    /// The same for a ball of `radius` about `point`, which meets true curves and sees no seams.
    #[inline(always)]
    pub fn features_near<'a>(
        &'a self,
        point: DVec3,
        radius: f64,
        reach: f64,
        mut visit: impl FnMut(Piece<'a>),
    ) {
        match self {
            Self::Plate(plate @ Plate { holes: Some(holes), .. }) => {
                holes.features_near(point, radius, reach, &mut visit);
                plate.walls_near(point, reach).for_each(visit);
            }
            Self::Bowl(bowl) => bowl.features_near(point, radius, visit),
            Self::Mesh(surface) => surface.features_near(point, reach, visit),
            Self::Curved(curved) => curved.features_near(point, radius, reach, &mut visit),
            _ => self.pieces_near(point, reach, visit),
        }
    }

    /// How one of its features looks from a point, and H there. The shape is at `pose`, in the frame of all the rest.
    #[inline(always)]
    pub fn sight(&self, feature: &Feature, pose: &Pose, from: DVec3) -> (Probe, Option<DMat3>) {
        if let (Feature::Curved { .. }, Self::Curved(curved)) = (feature, self) {
            let (own, curvature) = curved.follow(*feature, pose.inverse_transform_point(from));
            let turn = DMat3::from_quat(pose.rotation);
            let probe = Probe { normal: turn * own.normal, ..own };
            return (probe, curvature.map(|own| turn * own * turn.transpose()));
        }
        let feature = feature.placed(pose);
        let probe = feature.probe(from);
        (probe, feature.curvature(from, &probe))
    }

    /// Its triangles, if it is made of them or has some to stand for it.
    pub fn faceted(&self) -> Option<&Arc<Surface>> {
        match self {
            Self::Bowl(Bowl { faceted: surface, .. }) | Self::Mesh(surface) => Some(surface),
            Self::Curved(curved) => Some(&curved.faceted),
            _ => None,
        }
    }

    pub fn has_borders(&self) -> bool {
        matches!(self, Self::Mesh(_) | Self::Curved(_) | Self::Plate(Plate { holes: Some(_), .. }))
    }

    /// Visits the nearby lines at which a flat face ends, but may begin again farther on.
    pub fn borders_near(&self, point: DVec3, reach: f64, mut visit: impl FnMut(Probe)) {
        match self {
            Self::Plate(Plate { holes: Some(holes), .. }) => {
                for circle in holes.circles.iter().filter(|circle| {
                    circle.centre.distance_squared(point.xz()) < (circle.radius + reach).powi(2)
                }) {
                    let offset = point.xz() - circle.centre;
                    visit(Probe {
                        distance: offset.length() - circle.radius,
                        normal: DVec3::new(offset.x, 0.0, offset.y).normalize_or_zero(),
                    });
                }
            }
            Self::Mesh(surface) => surface.borders_near(point, reach, visit),
            Self::Curved(curved) => curved.borders_near(point, reach, &mut visit),
            _ => {}
        }
    }

    /// Whether a ball of this radius about `point` overlaps it.
    pub fn is_within(&self, radius: f64, point: DVec3) -> bool {
        let mut found = false;
        self.features_near(point, radius, radius, |piece| {
            found |= piece.probe(point).distance <= radius
        });
        found
    }

    pub fn bounds(&self) -> Bounds {
        match self {
            Self::Sphere { radius } => Bounds::centred(DVec3::splat(*radius)),
            Self::Cuboid { half_size } => Bounds::centred(*half_size),
            Self::Hull(hull) => hull.mesh.bounds,
            Self::Plate(plate) => plate.bounds(),
            Self::Bowl(bowl) => bowl.bounds(),
            Self::Mesh(surface) => surface.mesh.bounds,
            Self::Curved(curved) => curved.bounds,
        }
    }

    /// The centre of mass, and the inertia about it for a mass of 1. A surface has neither.
    pub fn mass_distribution(&self) -> Option<(DVec3, DMat3)> {
        match self {
            Self::Sphere { radius } => {
                Some((DVec3::ZERO, DMat3::IDENTITY * (0.4 * radius * radius)))
            }
            Self::Cuboid { half_size } => {
                let spread = half_size * half_size / 3.0;
                Some((DVec3::ZERO, DMat3::from_diagonal(spread.yzx() + spread.zxy())))
            }
            Self::Hull(hull) => Some((hull.centre_of_mass, hull.inertia)),
            Self::Plate(_) | Self::Bowl(_) | Self::Mesh(_) | Self::Curved(_) => None,
        }
    }

    /// The radii of a ball that fits inside it, and of one about its `centre` that holds it.
    pub fn radii(&self, centre: DVec3) -> [f64; 2] {
        match self {
            Self::Sphere { radius } => [*radius; 2],
            Self::Cuboid { half_size } => [half_size.min_element(), half_size.length()],
            Self::Hull(hull) => hull.radii,
            _ => {
                let reaches = self.bounds().corners().map(|corner| corner.distance(centre));
                [0.0, reaches.into_iter().fold(0.0, f64::max)]
            }
        }
    }

    /// The centre of a ball that stands on a board at `at` = (x, z), and the normal under it.
    /// Where it would not fit, as in a groove, it is lowered from above until it touches.
    pub fn seat_at(&self, at: DVec2, radius: f64) -> Option<(DVec3, DVec3)> {
        let seat = self.top_at(at).map(|(top, normal)| (top + radius * normal, normal));
        if matches!(self, Self::Plate(_))
            || seat.is_some_and(|(centre, _)| !self.is_within(radius * (1.0 - 1e-9), centre))
        {
            return seat;
        }
        let Bounds { min, max } = self.bounds();
        let cast = ShapeCast {
            origin: DVec3::new(at.x, max.y + 2.0 * radius, at.y),
            direction: DVec3::NEG_Y,
            length: max.y - min.y + 2.0 * radius,
            radius,
        };
        cast.against(self).map(|(distance, probe)| (cast.at(distance), probe.normal))
    }

    /// The highest point of a board over `at` = (x, z), and the normal there.
    pub fn top_at(&self, at: DVec2) -> Option<(DVec3, DVec3)> {
        match self {
            Self::Plate(plate) if at.abs().cmple(plate.half_size).all() => {
                Some((DVec3::new(at.x, 0.0, at.y), DVec3::Y))
            }
            Self::Bowl(bowl) => bowl.top_at(at),
            Self::Curved(curved) => curved.top_at(at),
            Self::Mesh(surface) => {
                let (Bounds { min, max }, size) =
                    (surface.mesh.bounds, surface.mesh.bounds.half_size().length());
                let origin = DVec3::new(at.x, max.y + size, at.y);
                // Not quite a ray, which could slip through a crack. The face that it finds then gives the exact height.
                let cast = ShapeCast {
                    origin,
                    direction: DVec3::NEG_Y,
                    length: 2.0 * size + max.y - min.y,
                    radius: 4e-6 * size,
                };
                let near = cast.at(cast.against(self)?.0);
                let mut top = None;
                surface.features_near(near, 2.0 * cast.radius, |piece| match piece.nearest(near) {
                    Feature::Face { normal, offset } if normal.y > 1e-3 => {
                        top = Some((near.with_y((offset - normal.xz().dot(at)) / normal.y), normal))
                    }
                    _ => {}
                });
                top.or(Some((near - cast.radius * DVec3::Y, DVec3::Y)))
            }
            _ => None,
        }
    }
}
