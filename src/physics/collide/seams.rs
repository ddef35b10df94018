//! The one rule for seams, where flush pieces meet: the triangles of a floor, or two boxes side by side.
//!
//! A face that holds a body claims all that lies in its plane or under it. That cannot be met, but
//! its edge would look like a kerb. No normal is ever bent.

use crate::geometry::{Piece, Pose};
use crate::physics::tolerances::SAME_CONTACT;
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

    /// Whether a piece at `pose` rises no more than `tolerance` above it.
    #[inline(never)]
    pub fn hides(&self, piece: &Piece, pose: &Pose, tolerance: f64) -> bool {
        Self::on_top(piece, pose, self.normal).offset <= self.offset + tolerance
    }
}

/// Whether two features that both touch a ball are one contact, on a seam.
pub(crate) fn is_one_contact(normal: DVec3, other: DVec3) -> bool {
    normal.abs_diff_eq(other, SAME_CONTACT)
}
