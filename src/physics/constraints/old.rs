//! A symmetric matrix that stores each row only from its first entry that is not zero, and its L D Lᵀ factors.
//!
//! The factors fit the same shape. So a chain, whose joints each share bodies with two others, takes linear time.

#[derive(Debug, Default)]
pub(crate) struct Skyline {
    /// For each row, its first column, and where that is among the entries.
    rows: Vec<(usize, usize)>,
    /// Those of L, without the diagonal.
    entries: Vec<f64>,
    /// 1/D.
    inverses: Vec<f64>,
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

impl Skyline {
    pub fn clear(&mut self) {
        self.rows.clear();
        self.entries.clear();
        self.inverses.clear();
    }

    /// Adds and factors a row, from its `first` column on. `softness` is added to its `diagonal`, and must be positive.
    #[inline(always)]
    pub fn push(
        &mut self,
        first: usize,
        entry: impl Fn(usize) -> f64,
        diagonal: f64,
        softness: f64,
    ) {
        let (start, count) = (self.entries.len(), self.rows.len());
        self.entries.extend((first..count).map(entry));
        let (earlier, own) = self.entries.split_at_mut(start);
        for column in first + 1..count {
            let (its_first, its_start) = self.rows[column];
            let from = first.max(its_first);
            let shared = &earlier[its_start + from - its_first..its_start + column - its_first];
            own[column - first] -= dot(&own[from - first..], shared);
        }
        let mut pivot = diagonal;
        for (entry, inverse) in own.iter_mut().zip(&self.inverses[first..]) {
            pivot -= *entry * *entry * inverse;
            *entry *= inverse;
        }
        self.rows.push((first, start));
        self.inverses.push((pivot.max(0.0) + softness).recip());
    }

    /// Turns the right side into the unknowns.
    pub fn solve(&self, values: &mut [f64]) {
        for (row, &(first, start)) in self.rows.iter().enumerate() {
            values[row] -= dot(&self.entries[start..], &values[first..row]);
        }
        values.iter_mut().zip(&self.inverses).for_each(|(value, inverse)| *value *= inverse);
        for (row, &(first, start)) in self.rows.iter().enumerate().rev() {
            let known = values[row];
            for (value, entry) in values[first..row].iter_mut().zip(&self.entries[start..]) {
                *value -= entry * known;
            }
        }
    }
}
