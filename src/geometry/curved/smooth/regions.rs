//! Which triangles of a mesh belong to one smooth surface, and how that surface curves over each.
//!
//! A mesh from CAD has its corners on the true surface. With a normal at each corner, a triangle bulges as a parabola.

use crate::geometry::Mesh;
use crate::sets::DisjointSets;
use glam::DVec3;

/// Radians. Neighbours that bend by less lie in one plane, but for the rounding in their file.
const COPLANAR: f64 = 2e-5;

/// Radians. A region that is this flat needs no smoothing.
const PLANAR: f64 = 1e-7;

/// A facet with this many times the area of each smooth neighbour was meant to be flat. It is no slice of a curve.
const FLAT_AREA: f64 = 3.0;

#[derive(Clone, Copy, Debug)]
pub(super) struct CurvedTriangle {
    pub corners: [DVec3; 3],
    pub normals: [DVec3; 3],
    /// Beyond the side from each corner to the next, unless that is sharp.
    pub neighbours: [Option<u32>; 3],
    pub region: u32,
    /// It is part of a face that must stay flat.
    pub is_flat: bool,
}

impl CurvedTriangle {
    /// Four times the way from the middle of a side to the surface.
    pub fn bulge(&self, side: usize) -> DVec3 {
        let (next, Self { corners, normals, .. }) = ((side + 1) % 3, self);
        let depth = 0.5 * (normals[side] - normals[next]).dot(corners[side] - corners[next]);
        depth * (normals[side] + normals[next]).normalize_or_zero()
    }

    /// The point and the normal of the surface, where the corners have these `shares`.
    pub fn at(&self, shares: [f64; 3]) -> [DVec3; 2] {
        let point = |i: usize| shares[i] * (self.corners[i] + shares[(i + 1) % 3] * self.bulge(i));
        let normal: DVec3 = (0..3).map(|i| shares[i] * self.normals[i]).sum();
        [(0..3).map(point).sum(), normal.normalize_or(self.normals[0])]
    }

    /// The longest side, by the corner that it starts from.
    pub fn longest_side(&self) -> usize {
        let length =
            |side: usize| self.corners[side].distance_squared(self.corners[(side + 1) % 3]);
        (0..3).max_by(|&a, &b| length(a).total_cmp(&length(b))).unwrap_or_default()
    }
}

/// Every triangle, and for each whether its whole region is one plane.
pub(super) fn curve(mesh: &Mesh, angle: f64) -> (Vec<CurvedTriangle>, Vec<bool>) {
    let (corners, neighbours, regions) = orient(mesh, angle);
    let points = |index: usize| corners[index].map(|corner| mesh.positions[corner as usize]);
    let areas: Vec<DVec3> =
        (0..corners.len()).map(points).map(|[a, b, c]| (b - a).cross(c - a)).collect();
    let normals: Vec<DVec3> = areas.iter().map(|area| area.normalize_or(DVec3::Y)).collect();
    let pairs = || {
        let beside = |own: usize| {
            neighbours[own].into_iter().flatten().map(move |other| (own, other as usize))
        };
        (0..corners.len()).flat_map(beside)
    };
    let is_flat = flat_faces(&areas, &normals, pairs);

    // The corners round one point share a normal, as far as smooth sides join them.
    let mut fans = DisjointSets::default();
    fans.reset(3 * corners.len());
    for (own, other) in pairs() {
        for (i, j) in
            (0..9).map(|n| (n / 3, n % 3)).filter(|&(i, j)| corners[own][i] == corners[other][j])
        {
            fans.join(3 * own + i, 3 * other + j);
        }
    }
    let mut sums = vec![DVec3::ZERO; 3 * corners.len()];
    for (index, corner) in (0..sums.len()).map(|n| (n / 3, n % 3)) {
        let [a, b, c] = [0, 1, 2].map(|next| points(index)[(corner + next) % 3]);
        // Max's weights, which are exact on a sphere and across the slices of a cylinder.
        let weight = if is_flat[index] { 1e30 } else { 1.0 }
            / (a.distance_squared(b) * a.distance_squared(c));
        sums[fans.least(3 * index + corner)] += weight * areas[index];
    }

    mend_borders(&mut sums, &mut fans, &neighbours, &is_flat, points);

    let mut is_planar = vec![true; corners.len()];
    for (&region, normal) in regions.iter().zip(&normals) {
        is_planar[region as usize] &= normal.abs_diff_eq(normals[region as usize], PLANAR);
    }
    let triangles = (0..corners.len()).map(|index| CurvedTriangle {
        corners: points(index),
        normals: [0, 1, 2].map(|corner| match is_flat[index] {
            true => normals[index],
            false => sums[fans.least(3 * index + corner)].normalize_or(normals[index]),
        }),
        neighbours: neighbours[index],
        region: regions[index],
        is_flat: is_flat[index],
    });
    (triangles.collect(), regions.iter().map(|&region| is_planar[region as usize]).collect())
}

/// A corner on a sharp edge has faces on one side only, which would lean its normal. A circle through it and
/// an inner corner gives a better one: that corner's normal, mirrored in the plane between the two.
fn mend_borders(
    normals: &mut [DVec3],
    fans: &mut DisjointSets,
    neighbours: &[[Option<u32>; 3]],
    is_flat: &[bool],
    points: impl Fn(usize) -> [DVec3; 3],
) {
    let corners =
        || (0..neighbours.len()).flat_map(|index| [0, 1, 2].map(|corner| (index, corner)));
    let (mut is_on_border, mut mended) =
        (vec![false; normals.len()], vec![DVec3::ZERO; normals.len()]);
    for (index, side) in corners().filter(|&(index, side)| neighbours[index][side].is_none()) {
        [side, (side + 1) % 3]
            .into_iter()
            .for_each(|end| is_on_border[fans.least(3 * index + end)] = true);
    }
    for (index, corner) in corners() {
        let own = fans.least(3 * index + corner);
        for other in
            [1, 2].map(|next| (corner + next) % 3).into_iter().filter(|_| is_on_border[own])
        {
            let (inner, way) =
                (fans.least(3 * index + other), points(index)[other] - points(index)[corner]);
            if is_flat[index] {
                mended[own] = DVec3::NAN;
            } else if !is_on_border[inner] {
                mended[own] += normals[inner].normalize_or_zero().reflect(way.normalize())
                    / way.length_squared().powi(2);
            }
        }
    }
    for (normal, mended) in normals.iter_mut().zip(mended) {
        *normal = mended.try_normalize().unwrap_or(*normal);
    }
}

type Oriented = (Vec<[u32; 3]>, Vec<[Option<u32>; 3]>, Vec<u32>);

/// Floods each region, and turns its triangles to face one way. Returns each triangle's corners, its smooth
/// neighbours, and the first triangle of its region.
fn orient(mesh: &Mesh, angle: f64) -> Oriented {
    let mut corners = mesh.triangles.clone();
    let ends = |corners: &[u32; 3], side: usize| [corners[side], corners[(side + 1) % 3]];
    let mut sides: Vec<([u32; 2], u32, u8)> = Vec::with_capacity(3 * corners.len());
    for (index, own) in (0..).zip(&corners) {
        sides.extend(
            (0..3)
                .map(|side| (ends(own, side), side))
                .map(|([a, b], side)| ([a.min(b), a.max(b)], index, side as u8)),
        );
    }
    sides.sort_unstable();
    // With each neighbour goes whether it faces the other way.
    let (mut beside, least_cosine) = (vec![[None; 3]; corners.len()], libm::cos(angle));
    for shared in sides.chunk_by(|a, b| a.0 == b.0) {
        let &[(_, a, i), (_, b, j)] = shared else { continue };
        let [a, i, b, j] = [a as usize, i.into(), b as usize, j.into()];
        let is_opposed = ends(&corners[a], i) == ends(&corners[b], j);
        let cosine = mesh.triangle(a).normal().dot(mesh.triangle(b).normal());
        // The slack keeps a bend of just that angle sharp, however its file was rounded.
        if if is_opposed { -cosine } else { cosine } > least_cosine + 1e-4 * (1.0 - least_cosine) {
            (beside[a][i], beside[b][j]) =
                (Some((b as u32, is_opposed)), Some((a as u32, is_opposed)));
        }
    }
    let (mut found, mut open) = (vec![None; corners.len()], Vec::new());
    for first in 0..corners.len() as u32 {
        open.push((first, false));
        while let Some((index, is_turned)) = open.pop() {
            if found[index as usize].is_none() {
                found[index as usize] = Some((first, is_turned));
                let next = beside[index as usize].into_iter().flatten();
                open.extend(next.map(|(other, is_opposed)| (other, is_turned != is_opposed)));
            }
        }
    }
    let found: Vec<(u32, bool)> = found.into_iter().flatten().collect();
    let neighbours = (0..corners.len()).map(|index| {
        let is_turned = found[index].1;
        // A one-sided band cannot all face one way, and is cut where it fails to.
        let agrees = |&(other, is_opposed): &(u32, bool)| {
            (is_turned != is_opposed) == found[other as usize].1
        };
        let mut own = beside[index].map(|other| other.filter(agrees).map(|other| other.0));
        if is_turned {
            corners[index].swap(1, 2);
            own.swap(0, 2);
        }
        own
    });
    let neighbours = neighbours.collect();
    (corners, neighbours, found.into_iter().map(|(region, _)| region).collect())
}

fn flat_faces<I: Iterator<Item = (usize, usize)>>(
    areas: &[DVec3],
    normals: &[DVec3],
    pairs: impl Fn() -> I,
) -> Vec<bool> {
    let mut facets = DisjointSets::default();
    facets.reset(areas.len());
    for (a, b) in pairs().filter(|&(a, b)| normals[a].abs_diff_eq(normals[b], COPLANAR)) {
        facets.join(a, b);
    }
    let (mut sums, mut is_flat) = (vec![0.0; areas.len()], vec![false; areas.len()]);
    for (index, area) in areas.iter().enumerate() {
        let facet = facets.least(index);
        sums[facet] += area.length();
        is_flat[facet] = facet != index;
    }
    for (a, b) in pairs() {
        let (a, b) = (facets.least(a), facets.least(b));
        is_flat[a] &= a == b || sums[a] >= FLAT_AREA * sums[b];
    }
    (0..areas.len()).map(|index| is_flat[facets.least(index)]).collect()
}
