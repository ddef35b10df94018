//! Where a frame is and which way it faces.

use super::{Quaternion, Vector3};
use glam::{DQuat, DVec3};
use serde::{Deserialize, Serialize};
use std::ops::Mul;

/// A rotation followed by a translation.
///
/// Name a pose after the frames that it joins, and products check themselves:
/// `world_from_board * board_from_wall` is `world_from_wall`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pose {
    /// The inner frame's origin, in the outer frame.
    pub position: DVec3,
    /// Turns the inner frame's directions into the outer frame's.
    pub rotation: DQuat,
}

impl Pose {
    /// Two frames that coincide.
    pub const IDENTITY: Self = Self::at(DVec3::ZERO);

    /// A frame at `position`, turned by `rotation`.
    pub const fn new(position: DVec3, rotation: DQuat) -> Self {
        Self { position, rotation }
    }

    /// A frame at `position` that is not turned.
    pub const fn at(position: DVec3) -> Self {
        Self::new(position, DQuat::IDENTITY)
    }

    /// Takes a point from the inner frame to the outer one.
    #[inline(always)]
    pub fn transform_point(&self, point: DVec3) -> DVec3 {
        self.rotate(point) + self.position
    }

    /// Takes a point from the outer frame to the inner one.
    #[inline(always)]
    pub fn inverse_transform_point(&self, point: DVec3) -> DVec3 {
        self.rotate_back(point - self.position)
    }

    /// Takes a direction from the inner frame to the outer one.
    #[inline(always)]
    pub(crate) fn rotate(&self, direction: DVec3) -> DVec3 {
        self.quaternion().rotate(direction)
    }

    #[inline(always)]
    pub(crate) fn rotate_back(&self, direction: DVec3) -> DVec3 {
        self.quaternion().rotate_back(direction)
    }

    /// Turns `a_from_b` into `b_from_a`.
    pub fn inverse(&self) -> Self {
        let rotation = self.rotation.conjugate();
        Self::new(rotation * -self.position, rotation)
    }
}

impl Mul for Pose {
    type Output = Self;

    fn mul(self, inner: Self) -> Self {
        Self::new(self.transform_point(inner.position), self.rotation * inner.rotation)
    }
}

/// A [`Pose`], or one in each lane.
pub(crate) trait Placement<V: Vector3>: Copy + std::fmt::Debug {
    fn from_parts(origin: V, rotation: Quaternion<V>) -> Self;
    fn origin(&self) -> V;
    fn quaternion(&self) -> Quaternion<V>;
}

impl Placement<DVec3> for Pose {
    inlined! {
        fn from_parts(origin: DVec3, rotation: Quaternion) -> Self = Self::new(origin, rotation.into());
        fn origin(&self) -> DVec3 = self.position;
        fn quaternion(&self) -> Quaternion = self.rotation.into();
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Poses<V: Vector3>(V, Quaternion<V>);

impl<V: Vector3> Placement<V> for Poses<V> {
    inlined! {
        fn from_parts(origin: V, rotation: Quaternion<V>) -> Self = Self(origin, rotation);
        fn origin(&self) -> V = self.0;
        fn quaternion(&self) -> Quaternion<V> = self.1;
    }
}
