//! At an event: applies the impacts that are due, then chooses the ball's mode afresh.

use super::evolve::{Rates, constrain};
use super::friction::{Forces, load};
use super::{Ball, Declined, State, Surroundings, Touch, impact};
use crate::geometry::{Feature, Motion};
use crate::physics::collide::Nearby;
use crate::physics::state::Contact;
use crate::physics::state::Impact;
use crate::physics::state::{Regime, Regimes};
use crate::physics::tolerances::*;

pub(crate) fn resolve(
    ball: &Ball,
    state: &mut State,
    around: &Surroundings,
    time: f64,
    impacts: &mut Vec<Impact>,
) -> Result<(), Declined> {
    state.support = None;
    for _ in 0..MOST_IMPACTS_AT_ONCE {
        let mut touches = touches(ball, state, around, time);
        if touches.iter().any(|near| near.gap < -SHALLOW * ball.radius) {
            break;
        }
        let fastest = touches.iter().max_by(|a, b| a.closing_speed.total_cmp(&b.closing_speed));
        if let Some(near) = fastest.filter(|near| near.closing_speed > LASTING_SPEED) {
            if near.closing_speed >= PLASTIC_SPEED {
                let point = state.centre - ball.radius * near.probe.normal;
                impacts.push(Impact {
                    time,
                    slots: [ball.slot, near.body],
                    point,
                    closing_speed: near.closing_speed,
                });
            }
            bounce(ball, state, near, around, time);
            continue;
        }
        for near in &touches {
            state.centre -= near.gap.min(0.0) * near.probe.normal;
        }
        touches.retain(|near| near.closing_speed >= -LASTING_SPEED);
        *state = choose_support(ball, state, &touches, around, time)?;
        return Ok(());
    }
    Err(Declined)
}

/// What the ball touches, with each contact once although it may lie on a seam.
fn touches(ball: &Ball, state: &State, around: &Surroundings, time: f64) -> Vec<Nearby> {
    let touch = TOUCH * ball.radius;
    let mut found = Vec::new();
    around.visit_nearby(&ball.moving(state), [time, 0.0], |near, _| {
        if near.gap <= touch {
            found.push(near);
        }
    });
    // A face wins over the edges in its plane, so that a seam never bends the normal.
    let rank = |near: &Nearby| near.gap - if near.feature.is_face() { 2.0 * touch } else { 0.0 };
    found.sort_by(|a, b| rank(a).total_cmp(&rank(b)));
    let mut distinct: Vec<Nearby> = Vec::new();
    for near in found {
        if !distinct
            .iter()
            .any(|kept| kept.probe.normal.abs_diff_eq(near.probe.normal, SAME_CONTACT))
        {
            distinct.push(near);
        }
    }
    distinct
}

fn bounce(ball: &Ball, state: &mut State, near: &Nearby, around: &Surroundings, time: f64) {
    let touch = Touch::new(ball, state, &near.feature, &around.motion(near.body, time), false);
    let coefficients = around.model.coefficients(ball.slot, near.body);
    let sliding_mobility = (1.0 + ball.leverage()) / ball.mass;
    let impulse = impact::impulse(
        touch.slip,
        touch.normal,
        &coefficients,
        ball.mass.recip(),
        sliding_mobility,
    );
    let before = state.velocity_towards(ball, touch.normal);
    state.strike(ball, touch.normal, impulse);
    state.ledger.blow(
        impulse,
        0.5 * (before + state.velocity_towards(ball, touch.normal)),
        before - touch.slip,
    );
}

/// Finds the one touch, or none, that keeps the ball out of all the others.
fn choose_support(
    ball: &Ball,
    state: &State,
    touches: &[Nearby],
    around: &Surroundings,
    time: f64,
) -> Result<State, Declined> {
    let free_touch = |near: &Nearby| {
        Touch::new(ball, state, &near.feature, &around.motion(near.body, time), false)
    };
    let mut pressed = false;
    for (index, near) in touches.iter().enumerate() {
        // Past an edge a textbook ball is like any other.
        let textbook =
            ball.textbook && matches!(near.feature, Feature::Face { .. } | Feature::Bowl { .. });
        let bears_load = if textbook {
            ball.gravity.dot(near.probe.normal) < 0.0
        } else {
            load(ball, &free_touch(near)) > 0.0
        };
        if !bears_load {
            continue;
        }
        pressed = true;
        let surface = around.motion(near.body, time);
        let mut settled = *state;
        let support = settle(ball, &mut settled, near, textbook, around, &surface);
        let acceleration = Rates::supported(ball, &settled, &support, &surface).acceleration;
        let clears = |other: &Nearby| {
            let touch = free_touch(other);
            acceleration.dot(touch.normal) >= touch.acceleration_to_follow() - STILL_ACCELERATION
        };
        if touches.iter().enumerate().all(|(i, other)| i == index || clears(other)) {
            return Ok(State { support: Some(support), ..settled });
        }
    }
    if pressed { Err(Declined) } else { Ok(*state) }
}

/// Seats the ball on a feature, and finds which of its motions friction and resistance can hold.
fn settle(
    ball: &Ball,
    state: &mut State,
    near: &Nearby,
    textbook: bool,
    around: &Surroundings,
    surface: &Motion,
) -> Contact {
    let coefficients = around.model.coefficients(ball.slot, near.body);
    let moving = |coefficient: f64| if coefficient > 0.0 { Regime::Sliding } else { Regime::Free };
    let regimes = Regimes {
        slide: if textbook { Regime::Held } else { moving(coefficients.static_friction) },
        roll: moving(coefficients.rolling_resistance),
        twist: moving(coefficients.spin_resistance),
    };
    let mut support = Contact {
        ball: ball.slot,
        other: near.body,
        feature: near.feature,
        coefficients,
        regimes,
        textbook,
        normal: near.probe.normal,
        safe_substep: None,
    };

    // The last of a slip goes by a friction impulse, which keeps the angular momentum about
    // the contact. Setting v from ω would not.
    let seen = if textbook { Motion::still(surface.pose) } else { *surface };
    let touch = Touch::new(ball, state, &near.feature, &seen, false);
    let slip = touch.tangential(touch.slip);
    if textbook || (regimes.slide != Regime::Free && slip.length() <= STILL_SPEED) {
        state.strike(ball, touch.normal, -slip * ball.mass / (1.0 + ball.leverage()));
    }

    support.regimes = choose_regimes(ball, &Touch::on(&support, ball, state, surface), &support);
    constrain(ball, state, &support, surface);
    support
}

/// Of the motions that have stopped, holds as many as can be held.
fn choose_regimes(ball: &Ball, touch: &Touch, support: &Contact) -> Regimes {
    let forces_in = |[slide, roll, twist]: [Regime; 3]| {
        Forces::new(ball, touch, &Contact { regimes: Regimes { slide, roll, twist }, ..*support })
    };
    let moving = Forces::new(ball, touch, support);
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
    let [slide, roll, twist] = forces.all().map(|dry| match dry.regime {
        Regime::Sliding if dry.creeps(1.5) => Regime::Creeping,
        regime => regime,
    });
    Regimes { slide, roll, twist }
}
