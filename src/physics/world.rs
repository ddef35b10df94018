//! The bodies together, and the step that moves them.

use super::rolling::{Declined, Lone, State, Surroundings};
use super::{Body, Material, Servo, ServoLimits};
use crate::error::{Error, Result};
use crate::geometry::Pose;
use glam::{DVec2, DVec3};
use std::convert::Infallible;

/// A board and its balls.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) gravity: DVec3,
    pub(crate) material: Material,
    rate: f64,
    steps: u64,
    bodies: Vec<Body>,
    board: Option<usize>,
}

impl World {
    pub(crate) fn new(gravity: DVec3, rate: f64, material: Material) -> Self {
        Self { gravity, material, rate, steps: 0, bodies: Vec::new(), board: None }
    }

    pub(crate) fn add(&mut self, body: Body) -> usize {
        let index = self.bodies.len();
        if body.drive.is_some() {
            self.board = Some(index);
        }
        self.bodies.push(body);
        self.replace(index, self.bodies[index].clone());
        index
    }

    pub(crate) fn replace(&mut self, index: usize, body: Body) {
        self.bodies[index] = body;
        self.move_board(0.0);
        let Ok(()) = self.move_ball::<Infallible>(index, 0.0, |lone, state| Ok(lone.place(state)));
    }

    /// In m/s².
    pub fn gravity(&self) -> DVec3 {
        self.gravity
    }

    /// Steps a second.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.steps as f64 / self.rate
    }

    /// Every body.
    pub fn bodies(&self) -> &[Body] {
        &self.bodies
    }

    /// The body with this name.
    pub fn body(&self, name: &str) -> Option<&Body> {
        self.bodies.iter().find(|body| body.name == name)
    }

    /// The board's tilt (a, b) in radians: a > 0 lowers +x, and b > 0 lowers +z.
    pub fn tilt(&self) -> Option<DVec2> {
        Some(self.bodies[self.board?].drive?.tilt(self.time(), 0.0)[0])
    }

    pub(crate) fn servo_limits(&self) -> Option<ServoLimits> {
        Some(self.bodies[self.board?].drive?.servo.limits)
    }

    pub(crate) fn servo(&mut self) -> Option<&mut Servo> {
        Some(&mut self.bodies[self.board?].drive.as_mut()?.servo)
    }

    pub(crate) fn step(&mut self) -> Result<()> {
        let h = self.rate.recip();
        if let Some(servo) = self.servo() {
            servo.plan(h);
        }
        for index in 0..self.bodies.len() {
            self.move_ball(index, h, |lone, state| lone.advance(state)).map_err(|Declined| {
                let (name, time) = (&self.bodies[index].name, self.time());
                Error::new(format!(
                    "at t = {time} s, `{name}` does too much in one step; raise [world] rate"
                ))
            })?;
        }
        self.move_board(h);
        if let Some(servo) = self.servo() {
            servo.finish(h);
        }
        self.steps += 1;
        Ok(())
    }

    fn move_board(&mut self, time: f64) {
        let start = self.time();
        if let Some(board) = self.board.map(|index| &mut self.bodies[index]) {
            let motion = board.motion_in_step(start, time);
            (board.pose, board.spin) = (motion.pose, motion.spin);
        }
    }

    fn move_ball<E>(
        &mut self,
        index: usize,
        duration: f64,
        by: impl Fn(&mut Lone, State) -> Result<State, E>,
    ) -> Result<(), E> {
        let Some((ball, state)) = self.bodies[index].as_ball(self.gravity) else { return Ok(()) };
        let around = Surroundings {
            bodies: &self.bodies,
            obstacles: self.board.as_slice(),
            material: &self.material,
            start: self.time(),
            duration,
        };
        let mut lone = Lone { ball, around: &around };
        let state = by(&mut lone, state)?;
        let (doing, normal) = lone.describe(&state, duration);
        let body = &mut self.bodies[index];
        body.pose = Pose::new(state.centre, state.rotation);
        (body.velocity, body.spin, body.support) = (state.velocity, state.spin, state.support);
        (body.state, body.normal) = (Some(doing), normal);
        Ok(())
    }
}
