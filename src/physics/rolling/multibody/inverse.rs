//! Solves the rows that are held at zero, directly, however redundant they are.
//!
//! Two contacts that grip give six rows of rank five: opposite forces along the line between them move
//! nothing. So the rows come in tiers: rigid ones, then friction, then resistance. Each tier does only
//! what those before it cannot, with the least sum of squared forces. That is the solution with the least friction.
//!
//! A row's dual is its column of its tier's pseudo-inverse: the least motion that changes that row's
//! speed by one, and leaves the earlier tiers alone.

use crate::physics::constraints::{Constraint, Law, Spatial, System, add_scaled, dot, with_width};
use crate::physics::tolerances::REDUNDANT;

const TIERS: usize = 3;

#[derive(Debug, Default)]
pub(super) struct PseudoInverse {
    /// The held rows, tier by tier.
    rows: Vec<usize>,
    /// Where each tier begins, and then where the last one ends.
    tiers: [usize; TIERS + 1],
    /// For each held row, a part for each member.
    duals: Vec<Spatial>,
    /// The rows that it was made from. On flat faces they often come again.
    source: Vec<(usize, Spatial)>,
    source_tiers: [usize; TIERS + 1],
    /// Working memory, with a number for each held row.
    numbers: Vec<f64>,
}

fn tier(law: &Law) -> usize {
    match law {
        Law::Rigid { .. } | Law::Known(_) => 0,
        Law::Dry(friction) => 1 + usize::from(friction.is_weak),
    }
}

impl PseudoInverse {
    pub fn update(&mut self, system: &System, is_held: impl Fn(usize, &Constraint) -> bool) {
        let (mut count, mut is_same) = (0, true);
        let mut tiers = [0; TIERS + 1];
        for index in 0..TIERS {
            let held = system.constraints.iter().enumerate().filter(|(place, constraint)| {
                tier(&constraint.law) == index && is_held(*place, constraint)
            });
            for row in held.flat_map(|(_, constraint)| constraint.rows.clone()) {
                for part in system.jacobian(row) {
                    if is_same && self.source.get(count) != Some(&(row, *part)) {
                        is_same = false;
                        self.source.truncate(count);
                    }
                    if !is_same {
                        self.source.push((row, *part));
                    }
                    count += 1;
                }
            }
            tiers[index + 1] = count;
        }
        if !is_same || tiers != self.source_tiers {
            self.source.truncate(count);
            self.source_tiers = tiers;
            with_width(
                system.members.len(),
                #[inline(always)]
                |width| self.invert(system, width),
            );
        }
    }

    /// Greville's method. Until a row has its turn, its dual holds the part of it that no earlier row has.
    #[inline(always)]
    fn invert(&mut self, system: &System, width: usize) {
        let Self { rows, tiers, duals, source, numbers: weights, .. } = self;
        *tiers = self.source_tiers.map(|parts| parts / width);
        rows.clear();
        rows.extend(source.iter().step_by(width).map(|(row, _)| row));
        duals.clear();
        duals.extend(source.iter().map(|(_, part)| part));
        let mut rank = 0;
        for tier in 0..TIERS {
            let [first, end] = [tiers[tier], tiers[tier + 1]];
            if rank == 6 * width {
                // Nothing can move, so later tiers have nothing to do.
                tiers[tier + 1..].fill(first);
                break;
            }
            for turn in first..end {
                // The largest part goes first, so that rounding never passes for a new direction.
                let size = |place: usize| {
                    dot(&duals[place * width..][..width], &duals[place * width..][..width])
                };
                let (pivot, size) = (turn..end)
                    .map(|place| (place, size(place)))
                    .fold((turn, 0.0), |best, next| if next.1 > best.1 { next } else { best });
                rows.swap(turn, pivot);
                (0..width).for_each(|part| duals.swap(turn * width + part, pivot * width + part));

                let (earlier, rest) = duals[first * width..].split_at_mut((turn - first) * width);
                let ((dual, later), row) = (rest.split_at_mut(width), system.jacobian(rows[turn]));
                weights.clear();
                weights.extend(earlier.chunks_exact(width).map(|earlier| dot(earlier, row)));
                let scale = if size > REDUNDANT * REDUNDANT * dot(row, row) {
                    rank += 1;
                    let inverse = size.recip();
                    later
                        .chunks_exact_mut(width)
                        .for_each(|later| add_scaled(later, -dot(later, dual) * inverse, dual));
                    inverse
                } else {
                    dual.fill(Spatial::ZERO);
                    earlier
                        .chunks_exact(width)
                        .zip(&*weights)
                        .for_each(|(earlier, &weight)| add_scaled(dual, weight, earlier));
                    (1.0 + weights.iter().map(|weight| weight * weight).sum::<f64>()).recip()
                };
                dual.iter_mut().for_each(|part| *part = part.times(scale));
                earlier
                    .chunks_exact_mut(width)
                    .zip(&*weights)
                    .for_each(|(earlier, &weight)| add_scaled(earlier, -weight, dual));
            }
        }
        weights.resize(rows.len(), 0.0);
    }

    /// Adds to `motion` the least that brings every held row to zero, from its `offset` and the motion so far.
    #[inline(always)]
    pub fn hold(&mut self, system: &System, offset: impl Fn(usize) -> f64, motion: &mut [Spatial]) {
        let width = motion.len();
        for tier in self.tiers.windows(2).filter(|tier| tier[0] < tier[1]) {
            let (places, excesses) = (tier[0]..tier[1], &mut self.numbers[tier[0]..tier[1]]);
            for (excess, &row) in excesses.iter_mut().zip(&self.rows[places]) {
                *excess = offset(row) + dot(system.jacobian(row), motion);
            }
            for (excess, dual) in
                excesses.iter().zip(self.duals[tier[0] * width..].chunks_exact(width))
            {
                add_scaled(motion, -excess, dual);
            }
        }
    }

    /// Finds the forces of the held rows that add up to `reaction`, which it uses up.
    #[inline(always)]
    pub fn share_out(&self, system: &System, reaction: &mut [Spatial], forces: &mut [f64]) {
        let width = reaction.len();
        for tier in self.tiers.windows(2).rev() {
            let rows = &self.rows[tier[0]..tier[1]];
            for (place, &row) in (tier[0]..).zip(rows) {
                forces[row] = dot(&self.duals[place * width..][..width], reaction);
            }
            for &row in rows.iter().filter(|_| tier[0] > 0) {
                add_scaled(reaction, -forces[row], system.jacobian(row));
            }
        }
    }
}
