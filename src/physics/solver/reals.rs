//! Four numbers at once: on any processor, and in one register on those with AVX2. Both give the same bits.

use std::ops::{Add, BitAnd, Div, Mul, Sub};
use wide::f64x4;

pub(super) const LANES: usize = 4;

/// `array::from_fn`, but sure to be inlined.
#[inline(always)]
pub(super) fn each_lane<T>(lane: impl Fn(usize) -> T) -> [T; LANES] {
    [lane(0), lane(1), lane(2), lane(3)]
}

/// A comparison gives a mask, which has all of a lane's bits set or none.
pub(super) trait Reals:
    Copy
    + Default
    + Add<Output = Self>
    + Sub<Output = Self>
    + Mul<Output = Self>
    + Div<Output = Self>
    + BitAnd<Output = Self>
{
    fn from_array(lanes: [f64; LANES]) -> Self;
    fn to_array(self) -> [f64; LANES];
    fn transpose(rows: [Self; LANES]) -> [Self; LANES];
    fn sqrt(self) -> Self;
    /// These two need not keep a NaN.
    fn fast_max(self, other: Self) -> Self;
    fn fast_min(self, other: Self) -> Self;
    fn is_over(self, other: Self) -> Self;
    fn is_at_least(self, other: Self) -> Self;
    fn select(self, yes: Self, no: Self) -> Self;
    fn to_bitmask(self) -> u32;

    #[inline(always)]
    fn splat(number: f64) -> Self {
        Self::from_array([number; LANES])
    }

    #[inline(always)]
    fn gather(lane: impl Fn(usize) -> f64) -> Self {
        Self::from_array(each_lane(lane))
    }

    #[inline(always)]
    fn times(self, number: f64) -> Self {
        self * Self::splat(number)
    }

    #[inline(always)]
    fn abs(self) -> Self {
        self & Self::splat(f64::from_bits(u64::MAX >> 1))
    }
}

/// Methods that are each one expression, and always inlined.
macro_rules! inlined {
    ($(fn $name:ident($($parameter:tt)*) -> $result:ty = $body:expr;)*) => {
        $(#[inline(always)] fn $name($($parameter)*) -> $result { $body })*
    };
}

/// `wide` picks its instructions when it is built, which for a plain x86-64 is two of SSE2.
pub(super) type Portable = f64x4;

impl Reals for f64x4 {
    inlined! {
        fn from_array(lanes: [f64; LANES]) -> Self = f64x4::from_array(lanes);
        fn to_array(self) -> [f64; LANES] = f64x4::to_array(self);
        fn transpose(rows: [Self; LANES]) -> [Self; LANES] = f64x4::transpose(rows);
        fn sqrt(self) -> Self = f64x4::sqrt(self);
        fn fast_max(self, other: Self) -> Self = f64x4::select(self.simd_gt(other), self, other);
        fn fast_min(self, other: Self) -> Self = f64x4::select(self.simd_lt(other), self, other);
        fn is_over(self, other: Self) -> Self = self.simd_gt(other);
        fn is_at_least(self, other: Self) -> Self = self.simd_ge(other);
        fn select(self, yes: Self, no: Self) -> Self = f64x4::select(self, yes, no);
        fn to_bitmask(self) -> u32 = f64x4::to_bitmask(self);
    }
}

#[cfg(target_arch = "x86_64")]
pub(super) use avx2::Avx2;

#[cfg(target_arch = "x86_64")]
mod avx2 {
    use super::*;
    use std::arch::x86_64::*;

    /// It may be used only once AVX2 has been detected, which [`Batch`](super::super::batch::Batch) alone sees to.
    #[derive(Clone, Copy)]
    pub struct Avx2(__m256d);

    impl Default for Avx2 {
        inlined! { fn default() -> Self = Self::splat(0.0); }
    }

    // SAFETY, here and below: these instructions touch no memory, and need only AVX.
    impl Reals for Avx2 {
        inlined! {
            fn from_array(lanes: [f64; LANES]) -> Self = Self(bytemuck::must_cast(lanes));
            fn to_array(self) -> [f64; LANES] = bytemuck::must_cast(self.0);
            fn sqrt(self) -> Self = Self(unsafe { _mm256_sqrt_pd(self.0) });
            fn fast_max(self, other: Self) -> Self = Self(unsafe { _mm256_max_pd(self.0, other.0) });
            fn fast_min(self, other: Self) -> Self = Self(unsafe { _mm256_min_pd(self.0, other.0) });
            fn is_over(self, other: Self) -> Self = Self(unsafe { _mm256_cmp_pd::<_CMP_GT_OQ>(self.0, other.0) });
            fn is_at_least(self, other: Self) -> Self = Self(unsafe { _mm256_cmp_pd::<_CMP_GE_OQ>(self.0, other.0) });
            fn select(self, yes: Self, no: Self) -> Self = Self(unsafe { _mm256_blendv_pd(no.0, yes.0, self.0) });
            fn to_bitmask(self) -> u32 = unsafe { _mm256_movemask_pd(self.0) as u32 };
        }

        #[inline(always)]
        fn transpose([Self(a), Self(b), Self(c), Self(d)]: [Self; LANES]) -> [Self; LANES] {
            unsafe {
                let (low_ac, low_bd) =
                    (_mm256_permute2f128_pd::<0x20>(a, c), _mm256_permute2f128_pd::<0x20>(b, d));
                let (high_ac, high_bd) =
                    (_mm256_permute2f128_pd::<0x31>(a, c), _mm256_permute2f128_pd::<0x31>(b, d));
                [
                    Self(_mm256_unpacklo_pd(low_ac, low_bd)),
                    Self(_mm256_unpackhi_pd(low_ac, low_bd)),
                    Self(_mm256_unpacklo_pd(high_ac, high_bd)),
                    Self(_mm256_unpackhi_pd(high_ac, high_bd)),
                ]
            }
        }
    }

    macro_rules! operators {
        ($($operator:ident $method:ident $instruction:ident),*) => {$(
            impl $operator for Avx2 {
                type Output = Self;
                inlined! { fn $method(self, other: Self) -> Self = Self(unsafe { $instruction(self.0, other.0) }); }
            }
        )*};
    }

    operators!(Add add _mm256_add_pd, Sub sub _mm256_sub_pd, Mul mul _mm256_mul_pd, Div div _mm256_div_pd, BitAnd bitand _mm256_and_pd);
}
