//! The general method: a few rigid bodies of any inertia, under any constraint rows.
//!
//! A [`Mechanism`] only has to give its rows at any instant. This integrates it by RK4, puts it back
//! on its constraints, and watches its loads and frictions for events.

mod forces;
mod mobility;
#[cfg(test)]
mod tests;

pub(super) use forces::{acceleration, least_drag};

use super::outlook::{Outlook, Watch};
use crate::geometry::rotation;
use crate::physics::constraints::{Law, Member, Spatial, System};
use crate::physics::state::{BodyState, Ledger, Regime};
use crate::physics::tolerances::*;
use forces::ForceSolver;
use glam::DVec3;

pub(super) trait Mechanism {
    /// Fills `system` with its members and rows, for an island whose bodies are in these states.
    /// Unless it `is_watched`, rows that can bear no force may be left out.
    fn assemble(&self, bodies: &[BodyState], time: f64, is_watched: bool, system: &mut System);

    /// The lowest rank among its members.
    fn first_rank(&self) -> usize;

    /// Whether its bodies keep a ledger.
    fn audits(&self) -> bool;
}

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Multibody {
    /// As it was last assembled and solved.
    pub system: System,
    solver: ForceSolver,
    stage: Vec<BodyState>,
    /// For each member, at each of RK4's stages.
    rates: Vec<[Rates; 4]>,
    /// The time and the first member for which `system` has the forces, until any body moves. They are the next substep's first stage.
    solved_for: Option<(f64, usize)>,
}

#[derive(Clone, Copy, Debug, Default)]
struct Rates {
    velocity: Spatial,
    acceleration: Spatial,
    power: Ledger,
}

impl Multibody {
    /// Call it for a part that has done so much `work` in a step, and may do `seconds` worth.
    pub fn reset(&mut self, seconds: f64, work: usize) {
        self.solver.most_work = (MOST_WORK * seconds) as usize;
        self.solver.restart(work);
        self.solved_for = None;
    }

    /// For other work, such as an impact.
    pub fn spare_system(&mut self) -> &mut System {
        self.solved_for = None;
        &mut self.system
    }

    pub fn work(&self) -> usize {
        self.solver.work
    }

    /// Once it has done all that one step may, it hurries, and its answers are not to be trusted.
    pub fn is_spent(&self) -> bool {
        self.solver.work > self.solver.most_work
    }

    fn assemble(&mut self, mechanism: &impl Mechanism, bodies: &[BodyState], time: f64) {
        self.solved_for = None;
        mechanism.assemble(bodies, time, true, &mut self.system);
        self.solver.prepare(&self.system);
    }

    /// Takes the mechanism's bodies from the time `start` to `end`, with no change of regime.
    /// [`Self::detect`] then takes away what they have drifted from their constraints.
    ///
    /// Returns the substep's roughness: how far the accelerations were from changing steadily, as a share of the speeds.
    pub fn evolve(
        &mut self,
        mechanism: &impl Mechanism,
        bodies: &mut [BodyState],
        start: f64,
        end: f64,
    ) -> f64 {
        let (h, mut stage) = (end - start, std::mem::take(&mut self.stage));
        stage.clear();
        stage.extend_from_slice(bodies);
        for (index, time) in
            [start, 0.5 * (start + end), 0.5 * (start + end), end].into_iter().enumerate()
        {
            for (member, rates) in self.system.members.iter().zip(&self.rates).filter(|_| index > 0)
            {
                let (by, last) = (if index == 3 { h } else { 0.5 * h }, &rates[index - 1]);
                // Turns do not commute. This term and the one below keep the orientation fourth order.
                let commutator = if index == 2 { 0.25 * h } else { 0.0 }
                    * last.velocity.angular.cross(rates[0].velocity.angular);
                stage[member.rank] = bodies[member.rank];
                advance(member, &mut stage[member.rank], last, commutator, by);
            }
            if self.solved_for.take() != Some((time, mechanism.first_rank())) {
                mechanism.assemble(&stage, time, false, &mut self.system);
                self.solver.solve_stage(&mut self.system, mechanism.audits());
            }
            self.rates.resize(self.system.members.len(), Default::default());
            for (place, member) in self.system.members.iter().enumerate() {
                let BodyState { velocity, spin, .. } = stage[member.rank];
                self.rates[place][index] = Rates {
                    velocity: Spatial { linear: velocity, angular: spin },
                    acceleration: self.acceleration(place),
                    power: if mechanism.audits() {
                        self.system.power(place)
                    } else {
                        Ledger::default()
                    },
                };
            }
        }
        self.stage = stage;
        let (mut bend, mut speed) = (0.0, 0.0);
        for (member, [k1, k2, k3, k4]) in self.system.members.iter().zip(&self.rates) {
            let sum = |part: fn(&Rates) -> &Spatial| {
                part(k1).plus(part(k2), 2.0).plus(part(k3), 2.0).plus(part(k4), 1.0)
            };
            let sums = Rates {
                velocity: sum(|k| &k.velocity),
                acceleration: sum(|k| &k.acceleration),
                power: k1.power.plus(k2.power, 2.0).plus(k3.power, 2.0).plus(k4.power, 1.0),
            };
            let commutator = 0.5 * h * k4.velocity.angular.cross(k1.velocity.angular);
            advance(member, &mut bodies[member.rank], &sums, commutator, h / 6.0);

            let size = |motion: &Spatial| {
                motion.linear.length_squared() + (member.radius * motion.angular).length_squared()
            };
            let ends = k1.acceleration.plus(&k4.acceleration, 1.0);
            bend = size(&ends.plus(&k2.acceleration, -1.0).plus(&k3.acceleration, -1.0)).max(bend);
            speed = size(&k1.velocity).max(speed);
        }
        h * (bend / (speed + ROUGH_SPEED * ROUGH_SPEED)).sqrt()
    }

    /// A member's v̇ and ω̇ under the forces that were last found.
    pub fn acceleration(&self, member: usize) -> Spatial {
        self.system.members[member]
            .free_acceleration
            .plus(&self.system.effect_on_member(member), 1.0)
    }

    fn constrain_positions(&mut self, bodies: &mut [BodyState]) {
        self.solver.project(&mut self.system, |row| row.error);
        for (place, member) in self.system.members.iter().enumerate() {
            displace(member, &mut bodies[member.rank], self.system.effect_on_member(place));
        }
    }

    fn constrain_velocities(&mut self, bodies: &mut [BodyState]) {
        self.solver.stop_held_rows(&mut self.system);
        for (place, member) in self.system.members.iter().enumerate() {
            let (body, change) = (&mut bodies[member.rank], self.system.effect_on_member(place));
            (body.velocity, body.spin) =
                (body.velocity + change.linear, body.spin + change.angular);
        }
    }

    /// Puts a mechanism whose frictions all slide on its constraints, and chooses their regimes. Those are left in `system`, with the forces.
    pub fn choose_regimes(
        &mut self,
        mechanism: &impl Mechanism,
        bodies: &mut [BodyState],
        time: f64,
    ) {
        self.assemble(mechanism, bodies, time);
        self.constrain_positions(bodies);
        self.assemble(mechanism, bodies, time);
        // Stopping one motion may stop others that are geared to it.
        for round in 0.. {
            let System { constraints, rows, .. } = &mut self.system;
            let mut has_stopped = false;
            for constraint in constraints {
                let is_still = constraint.each(|row| rows[row].speed).length() <= STILL_SPEED;
                if let Law::Dry(friction) = &mut constraint.law
                    && friction.regime == Regime::Sliding
                    && is_still
                {
                    (friction.regime, has_stopped) = (Regime::Held, true);
                }
            }
            if round > 0 && !has_stopped {
                break;
            }
            self.solver.prepare(&self.system);
            self.constrain_velocities(bodies);
        }
        self.solver.choose_regimes(&mut self.system);
        for index in 0..self.system.constraints.len() {
            let dry = self.solver.dry(&self.system, index);
            if let (Some(dry), Law::Dry(friction)) = (dry, &mut self.system.constraints[index].law)
            {
                friction.regime = dry.steadiest_regime();
            }
        }
    }

    /// Puts the bodies on their constraints, finds the forces, and watches every load and friction.
    pub fn detect(
        &mut self,
        mechanism: &impl Mechanism,
        bodies: &mut [BodyState],
        time: f64,
        outlook: &mut Outlook,
    ) {
        self.assemble(mechanism, bodies, time);
        self.constrain_positions(bodies);
        self.constrain_velocities(bodies);
        let start = self.solver.solve_within_limits(&mut self.system);
        self.solved_for = (!self.solver.is_strained()).then_some((time, mechanism.first_rank()));
        outlook.limit_turn(self.system.pace);
        if start > STILL_ACCELERATION {
            outlook.watch(Watch::Hold, (STILL_ACCELERATION - start) / EVENT_ACCELERATION);
        }
        for (index, constraint) in self.system.constraints.iter().enumerate() {
            match constraint.law {
                Law::Rigid { only_pushes: true } => outlook
                    .watch(Watch::Load, self.pressure(constraint.rows.start) / EVENT_ACCELERATION),
                Law::Dry(friction)
                    if matches!(friction.regime, Regime::Sliding | Regime::Creeping) =>
                {
                    self.solver.dry(&self.system, index).inspect(|dry| dry.watch(outlook));
                }
                _ => {}
            }
        }
    }

    /// A row's force, as the acceleration that it alone would give.
    pub fn pressure(&self, row: usize) -> f64 {
        let jacobian = &self.system.jacobian[row];
        self.system.forces[row] * jacobian.product(jacobian)
    }
}

/// Moves a body on at some rates, with an `extra` spin for its orientation alone.
#[inline(always)]
fn advance(member: &Member, body: &mut BodyState, rates: &Rates, extra: DVec3, seconds: f64) {
    let Rates { velocity, acceleration, power } = rates;
    displace(
        member,
        body,
        Spatial { angular: velocity.angular + extra, ..*velocity }.times(seconds),
    );
    body.velocity += seconds * acceleration.linear;
    body.spin += seconds * acceleration.angular;
    body.ledger = body.ledger.plus(*power, seconds);
}

/// Shifts a body's centre of mass, and turns it about that.
#[inline(always)]
pub(super) fn displace(member: &Member, body: &mut BodyState, by: Spatial) {
    let before = body.pose;
    body.pose.rotation = rotation::turn(before.rotation, by.angular);
    body.pose.position += by.linear;
    if member.centre_of_mass != DVec3::ZERO {
        body.pose.position +=
            before.rotate(member.centre_of_mass) - body.pose.rotate(member.centre_of_mass);
    }
}
