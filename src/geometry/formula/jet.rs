//! A number that carries its first and second derivatives in two variables. Differences would lose the digits.

use glam::DVec2;
use std::ops::{Add, Mul, Neg, Sub};

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Jet {
    pub value: f64,
    pub slope: DVec2,
    /// ∂²/∂a² and ∂²/∂b².
    pub bend: DVec2,
    /// ∂²/∂a∂b.
    pub twist: f64,
}

impl Jet {
    pub fn constant(value: f64) -> Self {
        Self { value, ..Self::default() }
    }

    /// `axis` is 0 for the first variable, and 1 for the second.
    pub fn variable(value: f64, axis: usize) -> Self {
        Self { slope: DVec2::AXES[axis], ..Self::constant(value) }
    }

    pub fn is_finite(&self) -> bool {
        (self.value + (self.slope + self.bend).element_sum() + self.twist).is_finite()
    }

    /// f of this number, given f, f' and f'' at its value. This is the chain rule.
    #[inline(always)]
    pub fn chain(self, [value, first, second]: [f64; 3]) -> Self {
        Self {
            value,
            slope: first * self.slope,
            bend: first * self.bend + second * self.slope * self.slope,
            twist: first * self.twist + second * self.slope.x * self.slope.y,
        }
    }

    pub fn recip(self) -> Self {
        let inverse = self.value.recip();
        self.chain([inverse, -inverse * inverse, 2.0 * inverse * inverse * inverse])
    }

    pub fn sqrt(self) -> Self {
        let root = self.value.sqrt();
        self.chain([root, 0.5 / root, -0.25 / (root * self.value)])
    }

    pub fn hypot(self, other: Self) -> Self {
        (self * self + other * other).sqrt()
    }

    pub fn to_the(self, power: f64) -> Self {
        let x = self.value;
        let [value, first, second] = match power {
            0.0 => return Self::constant(1.0),
            1.0 => return self,
            2.0 => [x * x, x, 1.0],
            3.0 => [x * x * x, x * x, x],
            4.0 => [x * x * x * x, x * x * x, x * x],
            _ => [0.0, 1.0, 2.0].map(|less| libm::pow(x, power - less)),
        };
        self.chain([value, power * first, power * (power - 1.0) * second])
    }
}

impl Add for Jet {
    type Output = Self;

    fn add(self, other: Self) -> Self {
        Self {
            value: self.value + other.value,
            slope: self.slope + other.slope,
            bend: self.bend + other.bend,
            twist: self.twist + other.twist,
        }
    }
}

impl Neg for Jet {
    type Output = Self;

    fn neg(self) -> Self {
        Self { value: -self.value, slope: -self.slope, bend: -self.bend, twist: -self.twist }
    }
}

impl Sub for Jet {
    type Output = Self;

    fn sub(self, other: Self) -> Self {
        self + -other
    }
}

impl Mul for Jet {
    type Output = Self;

    fn mul(self, other: Self) -> Self {
        let (a, b) = (self, other);
        Self {
            value: a.value * b.value,
            slope: a.value * b.slope + b.value * a.slope,
            bend: a.value * b.bend + b.value * a.bend + 2.0 * a.slope * b.slope,
            twist: a.value * b.twist
                + b.value * a.twist
                + a.slope.x * b.slope.y
                + a.slope.y * b.slope.x,
        }
    }
}
