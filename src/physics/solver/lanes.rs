//! Four numbers or vectors at once, so that one instruction serves four contacts.

use glam::DVec3;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

pub(super) const LANES: usize = 4;

pub(super) type Reals = wide::f64x4;

/// `array::from_fn`, but sure to be inlined.
#[inline(always)]
pub(super) fn each_lane<T>(lane: impl Fn(usize) -> T) -> [T; LANES] {
    [lane(0), lane(1), lane(2), lane(3)]
}

#[inline(always)]
pub(super) fn reals(lane: impl Fn(usize) -> f64) -> Reals {
    Reals::from_array(each_lane(lane))
}

/// The lanes whose bits are set.
#[inline(always)]
pub(super) fn lanes_in(mut mask: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (mask != 0).then_some(mask.trailing_zeros() as usize % LANES);
        mask &= mask.wrapping_sub(1);
        lane
    })
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Vectors {
    x: Reals,
    y: Reals,
    z: Reals,
}

impl Vectors {
    #[inline(always)]
    pub fn gather(lane: impl Fn(usize) -> DVec3) -> Self {
        let lanes: [DVec3; LANES] = each_lane(lane);
        Self { x: reals(|i| lanes[i].x), y: reals(|i| lanes[i].y), z: reals(|i| lanes[i].z) }
    }

    #[inline(always)]
    pub fn lane(&self, i: usize) -> DVec3 {
        DVec3::new(self.x.as_array()[i], self.y.as_array()[i], self.z.as_array()[i])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> Reals {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn cross(self, other: Self) -> Self {
        Self {
            x: self.y * other.z - self.z * other.y,
            y: self.z * other.x - self.x * other.z,
            z: self.x * other.y - self.y * other.x,
        }
    }

    /// The part at right angles to a unit `normal`.
    #[inline(always)]
    pub fn across(self, normal: Self) -> Self {
        self - normal * self.dot(normal)
    }

    #[inline(always)]
    pub fn clamp_length(self, limit: Reals) -> Self {
        let length = self.dot(self).sqrt();
        self * (limit / length.fast_max(limit).fast_max(Reals::splat(f64::MIN_POSITIVE)))
    }

    /// The product with a symmetric matrix.
    #[inline(always)]
    pub fn through(self, rows: &[Self; 3]) -> Self {
        Self { x: rows[0].dot(self), y: rows[1].dot(self), z: rows[2].dot(self) }
    }
}

impl Add for Vectors {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl AddAssign for Vectors {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl Sub for Vectors {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl Neg for Vectors {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl Mul<Reals> for Vectors {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: Reals) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}
