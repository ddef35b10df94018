//! The one rule for seams, where flush pieces meet: the triangles of a floor, or two boxes side by side.
//!
//! A face that holds a body claims all that lies in its plane or under it. That cannot be met, but
//! its edge would look like a kerb. No normal is ever bent.
//!
//! A ball's face is the one under its centre. A solid spans several, so each of its touches asks which is there.

use crate::geometry::{Piece, Pose, Shape};
use crate::physics::tolerances::{SAME_CONTACT, SEAM_ANGLE};
use glam::DVec3;

/// The plane `normal · x = offset` in the world.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Face {
    pub normal: DVec3,
    offset: f64,
}

impl Face {
    /// The plane that lies `distance` under a point.
    pub fn under(point: DVec3, distance: f64, normal: DVec3) -> Self {
        Self { normal, offset: normal.dot(point) - distance }
    }

    /// The plane that just touches the top of a piece at `pose`.
    #[inline(always)]
    pub fn on_top(piece: &Piece, pose: &Pose, normal: DVec3) -> Self {
        Self { normal, offset: piece.extent(pose.rotate_back(normal)) + normal.dot(pose.position) }
    }

    pub fn height_of(&self, point: DVec3) -> f64 {
        self.normal.dot(point) - self.offset
    }

    /// Whether a piece at `pose` rises no more than `tolerance` above it.
    #[inline(never)]
    pub fn hides(&self, piece: &Piece, pose: &Pose, tolerance: f64) -> bool {
        Self::on_top(piece, pose, self.normal).offset <= self.offset + tolerance
    }
}

/// What holds a ball in the solver.
#[derive(Clone, Copy, Debug)]
pub(super) struct Floor {
    /// Its tangent plane under the ball.
    pub face: Face,
    /// 1/m. It curves up from that no faster.
    pub hollowness: f64,
}

impl Floor {
    /// The end of a track has no plane to go by. So it is a seam while its point that is nearest to the ball
    /// could lie in the floor. The ball is rounder than the floor, and so never touches such a point.
    #[inline(never)]
    pub fn hides(&self, piece: &Piece, pose: &Pose, centre: DVec3, tolerance: f64) -> bool {
        let Self { face: Face { normal, offset }, hollowness } = *self;
        match piece {
            Piece::Curved(feature) if !feature.is_broad() => {
                let probe = feature.probe(centre);
                let arm = pose.rotate(-probe.distance * probe.normal);
                let height = normal.dot(pose.transform_point(centre) + arm) - offset;
                height <= 0.5 * hollowness * arm.cross(normal).length_squared() + tolerance
            }
            _ => hollowness == 0.0 && self.face.hides(piece, pose, tolerance),
        }
    }
}

/// Where a solid meets one piece of an obstacle, in the world.
pub(super) struct SolidTouch<'a> {
    pub piece: Piece<'a>,
    pub pose: &'a Pose,
    /// On the piece.
    pub point: DVec3,
    pub normal: DVec3,
    /// The solid's.
    pub centre: DVec3,
    /// How far off the surface to look.
    pub reach: f64,
}

impl SolidTouch<'_> {
    /// The face of the `obstacles` that makes this a seam, if there is one.
    ///
    /// Along a true normal, nothing is nearer than the point that it stands on.
    pub fn claimant<'a>(
        &self,
        obstacles: impl Iterator<Item = (&'a Shape, &'a Pose)>,
    ) -> Option<Face> {
        let probe = |from: DVec3| self.piece.probe(self.pose.inverse_transform_point(from));
        let above = self.point + self.reach * self.normal;
        let mut nearest = probe(above).distance.min(self.reach) * (1.0 - 0.5 * SEAM_ANGLE.powi(2));
        let mut claim = None;
        for (shape, pose) in obstacles {
            let above = pose.inverse_transform_point(above);
            shape.pieces_near(above, self.reach, |piece| {
                let other = piece.probe(above);
                if other.distance < nearest {
                    let normal = piece.face_towards(above).unwrap_or(other.normal);
                    (nearest, claim) = (other.distance, Some(pose.rotate(normal)));
                }
            });
        }
        let normal = claim.map(|normal| normal * normal.dot(self.centre - self.point).signum())?;
        // The foot of a wall is near the floor too, but a little higher its normal is the same.
        let higher = self.pose.rotate(probe(above + 2.0 * self.reach * normal).normal);
        (higher.distance(self.normal) > 0.5 * SEAM_ANGLE)
            .then(|| Face::under(self.point, 0.0, normal))
    }
}

/// Whether two features that both touch a ball are one contact, on a seam.
pub(crate) fn is_one_contact(normal: DVec3, other: DVec3) -> bool {
    normal.abs_diff_eq(other, SAME_CONTACT)
}
