//! Takes the rows that joints lock out of an impact.
//!
//! Correcting rows in turn takes thousands of sweeps where a light link carries a heavy load. So each locked row
//! is first subtracted from all that follow, as in Gram and Schmidt's method. No other impulse then disturbs it.

use super::{Law, Row, Spatial, System, dot};
use crate::physics::tolerances::REDUNDANT;

/// Working memory.
#[derive(Debug, Default)]
pub(super) struct Elimination {
    /// As they were.
    rows: Vec<Row>,
    jacobian: Vec<Spatial>,
    /// A row, a locked row, and how much of the second was taken from the first.
    steps: Vec<(usize, usize, f64)>,
    is_done: Vec<bool>,
}

impl System {
    /// Has `solve` find the impulses with the locks eliminated, and turns those into the impulses of the real rows.
    pub(super) fn without_locks(&mut self, solve: impl FnOnce(&mut Self)) {
        if self.joints.is_empty() {
            return solve(self);
        }
        let mut work = std::mem::take(&mut self.elimination);
        work.rows.clone_from(&self.rows);
        work.jacobian.clone_from(&self.jacobian);
        work.steps.clear();
        work.is_done.clear();
        work.is_done.resize(self.rows.len(), false);
        for index in 0..self.constraints.len() {
            if let Law::Rigid { only_pushes: false } = self.constraints[index].law {
                self.eliminate(self.constraints[index].rows.start, &mut work);
            }
        }
        (0..self.rows.len()).for_each(|row| _ = self.size_left(row, &work));
        solve(self);
        for &(row, lock, share) in work.steps.iter().rev() {
            self.forces[lock] -= share * self.forces[row];
        }
        std::mem::swap(&mut self.rows, &mut work.rows);
        std::mem::swap(&mut self.jacobian, &mut work.jacobian);
        self.elimination = work;
    }

    fn eliminate(&mut self, lock: usize, work: &mut Elimination) {
        let (width, size) = (self.members.len(), self.size_left(lock, work));
        work.is_done[lock] = true;
        for row in (0..self.rows.len()).filter(|&row| size > 0.0 && !work.is_done[row]) {
            let share = dot(self.jacobian(row), self.jacobian(lock)) / size;
            if share != 0.0 {
                for member in 0..width {
                    let taken = self.jacobian[lock * width + member];
                    let part = &mut self.jacobian[row * width + member];
                    *part = part.plus(&taken, -share);
                }
                self.rows[row].speed -= share * self.rows[lock].speed;
                work.steps.push((row, lock, share));
            }
        }
    }

    /// The square of what is left of a row. If that is only rounding, the row is cleared.
    fn size_left(&mut self, row: usize, work: &Elimination) -> f64 {
        let parts = row * self.members.len()..(row + 1) * self.members.len();
        let (whole, left) = (&work.jacobian[parts.clone()], &mut self.jacobian[parts]);
        if dot(left, left) <= REDUNDANT * REDUNDANT * dot(whole, whole) {
            left.fill(Spatial::ZERO);
        }
        dot(left, left)
    }
}
