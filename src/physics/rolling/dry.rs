//! The law that friction, rolling resistance and spin resistance share.
//!
//! Each opposes one motion with a force of fixed size, or holds that motion at zero with whatever
//! smaller force it takes. The resistances are torques, written as forces at the ball's radius.

use super::outlook::{Outlook, Watch};
use crate::geometry::Norm;
use crate::physics::state::Regime;
use crate::physics::tolerances::*;
use glam::DVec3;

/// One dry friction at one instant.
#[derive(Clone, Copy, Debug)]
pub(super) struct Dry {
    pub regime: Regime,
    /// The motion that it opposes, in m/s at the ball's surface.
    pub velocity: DVec3,
    /// The force while it moves.
    pub moving_limit: f64,
    /// The greatest force that holds.
    pub holding_limit: f64,
    /// The force that would keep `velocity` from changing.
    pub need: DVec3,
    /// The change of `velocity` per second for each newton of force.
    pub mobility: f64,
    /// The same across `velocity`. It is zero for a motion that can go only one way, and then cannot be stiff.
    pub cross_mobility: f64,
    /// Its force changes the loads. Then what holding would need says nothing of a slip that is dying, which may not creep.
    pub moves_loads: bool,
}

impl Dry {
    #[inline(always)]
    pub fn force(&self) -> DVec3 {
        match self.regime {
            Regime::Free => DVec3::ZERO,
            Regime::Held => self.need,
            Regime::Creeping => self.moving_limit * self.need.normalize_or_zero(),
            Regime::Sliding => -self.moving_limit * self.velocity.normalize_or_zero(),
        }
    }

    #[inline(always)]
    fn acceleration(&self) -> DVec3 {
        (self.force() - self.need) * self.mobility
    }

    /// How fast a motion that is lined up with what drives it grows.
    fn growth(&self) -> f64 {
        (self.need.length() - self.moving_limit) * self.mobility
    }

    /// The acceleration that it has to spare while it holds.
    #[inline(always)]
    fn reserve(&self) -> f64 {
        (self.holding_limit.max(0.0) - self.need.norm()) * self.mobility + STILL_ACCELERATION
    }

    pub fn can_hold(&self) -> bool {
        self.reserve() >= 0.0
    }

    /// There is no motion, and none is starting.
    #[inline(always)]
    pub fn is_still(&self) -> bool {
        self.regime == Regime::Held
            || (self.velocity.length_squared() <= STILL_SPEED * STILL_SPEED
                && self.acceleration().length() <= STILL_ACCELERATION)
    }

    /// Its regime, unless it slides and is better off creeping.
    pub fn steadiest_regime(&self) -> Regime {
        if self.regime == Regime::Sliding && self.should_creep(1.5) {
            Regime::Creeping
        } else {
            self.regime
        }
    }

    /// Watches for the end of its regime.
    #[inline(always)]
    pub fn watch(&self, outlook: &mut Outlook) {
        match self.regime {
            Regime::Free => {}
            Regime::Held => outlook.watch(Watch::Hold, self.reserve() * EVENT_ACCELERATION.recip()),
            Regime::Creeping => self.watch_creep(outlook),
            Regime::Sliding => self.watch_slide(outlook),
        }
    }

    fn watch_creep(self, outlook: &mut Outlook) {
        let onwards = -self.velocity.dot(self.need.normalize_or_zero());
        outlook.watch(Watch::Stop, 1.0 + onwards / (0.5 * STILL_SPEED));
        let slow =
            CREEP_TIME * self.acceleration().length().max(self.steering()) + 5.0 * STILL_SPEED;
        outlook.watch(Watch::Creep, 2.0 - self.velocity.length() / slow);
        if self.velocity.length() > STILL_SPEED {
            outlook.watch(Watch::Creep, 1.0 - self.misalignment() / (10.0 * CREEP_ANGLE));
            if self.moves_loads {
                outlook.watch(Watch::Hold, 1.0 + self.growth() / GRAZING_ACCELERATION);
            }
        }
    }

    /// A slip is a vector and never changes sign, so a fixed step would hover around zero.
    /// Substeps shrink with it instead, whether it dies, turns or grows.
    fn watch_slide(self, outlook: &mut Outlook) {
        let speed = self.velocity.length();
        if speed <= 0.5 * STILL_SPEED || self.should_creep(1.0) {
            return outlook.watch(Watch::Creep, Outlook::JUST_PAST);
        }
        // The soonest that it could stop, if what drives it changed as fast as it might.
        let (acceleration, jerk) = (self.acceleration(), SLIP_JERK * outlook.pace.max(1.0));
        let growth = acceleration.dot(self.velocity) / speed;
        let stop = 2.0 * speed / ((growth * growth + 2.0 * jerk * speed).sqrt() - growth);
        outlook.limit(LONGEST_SLIP_SHARE * stop);

        // RK4's error comes from the slip's turning, so one that runs straight can take longer strides.
        let turn = speed / acceleration.length().max(self.steering());
        if self.cross_mobility > 0.0 && SLIP_SHARE * turn < outlook.safe_substep {
            let across = (acceleration - growth / speed * self.velocity).length();
            let share = SLIP_SHARE * (SLIP_SWERVE / ((across + jerk * turn) * turn)).sqrt().sqrt();
            outlook.limit(share.clamp(SLIP_SHARE, LONGEST_SLIP_SHARE) * turn);
        }
    }

    /// Whether a slide is slow, steady and lined up with what drives it, by tolerances that are `slack` times the usual.
    fn should_creep(&self, slack: f64) -> bool {
        self.velocity.length() < slack * CREEP_TIME * self.steering()
            && self.acceleration().length() < slack * 0.5 * self.moving_limit * self.mobility
            && self.misalignment() < slack * CREEP_ANGLE
            && !(self.moves_loads && self.growth() < 0.0)
    }

    fn misalignment(&self) -> f64 {
        (self.velocity.normalize_or_zero() + self.need.normalize_or_zero()).length()
    }

    /// The acceleration with which its force turns the motion, for each radian between them.
    fn steering(&self) -> f64 {
        self.moving_limit.abs() * self.cross_mobility
    }
}
