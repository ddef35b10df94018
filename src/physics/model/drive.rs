//! How a body that is not dynamic is told to move, in its parent's frame.
//!
//! Times come in two parts: the `start` of the step on the world's clock, and the `time` since then.

use super::Servo;
use crate::geometry::{Motion, Pose};
use crate::math::{Mask, Placement, Vector2, Vector3, rotation};
use glam::{DVec2, DVec3};
use serde::{Deserialize, Serialize};
use std::f64::consts::TAU;

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) enum Drive {
    Script(Script),
    Gimbal(Gimbal),
}

/// A steady motion, with oscillations on top.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Script {
    /// When the step begins, and without the oscillations.
    pub pose: Pose,
    pub velocity: DVec3,
    pub spin: DVec3,
    /// Added to the position.
    pub slide: Oscillation<DVec3>,
    /// A rotation vector about the body's origin.
    pub swing: Oscillation<DVec3>,
}

/// A servo, a wobble and a spin, as one motion about the origin. It is what tilts a board.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub(crate) struct Gimbal {
    pub servo: Servo,
    /// Added to the two tilts.
    pub wobble: [Oscillation<f64>; 2],
    /// rad/s about the board's own normal.
    pub spin: f64,
    /// From the pivot to the board's own origin, in its axes.
    pub offset: DVec3,
}

/// `amplitude · sin(2π · frequency · t)`.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Oscillation<T> {
    pub amplitude: T,
    pub frequency: f64,
}

impl<T: Copy + Default + PartialEq + std::ops::Mul<f64, Output = T>> Oscillation<T> {
    /// Its value and two derivatives.
    #[inline(always)]
    fn at(&self, start: f64, time: f64) -> [T; 3] {
        let (amplitude, pace) = (self.amplitude, self.pace());
        if pace == 0.0 {
            return [T::default(); 3];
        }
        // Whole turns go first, or after an hour `time` would lose its last digits in the sum.
        // `f64::fract` would be a library call on plain x86-64.
        let turns = self.frequency * start;
        let (sin, cos) =
            rotation::sin_cos_of_turns(turns - (turns as i64) as f64 + self.frequency * time);
        [amplitude * sin, amplitude * pace * cos, amplitude * -pace * pace * sin]
    }

    fn pace(&self) -> f64 {
        if self.amplitude == T::default() { 0.0 } else { TAU * self.frequency }
    }
}

impl Drive {
    pub fn still(pose: Pose) -> Self {
        Self::Script(Script { pose, ..Script::default() })
    }

    /// One that stays where this is at the time `now`.
    pub fn stopped(&self, now: f64) -> Self {
        Self::still(self.motions(now, [0.0])[0].pose)
    }

    /// Its motion at several times. They are asked for together so that the processor can overlap the work.
    #[inline(always)]
    pub fn motions<const N: usize>(&self, start: f64, times: [f64; N]) -> [Motion; N] {
        let mut motions = [Motion::default(); N];
        match self {
            Self::Script(script) => motions = times.map(|time| script.motion(start, time)),
            Self::Gimbal(gimbal) => {
                let mut tilts = [[DVec2::ZERO; 3]; N];
                (0..N).for_each(|i| tilts[i] = gimbal.tilt(start, times[i]));
                (0..N).for_each(|i| motions[i] = gimbal.tilted(tilts[i], [start, times[i]]));
            }
        }
        motions
    }

    /// Its motion in the world, if its parent has this one.
    pub fn riding_on(&self, parent: &Motion, start: f64, time: f64) -> Motion {
        match self {
            Self::Script(script) if script.is_still() => parent.hold(&script.pose),
            _ => parent.carry(&self.motions(start, [time])[0]),
        }
    }

    /// rad/s. How fast the motion itself changes, which bounds an accurate substep.
    pub fn pace(&self) -> f64 {
        match self {
            Self::Script(Script { slide, swing, spin, .. }) => {
                slide.pace().max(swing.pace()).max(spin.length())
            }
            Self::Gimbal(Gimbal { wobble: [a, b], spin, .. }) => {
                a.pace().max(b.pace()).max(spin.abs())
            }
        }
    }

    /// Whether it is travelling somewhere, which sets no pace.
    pub fn travels(&self) -> bool {
        match self {
            Self::Script(script) => script.velocity != DVec3::ZERO,
            Self::Gimbal(gimbal) => !gimbal.servo.has_arrived(),
        }
    }

    /// Fixes its motion through a step of `h` seconds.
    pub fn plan(&mut self, h: f64) {
        if let Self::Gimbal(gimbal) = self {
            gimbal.servo.plan(h);
        }
    }

    /// Ends a step in which it moved.
    pub fn finish(&mut self, h: f64) {
        match self {
            Self::Script(script) if script.is_still() => {}
            Self::Script(Script { pose, velocity, spin, .. }) => {
                pose.position += h * *velocity;
                pose.rotation = (rotation::exp(h * *spin) * pose.rotation).normalize();
            }
            Self::Gimbal(gimbal) => gimbal.servo.finish(h),
        }
    }
}

impl Script {
    /// The steady motion that takes `h` seconds from one pose to another.
    pub fn between(from: Pose, to: Pose, h: f64) -> Self {
        let turn = to.rotation * from.rotation.conjugate();
        let spin = (turn * 1f64.copysign(turn.w)).to_scaled_axis() / h;
        Self { pose: from, velocity: (to.position - from.position) / h, spin, ..Self::default() }
    }

    fn is_still(&self) -> bool {
        [self.velocity, self.spin, self.slide.amplitude, self.swing.amplitude] == [DVec3::ZERO; 4]
    }

    #[inline(never)]
    pub fn motion(&self, start: f64, time: f64) -> Motion {
        let [shift, speed, acceleration] = self.slide.at(start, time);
        let [angle, spin, spin_rate] = self.swing.at(start, time);
        let pose =
            Pose::new(self.pose.position + time * self.velocity + shift, rotation::exp(angle));
        let swaying =
            Motion { pose, velocity: self.velocity + speed, acceleration, spin, spin_rate };
        let turned = Pose::new(DVec3::ZERO, rotation::exp(time * self.spin) * self.pose.rotation);
        swaying.carry(&Motion { spin: self.spin, ..Motion::still(turned) })
    }
}

impl Gimbal {
    /// A servo alone.
    pub fn new(servo: Servo) -> Self {
        Self { servo, wobble: [Oscillation::default(); 2], spin: 0.0, offset: DVec3::ZERO }
    }

    /// Whether it stays level unless it is told otherwise.
    pub fn is_level(&self) -> bool {
        self.servo.target() == DVec2::ZERO && Drive::Gimbal(*self).pace() == 0.0
    }

    /// The tilt (a, b) and its two derivatives.
    #[inline(always)]
    pub fn tilt(&self, start: f64, time: f64) -> [DVec2; 3] {
        let (along_x, along_z) = (self.wobble[0].at(start, time), self.wobble[1].at(start, time));
        let servo = self.servo.at(time);
        let sum = |order: usize| servo[order] + DVec2::new(along_x[order], along_z[order]);
        [sum(0), sum(1), sum(2)]
    }

    /// The orientation is `exp(b, 0, -a) · rotation_y(spin · t)`, so circling the tilt never yaws it.
    #[inline(always)]
    fn tilted(&self, tilt: [DVec2; 3], [start, time]: [f64; 2]) -> Motion {
        let mut motion: Motion = Self::about_pivot(tilt);
        if self.spin != 0.0 {
            let about_normal = self.spin * (motion.pose.rotation * DVec3::Y);
            motion.spin_rate += motion.spin.cross(about_normal);
            motion.spin += about_normal;
            motion.pose.rotation *=
                rotation::exp(DVec3::Y * ((self.spin * start) % (2.0 * TAU) + self.spin * time));
        }
        Self::shifted(motion, self.offset)
    }

    /// The motion of a frame at the pivot, from the tilt and its two derivatives.
    #[inline(always)]
    pub fn about_pivot<V: Vector3>([tilt, rate, acceleration]: [V::Vector2; 3]) -> Motion<V> {
        let (rotation, spin, spin_rate) =
            rotation::tilt([-tilt.perp(), -rate.perp(), -acceleration.perp()]);
        let zero = V::default();
        Motion {
            pose: V::Pose::from_parts(zero, rotation),
            velocity: zero,
            acceleration: zero,
            spin,
            spin_rate,
        }
    }

    /// The motion of a board whose origin is `offset` from the `pivot`.
    #[inline(always)]
    pub fn shifted<V: Vector3>(pivot: Motion<V>, offset: V) -> Motion<V> {
        let (is_at_pivot, zero) = (offset.equals(V::default()), V::default());
        if is_at_pivot.all() {
            return pivot;
        }
        let rotation = pivot.pose.quaternion();
        let arm = rotation.rotate(offset);
        Motion {
            pose: V::Pose::from_parts(is_at_pivot.select(zero, arm), rotation),
            velocity: is_at_pivot.select(zero, pivot.velocity_at(arm)),
            acceleration: is_at_pivot.select(zero, pivot.acceleration_at(arm)),
            ..pivot
        }
    }
}
