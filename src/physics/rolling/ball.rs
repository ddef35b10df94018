//! A ball as the exact path sees it.

use crate::geometry::Feature;
use crate::physics::collide::{Island, MovingBall};
use crate::physics::model::{Model, WorldModel};
use crate::physics::state::{Contact, Ledger, Regimes};
use glam::{DQuat, DVec3};

/// What does not change during a step.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Ball {
    pub slot: usize,
    pub radius: f64,
    pub mass: f64,
    /// About the centre: I = k m r².
    pub inertia: f64,
    pub inverse_inertia: f64,
    /// With the applied force over the mass added to it.
    pub gravity: DVec3,
    pub force: DVec3,
    pub torque: DVec3,
    /// Its ledger is kept.
    pub audited: bool,
    pub damping: f64,
    pub spin_damping: f64,
    pub textbook: bool,
}

impl Ball {
    #[inline(always)]
    pub fn new(world: &WorldModel, island: &Island, slot: usize) -> Self {
        let (model, load) = (&world[slot], island.loads.on(slot));
        Self {
            slot,
            radius: model.outer_radius,
            mass: model.mass,
            inertia: model.inertia.x_axis.x,
            inverse_inertia: model.inverse_inertia,
            gravity: model.acceleration(world.gravity, load.force),
            force: load.force,
            torque: load.torque,
            audited: world.audits,
            damping: model.damping,
            spin_damping: model.spin_damping,
            textbook: model.equations == Model::Textbook,
        }
    }

    #[inline(always)]
    pub fn moving(&self, state: &State) -> MovingBall {
        let State { centre, velocity, .. } = *state;
        MovingBall { radius: self.radius, centre, velocity, acceleration: self.gravity }
    }

    pub fn is_damped(&self) -> bool {
        self.damping + self.spin_damping > 0.0
    }

    /// What v̇ and ω̇ would be with no contact.
    #[inline(always)]
    pub fn unopposed(&self, velocity: DVec3, spin: DVec3) -> (DVec3, DVec3) {
        let free_spin_rate = self.torque * self.inverse_inertia;
        match self.is_damped() {
            true => {
                (self.gravity - self.damping * velocity, free_spin_rate - self.spin_damping * spin)
            }
            false => (self.gravity, free_spin_rate),
        }
    }

    /// 1/k. A push at the surface speeds that point up 1/k times as much by turning the ball
    /// as it does by moving it.
    pub fn leverage(&self) -> f64 {
        self.mass * self.radius * self.radius * self.inverse_inertia
    }
}

/// What does change, in the world's frame.
#[derive(Clone, Copy, Debug)]
pub(crate) struct State {
    pub centre: DVec3,
    pub rotation: DQuat,
    pub velocity: DVec3,
    pub spin: DVec3,
    /// Since the step began.
    pub ledger: Ledger,
    /// `None` in flight.
    pub support: Option<Contact>,
}

impl Contact {
    /// Both arms do the same work. In the first the compiler knows the commonest case, a ball that
    /// simply rolls on a face, and drops the rest. For that, `work` must lend neither of its
    /// arguments to a call that is not inlined.
    #[inline(always)]
    pub fn specialised<R>(&self, ball: &Ball, mut work: impl FnMut(&Self, &Ball) -> R) -> R {
        match *self {
            Self {
                feature: Feature::Face { normal, offset },
                regimes: Regimes::ROLLING,
                textbook: false,
                ..
            } if !ball.audited && !ball.is_damped() => {
                let feature = Feature::Face { normal, offset };
                work(
                    &Self { feature, regimes: Regimes::ROLLING, textbook: false, ..*self },
                    &Ball { audited: false, damping: 0.0, spin_damping: 0.0, ..*ball },
                )
            }
            _ => work(self, ball),
        }
    }
}

impl State {
    /// The velocity of the point of the ball that faces a surface with this normal.
    pub fn velocity_towards(&self, ball: &Ball, normal: DVec3) -> DVec3 {
        self.velocity - self.spin.cross(ball.radius * normal)
    }

    /// Applies an impulse at the point of the ball that faces a surface with this normal.
    pub fn strike(&mut self, ball: &Ball, normal: DVec3, impulse: DVec3) {
        self.velocity += impulse / ball.mass;
        self.spin += impulse.cross(normal) * (ball.radius / ball.inertia);
    }
}
