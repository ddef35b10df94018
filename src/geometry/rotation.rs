//! Rotation vectors: the exponential map and its derivatives.

use glam::{DQuat, DVec3};

/// Below this θ² the closed forms lose digits to cancellation, and eight terms of a series lose none.
const SERIES_BELOW: f64 = 0.25;

/// Taylor coefficients in θ² of the form ±1/(2i + `first`)!.
const fn taylor(first: u32) -> [f64; 8] {
    let mut terms = [0.0; 8];
    let mut i = 0;
    while i < terms.len() {
        let (mut factorial, mut factor) = (1.0, 2);
        while factor <= 2 * i as u32 + first {
            factorial *= factor as f64;
            factor += 1;
        }
        terms[i] = if i % 2 == 0 { 1.0 } else { -1.0 } / factorial;
        i += 1;
    }
    terms
}

/// A polynomial's value and slope at `x`.
fn polynomial(terms: [f64; 8], x: f64) -> (f64, f64) {
    let horner = |(value, slope): (f64, f64), term: &f64| (value * x + term, slope * x + value);
    terms[..7].iter().rev().fold((terms[7], 0.0), horner)
}

/// The rotation by |φ| about φ. It never divides by a small angle, so φ may be zero.
#[inline(always)]
pub(crate) fn exp(phi: DVec3) -> DQuat {
    let half = 0.5 * phi;
    let squared = half.length_squared();
    let (sinc, cos) = if squared < SERIES_BELOW {
        (polynomial(const { taylor(1) }, squared).0, polynomial(const { taylor(0) }, squared).0)
    } else {
        let angle = squared.sqrt();
        let (sin, cos) = libm::sincos(angle);
        (sin / angle, cos)
    };
    DQuat::from_vec4((sinc * half).extend(cos))
}

/// `rotation`, and then the rotation by φ.
#[inline(always)]
pub(crate) fn turn(rotation: DQuat, phi: DVec3) -> DQuat {
    let turned = exp(phi) * rotation;
    // Only rounding has changed its length, so one Newton step for 1/√x restores it.
    turned * (1.5 - 0.5 * turned.length_squared())
}

/// The angular velocity and acceleration of `exp(φ)`, from φ and its two derivatives.
///
/// ```text
/// Ω = J(φ) φ̇,   J(φ) u = u + α φ × u + β φ × (φ × u)
/// α = (1 - cos θ)/θ²,   β = (θ - sin θ)/θ³,   θ = |φ|
/// ```
#[inline(always)]
pub(crate) fn spin_of_exp(phi: DVec3, rate: DVec3, acceleration: DVec3) -> (DVec3, DVec3) {
    let squared = phi.length_squared();
    // Each with its slope against θ².
    let ((alpha, alpha_slope), (beta, beta_slope)) = if squared < SERIES_BELOW {
        (polynomial(const { taylor(2) }, squared), polynomial(const { taylor(3) }, squared))
    } else {
        let angle = squared.sqrt();
        let (sin, cos) = libm::sincos(angle);
        let (alpha, beta) = ((1.0 - cos) / squared, (1.0 - sin / angle) / squared);
        (
            (alpha, (0.5 * sin / angle - alpha) / squared),
            (beta, 0.5 * (alpha - 3.0 * beta) / squared),
        )
    };
    let jacobian = |u: DVec3| u + alpha * phi.cross(u) + beta * phi.cross(phi.cross(u));
    let across = phi.cross(rate);
    let from_change_of_jacobian =
        2.0 * phi.dot(rate) * (alpha_slope * across + beta_slope * phi.cross(across))
            + beta * rate.cross(across);
    (jacobian(rate), jacobian(acceleration) + from_change_of_jacobian)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn exp_agrees_with_axis_and_angle_on_both_sides_of_the_series() {
        let axis = DVec3::new(2.0, -3.0, 6.0) / 7.0;
        for angle in [0.0, 1e-12, 0.3, 0.999, 1.001, 3.0, 40.0] {
            assert!(exp(axis * angle).abs_diff_eq(DQuat::from_axis_angle(axis, angle), 1e-14));
        }
    }

    #[test]
    fn spin_and_its_rate_match_finite_differences() {
        let (rate, acceleration) = (DVec3::new(0.7, 0.2, -1.1), DVec3::new(-2.0, 0.5, 0.3));
        for size in [0.0, 1e-3, 0.49, 0.51, 2.0] {
            let start = size * DVec3::new(0.6, 0.0, 0.8);
            let phi = |t: f64| start + rate * t + 0.5 * acceleration * t * t;
            let motion = |t: f64| spin_of_exp(phi(t), rate + acceleration * t, acceleration);
            let h = 1e-5;
            let turned = (exp(phi(h)) * exp(phi(-h)).conjugate()).xyz() / h;
            assert!(motion(0.0).0.abs_diff_eq(turned, 1e-9));
            assert!(motion(0.0).1.abs_diff_eq((motion(h).0 - motion(-h).0) / (2.0 * h), 1e-9));
        }
    }
}
