//! Solves the rows that are held at zero, directly, however redundant they are.
//!
//! Two contacts that grip give six rows of rank five: opposite forces along the line between them move
//! nothing. So the rows come in tiers: rigid ones, then friction, then resistance. Each tier does only
//! what those before it cannot, with the least sum of squared forces. That is the solution with the least friction.
//!
//! The independent rows are factored as a [`Skyline`]. Each redundant row gives a self-stress z, a set of forces with
//! Jᵀ z = 0. With zₜ the part of z in that row's tier, made orthonormal to the others there,
//!
//! ```text
//! b -= zₜ (z · b)      leaves a right side that can be met, and changes only that tier's
//! λ -= z (zₜ · λ)      leaves the least forces in that tier, and the same motion
//! ```

use super::skyline::{dot, subtract};
use super::{Constraint, Jacobian, JointOrder, Law, Skyline, Spatial, System, spatial, zero};
use crate::physics::tolerances::{REDUNDANT, WEAK_PIVOTS};

/// Where one self-stress is stored.
#[derive(Clone, Copy, Debug)]
struct SelfStress {
    /// The index of its first force.
    start: usize,
    /// The places at which its tier begins and at which it ends.
    tier: usize,
    end: usize,
}

#[derive(Debug, Default)]
pub(crate) struct PseudoInverse {
    /// Multiplications so far, roughly. It follows the time that was spent, but is the same on any machine.
    pub work: usize,
    order: JointOrder,
    factors: Skyline,
    /// How many more independent rows there could be.
    freedoms: usize,
    stresses: Vec<SelfStress>,
    stress_forces: Vec<f64>,
    /// The held rows of each tier, and those of one tier that wait for its end, with their pivots' shares.
    tiers: [Vec<usize>; 3],
    postponed: Vec<(f64, usize)>,
    /// By place: the right side, and then the forces.
    values: Vec<f64>,
    residual: Vec<Spatial>,
}

impl PseudoInverse {
    /// The joints' locks are always held. `is_held` chooses among the loads and the frictions.
    pub fn factor(&mut self, system: &System, is_held: impl Fn(usize, &Constraint) -> bool) {
        let mut tiers = std::mem::take(&mut self.tiers);
        tiers.iter_mut().for_each(Vec::clear);
        if !system.joints.is_empty() {
            let members = |joint: usize| system.joints[joint].members.into_iter().flatten();
            self.order.sort(system.joints.len(), members);
            for &joint in &self.order.joints {
                tiers[0].extend(system.joints[joint].locks.clone());
            }
        }
        for (index, constraint) in system.constraints.iter().enumerate() {
            let tier = match constraint.law {
                Law::Dry(friction) => 1 + usize::from(friction.is_weak),
                Law::Rigid { only_pushes: true } => 0,
                _ => continue,
            };
            if is_held(index, constraint) {
                constraint.rows.clone().for_each(|row| tiers[tier].push(row));
            }
        }
        self.factors.clear(system.members.len());
        self.stresses.clear();
        self.stress_forces.clear();
        self.freedoms = 6 * system.members.len();
        for (rows, weak_pivot) in tiers.iter().zip(WEAK_PIVOTS) {
            // Once nothing can move, later tiers have nothing to do.
            if self.freedoms > 0 && !rows.is_empty() {
                self.add_tier(system, rows, weak_pivot);
            }
        }
        self.tiers = tiers;
        self.values.resize(self.factors.len(), 0.0);
        let (rows, size) = (self.factors.len(), self.factors.size());
        self.work += 8 * size + size * size / (2 * rows + 1);
    }

    /// A row with a weak pivot waits for the rest, so that rounding never passes for a new direction.
    fn add_tier(&mut self, system: &System, rows: &[usize], weak_pivot: f64) {
        let (jacobian, tier) = (&system.jacobian[..], self.factors.len());
        self.postponed.clear();
        for (turn, &row) in rows.iter().enumerate() {
            let [whole, left] = self.factors.try_row(jacobian, row);
            if left > weak_pivot * whole && self.freedoms > 0 {
                self.factors.keep(jacobian, row, left.recip());
                self.freedoms -= 1;
            } else if self.freedoms == 0 || (turn + 1 == rows.len() && self.postponed.is_empty()) {
                self.keep_doubtful(system, row, whole, tier);
            } else {
                self.postponed.push((left / whole, row));
            }
        }
        self.postponed.sort_unstable_by(|a, b| a.0.total_cmp(&b.0).then(b.1.cmp(&a.1)));
        while let Some((_, row)) = self.postponed.pop() {
            let [whole, _] = self.factors.try_row(jacobian, row);
            self.keep_doubtful(system, row, whole, tier);
        }
    }

    /// A weak pivot has lost its digits to cancellation, so it is measured afresh as |Jᵀ z|².
    fn keep_doubtful(&mut self, system: &System, row: usize, whole: f64, tier: usize) {
        let Self { factors, stresses, stress_forces, residual, .. } = self;
        factors.keep(&system.jacobian, row, 0.0);
        let (start, end) = (stress_forces.len(), factors.len());
        stress_forces.resize(start + end, 0.0);
        let (earlier, own) = stress_forces.split_at_mut(start);
        own[end - 1] = 1.0;
        factors.substitute_back(own);
        self.work += 2 * factors.size() + 12 * end + 2 * start;
        if self.freedoms > 0 {
            zero(residual, system.members.len());
            for (row, &force) in factors.rows().zip(&*own) {
                system.jacobian[row].add_to(residual, force);
            }
            let left = spatial::dot(residual, residual);
            if left > REDUNDANT * REDUNDANT * whole {
                self.freedoms -= 1;
                factors.correct(left.recip());
                return stress_forces.truncate(start);
            }
        }
        for other in stresses.iter().filter(|other| other.tier == tier) {
            let other = &earlier[other.start..][..other.end];
            subtract(own, dot(&other[tier..], &own[tier..]), other);
        }
        let scale = dot(&own[tier..], &own[tier..]).sqrt().recip();
        own.iter_mut().for_each(|force| *force *= scale);
        stresses.push(SelfStress { start, tier, end });
    }

    /// Finds forces that take each held row's `excess` away.
    #[inline(always)]
    pub fn solve(&mut self, excess: impl Fn(usize) -> f64) {
        for (value, row) in self.values.iter_mut().zip(self.factors.rows()) {
            *value = -excess(row);
        }
        self.substitute();
    }

    fn substitute(&mut self) {
        let Self { factors, stresses, stress_forces, values, .. } = self;
        for &SelfStress { start, tier, end } in &*stresses {
            let stress = &stress_forces[start..][..end];
            let conflict = dot(stress, values);
            subtract(&mut values[tier..], conflict, &stress[tier..]);
        }
        factors.solve(values);
        self.work += 2 * factors.size() + 3 * stress_forces.len() + 24 * values.len();
    }

    /// Adds to `motion` the least that brings every held row to zero, from its `offset` and the motion so far.
    #[inline(always)]
    pub fn hold(
        &mut self,
        jacobian: &[Jacobian],
        offset: impl Fn(usize) -> f64,
        motion: &mut [Spatial],
    ) {
        self.solve(|row| offset(row) + jacobian[row].dot(motion));
        self.apply(jacobian, motion);
    }

    /// Adds to `motion` what the forces that were last found do.
    #[inline(always)]
    pub fn apply(&self, jacobian: &[Jacobian], motion: &mut [Spatial]) {
        for (row, &force) in self.factors.rows().zip(&self.values) {
            jacobian[row].add_to(motion, force);
        }
    }

    /// Sets the `forces` of the held rows, which are by row, to the least that take each one's `excess` away.
    #[inline(always)]
    pub fn find_forces(&mut self, excess: impl Fn(usize) -> f64, forces: &mut [f64]) {
        self.solve(excess);
        for &SelfStress { start, tier, end } in self.stresses.iter().rev() {
            let stress = &self.stress_forces[start..][..end];
            let share = dot(&stress[tier..], &self.values[tier..]);
            subtract(&mut self.values, share, stress);
        }
        for (row, &force) in self.factors.rows().zip(&self.values) {
            forces[row] = force;
        }
    }
}
