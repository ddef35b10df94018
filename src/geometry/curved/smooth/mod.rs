//! The smooth surface that a mesh was cut from.
//!
//! It is the zero of a blend of overlapping patches, F = Σ wᵢ gᵢ / Σ wᵢ, whose weights wᵢ = (1 - sᵢ)⁴ fade out as
//! a patch's remoteness sᵢ reaches 1. So its curvature is continuous, and a ball keeps its energy on it exactly.
//! A region that is one plane stays as it is, and so does every sharp edge.

mod cover;
mod patch;
mod regions;

use super::implicit::{Field, Foot, project};
use super::{Place, Sight};
use crate::geometry::feature::outer;
use crate::geometry::tree::BoxTree;
use crate::geometry::{Bounds, Feature, Mesh, Piece, Surface};
use crate::limits::SMOOTH_OVERLAPS;
use cover::{Covering, SPACING};
use glam::{DMat3, DVec3};
use patch::Patch;
use regions::CurvedTriangle;
use std::sync::Arc;

/// In a patch's radius. It looks for nearest points this far from its centre, which leaves no gaps.
const CORE: f64 = SPACING + 0.3;

/// Radians. An edge is offered to a ball that is this far short of it, because it lies on the surface only nearly.
const EDGE_LEAD: f64 = 0.15;

/// A ball is told of no more nearest points than this.
const MOST_FEET: usize = 24;

/// A straight part of a sharp edge.
#[derive(Clone, Copy, Debug)]
struct Edge {
    ends: [DVec3; 2],
    /// Along the surface, away from the edge.
    inwards: DVec3,
}

#[derive(Debug)]
struct Cell {
    patch: Patch,
    /// The patches of the same surface that it overlaps, and itself.
    neighbours: Vec<u32>,
    edges: Vec<u32>,
}

#[derive(Debug)]
pub(super) struct SmoothMesh {
    cells: Vec<Cell>,
    cell_tree: BoxTree,
    edges: Vec<Edge>,
    edge_tree: BoxTree,
    pub flats: Surface,
}

impl SmoothMesh {
    pub fn new(mesh: &Mesh, angle: f64) -> Option<Self> {
        let (triangles, is_planar) = regions::curve(mesh, angle);
        let size = 2.0 * mesh.bounds.half_size().length();
        let curved = (0..triangles.len()).filter(|&index| !is_planar[index]);
        let coverings = cover::cover(&triangles, curved, size)?;
        let (mut edges, mut edge_starts) = (Vec::new(), vec![0]);
        for (triangle, &is_planar) in triangles.iter().zip(&is_planar) {
            for side in (0..3).filter(|&side| !is_planar && triangle.neighbours[side].is_none()) {
                edges.extend(sharp_side(triangle, side, size));
            }
            edge_starts.push(edges.len() as u32);
        }
        let tree = |share: f64| {
            BoxTree::new(
                coverings
                    .iter()
                    .map(|own| Bounds::about(own.patch.centre, share * own.patch.radius)),
            )
        };
        let balls = tree(1.0);
        let mut overlaps =
            coverings.iter().flat_map(|own| balls.near(own.patch.centre, own.patch.radius));
        if overlaps.nth(SMOOTH_OVERLAPS).is_some() {
            return None;
        }
        let cell = |own @ Covering { patch, bordering, .. }: &Covering| Cell {
            patch: *patch,
            neighbours: (balls.near(patch.centre, patch.radius))
                .filter(|&other| {
                    own.region == coverings[other].region
                        && continues(patch, &coverings[other].patch)
                })
                .map(|other| other as u32)
                .collect(),
            edges: (bordering.iter())
                .flat_map(|&triangle| {
                    edge_starts[triangle as usize]..edge_starts[triangle as usize + 1]
                })
                .collect(),
        };
        let planar = mesh.triangles.iter().zip(is_planar).filter(|own| own.1).map(|own| *own.0);
        let flats = Mesh {
            positions: mesh.positions.clone(),
            triangles: planar.collect(),
            bounds: mesh.bounds,
            ..Mesh::default()
        };
        Some(Self {
            cells: coverings.iter().map(cell).collect(),
            cell_tree: tree(CORE),
            edge_tree: BoxTree::new(edges.iter().map(|edge| Bounds::around(edge.ends))),
            edges,
            flats: Surface::new(Arc::new(flats)),
        })
    }

    /// F, from the neighbours of the patch `home`. That moves to one that holds the point.
    fn field(&self, home: &mut usize, point: DVec3) -> Option<Field> {
        let remoteness = |cell: usize| self.cells[cell].patch.remoteness(point);
        while remoteness(*home) > CORE * CORE {
            let neighbours = self.cells[*home].neighbours.iter().map(|&cell| cell as usize);
            let nearest = neighbours.min_by(|&a, &b| remoteness(a).total_cmp(&remoteness(b)))?;
            if remoteness(nearest) >= remoteness(*home) {
                break;
            }
            *home = nearest;
        }
        let zero = Field { value: 0.0, gradient: DVec3::ZERO, hessian: DMat3::ZERO };
        let (mut sum, mut weights) = (zero, zero);
        for &cell in &self.cells[*home].neighbours {
            let patch = &self.cells[cell as usize].patch;
            let (offset, squared) = (point - patch.centre, patch.radius * patch.radius);
            if offset.length_squared() < squared {
                let scale = squared.recip();
                let left = 1.0 - scale * offset.length_squared();
                let rate = -8.0 * scale * left * left * left;
                let weight = Field {
                    value: (left * left).powi(2),
                    gradient: rate * offset,
                    hessian: DMat3::IDENTITY * rate
                        + outer(offset) * (48.0 * (scale * left).powi(2)),
                };
                (sum, weights) =
                    (sum.plus(&weight.times(&patch.field(point))), weights.plus(&weight));
            }
        }
        (weights.value > 1e-9).then(|| sum.over(&weights))
    }

    fn project(&self, mut home: usize, point: DVec3, guess: DVec3) -> Option<Foot> {
        let stride = 0.5 * self.cells.get(home)?.patch.radius;
        let mut foot = project(|at| self.field(&mut home, at), point, guess, stride)?;
        foot.sight.place.cell = home as u32;
        Some(foot)
    }

    pub fn follow(&self, place: Place, point: DVec3, guess: DVec3) -> Option<Sight> {
        Some(self.project(place.cell as usize, point, guess)?.sight)
    }

    pub fn features_near<'a>(
        &self,
        part: u8,
        point: DVec3,
        reach: f64,
        visit: &mut dyn FnMut(Piece<'a>),
    ) {
        self.flats.features_near(point, reach, &mut *visit);
        let (mut feet, mut count) = ([[DVec3::ZERO; 2]; MOST_FEET], 0);
        for cell in self.cell_tree.near(point, reach) {
            let patch = &self.cells[cell].patch;
            let is_known = |at: DVec3, within: f64| {
                feet[..count].iter().any(|&[foot, normal]| {
                    foot.distance(at) < within * patch.radius
                        && normal.dot(point - at) > 0.0
                        && patch.probe(foot).0.abs() < 0.05 * patch.radius
                })
            };
            let guess = patch.guess(point, reach, CORE).filter(|&guess| !is_known(guess, 0.5));
            let Some(foot) = guess.and_then(|guess| self.project(cell, point, guess)) else {
                continue;
            };
            if foot.firmness > 0.0 && count < MOST_FEET && !is_known(foot.point, 1e-3) {
                (feet[count], count) = ([foot.point, foot.sight.probe.normal], count + 1);
                if foot.sight.probe.distance <= reach && self.holds(&foot) {
                    visit(foot.sight.piece(part, point));
                }
            }
        }
        for Edge { ends, inwards } in self.edge_tree.near(point, reach).map(|edge| self.edges[edge])
        {
            let feature = Feature::on_segment(ends, point);
            if feature.probe(point).normal.dot(inwards) < EDGE_LEAD {
                visit(Piece::Curved(feature));
            }
        }
    }

    /// Whether a point of the blend lies on the inner side of the nearest sharp edge.
    fn holds(&self, foot: &Foot) -> bool {
        let edges = self.cells[foot.sight.place.cell as usize]
            .edges
            .iter()
            .map(|&edge| &self.edges[edge as usize]);
        let sides = edges.map(|edge| {
            let probe = Feature::on_segment(edge.ends, foot.point).probe(foot.point);
            let inside = probe.normal.dot(edge.inwards);
            // At a corner two are as near, and the one that it is squarer to is right.
            (probe.distance * (1.0 - 1e-6 * inside.abs() - 1e-9 * inside), inside)
        });
        sides.min_by(|a, b| a.0.total_cmp(&b.0)).is_none_or(|(_, inside)| inside >= 0.0)
    }
}

/// Whether two patches overlap, and are the same surface where they do. The two faces of a thin wall are not.
fn continues(first: &Patch, second: &Patch) -> bool {
    let [small, large] =
        if first.radius <= second.radius { [first, second] } else { [second, first] };
    let (way, apart) = (large.centre - small.centre).normalize_and_length();
    let between = small.centre + way * (0.5 * (apart - large.radius + small.radius)).max(0.0);
    let [(own, normal), (other, other_normal)] = [small, large].map(|patch| patch.probe(between));
    apart < small.radius + large.radius
        && (own - other).abs() < 0.1 * small.radius + 0.005 * large.radius
        && normal.dot(other_normal) > 0.94
}

/// A curved side is cut into straight parts, to about a millionth of the mesh's `size`.
fn sharp_side(triangle: &CurvedTriangle, side: usize, size: f64) -> impl Iterator<Item = Edge> {
    let count = (triangle.bulge(side).length() / (4e-6 * size)).sqrt().ceil().clamp(1.0, 8.0);
    let at = move |cut: u32| {
        let mut shares = [0.0; 3];
        (shares[side], shares[(side + 1) % 3]) =
            (1.0 - f64::from(cut) / count, f64::from(cut) / count);
        triangle.at(shares)
    };
    (0..count as u32).map(move |cut| {
        let ([start, normal], [end, _]) = (at(cut), at(cut + 1));
        Edge { ends: [start, end], inwards: normal.cross(end - start).normalize_or_zero() }
    })
}
