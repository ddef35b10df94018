//! Four vectors at once, so that one instruction serves four contacts.

use super::reals::{LANES, Reals, each_lane};
use glam::DVec3;
use std::ops::{Add, AddAssign, Mul, Neg, Sub};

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
pub(super) struct Vectors<R> {
    x: R,
    y: R,
    z: R,
}

impl<R: Reals> Vectors<R> {
    #[inline(always)]
    pub fn gather(lane: impl Fn(usize) -> DVec3) -> Self {
        let lanes: [DVec3; LANES] = each_lane(lane);
        Self {
            x: R::gather(|i| lanes[i].x),
            y: R::gather(|i| lanes[i].y),
            z: R::gather(|i| lanes[i].z),
        }
    }

    /// Each lane has a number beside its vector, so that it is one load.
    #[inline(always)]
    pub fn gather_with(lane: impl Fn(usize) -> (DVec3, f64)) -> (Self, R) {
        let row = |(vector, number): (DVec3, f64)| R::from_array(vector.extend(number).into());
        let [x, y, z, numbers] = R::transpose(each_lane(|i| row(lane(i))));
        (Self { x, y, z }, numbers)
    }

    /// The reverse.
    #[inline(always)]
    pub fn scatter_with(self, numbers: R, mut lane: impl FnMut(usize, (DVec3, f64))) {
        let rows = R::transpose([self.x, self.y, self.z, numbers]);
        for (i, row) in rows.iter().enumerate() {
            let [x, y, z, number] = row.to_array();
            lane(i, (DVec3::new(x, y, z), number));
        }
    }

    #[inline(always)]
    pub fn lane(&self, i: usize) -> DVec3 {
        DVec3::new(self.x.to_array()[i], self.y.to_array()[i], self.z.to_array()[i])
    }

    #[inline(always)]
    pub fn dot(self, other: Self) -> R {
        self.x * other.x + self.y * other.y + self.z * other.z
    }

    #[inline(always)]
    pub fn squared(self) -> R {
        self.dot(self)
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
    pub fn clamp_length(self, limit: R) -> Self {
        let length = self.dot(self).sqrt();
        self * (limit / length.fast_max(limit).fast_max(R::splat(f64::MIN_POSITIVE)))
    }

    /// The product with a symmetric matrix.
    #[inline(always)]
    pub fn through(self, rows: &[Self; 3]) -> Self {
        Self { x: rows[0].dot(self), y: rows[1].dot(self), z: rows[2].dot(self) }
    }
}

impl<R: Reals> Add for Vectors<R> {
    type Output = Self;
    #[inline(always)]
    fn add(self, other: Self) -> Self {
        Self { x: self.x + other.x, y: self.y + other.y, z: self.z + other.z }
    }
}

impl<R: Reals> AddAssign for Vectors<R> {
    #[inline(always)]
    fn add_assign(&mut self, other: Self) {
        *self = *self + other;
    }
}

impl<R: Reals> Sub for Vectors<R> {
    type Output = Self;
    #[inline(always)]
    fn sub(self, other: Self) -> Self {
        Self { x: self.x - other.x, y: self.y - other.y, z: self.z - other.z }
    }
}

impl<R: Reals> Neg for Vectors<R> {
    type Output = Self;
    #[inline(always)]
    fn neg(self) -> Self {
        Self::default() - self
    }
}

impl<R: Reals> Mul<R> for Vectors<R> {
    type Output = Self;
    #[inline(always)]
    fn mul(self, scale: R) -> Self {
        Self { x: self.x * scale, y: self.y * scale, z: self.z * scale }
    }
}
