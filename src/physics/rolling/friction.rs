//! The load at a ball's only contact, and the three dry frictions that it allows.
//!
//! With friction f, rolling resistance q and u = (ω - Ω) × r n, Newton and Euler give
//!
//! ```text
//! ṡ = (what ṡ would be without them) + ((1 + 1/k) f - q/k) / m
//! u̇ = (what u̇ would be without them) + (q - f) / (k m)
//! ```
//!
//! so the two are solved together. Spin resistance acts about the normal, alone.

use super::dry::Dry;
use super::evolve::constrain;
use super::{Ball, Support, Touch};
use crate::geometry::Motion;
use crate::physics::state::{BodyState, Contact, Regime, Regimes};
use crate::physics::tolerances::STILL_SPEED;
use glam::DVec3;

/// Each sweep of two creeping frictions leaves 1/(1 + k) of the error.
const CREEP_SWEEPS: usize = 80;

#[derive(Clone, Copy, Debug)]
pub(super) struct Forces {
    /// N. Where it would turn negative, the ball lifts off.
    pub load: f64,
    /// Friction.
    pub slide: Dry,
    /// Rolling resistance.
    pub roll: Dry,
    /// Spin resistance.
    pub twist: Dry,
}

impl Forces {
    #[inline(always)]
    pub fn new(ball: &Ball, touch: &Touch, contact: &Contact) -> Self {
        let Contact { coefficients, regimes, .. } = contact;
        let (mass, leverage, normal) = (ball.mass, ball.leverage(), touch.normal);
        let arm = ball.radius * normal;
        let load = mass * touch.pressure();
        let dry =
            |regime, velocity, moving: f64, holding: f64, mobility: f64, unopposed: DVec3| Dry {
                regime,
                velocity,
                moving_limit: moving * load,
                holding_limit: holding * load,
                need: unopposed * -mobility.recip(),
                mobility,
                cross_mobility: mobility,
                moves_loads: false,
            };

        let spin = touch.relative_spin;
        let spin_rate = touch.free_spin_rate - touch.surface_spin_rate;
        let mut slide = dry(
            regimes.slide,
            touch.tangential(touch.slip),
            coefficients.friction,
            coefficients.static_friction,
            (1.0 + leverage) / mass,
            touch.tangential(touch.free_acceleration - touch.forced)
                - touch.free_spin_rate.cross(arm),
        );
        let mut roll = dry(
            regimes.roll,
            spin.cross(arm),
            coefficients.rolling_resistance,
            coefficients.rolling_resistance,
            leverage / mass,
            spin_rate.cross(arm) + spin.dot(normal) * arm.cross(touch.normal_rate),
        );
        let mut twist = dry(
            regimes.twist,
            spin.dot(normal) * arm,
            coefficients.spin_resistance,
            coefficients.spin_resistance,
            leverage / mass,
            (spin_rate.dot(normal) + spin.dot(touch.normal_rate)) * arm,
        );
        twist.cross_mobility = 0.0;
        if contact.textbook {
            slide.holding_limit = f64::INFINITY;
        }
        if roll.regime == Regime::Free && slide.regime == Regime::Held {
            // The usual case, in which only the rolling feels the other.
            roll.need += slide.need;
        } else {
            couple(&mut slide, &mut roll, leverage / (1.0 + leverage));
        }
        Self { load, slide, roll, twist }
    }

    /// The torque of both resistances.
    #[inline(always)]
    pub fn resistance(&self, ball: &Ball, normal: DVec3) -> DVec3 {
        ball.radius * (normal.cross(self.roll.force()) + self.twist.force())
    }

    pub fn all(&self) -> [&Dry; 3] {
        [&self.slide, &self.roll, &self.twist]
    }
}

/// Adds to what each of the two needs the effect of the other. `share` is 1/(1 + k):
///
/// ```text
/// f needed = (f needed alone) + share · q
/// q needed = (q needed alone) + f
/// ```
#[inline(always)]
fn couple(slide: &mut Dry, roll: &mut Dry, share: f64) {
    let (slide_alone, roll_alone) = (slide.need, roll.need);
    let roll_if_both_hold = (roll_alone + slide_alone) / (1.0 - share);
    let slide_if_both_hold = slide_alone + share * roll_if_both_hold;
    match (slide.regime, roll.regime) {
        (Regime::Held, _) => {
            roll.need = roll_if_both_hold;
            roll.mobility *= 1.0 - share;
            roll.cross_mobility = roll.mobility;
            slide.need = slide_alone + share * roll.force();
        }
        (_, Regime::Held) => {
            slide.need = slide_if_both_hold;
            slide.mobility *= 1.0 - share;
            slide.cross_mobility = slide.mobility;
            roll.need = roll_alone + slide.force();
        }
        regimes => {
            let both_creep = regimes == (Regime::Creeping, Regime::Creeping);
            roll.need = roll_if_both_hold;
            for _ in 0..if both_creep { CREEP_SWEEPS } else { 1 } {
                slide.need = slide_alone + share * roll.force();
                roll.need = roll_alone + slide.force();
            }
            slide.need = slide_alone + share * roll.force();
        }
    }
}

/// Seats a ball on a new contact, and finds which of its motions friction and resistance can hold.
pub(super) fn seat(ball: &Ball, state: &mut BodyState, contact: &mut Contact, surface: Support) {
    // The last of a slip goes by a friction impulse, which keeps the angular momentum about
    // the contact. Setting v from ω would not.
    let still = Motion::still(surface.motion.pose);
    let seen = if contact.textbook { Support { motion: &still, ..surface } } else { surface };
    let touch = Touch::new(ball, state, &contact.feature, seen, false);
    let slip = touch.tangential(touch.slip);
    if contact.textbook || (contact.regimes.slide != Regime::Free && slip.length() <= STILL_SPEED) {
        let change = -slip / (1.0 + ball.leverage());
        state.velocity += change;
        state.spin += change.cross(touch.normal) * (ball.leverage() / ball.radius);
    }
    if contact.textbook {
        contact.regimes.slide = Regime::Held;
    }
    contact.regimes = choose_regimes(ball, &Touch::on(contact, ball, state, surface), contact);
    constrain(ball, state, contact, surface);
}

/// Of the motions that have stopped, holds as many as can be held.
fn choose_regimes(ball: &Ball, touch: &Touch, contact: &Contact) -> Regimes {
    let forces_in = |[slide, roll, twist]: [Regime; 3]| {
        Forces::new(ball, touch, &Contact { regimes: Regimes { slide, roll, twist }, ..*contact })
    };
    let moving = Forces::new(ball, touch, contact);
    let stopped = moving
        .all()
        .map(|dry| dry.regime == Regime::Sliding && dry.velocity.length() <= STILL_SPEED);
    let mut forces = moving;
    // Bit i of `yielding` lets motion i start.
    for yielding in 0..8 {
        forces = forces_in(std::array::from_fn(|i| match (stopped[i], yielding >> i & 1) {
            (false, _) => moving.all()[i].regime,
            (true, 0) => Regime::Held,
            (true, _) => Regime::Creeping,
        }));
        let consistent = forces.all().iter().zip(stopped).all(|(dry, stopped)| match dry.regime {
            Regime::Held => dry.can_hold(),
            _ => !stopped || dry.need.length() >= dry.moving_limit,
        });
        if consistent {
            break;
        }
    }
    let [slide, roll, twist] = forces.all().map(Dry::steadiest_regime);
    Regimes { slide, roll, twist }
}
