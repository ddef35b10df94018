//! What a joint's stops, spring and motor do to its coordinate in one substep.
//!
//! Together their impulse falls as the speed rises. It does so along a few straight pieces, some of them upright:
//!
//! ```text
//! impulse │ low stop
//!         └──╮ the motor pushes
//!            │ the motor holds
//!            ╰──╮ the motor brakes
//!               │ high stop
//!                         speed
//! ```
//!
//! The joints are solved with each on one piece. Any that has run off its piece moves to the next, and they are solved again.

use crate::physics::constraints::Axis;
use crate::physics::state::{Regime, StepJoint, Stop};
use crate::physics::tolerances::{SHALLOW, STILL_SPEED};

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum DriveMode {
    Stopped(Stop),
    /// The motor holds its speed.
    Held,
    /// With the sign of the motor's force.
    Free(f64),
}

#[derive(Clone, Copy, Debug)]
pub(super) struct JointDrive {
    pub mode: DriveMode,
    /// Given so far in this substep.
    pub impulse: f64,
    /// The least and the greatest speed that the stops allow.
    range: [f64; 2],
    /// The motor's speed: its mean through the move, and after the move its `final_speed`.
    wanted: f64,
    final_speed: f64,
    /// The motor's greatest impulse.
    strength: f64,
    /// The spring's impulse is `preload - damping · speed`.
    preload: f64,
    damping: f64,
}

/// What a drive asks of the solve.
pub(super) enum Demand {
    /// The speed plus `softness` times the impulse must come to `speed`.
    Speed {
        speed: f64,
        softness: f64,
    },
    Impulse(f64),
}

impl JointDrive {
    pub fn new(joint: &StepJoint) -> Self {
        let mode = match (joint.state.stop, joint.state.motor) {
            (Some(stop), _) => DriveMode::Stopped(stop),
            (None, Regime::Held) => DriveMode::Held,
            _ => DriveMode::Free(1f64.copysign(joint.state.motor_force)),
        };
        let range = [f64::NEG_INFINITY, f64::INFINITY];
        let (impulse, wanted, final_speed, strength, preload, damping) = Default::default();
        Self { mode, impulse, range, wanted, final_speed, strength, preload, damping }
    }

    /// Begins a substep of `h` seconds at `time`, or with 0 an impact. `speed` is the coordinate's through the last substep.
    ///
    /// The spring is explicit, which keeps its energy, but lends the joint a mass of k h²/4. Then none is too stiff.
    pub fn begin(&mut self, joint: &StepJoint, position: f64, speed: f64, [time, h]: [f64; 2]) {
        let settings = &joint.model.settings;
        let lent = 0.25 * h * h * settings.stiffness;
        self.preload = h * joint.model.spring_force(position, 0.0) + lent * speed;
        self.damping = h * settings.damping + lent;
        let was_idle = self.strength == 0.0;
        self.strength = settings.motor.map_or(0.0, |motor| h * motor.strength);
        self.final_speed = joint.wanted_motion(time + h)[0];
        self.wanted = match joint.servo() {
            Some(_) if h > 0.0 => joint.state.profile.mean_speed(time, h),
            _ => self.final_speed,
        };
        self.impulse = 0.0;
        // A strong servo that began at full strength would leave an error in proportion, through the row's softness.
        if was_idle
            && joint.servo().is_some()
            && matches!(self.mode, DriveMode::Free(_))
            && self.can_hold()
        {
            self.mode = DriveMode::Held;
        }
    }

    /// After the move its speed reads higher by `shift`, though nothing has changed.
    pub fn end_move(&mut self, shift: f64) {
        self.preload += self.damping * shift;
        self.wanted = self.final_speed;
    }

    /// Lets the coordinate close the gap to each stop in `h` seconds, and no more.
    pub fn bound(&mut self, joint: &StepJoint, coordinate: &Axis, h: f64) {
        for stop in Stop::BOTH {
            let gap =
                coordinate.gap_to(stop, &joint.model).map_or(f64::INFINITY, |gap| gap.position);
            self.range[stop as usize] = -stop.sign() * gap.max(0.0) / (h * joint.model.lever());
            if gap < 0.0 {
                self.mode = DriveMode::Stopped(stop);
            } else if self.mode == DriveMode::Stopped(stop) && gap > SHALLOW * joint.model.size {
                self.mode = DriveMode::Free(stop.sign());
            }
        }
        if self.mode == DriveMode::Held && !self.can_hold() {
            self.mode = DriveMode::Free(1.0);
        }
    }

    pub fn demand(&self) -> Demand {
        match self.mode {
            DriveMode::Stopped(stop) => {
                Demand::Speed { speed: self.range[stop as usize], softness: 0.0 }
            }
            DriveMode::Held => Demand::Speed { speed: self.wanted, softness: 0.0 },
            DriveMode::Free(sign) => {
                match (self.preload + sign * self.strength, self.damping.recip()) {
                    (impulse, softness) if softness.is_finite() => {
                        Demand::Speed { speed: impulse * softness, softness }
                    }
                    (impulse, _) => Demand::Impulse(impulse),
                }
            }
        }
    }

    /// The piece that it should be on, now that it has this speed. `mobility` is that speed's gain from a unit impulse.
    pub fn next_mode(&self, speed: f64, mobility: f64) -> DriveMode {
        let [low, high] = self.range;
        let extra = self.impulse - (self.preload - self.damping * speed);
        let least = STILL_SPEED / mobility;
        match self.mode {
            DriveMode::Stopped(stop) => {
                let motor = self.motor_sign_at(stop);
                let pulls = stop.sign() * (extra - motor * self.strength) < -least;
                if pulls { DriveMode::Free(motor) } else { self.mode }
            }
            DriveMode::Held if extra.abs() > self.strength + least => {
                DriveMode::Free(extra.signum())
            }
            DriveMode::Held => self.mode,
            DriveMode::Free(sign) => {
                let overshot =
                    self.strength > 0.0 && sign * (self.wanted - speed.clamp(low, high)) < 0.0;
                match speed {
                    _ if overshot && self.can_hold() => DriveMode::Held,
                    _ if speed < low - STILL_SPEED => DriveMode::Stopped(Stop::Low),
                    _ if speed > high + STILL_SPEED => DriveMode::Stopped(Stop::High),
                    _ if overshot => DriveMode::Free(-sign),
                    _ => self.mode,
                }
            }
        }
    }

    /// The part of its impulse that the motor gave.
    pub fn motor_impulse(&self) -> f64 {
        match self.mode {
            DriveMode::Stopped(stop) => self.motor_sign_at(stop) * self.strength,
            DriveMode::Held => self.impulse - (self.preload - self.damping * self.wanted),
            DriveMode::Free(sign) => sign * self.strength,
        }
    }

    /// Whether it has only stops.
    pub fn is_passive(&self) -> bool {
        self.strength + self.damping == 0.0
    }

    /// Whether the two make the same row of the matrix.
    pub fn is_like(&self, other: &Self) -> bool {
        (self.mode, self.damping) == (other.mode, other.damping)
    }

    fn can_hold(&self) -> bool {
        self.strength > 0.0 && self.range[0] < self.wanted && self.wanted < self.range[1]
    }

    fn motor_sign_at(&self, stop: Stop) -> f64 {
        let leaves = stop.sign() * (self.wanted - self.range[stop as usize]) > 0.0;
        if leaves { stop.sign() } else { -stop.sign() }
    }
}
