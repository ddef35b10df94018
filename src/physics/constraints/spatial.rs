//! Vectors with a linear and an angular part. A list of them, one for each body, is one long vector.

use glam::{DMat3, DVec3};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Spatial {
    pub linear: DVec3,
    pub angular: DVec3,
}

impl Spatial {
    pub const ZERO: Self = Self { linear: DVec3::ZERO, angular: DVec3::ZERO };

    #[inline(always)]
    pub fn dot(&self, other: &Self) -> f64 {
        self.linear.dot(other.linear) + self.angular.dot(other.angular)
    }

    #[inline(always)]
    pub fn plus(&self, other: &Self, scale: f64) -> Self {
        Self {
            linear: self.linear + scale * other.linear,
            angular: self.angular + scale * other.angular,
        }
    }

    #[inline(always)]
    pub fn times(&self, scale: f64) -> Self {
        Self { linear: scale * self.linear, angular: scale * self.angular }
    }
}

#[inline(always)]
pub(crate) fn dot(a: &[Spatial], b: &[Spatial]) -> f64 {
    match (a, b) {
        ([a], [b]) => a.dot(b),
        ([], _) | (_, []) => 0.0,
        _ => a.iter().zip(b).map(|(a, b)| a.dot(b)).sum(),
    }
}

#[inline(always)]
pub(crate) fn add_scaled(sum: &mut [Spatial], scale: f64, vector: &[Spatial]) {
    match (sum, vector) {
        ([sum], [part]) => *sum = sum.plus(part, scale),
        (sum, _) => sum.iter_mut().zip(vector).for_each(|(sum, part)| *sum = sum.plus(part, scale)),
    }
}

/// Both arms do the same work. In the first the compiler knows that there is one body, and unrolls it.
#[inline(always)]
pub(crate) fn with_width(bodies: usize, mut work: impl FnMut(usize)) {
    if bodies == 1 { work(1) } else { work(bodies) }
}

/// The greater eigenvalue of R Rᵀ, for one or two rows R.
pub(super) fn greatest_stretch<'a>(mut rows: impl Iterator<Item = &'a [Spatial]>) -> f64 {
    let (first, second) = (rows.next().unwrap_or_default(), rows.next().unwrap_or_default());
    let (a, b, mixed) = (dot(first, first), dot(second, second), dot(first, second));
    0.5 * (a + b) + (0.25 * (a - b) * (a - b) + mixed * mixed).sqrt()
}

/// The lower triangular L with L Lᵀ = `matrix`.
pub(super) fn cholesky(matrix: DMat3) -> DMat3 {
    let first = matrix.x_axis / matrix.x_axis.x.sqrt();
    let rest = (matrix.y_axis - first * first.y).with_x(0.0);
    let second = rest / rest.y.sqrt();
    let last = (matrix.z_axis.z - first.z * first.z - second.z * second.z).sqrt();
    DMat3::from_cols(first, second, last * DVec3::Z)
}
