//! Contacts between convex solids, through parry.

use super::{Piece, Pose};
use glam::DVec3;
use parry3d_f64::math::Pose as ParryPose;
use parry3d_f64::query::{ContactManifold, DefaultQueryDispatcher, PersistentQueryDispatcher};
use parry3d_f64::shape::{Ball, Cuboid, Shape, Triangle};

/// Where two solids touch, or nearly do. It is kept from call to call for its memory alone.
#[derive(Default)]
pub(crate) struct Patch {
    manifold: ContactManifold<(), ()>,
    /// From the second solid to the first. All is in the first one's frame.
    pub normal: DVec3,
    /// Points on the first solid, each with its gap.
    pub points: Vec<(DVec3, f64)>,
}

/// Calls `then` with the piece as parry knows it, and where that shape's origin is.
fn with_solid(piece: &Piece, then: impl FnOnce(&dyn Shape, DVec3)) {
    match piece {
        Piece::Sphere { radius } => then(&Ball::new(*radius), DVec3::ZERO),
        Piece::Block(block) => then(&Cuboid::new(block.half_size()), block.centre()),
        Piece::Hull(hull) => then(&hull.solid, DVec3::ZERO),
        Piece::Triangle(super::Triangle { corners: [a, b, c] }) => {
            then(&Triangle::new(*a, *b, *c), DVec3::ZERO)
        }
        // Only balls are given these.
        Piece::InPlane { .. } | Piece::Curved(_) => {}
        Piece::Plate(plate) => {
            // A hair low, so that a body that lies half in it is pushed up.
            then(
                &Cuboid::new(plate.floor().half_size()),
                DVec3::new(0.0, -1e-13 * plate.half_size.min_element(), 0.0),
            );
        }
    }
}

impl Patch {
    /// Finds the points whose gap is at most `margin`. Points nearer together than `apart` count as one.
    pub fn find(
        &mut self,
        first: &Piece,
        second: &Piece,
        first_from_second: &Pose,
        margin: f64,
        apart: f64,
    ) {
        let Self { manifold, normal, points } = self;
        points.clear();
        manifold.points.clear();
        manifold.local_n1 = DVec3::ZERO;
        with_solid(first, |first, first_origin| {
            with_solid(second, |second, second_origin| {
                let between = ParryPose::from_parts(
                    first_from_second.transform_point(second_origin) - first_origin,
                    first_from_second.rotation,
                );
                // Every pair of these shapes is supported.
                let _ = DefaultQueryDispatcher.contact_manifold_convex_convex(
                    &between, first, second, None, None, margin, manifold,
                );
            });
            *normal = -manifold.local_n1;
            for found in manifold
                .points
                .iter()
                .filter(|found| found.dist <= margin && normal.is_normalized())
            {
                let point = found.local_p1 + first_origin;
                if point.is_finite() && points.iter().all(|(kept, _)| kept.distance(point) > apart)
                {
                    points.push((point, found.dist));
                }
            }
        });
    }
}
