//! The broad phase: finds which of many spheres overlap, by sorting them into cells.

use glam::DVec3;

/// With no more spheres than this, trying every pair is quicker than sorting.
const FEW: usize = 12;
/// A cell's key holds x, then z, then y, in this many bits each.
const BITS: u32 = 21;
const X: u64 = 1 << (2 * BITS);
const Z: u64 = 1 << BITS;
/// Marks a sphere that is too large for the cells. Such keys sort last, by their least x.
const LARGE: u64 = 1 << 63;

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Sphere {
    pub centre: DVec3,
    pub radius: f64,
    /// What the caller knows it by.
    pub index: usize,
}

impl Sphere {
    pub fn overlaps(&self, other: &Self) -> bool {
        self.centre.distance_squared(other.centre)
            <= (self.radius + other.radius) * (self.radius + other.radius)
    }
}

#[derive(Debug, Default)]
pub(super) struct Grid {
    /// In order of their keys, so that neighbours in space are mostly neighbours here.
    pub spheres: Vec<Sphere>,
    keys: Vec<(u64, u32)>,
    unsorted: Vec<Sphere>,
    /// How many come before the large ones.
    small: usize,
    origin: DVec3,
    /// No small sphere has a greater radius, and a cell is twice as wide.
    largest_small: f64,
}

impl Grid {
    pub fn build(&mut self, spheres: impl Iterator<Item = Sphere>) {
        self.spheres.clear();
        self.spheres.extend(spheres);
        self.small = 0;
        if self.spheres.len() <= FEW {
            return;
        }
        let spheres = std::mem::replace(&mut self.spheres, std::mem::take(&mut self.unsorted));
        let mut sample: [Sphere; 31] = std::array::from_fn(|i| spheres[i * spheres.len() / 31]);
        let median = *sample.select_nth_unstable_by(15, |a, b| a.radius.total_cmp(&b.radius)).1;
        let radii = spheres.iter().map(|sphere| sphere.radius);
        self.largest_small =
            radii.filter(|&radius| radius <= 2.0 * median.radius).fold(0.0, f64::max);
        self.origin = median.centre;

        let mut keys = std::mem::take(&mut self.keys);
        keys.clear();
        keys.extend(spheres.iter().zip(0..).map(|(sphere, index)| {
            match sphere.radius <= self.largest_small {
                true => (self.key(sphere.centre), index),
                false => (LARGE | self.key(sphere.centre - sphere.radius), index),
            }
        }));
        keys.sort_unstable();
        self.small = keys.partition_point(|&(key, _)| key < LARGE);
        self.spheres.clear();
        self.spheres.extend(keys.iter().map(|&(_, index)| spheres[index as usize]));
        (self.keys, self.unsorted) = (keys, spheres);
    }

    /// What lies beyond the outermost cells counts as in them.
    fn cell(&self, point: DVec3) -> [u64; 3] {
        let cell = (point - self.origin) * (0.5 / self.largest_small) + (Z / 2) as f64;
        cell.to_array().map(|index| u64::from((index as u32).clamp(1, Z as u32 - 3)))
    }

    fn key(&self, point: DVec3) -> u64 {
        let [x, y, z] = self.cell(point);
        x * X + z * Z + y
    }

    /// Visits each overlapping pair whose owner's rank is in `owners`, with the owner first.
    /// Every pair has one owner.
    pub fn pairs(&self, owners: std::ops::Range<usize>, mut visit: impl FnMut(usize, usize)) {
        let keys = &self.keys[..self.small];
        // Three cells one above another are one run of keys. Five such columns are half the neighbours.
        const COLUMNS: [u64; 5] = [0, Z, X - Z, X, X + Z];
        let first_key = keys.get(owners.start).map_or(0, |&(key, _)| key);
        let mut cursors =
            COLUMNS.map(|column| keys.partition_point(|&(key, _)| key + 1 < first_key + column));
        for rank in owners {
            let sphere = &self.spheres[rank];
            if let Some(&(key, _)) = keys.get(rank) {
                cursors[0] = rank + 1;
                // Whether two overlap is a toss-up, so they are counted without a branch.
                let (mut found, mut count) = ([0; 32], 0);
                for (cursor, column) in cursors.iter_mut().zip(COLUMNS) {
                    *cursor += keys[*cursor..]
                        .iter()
                        .take_while(|&&(other, _)| other + 1 < key + column)
                        .count();
                    for other in
                        (*cursor..keys.len()).take_while(|&other| keys[other].0 <= key + column + 1)
                    {
                        found[count] = other;
                        count += usize::from(sphere.overlaps(&self.spheres[other]));
                        if count == found.len() {
                            found[..std::mem::take(&mut count)]
                                .iter()
                                .for_each(|&other| visit(rank, other));
                        }
                    }
                }
                found[..count].iter().for_each(|&other| visit(rank, other));
                continue;
            }
            let mut try_rank = |other: usize| {
                if sphere.overlaps(&self.spheres[other]) {
                    visit(rank, other);
                }
            };
            if self.small == 0 {
                (rank + 1..self.spheres.len()).for_each(try_rank);
            } else {
                self.small_near(sphere, &mut try_rank);
                let end = LARGE | self.key(sphere.centre + sphere.radius) | (X - 1);
                (rank + 1..self.spheres.len())
                    .take_while(|&other| self.keys[other].0 <= end)
                    .for_each(try_rank);
            }
        }
    }

    /// Visits the spheres that overlap one from outside the grid.
    pub fn overlapping(&self, sphere: &Sphere, mut visit: impl FnMut(&Sphere)) {
        let mut try_rank = |rank: usize| {
            if sphere.overlaps(&self.spheres[rank]) {
                visit(&self.spheres[rank]);
            }
        };
        if self.small > 0 {
            self.small_near(sphere, &mut try_rank);
        }
        (self.small..self.spheres.len()).for_each(try_rank);
    }

    fn small_near(&self, sphere: &Sphere, visit: &mut impl FnMut(usize)) {
        let (keys, reach) = (&self.keys[..self.small], sphere.radius + self.largest_small);
        let (low, high) = (self.cell(sphere.centre - reach), self.cell(sphere.centre + reach));
        if high[0] - low[0] > keys.len() as u64 {
            return (0..keys.len()).for_each(visit);
        }
        for x in low[0]..=high[0] {
            let [from, to] = [low[2], high[2] + 1]
                .map(|z| keys.partition_point(|&(key, _)| key < x * X + z * Z));
            (from..to).for_each(&mut *visit);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_each_pair_that_trying_them_all_finds_once() {
        let mut random = fastrand::Rng::with_seed(1);
        for count in [5, 13, 400] {
            let spheres: Vec<Sphere> = (0..count)
                .map(|index| Sphere {
                    centre: DVec3::new(random.f64(), random.f64(), random.f64())
                        + if index % 50 == 3 { 1e9 } else { 0.0 },
                    radius: 0.03 + 0.5 * random.f64().powi(9),
                    index,
                })
                .collect();
            let mut grid = Grid::default();
            grid.build(spheres.iter().copied());
            let mut found = Vec::new();
            for owners in [0..count / 3, count / 3..count] {
                grid.pairs(owners, |a, b| {
                    let [a, b] = [a, b].map(|rank| grid.spheres[rank].index);
                    found.push((a.min(b), a.max(b)));
                });
            }
            found.sort_unstable();
            let all = (0..count).flat_map(|a| (a + 1..count).map(move |b| (a, b)));
            assert_eq!(
                found,
                all.filter(|&(a, b)| spheres[a].overlaps(&spheres[b])).collect::<Vec<_>>()
            );
            let mut met = 0;
            grid.overlapping(&spheres[0], |_| met += 1);
            assert_eq!(met, spheres.iter().filter(|other| other.overlaps(&spheres[0])).count());
        }
    }
}
