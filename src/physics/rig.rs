//! Bodies that are told how to move, and those that ride on others.
//!
//! Their motion is fixed before a step, and is known at any instant of it.

use super::board::sine;
use super::{BoardDrive, Bodies};
use crate::geometry::{Motion, Pose, rotation};
use glam::DVec3;
use std::borrow::Cow;
use std::f64::consts::TAU;

/// `amplitude · sin(2π · frequency · t)`.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Sway {
    pub amplitude: DVec3,
    pub frequency: f64,
}

impl Sway {
    fn at(&self, start: f64, time: f64) -> [DVec3; 3] {
        sine(if self.pace() > 0.0 { 1.0 } else { 0.0 }, self.frequency, start, time)
            .map(|share| share * self.amplitude)
    }

    fn pace(&self) -> f64 {
        if self.amplitude == DVec3::ZERO { 0.0 } else { TAU * self.frequency }
    }
}

/// A body's own motion, in its parent's frame.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Drive {
    /// When the step begins, and without the sways.
    pub pose: Pose,
    pub velocity: DVec3,
    pub spin: DVec3,
    /// Added to the position.
    pub slide: Sway,
    /// A rotation vector about the body's origin.
    pub swing: Sway,
    /// If it is set, it is all that counts.
    pub board: Option<BoardDrive>,
}

impl Drive {
    pub fn still(pose: Pose) -> Self {
        Self { pose, ..Self::default() }
    }

    pub fn pose_at(&self, now: f64) -> Pose {
        self.motion(now, 0.0).pose
    }

    #[inline(always)]
    fn motion(&self, start: f64, time: f64) -> Motion {
        if let Some(board) = &self.board {
            return board.motion(start, time);
        }
        let [shift, speed, acceleration] = self.slide.at(start, time);
        let [angle, spin, spin_rate] = self.swing.at(start, time);
        let pose =
            Pose::new(self.pose.position + time * self.velocity + shift, rotation::exp(angle));
        let swaying =
            Motion { pose, velocity: self.velocity + speed, acceleration, spin, spin_rate };
        let turned = Pose::new(DVec3::ZERO, rotation::exp(time * self.spin) * self.pose.rotation);
        swaying.carry(&Motion { spin: self.spin, ..Motion::still(turned) })
    }

    /// rad/s. How fast the motion itself changes, which bounds an accurate substep.
    fn pace(&self) -> f64 {
        self.board.as_ref().map_or_else(
            || self.slide.pace().max(self.swing.pace()).max(self.spin.length()),
            BoardDrive::pace,
        )
    }

    /// Whether it moves in a way that sets no pace.
    fn drifts(&self) -> bool {
        self.velocity != DVec3::ZERO
            || self.board.as_ref().is_some_and(|board| !board.servo.has_arrived())
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Rig {
    /// A slot.
    pub parent: Option<usize>,
    pub drive: Drive,
    /// A pose to reach by the end of the next step, and stop at.
    pub target: Option<Pose>,
    /// Its velocity jumps as this step begins.
    pub jolted: bool,
    /// It moves in this step.
    pub moving: bool,
    pub pace: f64,
    /// In the world, at the start, middle and end of the step.
    pub motions: [Motion; 3],
    /// The world's time when the step began, and the step's length.
    span: [f64; 2],
    servo_was_still: bool,
}

impl Rig {
    pub fn new(parent: Option<usize>, drive: Drive) -> Self {
        Self { parent, drive, ..Self::default() }
    }
}

impl Bodies {
    /// How the body in `slot` moves, `time` into the step.
    #[inline(always)]
    pub fn motion(&self, slot: usize, time: f64) -> Cow<'_, Motion> {
        match &self[slot].rig {
            Some(rig) if !rig.moving || time == 0.0 => Cow::Borrowed(&rig.motions[0]),
            Some(rig) if time == rig.span[1] => Cow::Borrowed(&rig.motions[2]),
            Some(rig) if time == 0.5 * rig.span[1] => Cow::Borrowed(&rig.motions[1]),
            Some(rig) => Cow::Owned(self.work_out(rig, time)),
            None => Cow::Owned(self[slot].coasting(time)),
        }
    }

    /// Its motion at the start, middle and end of a span of time, if that is known already.
    #[inline(always)]
    pub fn planned_motions(&self, slot: usize, span: [f64; 2]) -> Option<&[Motion; 3]> {
        let rig = self[slot].rig.as_ref()?;
        (rig.moving && span == [0.0, rig.span[1]]).then_some(&rig.motions)
    }

    #[inline(never)]
    fn work_out(&self, rig: &Rig, time: f64) -> Motion {
        let own = rig.drive.motion(rig.span[0], time);
        rig.parent.map_or(own, |parent| self.motion(parent, time).carry(&own))
    }

    /// Puts a body that is not dynamic where its drive and its parent have it at the time `now`.
    pub fn seat(&mut self, slot: usize, now: f64) {
        let Some(rig) = &self[slot].rig else { return };
        let own = rig.drive.motion(now, 0.0);
        let motion = rig.parent.map_or(own, |parent| self.motion_between_steps(parent).carry(&own));
        let body = &mut self[slot];
        (body.pose, body.velocity, body.spin) = (motion.pose, motion.velocity, motion.spin);
        if let Some(rig) = &mut body.rig {
            // Unless it is still, the next plan replaces these.
            (rig.motions, rig.span) = ([motion; 3], [now, 0.0]);
            rig.moving = rig.parent.is_some() || rig.drive.pace() > 0.0 || rig.drive.drifts();
        }
    }

    /// Between steps, makes time 0 mean now, and not the start of the last step.
    pub fn seat_all(&mut self, now: f64) {
        for index in 0..self.roster.animated.len() {
            self.seat(self.roster.animated[index], now);
        }
    }

    pub fn motion_between_steps(&self, slot: usize) -> Motion {
        self[slot].rig.as_ref().map_or_else(|| self[slot].coasting(0.0), |rig| rig.motions[2])
    }

    /// Fixes every rig's motion through the step of `h` seconds that begins at `start`.
    pub fn plan_rigs(&mut self, start: f64, h: f64) {
        for index in 0..self.roster.animated.len() {
            let slot = self.roster.animated[index];
            let Some(mut rig) = self[slot].rig.take() else { continue };
            if let Some(board) = &mut rig.drive.board {
                board.servo.plan(h);
            }
            if let Some(target) = rig.target {
                let Pose { position, rotation } = rig.drive.pose;
                let turn = target.rotation * rotation.conjugate();
                let spin = (turn * 1f64.copysign(turn.w)).to_scaled_axis() / h;
                rig.drive = Drive {
                    velocity: (target.position - position) / h,
                    spin,
                    ..Drive::still(rig.drive.pose)
                };
            }
            rig.pace = rig.drive.pace();
            let was_moving =
                std::mem::replace(&mut rig.moving, rig.pace > 0.0 || rig.drive.drifts());
            if let Some(parent) = rig.parent.map(|parent| &self[parent]) {
                let coasts = !parent.is_asleep();
                let (moving, jolted, pace) = parent
                    .rig
                    .as_ref()
                    .map_or((coasts, coasts, 0.0), |rig| (rig.moving, rig.jolted, rig.pace));
                (rig.moving, rig.jolted, rig.pace) =
                    (rig.moving || moving, rig.jolted || jolted, rig.pace + pace);
            }
            rig.span = [start, h];
            let servo_was_still = std::mem::replace(
                &mut rig.servo_was_still,
                rig.drive.board.as_ref().is_some_and(|board| board.servo.has_arrived()),
            );
            if rig.moving || was_moving {
                // A board whose servo stands still begins a step as it ended the last.
                let carries_on = was_moving && servo_was_still && rig.servo_was_still;
                rig.motions[0] = if carries_on { rig.motions[2] } else { self.work_out(&rig, 0.0) };
                [rig.motions[1], rig.motions[2]] = match (&rig.drive.board, rig.parent) {
                    (Some(board), None) => board.motions(start, [0.5 * h, h]),
                    _ => [self.work_out(&rig, 0.5 * h), self.work_out(&rig, h)],
                };
            }
            self[slot].rig = Some(rig);
        }
    }

    /// Ends the step, once the dynamic bodies have moved.
    pub fn finish_rigs(&mut self) {
        for index in 0..self.roster.animated.len() {
            let slot = self.roster.animated[index];
            let body = &mut self[slot];
            let Some(rig) = body.rig.as_mut() else { continue };
            let ([start, h], Rig { drive, moving, parent, .. }) = (rig.span, &mut **rig);
            let (moving, parent) = (*moving, *parent);
            if let Some(board) = &mut drive.board {
                board.servo.finish(h);
            } else if moving {
                drive.pose = Pose::new(
                    drive.pose.position + h * drive.velocity,
                    (rotation::exp(h * drive.spin) * drive.pose.rotation).normalize(),
                );
            }
            rig.jolted = rig.target.is_some();
            if let Some(target) = rig.target.take() {
                rig.drive = Drive::still(target);
            }
            let end = &rig.motions[2];
            (body.pose, body.velocity, body.spin) = (end.pose, end.velocity, end.spin);
            // A dynamic parent has not gone quite where it was expected to.
            if parent.is_some() && self.ancestors(slot).any(|ancestor| self[ancestor].rig.is_none())
            {
                self.seat(slot, start + h);
            }
        }
    }
}
