//! The impact law, for both paths.
//!
//! 1. Compression: the least impulses stop all closing.
//! 2. Restitution: those impulses are given again, times e.
//!
//! After each, friction opposes every slip with at most μ times that phase's impulse, and at most stops it.
//! Where that would drive a body into a contact, the contact pushes back. At one point of a ball this is
//! Newton's law: the closing speed is reversed, times e.

use super::locks::Responses;
use super::{Friction, Law, Point, System, dot};
use crate::physics::model::Coefficients;
use crate::physics::state::{Ledger, Regime};
use crate::physics::tolerances::{IMPACT_PRECISION, MOST_IMPACT_SWEEPS, PLASTIC_SPEED};
use glam::DVec3;

/// Shares of e to try. Friction can turn a body so that the full rebound would add energy, and none never does.
const REBOUNDS: [f64; 5] = [1.0, 0.75, 0.5, 0.25, 0.0];

/// Working memory, with a number for each row.
#[derive(Debug, Default)]
pub(super) struct Phases {
    /// The impulses that stop the closing.
    stopping: Vec<f64>,
    /// Those that were given before the phase in hand.
    earlier: Vec<f64>,
}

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
        self.without_locks(|system, responses| system.compress_and_rebound(responses, restitution));
    }

    /// Answers with the least displacement that takes every error away, and leaves no gap negative.
    pub fn part_overlaps(&mut self) {
        self.rows.iter_mut().for_each(|row| row.speed = row.error);
        self.without_locks(|system, responses| {
            system.clear_answer();
            system.converge(responses, None, 0.0);
        });
    }

    fn compress_and_rebound(&mut self, responses: &Responses, restitution: f64) {
        let mut phases = std::mem::take(&mut self.phases);
        self.clear_answer();
        phases.earlier.clone_from(&self.forces);
        self.converge(responses, None, 0.0);
        phases.stopping.clone_from(&self.forces);
        self.converge(responses, Some(&phases), 1.0);
        phases.earlier.clone_from(&self.forces);
        for share in REBOUNDS.into_iter().filter(|_| restitution > 0.0) {
            let rebound = share * restitution;
            for row in 0..self.rows.len() {
                self.push(
                    responses,
                    row,
                    phases.earlier[row] + rebound * phases.stopping[row] - self.forces[row],
                );
            }
            self.converge(responses, Some(&phases), rebound);
            let work = self
                .rows
                .iter()
                .zip(&self.forces)
                .map(|(row, impulse)| row.speed * impulse)
                .sum::<f64>();
            if work + 0.5 * dot(&self.effect, &self.effect) <= -100.0 * IMPACT_PRECISION * work {
                break;
            }
        }
        self.phases = phases;
    }

    /// Adds to a row's impulse.
    #[inline(always)]
    fn push(&mut self, responses: &Responses, row: usize, impulse: f64) {
        self.forces[row] += impulse;
        for (member, part) in responses.of(row) {
            self.effect[*member] = self.effect[*member].plus(part, impulse);
        }
    }

    /// What the impulses give a member and take from it. An impulse does the work of its mean speed.
    pub fn impact_ledger(&self, index: usize) -> Ledger {
        self.ledger(index, 0.5)
    }

    /// Corrects each constraint in turn until they agree. Friction acts only in a phase, whose loads have
    /// had this `share` of the stopping impulses, and cannot take that back.
    fn converge(&mut self, responses: &Responses, phases: Option<&Phases>, share: f64) {
        let earlier = |row: usize| phases.map_or(0.0, |phases| phases.earlier[row]);
        let mut total = dot(&self.effect, &self.effect).sqrt();
        for _ in 0..MOST_IMPACT_SWEEPS {
            let mut change = 0.0;
            for index in 0..self.constraints.len() {
                let constraint = self.constraints[index].clone();
                let mobility = responses.mobilities[index];
                if mobility == 0.0 || (phases.is_none() && matches!(constraint.law, Law::Dry(_))) {
                    continue;
                }
                let impulse = constraint.each(|row| self.forces[row] - earlier(row));
                let speed = constraint.each(|row| self.rows[row].speed + self.effect_on_row(row));
                let stopping = impulse - speed / mobility;
                let allowed = match constraint.law {
                    Law::Rigid { only_pushes: false } => stopping,
                    Law::Known(_) => impulse,
                    Law::Rigid { .. } => {
                        let least = phases
                            .map_or(0.0, |phases| share * phases.stopping[constraint.rows.start]);
                        stopping.with_x(stopping.x.max(least))
                    }
                    Law::Dry(Friction { load, moving, .. }) => stopping
                        .clamp_length_max(moving * (self.forces[load] - earlier(load)).max(0.0)),
                };
                for (row, extra) in constraint.rows.zip((allowed - impulse).to_array()) {
                    self.push(responses, row, extra);
                    change += extra.abs() * mobility.sqrt();
                }
            }
            total += change;
            if change <= IMPACT_PRECISION * total {
                break;
            }
        }
    }
}
