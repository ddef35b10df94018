//! The law that friction, rolling resistance and spin resistance share.
//!
//! Each opposes one motion with a force of fixed size, or holds that motion at zero with whatever
//! smaller force it takes. The resistances are torques, written as forces at the ball's radius.

use crate::physics::state::Regime;
use crate::physics::tolerances::*;
use glam::DVec3;

/// One dry friction at one instant.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Dry {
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

    /// Whether the regime still describes it.
    #[inline(always)]
    pub fn lasts(&self) -> bool {
        let stopped = || self.velocity.length() <= 0.5 * STILL_SPEED;
        match self.regime {
            Regime::Free => true,
            Regime::Held => self.can_hold(),
            Regime::Creeping => stopped() || self.creeps(2.0),
            Regime::Sliding => !stopped() && !self.creeps(1.0),
        }
    }

    #[inline(always)]
    pub fn can_hold(&self) -> bool {
        let limit = self.holding_limit.max(0.0);
        self.need.length_squared() <= limit * limit
            || (self.need.length() - limit) * self.mobility <= STILL_ACCELERATION
    }

    /// Whether the motion is slow and lined up, by tolerances that are `slack` times the usual.
    pub fn creeps(&self, slack: f64) -> bool {
        self.turning_time() < slack * CREEP_TIME
            && (self.velocity.normalize_or_zero() + self.need.normalize_or_zero()).length()
                < slack * CREEP_ANGLE
    }

    /// There is no motion, and none is starting.
    #[inline(always)]
    pub fn is_still(&self) -> bool {
        let starting =
            || ((self.force() - self.need) * self.mobility).length() > STILL_ACCELERATION;
        self.regime == Regime::Held
            || (self.velocity.length_squared() <= STILL_SPEED * STILL_SPEED && !starting())
    }

    /// A slip is a vector and never changes sign, so a fixed step would hover around zero.
    /// Substeps shrink with it instead, whether it dies, turns or grows.
    #[inline(always)]
    pub fn safe_substep(&self) -> f64 {
        match self.regime {
            Regime::Sliding => SLIP_SHARE * self.turning_time(),
            _ => f64::INFINITY,
        }
    }

    /// The shortest time in which the motion could stop or turn.
    fn turning_time(&self) -> f64 {
        let fastest_change = self.mobility * (self.moving_limit.abs() + self.need.length());
        self.velocity.length() / fastest_change.max(STILL_ACCELERATION)
    }
}
