//! How the board moves: a servo, a wobble and a spin, as one motion about the pivot.

use super::Servo;
use crate::geometry::{Motion, Pose, rotation};
use glam::{DVec2, DVec3};
use std::f64::consts::TAU;

/// `amplitude · sin(2π · frequency · t)` on each axis of the tilt.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Wobble {
    pub amplitude: DVec2,
    pub frequency: DVec2,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct BoardDrive {
    pub servo: Servo,
    pub wobble: Wobble,
    /// rad/s about the board's own normal.
    pub spin: f64,
}

/// `amplitude · sin(2π · frequency · (start + time))` and its two derivatives.
#[inline(always)]
pub(crate) fn sine(amplitude: f64, frequency: f64, start: f64, time: f64) -> [f64; 3] {
    if amplitude == 0.0 {
        return [0.0; 3];
    }
    // Whole turns go first, or after an hour `time` would lose its last digits in the sum.
    let (sin, cos) = rotation::sin_cos_of_turns(fraction(frequency * start) + frequency * time);
    let pace = TAU * frequency;
    [amplitude * sin, amplitude * pace * cos, -amplitude * pace * pace * sin]
}

/// `f64::fract` is a library call on plain x86-64.
fn fraction(turns: f64) -> f64 {
    turns - (turns as i64) as f64
}

impl BoardDrive {
    /// The tilt (a, b) and its two derivatives, `time` into the step that began at `start`.
    #[inline(always)]
    pub fn tilt(&self, start: f64, time: f64) -> [DVec2; 3] {
        let Wobble { amplitude, frequency } = self.wobble;
        let along_x = sine(amplitude.x, frequency.x, start, time);
        let along_z = sine(amplitude.y, frequency.y, start, time);
        let servo = self.servo.at(time);
        std::array::from_fn(|order| servo[order] + DVec2::new(along_x[order], along_z[order]))
    }

    #[inline(always)]
    pub fn motion(&self, start: f64, time: f64) -> Motion {
        self.tilted(self.tilt(start, time), start, time)
    }

    /// Both tilts come first, so that the processor can work on the two at once.
    #[inline(always)]
    pub fn motions(&self, start: f64, [early, late]: [f64; 2]) -> [Motion; 2] {
        let tilts = (self.tilt(start, early), self.tilt(start, late));
        [self.tilted(tilts.0, start, early), self.tilted(tilts.1, start, late)]
    }

    /// The orientation is `exp(b, 0, -a) · rotation_y(spin · t)`, so circling the tilt never yaws it.
    #[inline(always)]
    fn tilted(&self, tilt: [DVec2; 3], start: f64, time: f64) -> Motion {
        let [phi, rate, acceleration] = tilt.map(|tilt| DVec2::new(tilt.y, -tilt.x));
        let (mut rotation, mut spin, mut spin_rate) = rotation::tilt(phi, rate, acceleration);
        if self.spin != 0.0 {
            let about_normal = self.spin * (rotation * DVec3::Y);
            spin_rate += spin.cross(about_normal);
            spin += about_normal;
            rotation *=
                rotation::exp(DVec3::Y * ((self.spin * start) % (2.0 * TAU) + self.spin * time));
        }
        Motion { spin, spin_rate, ..Motion::still(Pose::new(DVec3::ZERO, rotation)) }
    }

    /// rad/s. How fast the motion itself changes, which bounds an accurate substep.
    pub fn pace(&self) -> f64 {
        let Wobble { amplitude, frequency } = self.wobble;
        let wobbling = DVec2::select(amplitude.cmpeq(DVec2::ZERO), DVec2::ZERO, frequency);
        (TAU * wobbling.abs().max_element()).max(self.spin.abs())
    }
}
