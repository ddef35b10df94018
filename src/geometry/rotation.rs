//! Rotation vectors: the exponential map and its derivatives.

use glam::{DQuat, DVec2, DVec3};

/// Below this θ², eight terms of a series give every digit, and are quicker than a sine.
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

/// A polynomial's value at `x`. Estrin's scheme has a shorter chain of results to wait for than Horner's.
#[inline(always)]
fn polynomial(terms: [f64; 8], x: f64) -> f64 {
    let (pair, square) = (|i: usize| terms[i] + terms[i + 1] * x, x * x);
    (pair(0) + pair(2) * square) + (pair(4) + pair(6) * square) * (square * square)
}

/// The angles that a rotation must be able to turn by.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum Angles {
    #[default]
    Any,
    /// Under a radian, which needs no call to a sine. A larger one gives NaN.
    Small,
}

/// sin θ/θ and cos θ, from θ². It never divides by a small angle.
#[inline(always)]
fn sinc_and_cos(squared: f64, angles: Angles) -> (f64, f64) {
    if squared < SERIES_BELOW {
        return (
            polynomial(const { taylor(1) }, squared),
            polynomial(const { taylor(0) }, squared),
        );
    } else if matches!(angles, Angles::Small) {
        return (f64::NAN, f64::NAN);
    }
    let angle = squared.sqrt();
    let (sin, cos) = libm::sincos(angle);
    (sin / angle, cos)
}

/// The sine and cosine of so many whole turns. Unlike radians, turns are cut down to size with no rounding.
#[inline(always)]
pub(crate) fn sin_cos_of_turns(turns: f64) -> (f64, f64) {
    const ROOT: f64 = std::f64::consts::FRAC_1_SQRT_2;
    const SINES_OF_EIGHTHS: [f64; 8] = [0.0, ROOT, 1.0, ROOT, 0.0, -ROOT, -1.0, -ROOT];
    let eighths = (8.0 * turns + 0.5f64.copysign(turns)) as i64;
    let angle = std::f64::consts::TAU * (turns - 0.125 * eighths as f64);
    let (sinc, cos) = sinc_and_cos(angle * angle, Angles::Any);
    let [s, c] = [0, 2].map(|ahead| SINES_OF_EIGHTHS[(eighths as usize % 8 + ahead) % 8]);
    (s * cos + c * angle * sinc, c * cos - s * angle * sinc)
}

/// The rotation by |φ| about φ, which may be zero.
#[inline(always)]
pub(crate) fn exp(phi: DVec3) -> DQuat {
    exp_within(phi, Angles::Any)
}

#[inline(always)]
fn exp_within(phi: DVec3, angles: Angles) -> DQuat {
    let half = 0.5 * phi;
    let (sinc, cos) = sinc_and_cos(half.length_squared(), angles);
    DQuat::from_vec4((sinc * half).extend(cos))
}

/// `rotation`, and then the rotation by φ.
#[inline(always)]
pub(crate) fn turn(rotation: DQuat, phi: DVec3) -> DQuat {
    turn_within(rotation, phi, Angles::Any)
}

#[inline(always)]
pub(crate) fn turn_within(rotation: DQuat, phi: DVec3, angles: Angles) -> DQuat {
    let turned = exp_within(phi, angles) * rotation;
    // Only rounding has changed its length, so one Newton step for 1/√x restores it.
    turned * (1.5 - 0.5 * turned.length_squared())
}

/// `exp(φ)` with its angular velocity and acceleration, from φ and its two derivatives, all of which are level: (x, z).
///
/// ```text
/// Ω = φ̇ + α φ × φ̇ + β φ × (φ × φ̇) = φ̇ + s (α up + β φ × up)
/// s = up · φ × φ̇,   α = (1 - cos θ)/θ²,   β = (θ - sin θ)/θ³,   θ = |φ|
/// ```
#[inline(always)]
pub(crate) fn tilt([phi, rate, acceleration]: [DVec2; 3], angles: Angles) -> (DQuat, DVec3, DVec3) {
    /// Below this θ² the closed forms below lose digits to cancellation, and three terms of a series lose none.
    const SMALL: f64 = 1e-4;
    let squared = phi.length_squared();
    let (sinc, cos) = sinc_and_cos(0.25 * squared, angles);
    let (alpha, axis) = (0.5 * sinc * sinc, 0.5 * sinc * phi);
    // The slopes are against θ².
    let (beta, alpha_slope, beta_slope) = if squared < SMALL {
        let series = |[a, b, c]: [f64; 3]| 1.0 / a + squared * (1.0 / b + squared * (1.0 / c));
        (
            series([6.0, -120.0, 5040.0]),
            series([-24.0, 360.0, -13440.0]),
            series([-120.0, 2520.0, -120960.0]),
        )
    } else {
        let inverse = squared.recip();
        let beta = (1.0 - sinc * cos) * inverse;
        (beta, (0.5 * sinc * cos - alpha) * inverse, 0.5 * (alpha - 3.0 * beta) * inverse)
    };
    let (s, s_rate) = (rate.perp_dot(phi), acceleration.perp_dot(phi));
    let s_times_squared_rate = 2.0 * s * phi.dot(rate);
    let spin = rate + beta * s * phi.perp();
    let spin_rate = acceleration
        + (beta_slope * s_times_squared_rate + beta * s_rate) * phi.perp()
        + beta * s * rate.perp();
    (
        DQuat::from_xyzw(axis.x, 0.0, axis.y, cos),
        DVec3::new(spin.x, alpha * s, spin.y),
        DVec3::new(spin_rate.x, alpha_slope * s_times_squared_rate + alpha * s_rate, spin_rate.y),
    )
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_sine_of_turns_agrees_with_that_of_radians_however_many_turns_are_added() {
        for (part, whole) in (-512..=512).flat_map(|part| [0.0, 1e9].map(|whole| (part, whole))) {
            let turns = f64::from(part) / 1024.0;
            let ((sin, cos), expected) =
                (sin_cos_of_turns(turns + whole), (std::f64::consts::TAU * turns).sin_cos());
            assert!(
                (sin - expected.0).abs() < 1e-15 && (cos - expected.1).abs() < 1e-15,
                "{turns}"
            );
        }
    }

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
        for size in [0.0, 1e-3, 0.0099, 0.0101, 0.99, 1.01, 2.0] {
            let start = size * DVec2::new(0.6, 0.8);
            let phi = |t: f64| start + rate * t + 0.5 * acceleration * t * t;
            let motion =
                |t: f64| tilt([phi(t), rate + acceleration * t, acceleration], Angles::Any);
            let h = 1e-5;
            let rotation = |t: f64| exp(DVec3::new(phi(t).x, 0.0, phi(t).y));
            let turned = (rotation(h) * rotation(-h).conjugate()).xyz() / h;
            assert!(motion(0.0).0.abs_diff_eq(rotation(0.0), 1e-15));
            assert!(motion(0.0).1.abs_diff_eq(turned, 1e-9));
            assert!(motion(0.0).2.abs_diff_eq((motion(h).1 - motion(-h).1) / (2.0 * h), 1e-9));
        }
    }
}
