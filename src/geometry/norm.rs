//! Lengths that the compiler can work out for several worlds at once.
//!
//! glam's give the same bits, but by calls to libm, and one call keeps a whole loop out of SIMD lanes.

use glam::{DVec2, DVec3};
use std::ops::{Div, Mul};

pub(crate) trait Norm:
    Copy + Default + Mul<f64, Output = Self> + Div<f64, Output = Self>
{
    fn norm_squared(self) -> f64;

    /// The sum of the components' sizes, which bounds the length without a square root.
    fn taxicab_norm(self) -> f64;

    #[inline(always)]
    fn norm(self) -> f64 {
        self.norm_squared().sqrt()
    }

    #[inline(always)]
    fn no_longer_than(self, most: f64) -> Self {
        if self.norm_squared() > most * most { self / self.norm() * most } else { self }
    }

    #[inline(always)]
    fn unit_or_zero(self) -> Self {
        let scale = self.norm().recip();
        if scale.is_finite() && scale > 0.0 { self * scale } else { Self::default() }
    }
}

impl Norm for DVec2 {
    #[inline(always)]
    fn norm_squared(self) -> f64 {
        self.length_squared()
    }

    #[inline(always)]
    fn taxicab_norm(self) -> f64 {
        self.x.abs() + self.y.abs()
    }
}

impl Norm for DVec3 {
    #[inline(always)]
    fn norm_squared(self) -> f64 {
        self.length_squared()
    }

    #[inline(always)]
    fn taxicab_norm(self) -> f64 {
        self.x.abs() + self.y.abs() + self.z.abs()
    }
}
