//! One joint, as a world keeps it and a program sees it, and as a path is given it.

use super::{Bodies, Regime};
use crate::physics::model::{
    Approach, BodyId, JointId, JointKind, JointModel, Kind, Motor, Profile, Setpoint, Timing,
};
use crate::physics::tolerances::STILL_SPEED;
use glam::DVec3;
use serde::{Deserialize, Serialize};
use std::sync::Arc;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Phase {
    #[default]
    Waiting,
    Holding,
    /// Its time is up.
    Ended,
    Broken,
}

/// An end of a joint's range.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) enum Stop {
    Low,
    High,
}

impl Stop {
    pub const BOTH: [Self; 2] = [Self::Low, Self::High];

    /// The way in which it pushes.
    pub fn sign(self) -> f64 {
        if self == Self::Low { 1.0 } else { -1.0 }
    }
}

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct JointState {
    pub phase: Phase,
    /// Along its coordinate.
    pub position: f64,
    pub speed: f64,
    /// Metres by which it failed to hold, as the last step ended.
    pub error: f64,
    /// The one that bears a load.
    pub stop: Option<Stop>,
    /// A motor is a dry friction against any speed but the one that it wants.
    pub motor: Regime,
    pub motor_force: f64,
    /// The speed that a servo wants.
    pub profile: Profile,
    /// On the first body, and about its anchor.
    pub force: DVec3,
    pub torque: DVec3,
}

/// A joint in a [`World`](crate::World).
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Joint {
    pub(in crate::physics) id: JointId,
    pub(in crate::physics) name: Arc<str>,
    pub(in crate::physics) bodies: [Option<BodyId>; 2],
    pub(crate) model: JointModel,
    pub(in crate::physics) state: JointState,
}

impl Joint {
    /// How its world knows it.
    pub fn id(&self) -> JointId {
        self.id
    }

    /// Its name, which is unique among its world's joints.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// What it locks.
    pub fn kind(&self) -> JointKind {
        self.model.kind
    }

    /// The first and the second. `None` is the world.
    pub fn bodies(&self) -> [Option<BodyId>; 2] {
        self.bodies
    }

    /// False before its time, after it, and once it has broken.
    pub fn holds(&self) -> bool {
        self.state.phase == Phase::Holding
    }

    /// An angle in radians or a distance in metres, as its [`JointKind`] says.
    pub fn position(&self) -> f64 {
        self.state.position
    }

    /// The rate of its position.
    pub fn speed(&self) -> f64 {
        self.state.speed
    }

    /// On the first body in the last step, in newtons and the world's axes, with its stop, spring and motor.
    /// The second gets the opposite.
    pub fn force(&self) -> DVec3 {
        self.state.force
    }

    /// The torque that goes with that, in N m about the first body's anchor.
    pub fn torque(&self) -> DVec3 {
        self.state.torque
    }

    /// The joules in its spring.
    pub fn energy(&self) -> f64 {
        if self.holds() { self.model.spring_energy(self.state.position) } else { 0.0 }
    }

    /// How much of its energy and its motor's work goes in each dynamic body's ledger.
    pub(in crate::physics) fn share(&self, bodies: &Bodies) -> f64 {
        let is_dynamic =
            |slot: Option<usize>| slot.is_some_and(|slot| bodies[slot].kind == Kind::Dynamic);
        if self.model.slots.into_iter().all(is_dynamic) { 0.5 } else { 1.0 }
    }
}

/// What one end of a joint is fixed to.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Anchor {
    World,
    /// By slot.
    Obstacle(usize),
    /// By rank.
    Body(usize),
}

/// A joint's working copy for one step: its ends are ranks, and its times count from the step's start.
#[derive(Clone, Copy, Debug)]
pub(crate) struct StepJoint {
    /// Among the world's joints.
    pub index: usize,
    pub anchors: [Anchor; 2],
    pub model: JointModel,
    pub state: JointState,
    /// When it next takes hold or lets go, or else when it broke. It counts from the step's start.
    pub due: f64,
    /// When it is to let go.
    pub end: f64,
    /// If it has a servo that is away from its target.
    pub approach: Option<Approach>,
}

impl StepJoint {
    pub fn holds(&self) -> bool {
        self.state.phase == Phase::Holding
    }

    pub fn is_over(&self) -> bool {
        matches!(self.state.phase, Phase::Ended | Phase::Broken)
    }

    pub fn ranks(&self) -> [Option<usize>; 2] {
        self.anchors.map(|anchor| if let Anchor::Body(rank) = anchor { Some(rank) } else { None })
    }

    /// The slot of the body at each end that is dynamic.
    pub fn dynamic_slots(&self) -> [Option<usize>; 2] {
        [0, 1].map(|end| self.ranks()[end].and(self.model.slots[end]))
    }

    /// Its motor, if that has a target and any strength.
    pub fn servo(&self) -> Option<Motor> {
        let motor = self.model.settings.motor;
        motor.filter(|motor| {
            motor.strength > 0.0 && matches!(motor.setpoint, Setpoint::Target { .. })
        })
    }

    /// Has its servo begin the next ramp, from this position and speed.
    pub fn plan_ramp(&mut self, position: f64, speed: f64, time: Timing) {
        let JointState { profile, motor, .. } = &mut self.state;
        profile.plan(self.approach.as_ref(), [position, speed], time);
        // A held motor would be given the new speed at once, whatever its strength.
        if (profile.speed_at(time.now) - speed).abs() * self.model.lever() > STILL_SPEED {
            *motor = Regime::Sliding;
        }
    }

    /// Whether a force would break it.
    pub fn gives_way_to(&self, force: DVec3) -> bool {
        self.model.settings.break_force.is_some_and(|limit| force.length() > limit)
    }

    pub fn let_go(&mut self, phase: Phase, time: f64) {
        self.state = JointState { phase, position: self.state.position, ..JointState::default() };
        self.due = time;
    }
}
