//! The motor that tilts the board.
//!
//! Its acceleration is limited, and constant through each step. So the board's pose and its two
//! derivatives are known at any instant, and a key press cannot kick the ball.

use crate::geometry::Norm;
use bytemuck::{Pod, Zeroable};
use glam::DVec2;
use serde::{Deserialize, Serialize};

/// Limits on the length of the tilt and of its rates, in radians and seconds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Pod, Zeroable)]
#[repr(C)]
pub(crate) struct ServoLimits {
    pub tilt: f64,
    pub speed: f64,
    pub acceleration: f64,
}

impl Default for ServoLimits {
    fn default() -> Self {
        Self {
            tilt: 25f64.to_radians(),
            speed: 45f64.to_radians(),
            acceleration: 400f64.to_radians(),
        }
    }
}

/// Radians. Closer than this to its target, the servo has arrived.
const ARRIVED: f64 = 1e-14;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Servo {
    /// With limits for each axis, these are the tighter of the two.
    pub limits: ServoLimits,
    /// If each axis has a motor of its own.
    pub axes: Option<[ServoLimits; 2]>,
    /// Where it began, which may lie past the limit.
    home: DVec2,
    target: DVec2,
    tilt: DVec2,
    rate: DVec2,
    acceleration: DVec2,
}

impl Servo {
    #[inline(always)]
    pub fn new(tilt: DVec2, limits: ServoLimits) -> Self {
        Self {
            limits,
            axes: None,
            home: tilt,
            target: tilt,
            tilt,
            rate: DVec2::ZERO,
            acceleration: DVec2::ZERO,
        }
    }

    pub fn for_each_axis(tilt: DVec2, [x, z]: [ServoLimits; 2]) -> Self {
        let tighter = ServoLimits {
            tilt: x.tilt.min(z.tilt),
            speed: x.speed.min(z.speed),
            acceleration: x.acceleration.min(z.acceleration),
        };
        Self { axes: Some([x, z]), ..Self::new(tilt, tighter) }
    }

    #[inline(always)]
    pub fn aim(&mut self, target: DVec2) {
        self.target = self.clip(target);
    }

    #[inline(always)]
    pub fn clip(&self, tilt: DVec2) -> DVec2 {
        // Or its square could overflow.
        let scale = 1e100 / tilt.abs().max_element().max(1e100);
        match self.axes {
            None => (scale * tilt).no_longer_than(self.limits.tilt),
            Some(_) => self.nudged(DVec2::ZERO, tilt),
        }
    }

    pub fn nudge(&mut self, by: DVec2) {
        self.target = self.nudged(self.target, by);
    }

    /// A tilt that began past the limit may come in, but not go farther out.
    pub fn nudged(&self, tilt: DVec2, by: DVec2) -> DVec2 {
        let Some([x, z]) = self.axes else {
            return (tilt + by).no_longer_than(self.limits.tilt.max(tilt.norm()));
        };
        let most = DVec2::new(x.tilt, z.tilt).max(tilt.abs());
        (tilt + by).clamp(-most, most)
    }

    pub fn target(&self) -> DVec2 {
        self.target
    }

    /// The tilt, its rate and the target, between steps.
    #[inline(always)]
    pub fn state(&self) -> [DVec2; 3] {
        [self.tilt, self.rate, self.target]
    }

    #[inline(always)]
    pub fn set_state(&mut self, state: [DVec2; 3]) {
        [self.tilt, self.rate, self.target] = state;
    }

    /// If `other` starts somewhere else, makes that its home, and goes there.
    pub fn rehome(&mut self, other: &Self) {
        (self.limits, self.axes) = (other.limits, other.axes);
        if self.home != other.home {
            (self.home, self.target) = (other.home, other.home);
        }
    }

    pub fn aim_home(&mut self) {
        self.target = self.home;
    }

    #[inline(always)]
    pub fn has_arrived(&self) -> bool {
        self.tilt == self.target && self.rate == DVec2::ZERO
    }

    /// The tilt and its two derivatives, `time` into the step.
    #[inline(always)]
    pub fn at(&self, time: f64) -> [DVec2; 3] {
        let rate = self.rate + self.acceleration * time;
        [self.tilt + 0.5 * (self.rate + rate) * time, rate, self.acceleration]
    }

    /// Chooses the acceleration for a step of `h` seconds.
    #[inline(always)]
    pub fn plan(&mut self, h: f64) {
        match self.axes {
            None => self.plan_as_one(h),
            Some(axes) => self.plan_each(axes, h),
        }
    }

    #[cold]
    fn plan_each(&mut self, axes: [ServoLimits; 2], h: f64) {
        for (axis, limits) in axes.into_iter().enumerate() {
            let mut motor = Self::new(DVec2::ZERO, limits);
            motor.set_state(self.state().map(|both| both[axis] * DVec2::X));
            motor.plan_as_one(h);
            self.acceleration[axis] = motor.acceleration.x;
        }
    }

    #[inline(always)]
    fn plan_as_one(&mut self, h: f64) {
        if self.has_arrived() {
            return;
        }
        let ServoLimits { speed, acceleration, .. } = self.limits;
        let change = acceleration * h;
        // The fastest speed u at the step's end from which it can still stop on the target:
        //     distance = u h + u²/2a
        let ahead = self.target - self.tilt - 0.5 * h * self.rate;
        let reach = 2.0 * acceleration * ahead.norm();
        let stoppable = reach / (change + (change * change + reach).sqrt());
        let wanted = ahead.unit_or_zero() * stoppable.min(speed);
        let mut rate = self.rate + (wanted - self.rate).no_longer_than(change);
        // Swerving at speed could carry it past the limit. Braking in a straight line cannot.
        let limit = self.limits.tilt.max(self.target.norm()).max(self.tilt.norm());
        let stop = self.tilt + 0.5 * h * self.rate + rate * (h + 0.5 * rate.norm() / acceleration);
        if stop.norm() > limit + ARRIVED && self.rate != DVec2::ZERO {
            rate = self.rate - self.rate.no_longer_than(change);
        }
        self.acceleration = (rate - self.rate) / h;
    }

    /// Ends the step that [`Self::plan`] began.
    #[inline(always)]
    pub fn finish(&mut self, h: f64) {
        if self.has_arrived() {
            return;
        }
        [self.tilt, self.rate, _] = self.at(h);
        self.acceleration = DVec2::ZERO;
        let farthest = |way: DVec2| way.x.abs().max(way.y.abs());
        if farthest(self.tilt - self.target) <= ARRIVED && farthest(self.rate * h) < ARRIVED {
            (self.tilt, self.rate) = (self.target, DVec2::ZERO);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const H: f64 = 1.0 / 240.0;

    #[test]
    fn arrives_exactly_and_promptly_without_overshoot() {
        let mut servo = Servo::new(DVec2::ZERO, ServoLimits::default());
        let target = DVec2::new(0.3, -0.1);
        servo.aim(target);
        let limits = servo.limits;
        let shortest = target.length() / limits.speed + limits.speed / limits.acceleration;
        for _ in 0..(shortest / H) as usize + 10 {
            servo.plan(H);
            servo.finish(H);
            assert!(servo.tilt.length() <= target.length() + 1e-12);
        }
        assert!(servo.has_arrived());
    }

    #[test]
    fn keeps_its_limits_whatever_the_target_does() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut servo = Servo::new(DVec2::ZERO, ServoLimits::default());
        for _ in 0..200_000 {
            if random.u8(..40) == 0 {
                servo.aim(DVec2::new(random.f64() - 0.5, random.f64() - 0.5) * 3.0);
            }
            servo.plan(H);
            let [tilt, rate, acceleration] = servo.at(H);
            assert!(tilt.length() <= servo.limits.tilt + 1e-12);
            assert!(rate.length() <= servo.limits.speed + 1e-12);
            assert!(acceleration.length() <= servo.limits.acceleration + 1e-9);
            servo.finish(H);
        }
    }

    #[test]
    fn any_target_is_cut_to_the_limit() {
        let mut servo = Servo::new(DVec2::ZERO, ServoLimits::default());
        servo.aim(DVec2::new(-1e300, 0.0));
        assert_eq!(servo.target, DVec2::new(-servo.limits.tilt, 0.0));
    }

    #[test]
    fn a_start_past_the_limit_is_not_clipped_and_can_be_returned_to() {
        let start = DVec2::new(0.7, 0.0);
        let mut servo = Servo::new(start, ServoLimits::default());
        let settle = |servo: &mut Servo| {
            for _ in 0..500 {
                servo.plan(H);
                servo.finish(H);
            }
            servo.tilt
        };
        servo.nudge(DVec2::new(0.1, 0.0));
        assert!(settle(&mut servo).abs_diff_eq(start, 1e-15));
        servo.aim(DVec2::ZERO);
        assert_eq!(settle(&mut servo), DVec2::ZERO);
        servo.aim_home();
        assert_eq!(settle(&mut servo), start);
    }
}
