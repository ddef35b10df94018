//! The bodies together.

use super::body::Footing;
use super::rig::{Drive, Rig};
use super::step::Scratch;
use super::{BoardDrive, Bodies, Body, BodyDef, BodyId, Event, Kind, Material, Servo, ServoLimits};
use crate::error::{Error, Result};
use crate::geometry::Pose;
use crate::limits;
use glam::{DVec2, DVec3};
use std::collections::BTreeSet;

/// Bodies that move in fixed steps. The same calls give the same bits, and so does a clone.
#[derive(Clone, Debug)]
pub struct World {
    pub(crate) gravity: DVec3,
    pub(crate) material: Material,
    /// If false, the solver moves every ball.
    pub(crate) exact: bool,
    /// If true, each body keeps a ledger of its energy.
    pub(crate) audits: bool,
    pub(crate) bodies: Bodies,
    pub(crate) events: Vec<Event>,
    pub(super) rate: f64,
    pub(super) steps: u64,
    /// How many a crowd needs just now.
    pub(super) crowd_substeps: u32,
    /// Each sensor with each body that overlaps it.
    pub(super) sensed: BTreeSet<[BodyId; 2]>,
    pub(super) scratch: Scratch,
}

impl Default for World {
    /// Empty, with 9.81 m/s² down y and 240 steps a second.
    fn default() -> Self {
        Self {
            gravity: DVec3::new(0.0, -9.81, 0.0),
            material: Material::default(),
            exact: true,
            audits: false,
            bodies: Bodies::default(),
            events: Vec::new(),
            rate: 240.0,
            steps: 0,
            crowd_substeps: super::tolerances::CROWD_SUBSTEPS,
            sensed: BTreeSet::new(),
            scratch: Scratch::default(),
        }
    }
}

pub(super) fn finite(what: &str, vector: impl Into<DVec3>) -> Result<DVec3> {
    Some(vector.into())
        .filter(|vector| vector.is_finite())
        .ok_or_else(|| Error::new(format!("the {what} must be finite")))
}

impl World {
    /// Like [`World::default`], with another number of steps a second.
    pub fn with_rate(rate: f64) -> Result<Self> {
        match (1.0..=1e7).contains(&rate) {
            true => Ok(Self { rate, ..Self::default() }),
            false => Err(Error::new("the rate must be from 1 to 1e7 steps a second")),
        }
    }

    /// In m/s².
    pub fn gravity(&self) -> DVec3 {
        self.gravity
    }

    /// Gravity may point any way.
    pub fn set_gravity(&mut self, gravity: impl Into<DVec3>) -> Result<()> {
        self.gravity = finite("gravity", gravity)?;
        self.disturb_all();
        Ok(())
    }

    /// Steps a second.
    pub fn rate(&self) -> f64 {
        self.rate
    }

    /// Seconds since the start.
    pub fn time(&self) -> f64 {
        self.steps as f64 / self.rate
    }

    pub(crate) fn steps(&self) -> u64 {
        self.steps
    }

    /// Every body.
    pub fn bodies(&self) -> impl Iterator<Item = &Body> {
        self.bodies.iter()
    }

    /// The body with this name.
    pub fn body(&self, name: &str) -> Option<&Body> {
        self.bodies.named(name)
    }

    /// The body with this id. A stale id is an error.
    pub fn get(&self, id: BodyId) -> Result<&Body> {
        self.bodies.get(id)
    }

    /// What happened in the last step, in order of time.
    pub fn events(&self) -> &[Event] {
        &self.events
    }

    /// Adds a body, at any time. One that starts inside another is eased out.
    pub fn add(&mut self, definition: BodyDef) -> Result<BodyId> {
        let refuse = |fault: &dyn std::fmt::Display| Err(Error::at(&definition.name, fault));
        let parent =
            definition.parent.map(|parent| self.get(parent).map(|_| parent.slot())).transpose()?;
        if let Some(fault) = definition.fault() {
            return refuse(&fault);
        } else if self.body(&definition.name).is_some() {
            return refuse(&"this name is taken; choose another");
        } else if self.bodies.len() >= limits::BODIES {
            return refuse(&format_args!("the limit is {} bodies", limits::BODIES));
        } else if parent
            .is_some_and(|parent| self.bodies.ancestors(parent).count() >= limits::PARENTS)
        {
            return refuse(&format_args!(
                "the limit is {} parents, one on another",
                limits::PARENTS
            ));
        }
        let BodyDef { name, kind, form, drive, .. } = definition;
        let pose = parent.map_or(drive.pose, |parent| self.bodies[parent].pose * drive.pose);
        let drive = if kind == Kind::Fixed { Drive::still(drive.pose) } else { drive };
        let id = self.bodies.insert(|id| Body {
            id,
            name,
            kind,
            form,
            pose,
            velocity: drive.velocity,
            spin: drive.spin,
            load: None,
            footing: Footing::default(),
            rig: (kind != Kind::Dynamic).then(|| Box::new(Rig::new(parent, drive))),
        });
        self.settle(id.slot());
        // Nothing can be asleep before the first step.
        if self.steps > 0 && kind != Kind::Dynamic {
            self.disturb_all();
        }
        Ok(id)
    }

    /// Removes a body, and everything that rides on it.
    pub fn remove(&mut self, id: BodyId) -> Result<()> {
        self.get(id)?;
        let rides =
            |slot: &usize| self.bodies.ancestors(*slot).any(|ancestor| ancestor == id.slot());
        let riders: Vec<usize> =
            self.bodies.roster.animated.iter().copied().filter(rides).collect();
        riders.into_iter().chain([id.slot()]).for_each(|slot| self.bodies.vacate(slot));
        self.sensed.retain(|pair| pair.iter().all(|&id| self.bodies.get(id).is_ok()));
        self.regroup();
        Ok(())
    }

    /// A body keeps its pose, and its velocities unless it becomes fixed. One that becomes dynamic leaves its parent.
    pub fn set_kind(&mut self, id: BodyId, kind: Kind) -> Result<()> {
        let now = self.time();
        let body = self.bodies.get(id)?;
        let is_board = self.bodies.roster.board == Some(id.slot());
        if kind == body.kind {
            return Ok(());
        } else if let Some(fault) =
            is_board.then_some("the board is always kinematic").or(kind.fault_with(&body.form))
        {
            return Err(Error::at(body.name(), fault));
        }
        let motion = self.bodies.motion_between_steps(id.slot());
        let body = &mut self.bodies[id.slot()];
        let mut rig = body.rig.take().unwrap_or_else(|| {
            Box::new(Rig::new(
                None,
                Drive { velocity: motion.velocity, spin: motion.spin, ..Drive::still(motion.pose) },
            ))
        });
        if kind == Kind::Fixed {
            *rig = Rig::new(rig.parent, Drive::still(rig.drive.pose_at(now)));
        }
        body.velocity = motion.velocity_at(body.centre_of_mass());
        (body.kind, body.rig, body.footing) =
            (kind, (kind != Kind::Dynamic).then_some(rig), Footing::default());
        body.load = None;
        self.sensed.retain(|pair| !pair.contains(&id));
        self.regroup();
        self.settle(id.slot());
        Ok(())
    }

    /// Puts a dynamic body somewhere else, as if it had just been added there.
    pub(crate) fn place(&mut self, id: BodyId, pose: Pose, velocity: DVec3, spin: DVec3) {
        if let Some(body) = self.bodies.get_mut(id).ok().filter(|body| body.kind == Kind::Dynamic) {
            (body.pose, body.velocity, body.spin, body.footing) =
                (pose, velocity, spin, Footing::default());
            self.settle(id.slot());
        }
    }

    fn regroup(&mut self) {
        self.bodies.sort();
        self.disturb_all();
        for body in self.bodies.slots.iter_mut().flatten() {
            body.footing.seat = None;
        }
    }

    pub(crate) fn disturb_all(&mut self) {
        self.bodies.slots.iter_mut().flatten().for_each(Body::disturb);
    }

    pub(crate) fn board(&self) -> Option<&Body> {
        self.bodies.roster.board.map(|slot| &self.bodies[slot])
    }

    pub(crate) fn board_drive(&self) -> Option<&BoardDrive> {
        self.board()?.rig.as_ref()?.drive.board.as_ref()
    }

    /// The board's tilt (a, b) in radians: a > 0 lowers +x, and b > 0 lowers +z.
    pub fn tilt(&self) -> Option<DVec2> {
        Some(self.board_drive()?.tilt(self.time(), 0.0)[0])
    }

    /// Sets the tilt that the board's servo makes for. With no board, or a tilt that is not finite, it does nothing.
    pub fn aim(&mut self, tilt: impl Into<DVec2>) {
        let tilt = tilt.into();
        if let Some(servo) = self.servo().filter(|_| tilt.is_finite()) {
            servo.aim(tilt);
        }
    }

    pub(crate) fn servo_limits(&self) -> Option<ServoLimits> {
        Some(self.board_drive()?.servo.limits)
    }

    pub(crate) fn servo(&mut self) -> Option<&mut Servo> {
        let slot = self.bodies.roster.board?;
        Some(&mut self.bodies[slot].rig.as_mut()?.drive.board.as_mut()?.servo)
    }
}
