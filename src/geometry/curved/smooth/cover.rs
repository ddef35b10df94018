//! Covers the curved triangles with patches, each as large as one polynomial can follow.
//!
//! Their size comes from the surface's shape and not from its triangles, so a finer mesh has no more of them.

use super::patch::{Patch, SurfacePoint};
use super::regions::CurvedTriangle;
use crate::geometry::Bounds;
use crate::geometry::tree::BoxTree;
use crate::limits::SMOOTH_PATCHES;
use glam::DVec3;

/// In a patch's radius. A new patch begins wherever none has its centre this near.
pub(super) const SPACING: f64 = 0.58;

/// The cosine of the most that a normal may lean within one patch.
const WIDEST_LEAN: f64 = 0.7;

/// How far a patch may be from the triangles: in its radius, and in radians at worst and as a root mean square.
const HEIGHT_ERROR: f64 = 0.003;
const NORMAL_ERROR: [f64; 2] = [0.05, 0.008];

/// A fit uses no more points than about this.
const MOST_POINTS: usize = 150;

/// A patch, with the triangles under it that have a sharp side.
pub(super) struct Covering {
    pub patch: Patch,
    pub region: u32,
    pub bordering: Vec<u32>,
}

struct Coverer<'a> {
    triangles: &'a [CurvedTriangle],
    /// No patch is made smaller for the sake of a closer fit, and none at all is smaller than the second.
    least_radii: [f64; 2],
    /// For each triangle, the last flood that reached it.
    flooded: Vec<u32>,
    floods: u32,
    reached: Vec<u32>,
    points: Vec<SurfacePoint>,
}

/// `None` if it would take too many. `size` is the mesh's.
pub(super) fn cover(
    triangles: &[CurvedTriangle],
    wanted: impl Iterator<Item = usize> + Clone,
    size: f64,
) -> Option<Vec<Covering>> {
    let area =
        |index: usize| crate::geometry::Triangle { corners: triangles[index].corners }.area();
    let area: f64 = wanted.clone().map(area).sum();
    let mut coverer = Coverer {
        triangles,
        least_radii: [(30.0 * area / SMOOTH_PATCHES as f64).sqrt(), 1e-4 * size],
        flooded: vec![0; triangles.len()],
        floods: 0,
        reached: Vec::new(),
        points: Vec::new(),
    };
    let (mut coverings, mut tree, mut last) = (Vec::<Covering>::new(), BoxTree::default(), 0);
    let mut front: Vec<(SurfacePoint, f64)> = Vec::new();
    for index in wanted {
        let [point, normal] = triangles[index].at([1.0 / 3.0; 3]);
        front
            .push((SurfacePoint { point, normal, area: 0.0, triangle: index as u32 }, 0.25 * size));
        while let Some((seed, radius)) = front.pop() {
            let region = triangles[seed.triangle as usize].region;
            let is_under = |patch: &Patch| {
                patch.remoteness(seed.point) < SPACING * SPACING
                    && patch.normal().dot(seed.normal) > WIDEST_LEAN
                    && patch.probe(seed.point).0.abs() < 0.1 * patch.radius
            };
            let holds = |&known: &usize| {
                coverings.get(known).is_some_and(|Covering { patch, region: own, .. }| {
                    *own == region && is_under(patch)
                })
            };
            if let Some(known) =
                Some(last).filter(holds).or_else(|| tree.near(seed.point, 0.0).find(holds))
            {
                last = known;
                continue;
            } else if coverings.len() >= SMOOTH_PATCHES {
                return None;
            }
            let mut patch = coverer.largest_patch(&seed, radius);
            // A fit to a crumpled place may miss its own seed, which would then be sown again and again.
            if !is_under(&patch) {
                patch = Patch::plane(seed.point, seed.normal, patch.radius);
            }
            let in_ring = |own: &SurfacePoint| {
                (SPACING * SPACING..0.7).contains(&patch.remoteness(own.point))
            };
            let first = front.len();
            front.extend(
                thinned(&coverer.points).filter(in_ring).map(|own| (own, 1.3 * patch.radius)),
            );
            front[first..].sort_by(|a, b| {
                patch.remoteness(b.0.point).total_cmp(&patch.remoteness(a.0.point))
            });
            tree.add(coverings.len(), Bounds::about(patch.centre, SPACING * patch.radius));
            let is_bordering = |own: &u32| triangles[*own as usize].neighbours.contains(&None);
            let bordering = coverer.reached.iter().copied().filter(is_bordering).collect();
            coverings.push(Covering { patch, region, bordering });
        }
    }
    Some(coverings)
}

/// At most about [`MOST_POINTS`], evenly by area.
fn thinned(points: &[SurfacePoint]) -> impl Iterator<Item = SurfacePoint> + Clone {
    let each = points.iter().map(|own| own.area).sum::<f64>() / MOST_POINTS as f64;
    let kept = points.iter().scan(0.0, move |area: &mut f64, own| {
        *area += own.area;
        Some((*area >= each).then(|| SurfacePoint { area: std::mem::take(area), ..*own }))
    });
    kept.flatten()
}

impl Coverer<'_> {
    fn largest_patch(&mut self, seed: &SurfacePoint, mut radius: f64) -> Patch {
        loop {
            let (plane, is_last) =
                (Patch::plane(seed.point, seed.normal, radius), radius <= self.least_radii[1]);
            radius *= 0.77;
            let Some(slice_width) = self.flood(seed, &plane, is_last) else { continue };
            // Between the slices of a coarse mesh there is no shape to follow.
            let is_least = is_last || plane.radius <= self.least_radii[0].max(3.0 * slice_width);
            let is_flat = self.triangles[seed.triangle as usize].is_flat;
            if is_flat && self.follows(&plane) || self.points.is_empty() {
                return plane;
            } else if is_least || !is_flat {
                let patch = plane.fitted(thinned(&self.points));
                if is_least || self.follows(&patch) {
                    return patch;
                }
            }
        }
    }

    fn follows(&self, patch: &Patch) -> bool {
        let (mut area, mut squares) = (0.0, 0.0);
        let each_is_near = self.points.iter().all(|own| {
            let (distance, normal) = patch.probe(own.point);
            let squared = normal.distance_squared(own.normal);
            (area, squares) = (area + own.area, squares + own.area * squared);
            distance.abs() <= HEIGHT_ERROR * patch.radius && squared <= NORMAL_ERROR[0].powi(2)
        });
        each_is_near && squares <= NORMAL_ERROR[1].powi(2) * area
    }

    /// Finds the points that are joined to the seed within the patch's ball. Returns the mean width of the curved
    /// triangles there, unless the surface leans too far. On the `last` try it leaves out what does.
    fn flood(&mut self, seed: &SurfacePoint, patch: &Patch, last: bool) -> Option<f64> {
        self.floods += 1;
        self.points.clear();
        self.reached.clear();
        self.reached.push(seed.triangle);
        self.flooded[seed.triangle as usize] = self.floods;
        let (mut next, mut widths, mut count) = (0, 0.0, 0.0f64);
        while let Some(&index) = self.reached.get(next) {
            let (triangle, first) = (&self.triangles[index as usize], self.points.len());
            let width = sample(triangle, index, patch, &mut self.points);
            next += 1;
            if self.points[first..].iter().any(|own| own.normal.dot(seed.normal) < WIDEST_LEAN) {
                self.points.truncate(first);
                if last { continue } else { return None }
            } else if !triangle.is_flat {
                (widths, count) = (widths + width, count + 1.0);
            }
            for (side, other) in triangle.neighbours.into_iter().enumerate() {
                let Some(other) =
                    other.filter(|&other| self.flooded[other as usize] != self.floods)
                else {
                    continue;
                };
                let (start, end) = (triangle.corners[side], triangle.corners[(side + 1) % 3]);
                let share = ((patch.centre - start).dot(end - start) / start.distance_squared(end))
                    .clamp(0.0, 1.0);
                if patch.remoteness(
                    start.lerp(end, share) + share * (1.0 - share) * triangle.bulge(side),
                ) < 1.0
                {
                    self.flooded[other as usize] = self.floods;
                    self.reached.push(other);
                }
            }
        }
        Some(widths / count.max(1.0))
    }
}

/// Adds a grid of the triangle's points that lie in the patch's ball, however long or large it is. Returns its width.
fn sample(
    triangle: &CurvedTriangle,
    index: u32,
    patch: &Patch,
    points: &mut Vec<SurfacePoint>,
) -> f64 {
    let order = [0, 1, 2].map(|next| (triangle.longest_side() + next) % 3);
    let [start, end, apex] = order.map(|corner| triangle.corners[corner]);
    let (along, length) = (end - start).normalize_and_length();
    let (across, width): (DVec3, f64) =
        (apex - start).reject_from_normalized(along).normalize_and_length();
    let peak = (apex - start).dot(along);
    // The middles of equal cuts of what lies within the radius of `middle`, each with its length.
    let cuts = |middle: f64, whole: f64| {
        let (from, to) = ((middle - patch.radius).max(0.0), (middle + patch.radius).min(whole));
        let count = (4.0 * (to - from) / patch.radius).ceil();
        (0..count as u32).map(move |cut| {
            (from + (to - from) * (f64::from(cut) + 0.5) / count, (to - from) / count)
        })
    };
    for (x, long) in cuts((patch.centre - start).dot(along), length) {
        let top = width * (x / peak).min((length - x) / (length - peak)).min(1.0);
        for (y, wide) in cuts((patch.centre - start).dot(across), top) {
            let mut shares = [0.0; 3];
            shares[order[2]] = y / width;
            shares[order[1]] = (x - peak * y / width) / length;
            shares[order[0]] = 1.0 - shares[order[1]] - shares[order[2]];
            let [point, normal] = triangle.at(shares);
            if patch.remoteness(point) < 1.0 {
                points.push(SurfacePoint { point, normal, area: long * wide, triangle: index });
            }
        }
    }
    width
}
