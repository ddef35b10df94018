//! A ball as the exact path sees it.

use crate::geometry::Feature;
use crate::geometry::rotation::Angles;
use crate::physics::collide::MovingBall;
use crate::physics::model::{Model, WorldModel};
use crate::physics::state::{BodyState, Contact, Load, Regimes};
use glam::DVec3;

/// What does not change during a step. Any other body has one too: the ball that holds it, with no inertia.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Ball {
    pub slot: usize,
    pub radius: f64,
    pub mass: f64,
    /// About the centre: I = k m r².
    pub inertia: f64,
    pub inverse_inertia: f64,
    /// With the applied force over the mass added to it.
    pub gravity: DVec3,
    pub load: Load,
    /// Its ledger is kept.
    pub audited: bool,
    pub damping: f64,
    pub spin_damping: f64,
    /// The air slows it by this times its speed squared.
    pub drag: f64,
    pub textbook: bool,
    /// What it may turn by in a substep.
    pub angles: Angles,
}

impl Ball {
    #[inline(always)]
    pub fn new(world: &WorldModel, slot: usize, load: Load) -> Self {
        let model = &world[slot];
        Self {
            slot,
            radius: model.outer_radius,
            mass: model.mass,
            inertia: model.inertia.x_axis.x,
            inverse_inertia: model.inverse_inertia,
            gravity: model.acceleration(world.gravity, load.force),
            load,
            audited: world.audits,
            damping: model.damping,
            spin_damping: model.spin_damping,
            drag: model.drag_in(world.air_density),
            textbook: model.equations == Model::Textbook,
            angles: Angles::Any,
        }
    }

    #[inline(always)]
    pub fn moving(&self, state: &BodyState) -> MovingBall {
        let (centre, velocity) = (state.pose.position, state.velocity);
        MovingBall { radius: self.radius, centre, velocity, acceleration: self.gravity }
    }

    #[inline(always)]
    pub fn is_ball(&self) -> bool {
        self.inverse_inertia > 0.0
    }

    pub fn is_damped(&self) -> bool {
        self.damping + self.spin_damping + self.drag > 0.0
    }

    /// 1/s, with the air's part.
    #[inline(always)]
    pub fn damping_at(&self, velocity: DVec3) -> f64 {
        self.damping + self.drag * velocity.length()
    }

    /// What v̇ and ω̇ would be with no contact.
    #[inline(always)]
    pub fn unopposed(&self, velocity: DVec3, spin: DVec3) -> (DVec3, DVec3) {
        let spin_rate = self.load.torque * self.inverse_inertia;
        match self.is_damped() {
            true => (
                self.gravity - self.damping_at(velocity) * velocity,
                spin_rate - self.spin_damping * spin,
            ),
            false => (self.gravity, spin_rate),
        }
    }

    /// 1/k. A push at the surface speeds that point up 1/k times as much by turning the ball
    /// as it does by moving it.
    pub fn leverage(&self) -> f64 {
        self.mass * self.radius * self.radius * self.inverse_inertia
    }

    /// Both arms do the same work. In the first the compiler knows the commonest case, a ball that
    /// simply rolls on a face, and drops the rest. For that, `work` must lend neither of its
    /// arguments to a call that is not inlined.
    #[inline(always)]
    pub fn specialised<R>(
        &self,
        contact: &Contact,
        mut work: impl FnMut(&Self, &Contact) -> R,
    ) -> R {
        match *contact {
            Contact {
                feature: Feature::Face { normal, offset },
                regimes: Regimes::ROLLING,
                textbook: false,
                ..
            } if !self.audited && !self.is_damped() => {
                let feature = Feature::Face { normal, offset };
                work(
                    &Self { audited: false, damping: 0.0, spin_damping: 0.0, drag: 0.0, ..*self },
                    &Contact { feature, regimes: Regimes::ROLLING, textbook: false, ..*contact },
                )
            }
            _ => work(self, contact),
        }
    }
}
