//! Rotation vectors: the exponential map and its derivatives.

use glam::{DQuat, DVec2, DVec3};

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

/// The angular velocity and acceleration of `exp(φ)`, from φ and its two derivatives, all of which are level: (x, z).
///
/// ```text
/// Ω = φ̇ + α φ × φ̇ + β φ × (φ × φ̇) = φ̇ + s (α up + β φ × up)
/// s = up · φ × φ̇,   α = (1 - cos θ)/θ²,   β = (θ - sin θ)/θ³,   θ = |φ|
/// ```
#[inline(always)]
pub(crate) fn spin_of_tilt(phi: DVec2, rate: DVec2, acceleration: DVec2) -> (DVec3, DVec3) {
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
    let (s, s_rate) = (rate.perp_dot(phi), acceleration.perp_dot(phi));
    let s_times_squared_rate = 2.0 * s * phi.dot(rate);
    let spin = rate + beta * s * phi.perp();
    let spin_rate = acceleration
        + (beta_slope * s_times_squared_rate + beta * s_rate) * phi.perp()
        + beta * s * rate.perp();
    (
        DVec3::new(spin.x, alpha * s, spin.y),
        DVec3::new(spin_rate.x, alpha_slope * s_times_squared_rate + alpha * s_rate, spin_rate.y),
    )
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
        let (rate, acceleration) = (DVec2::new(0.7, -1.1), DVec2::new(-2.0, 0.3));
        for size in [0.0, 1e-3, 0.49, 0.51, 2.0] {
            let start = size * DVec2::new(0.6, 0.8);
            let phi = |t: f64| start + rate * t + 0.5 * acceleration * t * t;
            let motion = |t: f64| spin_of_tilt(phi(t), rate + acceleration * t, acceleration);
            let h = 1e-5;
            let rotation = |t: f64| exp(DVec3::new(phi(t).x, 0.0, phi(t).y));
            let turned = (rotation(h) * rotation(-h).conjugate()).xyz() / h;
            assert!(motion(0.0).0.abs_diff_eq(turned, 1e-9));
            assert!(motion(0.0).1.abs_diff_eq((motion(h).0 - motion(-h).0) / (2.0 * h), 1e-9));
        }
    }
}
