//! One rigid body.

use super::BodyId;
use super::form::Form;
use super::rig::Rig;
use super::rolling::Support;
use super::solver::Shelf;
use crate::geometry::{Motion, Pose, rotation};
use glam::{DMat3, DVec3};
use std::sync::Arc;

/// What moves a body, and whether anything meets it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub enum Kind {
    /// Forces and contacts move it.
    #[default]
    Dynamic,
    /// It moves as it is told, as if its mass were infinite.
    Kinematic,
    /// It moves only with its parent.
    Fixed,
    /// Nothing meets it, and it reports the dynamic bodies that enter and leave.
    Sensor,
    /// It is only drawn.
    Decor,
}

impl Kind {
    pub(crate) fn is_solid(self) -> bool {
        !matches!(self, Self::Sensor | Self::Decor)
    }

    pub(super) fn fault_with(self, form: &Form) -> Option<&'static str> {
        (self == Self::Dynamic && form.inner_radius == 0.0)
            .then_some("a surface has no volume, so it cannot be dynamic; use a hull")
    }
}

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

/// Which part of the engine moved a dynamic body in the last step.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Path {
    /// The rolling equations, with every event located.
    Exact,
    /// The contact solver, which takes piles, boxes and wedged balls.
    Solver,
}

impl Path {
    /// The word in the trajectory's `path` column.
    pub fn name(self) -> &'static str {
        match self {
            Self::Exact => "exact",
            Self::Solver => "solver",
        }
    }
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Seat {
    pub support: Support,
    pub normal: DVec3,
    /// The safe substep that the exact path found at the end of the last step, if it holds for the next.
    pub checked: Option<f64>,
}

/// What a dynamic body's contacts carry from one step to the next.
#[derive(Clone, Debug, Default)]
pub(crate) struct Footing {
    pub state: Option<BallState>,
    /// On the exact path, its one lasting contact. It is boxed, because no ball of a crowd has one.
    pub seat: Option<Box<Seat>>,
    /// Something outside the step has changed its motion, so its mode must be chosen afresh.
    pub disturbed: bool,
    pub in_solver: bool,
    /// In the solver, the forces at its contacts.
    pub contacts: Shelf,
    /// Steps before it may try the exact path again.
    pub wait: u8,
    /// Seconds for which it has been held and still.
    pub calm: f64,
    /// Of the last step, if the world audits.
    pub ledger: super::rolling::Ledger,
}

/// What has been applied to a body, about its centre of mass.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct Load {
    pub force: DVec3,
    pub torque: DVec3,
}

/// A rigid body in a [`World`](super::World).
#[derive(Clone, Debug)]
pub struct Body {
    pub(crate) id: BodyId,
    pub(crate) name: Arc<str>,
    pub(crate) kind: Kind,
    pub(crate) form: Arc<Form>,
    pub(crate) pose: Pose,
    pub(crate) velocity: DVec3,
    pub(crate) spin: DVec3,
    /// It gathers until the next step, which clears it. Most bodies never have one.
    pub(crate) load: Option<Box<Load>>,
    pub(crate) footing: Footing,
    /// Every body has one, unless it is dynamic.
    pub(crate) rig: Option<Box<Rig>>,
}

impl Body {
    /// How its world knows it.
    pub fn id(&self) -> BodyId {
        self.id
    }

    /// Its name, which is unique in its world.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What moves it.
    pub fn kind(&self) -> Kind {
        self.kind
    }

    /// `world_from_body`.
    pub fn pose(&self) -> Pose {
        self.pose
    }

    /// In the world's frame.
    #[inline(always)]
    pub fn centre_of_mass(&self) -> DVec3 {
        match self.form.is_sphere() {
            true => self.pose.position,
            false => self.pose.transform_point(self.form.centre_of_mass),
        }
    }

    /// In m/s, in the world's axes: of the centre of mass if it is dynamic, and otherwise of its origin.
    /// A textbook ball reports ω × r n alone.
    pub fn velocity(&self) -> DVec3 {
        match &self.footing.seat {
            Some(seat) if seat.support.textbook => {
                self.velocity.reject_from_normalized(seat.normal)
            }
            _ => self.velocity,
        }
    }

    /// In rad/s, in the world's axes.
    pub fn spin(&self) -> DVec3 {
        self.spin
    }

    /// In kg. It counts only while the body is dynamic.
    pub fn mass(&self) -> f64 {
        self.form.mass
    }

    /// In kg m², about the centre of mass and in the body's own axes.
    pub fn inertia(&self) -> DMat3 {
        self.form.inertia
    }

    /// The same in the world's axes: R I Rᵀ.
    pub fn inertia_in_world(&self) -> DMat3 {
        let world_from_body = DMat3::from_quat(self.pose.rotation);
        if self.form.is_ball() {
            self.form.inertia
        } else {
            world_from_body * self.form.inertia * world_from_body.transpose()
        }
    }

    /// What it is doing, if it is a dynamic ball.
    pub fn state(&self) -> Option<BallState> {
        self.footing.state
    }

    /// What moved it last, if it is dynamic.
    pub fn path(&self) -> Option<Path> {
        (self.kind == Kind::Dynamic).then_some(if self.footing.in_solver {
            Path::Solver
        } else {
            Path::Exact
        })
    }

    /// Kinetic plus potential energy in joules, under `gravity`. Zero unless it is dynamic.
    pub fn energy(&self, gravity: DVec3) -> f64 {
        self.energies(gravity).iter().sum()
    }

    /// Of translation, of rotation and of height.
    pub(crate) fn energies(&self, gravity: DVec3) -> [f64; 3] {
        let Form { mass, gravity_scale, .. } = *self.form;
        if self.kind != Kind::Dynamic {
            return [0.0; 3];
        }
        [
            0.5 * mass * self.velocity().length_squared(),
            0.5 * self.spin.dot(self.inertia_in_world() * self.spin),
            -mass * gravity_scale * gravity.dot(self.centre_of_mass()),
        ]
    }

    /// What gravity and the applied force would do to it alone.
    pub(crate) fn acceleration(&self, gravity: DVec3) -> DVec3 {
        let pull = gravity * self.form.gravity_scale;
        self.load.as_ref().map_or(pull, |load| pull + load.force * self.form.inverse_mass)
    }

    pub(crate) fn load(&self) -> Load {
        self.load.as_deref().copied().unwrap_or_default()
    }

    /// Where a dynamic body would be after `time` at its present velocities.
    pub(crate) fn coasting(&self, time: f64) -> Motion {
        let Self { velocity, spin, .. } = *self;
        let centre = Pose::new(
            self.centre_of_mass() + time * velocity,
            rotation::exp(time * spin) * self.pose.rotation,
        );
        Motion { velocity, spin, ..Motion::still(centre) }
            .carry(&Motion::still(Pose::at(-self.form.centre_of_mass)))
    }

    #[inline(always)]
    pub(crate) fn is_unloaded(&self) -> bool {
        self.load.as_deref().is_none_or(|load| *load == Load::default())
    }

    /// Whether the exact path may try its next step.
    pub(crate) fn may_roll(&self) -> bool {
        self.form.is_ball() && self.footing.wait == 0
    }

    /// Clears the applied force and torque. Returns whether its motion is still finite.
    pub(crate) fn end_step(&mut self) -> bool {
        if let Some(load) = &mut self.load {
            **load = Load::default();
        }
        (self.pose.position + self.velocity + self.spin).is_finite()
    }

    pub(crate) fn is_asleep(&self) -> bool {
        self.footing.calm >= super::tolerances::SLEEP_TIME
    }

    pub(crate) fn disturb(&mut self) {
        (self.footing.disturbed, self.footing.calm) = (true, 0.0);
    }
}
