//! Finds which of many spheres overlap, by sorting them into cells.

use super::proxy::Sphere;
use crate::physics::threads;
use crate::physics::tolerances::BLOCK_SIZE;
use glam::{DVec3, Vec3Swizzles};

/// With no more spheres than this, trying every pair is quicker than sorting.
const FEW: usize = 12;
/// From its high bits down, a key holds a cell's x, y and z, and then a sphere's index.
type Key = u128;
/// The steps from a cell to the next.
const Z: Key = 1 << 32;
const Y: Key = Z << 32;
const X: Key = Y << 32;
/// Marks a sphere that is too large for the cells. Such keys sort last, by their least x.
const LARGE: Key = 1 << 127;

#[derive(Debug, Default)]
pub(super) struct Grid {
    /// In the order of `keys`.
    pub spheres: Vec<Sphere>,
    /// Sorted, so that neighbours in space are mostly neighbours here.
    keys: Vec<Key>,
    /// How many come before the large ones.
    small: usize,
    origin: DVec3,
    /// The cells' x is the world's z, and their z its x.
    is_turned: bool,
    /// No small sphere has a greater radius, and a cell is twice as wide.
    largest_small: f64,
}

impl Grid {
    /// Takes any spheres, and sorts them.
    pub fn build(&mut self, count: usize, sphere: impl Fn(usize) -> Sphere + Sync) {
        self.sort(count, &sphere);
        for (place, &key) in self.spheres.iter_mut().zip(&self.keys) {
            *place = sphere(index(key));
        }
    }

    /// Finds the order of some spheres. The caller must then write them to `spheres` in that order.
    pub fn sort(&mut self, count: usize, sphere: impl Fn(usize) -> Sphere + Sync) {
        self.spheres.resize(count, Sphere::default());
        self.keys.clear();
        self.keys.extend(0..count as Key);
        self.small = 0;
        if count <= FEW {
            return;
        }
        threads::for_each_run(&mut self.spheres, BLOCK_SIZE, |first, run| {
            run.iter_mut().zip(first..).for_each(|(place, index)| *place = sphere(index));
        });
        let mut sample: [Sphere; 31] = std::array::from_fn(|i| self.spheres[i * count / 31]);
        let median = *sample.select_nth_unstable_by(15, |a, b| a.radius.total_cmp(&b.radius)).1;
        self.origin = median.centre;
        // Slices across the longer side are thinner, so fewer pairs lie far apart in the order.
        // A tie goes to z, because a scene's grids are made in that order.
        let spread: DVec3 = sample.iter().map(|sphere| (sphere.centre - median.centre).abs()).sum();
        self.is_turned = spread.x < 2.0 * spread.z;
        self.largest_small = median.radius;
        for &Sphere { radius, .. } in &self.spheres {
            if radius > self.largest_small && radius <= 2.0 * median.radius {
                self.largest_small = radius;
            }
        }

        let mut keys = std::mem::take(&mut self.keys);
        threads::for_each_run(&mut keys, BLOCK_SIZE, |first, run| {
            for (key, sphere) in run.iter_mut().zip(&self.spheres[first..]) {
                *key |= match sphere.radius <= self.largest_small {
                    true => self.key(sphere.centre),
                    false => LARGE | self.key(sphere.centre - sphere.radius),
                };
            }
        });
        threads::sort(&mut keys, BLOCK_SIZE);
        self.small = keys.partition_point(|&key| key < LARGE);
        self.keys = keys;
    }

    /// Which of the caller's spheres has this rank.
    pub fn index(&self, rank: usize) -> usize {
        index(self.keys[rank])
    }

    /// What lies beyond the outermost cells counts as in them.
    #[inline(always)]
    fn cell(&self, point: DVec3) -> [Key; 3] {
        const CELLS: DVec3 = DVec3::new((LARGE / X) as f64, (X / Y) as f64, (Y / Z) as f64);
        let offset = point - self.origin;
        let cell = if self.is_turned { offset.zyx() } else { offset } * (0.5 / self.largest_small)
            + 0.5 * CELLS;
        cell.max(DVec3::ONE).min(CELLS - 3.0).as_uvec3().to_array().map(Key::from)
    }

    #[inline(always)]
    fn key(&self, point: DVec3) -> Key {
        let [x, y, z] = self.cell(point);
        x * X + y * Y + z * Z
    }

    /// Visits each overlapping pair whose owner's rank is in `owners`, with the owner first.
    /// Every pair has one owner.
    pub fn pairs(&self, owners: std::ops::Range<usize>, mut visit: impl FnMut(usize, usize)) {
        let keys = &self.keys[..self.small];
        // Three cells in a row along z are one run of keys. Five such rows are half the neighbours.
        const ROWS: [Key; 5] = [0, Y, X - Y, X, X + Y];
        let cell_of = |key: Key| key / Z * Z;
        let first_cell = keys.get(owners.start).map_or(Z, |&key| cell_of(key));
        let mut cursors = ROWS.map(|row| keys.partition_point(|&key| key < first_cell + row - Z));
        let mut found = [0; 32];
        for rank in owners {
            let sphere = &self.spheres[rank];
            if let Some(cell) = keys.get(rank).copied().map(cell_of) {
                cursors[0] = rank + 1;
                let mut count = 0;
                for (cursor, row) in cursors.iter_mut().zip(ROWS) {
                    let is_before =
                        |other: usize, end: Key| keys.get(other).is_some_and(|&key| key < end);
                    while is_before(*cursor, cell + row - Z) {
                        *cursor += 1;
                    }
                    for other in
                        (*cursor..).take_while(|&other| is_before(other, cell + row + 2 * Z))
                    {
                        // Whether two overlap is a toss-up, so they are counted without a branch.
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
                    .take_while(|&other| self.keys[other] <= end)
                    .for_each(try_rank);
            }
        }
    }

    /// Visits the indices of the spheres that overlap one from outside the grid.
    #[inline(always)]
    pub fn overlapping(&self, sphere: &Sphere, mut visit: impl FnMut(usize)) {
        let mut try_rank = |rank: usize| {
            if sphere.overlaps(&self.spheres[rank]) {
                visit(self.index(rank));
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
        if (high[0] - low[0] + 1) * (high[1] - low[1] + 1) > keys.len() as Key {
            return (0..keys.len()).for_each(visit);
        }
        for row in (low[0]..=high[0]).flat_map(|x| (low[1]..=high[1]).map(move |y| x * X + y * Y)) {
            let from = keys.partition_point(|&key| key < row + low[2] * Z);
            (from..keys.len())
                .take_while(|&rank| keys[rank] < row + (high[2] + 1) * Z)
                .for_each(&mut *visit);
        }
    }
}

fn index(key: Key) -> usize {
    (key % Z) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn heaps_that_lie_far_apart_still_get_a_cell_for_each_sphere() {
        let mut grid = Grid::default();
        grid.build(200, |index| {
            let heap = DVec3::splat((index / 100) as f64 * 1e6);
            Sphere {
                centre: heap + 0.03 * DVec3::new((index % 10) as f64, 0.0, (index / 10) as f64),
                radius: 0.01,
            }
        });
        assert!(grid.keys.windows(2).all(|pair| pair[0] / Z != pair[1] / Z));
    }

    #[test]
    fn finds_each_pair_that_trying_them_all_finds_once() {
        let mut random = fastrand::Rng::with_seed(1);
        // The last two are long along x and along z, and large enough to be sorted in parts.
        for (count, room) in [
            (5, [1.0; 3]),
            (13, [1.0; 3]),
            (400, [1.0; 3]),
            (3100, [9.0, 1.0, 1.0]),
            (3100, [1.0, 1.0, 9.0]),
        ] {
            let spheres: Vec<Sphere> = (0..count)
                .map(|index| Sphere {
                    centre: DVec3::new(random.f64(), random.f64(), random.f64())
                        * DVec3::from(room)
                        + if index % 50 == 3 { 1e9 } else { 0.0 },
                    radius: 0.03 + 0.5 * random.f64().powi(9),
                })
                .collect();
            let mut grid = Grid::default();
            grid.build(count, |index| spheres[index]);
            let mut found = Vec::new();
            for owners in [0..count / 3, count / 3..count] {
                grid.pairs(owners, |a, b| {
                    let [a, b] = [a, b].map(|rank| grid.index(rank));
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
