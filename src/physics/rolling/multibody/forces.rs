//! The constraint forces of a system, and which of its frictions can hold.
//!
//! ```text
//! M u̇ = f + Gᵀ λ        (J M⁻¹ Gᵀ) λ = -(J M⁻¹ f + β)
//! ```
//!
//! J has the held rows. G is J, except that each load also drags along the frictions that it feeds and that move.
//! The forces are linear in those loads, so it solves once with no drag and once for each load's, and then finds the loads.

use super::inverse::PseudoInverse;
use super::mobility::Mobility;
use crate::physics::constraints::{
    Constraint, Friction, Law, Spatial, System, add_scaled, with_width,
};
use crate::physics::rolling::dry::Dry;
use crate::physics::state::Regime;
use crate::physics::tolerances::*;
use glam::DVec2;

/// What a friction that is not held is doing.
#[derive(Clone, Copy, Debug, Default)]
struct Drag {
    /// Its force for each newton of its load.
    per_load: DVec2,
    /// Its regime is held, but it was overloaded. It takes any force within its limit, and may yet hold.
    is_strained: bool,
    /// If it is strained, the acceleration that it cannot stop.
    start: f64,
}

#[derive(Debug, Default)]
pub(super) struct ForceSolver {
    /// Rows × members × dragging loads, summed over every solve. It grows with the time that has been spent, but is the same on any machine.
    pub work: usize,
    pub most_work: usize,
    inverse: PseudoInverse,
    /// For each constraint.
    drags: Vec<Drag>,
    /// The rows of the loads that drag something.
    loads: Vec<usize>,
    /// The answer with no drag, and then what each of those loads adds to it for each newton.
    effects: Vec<Spatial>,
    forces: Vec<f64>,
    /// The equations for those loads.
    matrix: Vec<f64>,
    spare: Vec<Spatial>,
}

fn frictions(system: &System) -> impl Iterator<Item = (usize, &Constraint, &Friction)> {
    system.constraints.iter().enumerate().filter_map(|(index, constraint)| match &constraint.law {
        Law::Dry(friction) if friction.regime != Regime::Free => {
            Some((index, constraint, friction))
        }
        _ => None,
    })
}

/// How fast a constraint's speeds change under the system's answer.
pub(in crate::physics::rolling) fn acceleration(system: &System, constraint: &Constraint) -> DVec2 {
    constraint.each(|row| system.rows[row].rate + system.effect_on_row(row))
}

/// A held friction that accelerates by less is only feeling RK4's drift, which grows with the turning of the rows.
pub(in crate::physics::rolling) fn least_drag(system: &System) -> f64 {
    DRAGGED_ACCELERATION * (1.0 + system.pace * system.pace)
}

impl ForceSolver {
    /// Takes the regimes as they stand. Call it before anything else, whenever the system changes.
    pub fn prepare(&mut self, system: &System) {
        self.drags.clear();
        self.drags.resize(system.constraints.len(), Drag::default());
        self.invert(system);
    }

    fn invert(&mut self, system: &System) {
        self.inverse.update(system, |index, constraint| match constraint.law {
            Law::Rigid { .. } => true,
            Law::Known(_) => false,
            Law::Dry(friction) => friction.regime == Regime::Held && !self.drags[index].is_strained,
        });
    }

    /// Answers with the least motion that takes each held row's `offset` away.
    pub fn project(&mut self, system: &mut System, offset: impl Fn(&System, usize) -> f64) {
        let mut effect = std::mem::take(&mut system.effect);
        effect.clear();
        effect.resize(system.members.len(), Spatial::ZERO);
        with_width(
            effect.len(),
            #[inline(always)]
            |width| self.inverse.hold(system, |row| offset(system, row), &mut effect[..width]),
        );
        system.effect = effect;
    }

    /// Answers with the least impulses that stop the held rows, and gives every row its speed after them.
    pub fn stop_held_rows(&mut self, system: &mut System) {
        self.project(system, |system, row| system.rows[row].speed);
        for row in 0..system.rows.len() {
            system.rows[row].speed += system.effect_on_row(row);
        }
    }

    pub fn is_strained(&self) -> bool {
        self.drags.iter().any(|drag| drag.is_strained)
    }

    /// Answers with the forces, whether or not the held frictions can bear theirs.
    pub fn solve(&mut self, system: &mut System) {
        let mut needs_aiming = false;
        for (index, constraint, friction) in frictions(system) {
            needs_aiming |= friction.regime == Regime::Creeping || self.drags[index].is_strained;
            let speed = constraint.each(|row| system.rows[row].speed);
            // With much friction there can be several answers. One that creeps starts from that of its slip.
            let is_moving = friction.regime == Regime::Sliding
                || (friction.regime == Regime::Creeping && speed.length() > STILL_SPEED);
            self.drags[index].per_load =
                if is_moving { -friction.moving * speed.normalize_or_zero() } else { DVec2::ZERO };
        }
        self.solve_with_drags(system);
        for _ in 0..if needs_aiming { MOST_FRICTION_SWEEPS } else { 0 } {
            if self.aim_drags(system) <= FRICTION_PRECISION || self.work > self.most_work {
                break;
            }
            self.solve_with_drags(system);
        }
    }

    /// The same, with every friction within its limit. Returns the greatest acceleration of any that should be held.
    ///
    /// The least friction may overload one although the others could take its share. So the most
    /// overloaded is strained, then the next, until the rest can bear their forces.
    pub fn solve_within_limits(&mut self, system: &mut System) -> f64 {
        loop {
            self.solve(system);
            let held = frictions(system).filter(|(index, _, friction)| {
                friction.regime == Regime::Held && !self.drags[*index].is_strained
            });
            let overloads = held.filter_map(|(index, constraint, friction)| {
                let (force, limit) = (
                    constraint.each(|row| system.forces[row]).length(),
                    friction.holding * system.forces[friction.load].max(0.0),
                );
                // No force can hold it if it contradicts the others, as on two surfaces that move apart.
                let is_overloaded = acceleration(system, constraint).length_squared()
                    > least_drag(system).powi(2)
                    || (force > limit
                        && (force - limit) * system.mobility(constraint)
                            > 0.1 * STILL_ACCELERATION);
                is_overloaded.then_some((index, (force + f64::MIN_POSITIVE) / limit))
            });
            let Some((worst, _)) = overloads.max_by(|a, b| a.1.total_cmp(&b.1)) else { break };
            self.drags[worst].is_strained = true;
            self.invert(system);
        }
        self.drags.iter().map(|drag| drag.start).fold(0.0, f64::max)
    }

    /// Lets go of each held friction that cannot hold, and answers with the forces.
    pub fn choose_regimes(&mut self, system: &mut System) {
        const LEAST_START: f64 = 0.5 * STILL_ACCELERATION;
        // Once one moves it has only its kinetic friction, which changes what the others must bear.
        let mut has_weakened = true;
        while std::mem::take(&mut has_weakened) && self.solve_within_limits(system) > LEAST_START {
            for (constraint, drag) in system.constraints.iter_mut().zip(&self.drags) {
                if let (true, Law::Dry(friction)) = (drag.start > LEAST_START, &mut constraint.law)
                {
                    has_weakened |=
                        std::mem::replace(&mut friction.holding, friction.moving) > friction.moving;
                }
            }
        }
        for (constraint, drag) in system.constraints.iter_mut().zip(&self.drags) {
            if let (true, Law::Dry(friction)) = (drag.start > LEAST_START, &mut constraint.law) {
                friction.regime = Regime::Creeping;
            }
        }
    }

    /// How one friction stands under the system's answer.
    pub fn dry(&mut self, system: &System, index: usize) -> Option<Dry> {
        let constraint = &system.constraints[index];
        let Law::Dry(friction @ Friction { regime, .. }) = constraint.law else { return None };
        let (load, velocity) =
            (system.forces[friction.load], constraint.each(|row| system.rows[row].speed));
        let mut mobility = system.mobility(constraint);
        let mut cross_mobility = mobility;
        // The other rows make it less mobile. That is costly to find, and matters only to a slow slip.
        if matches!(regime, Regime::Sliding | Regime::Creeping)
            && SLIP_SHARE * velocity.length()
                < LONGEST_SUBSTEP
                    * (mobility * friction.moving * load
                        + acceleration(system, constraint).length())
        {
            let among_others = self.mobility(system, constraint);
            mobility = among_others.greatest().max(LOCKED.sqrt() * mobility);
            cross_mobility = among_others.along(velocity.normalize_or(DVec2::X).perp());
        }
        let need =
            constraint.each(|row| system.forces[row]) - acceleration(system, constraint) / mobility;
        Some(Dry {
            regime,
            velocity: velocity.extend(0.0),
            moving_limit: friction.moving * load,
            holding_limit: friction.holding * load,
            need: need.extend(0.0),
            mobility,
            cross_mobility,
            moves_loads: true,
        })
    }

    /// Puts in `spare` what a unit force in each of a constraint's rows does while the held rows hold, and returns its mobility then.
    fn mobility(&mut self, system: &System, constraint: &Constraint) -> Mobility {
        let width = system.members.len();
        self.spare.clear();
        self.spare.extend(constraint.rows.clone().flat_map(|row| system.jacobian(row)));
        self.spare.chunks_exact_mut(width).for_each(|row| self.inverse.hold(system, |_| 0.0, row));
        Mobility::new(&self.spare, width, system.mobility(constraint))
    }

    /// Points each friction that has no speed to steer by the way that holding would need. Returns the greatest change, as an acceleration.
    fn aim_drags(&mut self, system: &mut System) -> f64 {
        let mut greatest: f64 = 0.0;
        for index in 0..system.constraints.len() {
            let (constraint, is_strained) =
                (system.constraints[index].clone(), self.drags[index].is_strained);
            let Law::Dry(friction) = constraint.law else { continue };
            if friction.regime != Regime::Creeping && !is_strained {
                continue;
            }
            let (load, mobility) =
                (system.forces[friction.load], self.mobility(system, &constraint));
            let mut rate = acceleration(system, &constraint);
            // A servo that presses on a stop begins each ramp with no slip, so only its acceleration shows the drag.
            let is_dragged = match is_strained || system.is_motor(constraint.rows.start) {
                true => mobility.locked_part(rate).length() > least_drag(system),
                // Between RK4's stages only the speed can tell.
                false => {
                    mobility.locked_part(constraint.each(|row| system.rows[row].speed)).length()
                        > DRAGGED_SPEED
                }
            };
            if !is_dragged {
                rate -= mobility.locked_part(rate);
            }
            let drag = &mut self.drags[index];
            let share = if is_strained { friction.holding } else { friction.moving };
            drag.start = if is_strained { rate.length() } else { 0.0 };
            if rate.length() <= FRICTION_PRECISION {
                continue;
            }
            let force = load * drag.per_load;
            let answer = mobility.answer(force, rate, share * load);
            drag.per_load = if load > 0.0 { answer / load } else { DVec2::ZERO };
            let change = answer - force;
            for (row, change) in
                self.spare.chunks_exact(system.members.len()).zip(change.to_array())
            {
                add_scaled(&mut system.effect, change, row);
            }
            greatest = greatest.max(change.length() * system.mobility(&constraint));
        }
        greatest
    }

    fn solve_with_drags(&mut self, system: &mut System) {
        with_width(
            system.members.len(),
            #[inline(always)]
            |width| self.solve_linear(system, width),
        )
    }

    #[inline(always)]
    fn solve_linear(&mut self, system: &mut System, width: usize) {
        let Self { inverse, drags, loads, effects, forces, matrix, spare, work, .. } = self;
        let height = system.rows.len();
        loads.clear();
        effects.clear();
        forces.clear();
        effects.resize(width, Spatial::ZERO);
        forces.resize(height, 0.0);
        for constraint in system.constraints.iter().filter(|_| !system.joints.is_empty()) {
            if let Law::Known(force) = constraint.law {
                forces[constraint.rows.start] = force;
                add_scaled(effects, force, system.jacobian(constraint.rows.start));
            }
        }
        for (index, constraint, friction) in
            frictions(system).filter(|(index, ..)| drags[*index].per_load != DVec2::ZERO)
        {
            let column =
                1 + loads.iter().position(|&load| load == friction.load).unwrap_or_else(|| {
                    loads.push(friction.load);
                    effects.resize(effects.len() + width, Spatial::ZERO);
                    forces.resize(forces.len() + height, 0.0);
                    loads.len() - 1
                });
            for (row, force) in constraint.rows.clone().zip(drags[index].per_load.to_array()) {
                forces[column * height + row] = force;
                add_scaled(&mut effects[column * width..][..width], force, system.jacobian(row));
            }
        }
        spare.resize(width, Spatial::ZERO);
        let reaction = &mut spare[..width];
        for column in 0..loads.len() + 1 {
            let effect = &mut effects[column * width..][..width];
            reaction.iter_mut().zip(&*effect).for_each(|(part, drag)| *part = drag.times(-1.0));
            inverse.hold(
                system,
                |row| if column == 0 { system.rows[row].rate } else { 0.0 },
                effect,
            );
            add_scaled(reaction, 1.0, effect);
            inverse.share_out(system, reaction, &mut forces[column * height..][..height]);
        }

        // N = N₀ + C N, where column i of C is what load i's drag adds to each load.
        let count = loads.len();
        *work += width * height * (count + 1 + system.joints.len());
        matrix.clear();
        for (equation, &row) in loads.iter().enumerate() {
            matrix.extend(
                (0..count)
                    .map(|load| f64::from(load == equation) - forces[(load + 1) * height + row]),
            );
            matrix.push(forces[row]);
        }
        eliminate(matrix, count);
        system.forces.clear();
        system.forces.extend_from_slice(&forces[..height]);
        system.effect.clear();
        system.effect.extend_from_slice(&effects[..width]);
        for column in 1..count + 1 {
            let load = matrix[column * (count + 1) - 1];
            add_scaled(&mut system.effect, load, &effects[column * width..][..width]);
            system
                .forces
                .iter_mut()
                .zip(&forces[column * height..])
                .for_each(|(sum, force)| *sum += load * force);
        }
    }
}

/// Solves `count` equations in place by Gauss-Jordan elimination. Each row ends with its right side, which becomes its unknown.
fn eliminate(matrix: &mut [f64], count: usize) {
    let at = |row: usize, column: usize| row * (count + 1) + column;
    for turn in 0..count {
        let size = |row: &usize| matrix[at(*row, turn)].abs();
        let pivot = (turn..count).max_by(|a, b| size(a).total_cmp(&size(b))).unwrap_or(turn);
        let inverse = matrix[at(pivot, turn)].recip();
        for column in turn..count + 1 {
            matrix.swap(at(turn, column), at(pivot, column));
            matrix[at(turn, column)] *= inverse;
        }
        for row in (0..count).filter(|&row| row != turn) {
            let share = matrix[at(row, turn)];
            (turn..count + 1)
                .for_each(|column| matrix[at(row, column)] -= share * matrix[at(turn, column)]);
        }
    }
}
