//! One rigid body.

use super::rolling::{Ball, State, Support};
use super::{BoardDrive, Material};
use crate::geometry::{Motion, Pose, Shape};
use glam::DVec3;

/// What a ball is doing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BallState {
    /// Nothing holds it.
    Airborne,
    /// Its surface slides over what holds it.
    Slipping,
    /// It grips what holds it, and moves or spins on it.
    Rolling,
    /// It neither moves nor spins relative to what holds it, and stays so.
    Resting,
}

impl BallState {
    /// The word in the trajectory's `state` column.
    pub fn name(self) -> &'static str {
        match self {
            Self::Airborne => "airborne",
            Self::Slipping => "slipping",
            Self::Rolling => "rolling",
            Self::Resting => "resting",
        }
    }
}

/// Which equations roll a ball.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Model {
    /// Everything: the surface's motion, slip and lift-off.
    #[default]
    Exact,
    /// The slope alone. It is right on a still board that grips.
    Textbook,
}

/// A ball or the board.
#[derive(Clone, Debug)]
pub struct Body {
    pub(crate) name: String,
    pub(crate) shape: Shape,
    pub(crate) material: Material,
    pub(crate) pose: Pose,
    pub(crate) velocity: DVec3,
    pub(crate) spin: DVec3,
    pub(crate) mass: f64,
    pub(crate) inertia: f64,
    pub(crate) model: Model,
    pub(crate) drive: Option<BoardDrive>,
    pub(crate) support: Option<Support>,
    pub(crate) state: Option<BallState>,
    pub(crate) normal: Option<DVec3>,
}

impl Body {
    pub(crate) fn new(name: &str, shape: Shape) -> Self {
        Self {
            name: name.to_owned(),
            shape,
            material: Material::default(),
            pose: Pose::IDENTITY,
            velocity: DVec3::ZERO,
            spin: DVec3::ZERO,
            mass: 0.0,
            inertia: 0.0,
            model: Model::Exact,
            drive: None,
            support: None,
            state: None,
            normal: None,
        }
    }

    /// Its name, which is unique in its scene.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// `world_from_body`.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// In m/s, in the world's axes. A textbook ball reports ω × r n alone.
    pub fn velocity(&self) -> DVec3 {
        match (self.support, self.normal) {
            (Some(Support { textbook: true, .. }), Some(normal)) => {
                self.velocity.reject_from_normalized(normal)
            }
            _ => self.velocity,
        }
    }

    /// In rad/s, in the world's axes.
    pub fn spin(&self) -> DVec3 {
        self.spin
    }

    /// What it is doing, if it is a ball.
    pub fn state(&self) -> Option<BallState> {
        self.state
    }

    /// Kinetic plus potential energy in joules, under `gravity`. Zero for the board.
    pub fn energy(&self, gravity: DVec3) -> f64 {
        let kinetic = self.mass * self.velocity().length_squared()
            + self.inertia * self.spin.length_squared();
        0.5 * kinetic - self.mass * gravity.dot(self.pose.position)
    }

    pub(crate) fn as_ball(&self, gravity: DVec3) -> Option<(Ball<'_>, State)> {
        let Shape::Sphere { radius } = self.shape else { return None };
        let Self { mass, inertia, velocity, spin, support, .. } = *self;
        let textbook = self.model == Model::Textbook;
        Some((
            Ball { radius, mass, inertia, gravity, textbook, material: &self.material },
            State {
                centre: self.pose.position,
                rotation: self.pose.rotation,
                velocity,
                spin,
                support,
            },
        ))
    }

    pub(crate) fn motion_in_step(&self, start: f64, time: f64) -> Motion {
        self.drive.map_or(Motion::still(self.pose), |drive| drive.motion(start, time))
    }

    pub(crate) fn pace(&self) -> f64 {
        self.drive.map_or(0.0, |drive| drive.pace())
    }
}
