//! The impact law, for both paths.
//!
//! It has three stages, and none can add energy:
//!
//! 1. The least impulses stop all closing.
//! 2. Those impulses are given again, times e.
//! 3. Friction opposes each slip, with at most μ times its load's impulse, and at most stops it.
//!    Where that would drive a body into a contact, the contact pushes back.
//!
//! At one point of a ball this is Newton's law: the closing speed is reversed, times e.

use super::{Friction, Law, Point, System};
use crate::physics::model::Coefficients;
use crate::physics::state::{Ledger, Regime};
use crate::physics::tolerances::{IMPACT_PRECISION, MOST_IMPACT_SWEEPS, PLASTIC_SPEED};
use glam::DVec3;

impl Coefficients {
    /// A slow impact is plastic, which ends an endless run of bounces.
    pub fn restitution_at(&self, closing_speed: f64) -> f64 {
        if closing_speed < PLASTIC_SPEED { 0.0 } else { self.restitution }
    }
}

impl System {
    pub fn add_impact(&mut self, point: &Point, friction: f64) {
        let friction = Friction {
            load: 0,
            moving: friction,
            holding: friction,
            regime: Regime::Sliding,
            is_weak: false,
        };
        self.add_contact(point, (0.0, DVec3::ZERO), friction);
    }

    /// Answers with the impulses of an impact.
    pub fn strike(&mut self, restitution: f64) {
        self.clear_answer();
        self.converge(None);
        (0..self.rows.len()).for_each(|row| self.push(row, restitution * self.forces[row]));
        let mut given = std::mem::take(&mut self.given);
        given.clone_from(&self.forces);
        self.converge(Some(&given));
        self.given = given;
    }

    /// What the impulses give a member and take from it. An impulse does the work of its mean speed.
    pub fn impact_ledger(&self, index: usize) -> Ledger {
        self.ledger(index, 0.5)
    }

    /// Corrects each constraint in turn until they agree. Friction acts only once the loads have been `given`.
    fn converge(&mut self, given: Option<&[f64]>) {
        let mut total = 0.0;
        for _ in 0..MOST_IMPACT_SWEEPS {
            let mut change = 0.0;
            for index in 0..self.constraints.len() {
                let constraint = self.constraints[index].clone();
                if given.is_none() && matches!(constraint.law, Law::Dry(_)) {
                    continue;
                }
                let mobility = self.mobility(&constraint);
                let impulse = constraint.each(|row| self.forces[row]);
                let speed = constraint.each(|row| self.rows[row].speed + self.effect_on_row(row));
                let stopping = impulse - speed / mobility;
                let allowed = match constraint.law {
                    Law::Rigid { only_pushes: false } => stopping,
                    Law::Rigid { .. } => {
                        let least = given.map_or(0.0, |given| given[constraint.rows.start]);
                        stopping.with_x(stopping.x.max(least))
                    }
                    Law::Dry(Friction { load, moving, .. }) => {
                        stopping.clamp_length_max(moving * self.forces[load].max(0.0))
                    }
                };
                for (row, extra) in constraint.rows.zip((allowed - impulse).to_array()) {
                    self.push(row, extra);
                    change += extra.abs() * mobility;
                }
            }
            total += change;
            if change <= IMPACT_PRECISION * total {
                break;
            }
        }
    }
}
