//! The nearest points of a profile that is swept along a spine.
//!
//! A straight line of the profile sweeps a strip, and a circle sweeps a pipe about a wire. For both, the nearest
//! point of one cross-section has a closed form. That leaves one unknown, τ: the root of
//!
//! ```text
//! g(τ) = (x - p(τ)) · ∂p/∂τ
//! ```
//!
//! A segment holds such a point if g is positive at its start and not at its end.

use super::implicit::size;
use super::path::Polynomial;
use super::spine::Spine;
use super::{CurvePlace, Sight};
use crate::geometry::feature::outer;
use crate::geometry::tree::BoxTree;
use crate::geometry::{Bounds, Feature, Piece, Probe};
use glam::{DMat2, DMat3, DVec2, DVec3};

const MOST_STEPS: usize = 40;

/// In τ. After a step this short, the next would be lost in rounding.
const LAST_STEP: f64 = 1e-8;

/// A part of a profile. Points are `[across, above]`.
#[derive(Clone, Copy, Debug)]
pub(super) enum Element {
    Strip([[f64; 2]; 2]),
    /// It is solid, with round ends. An edge is a wire of no radius.
    Wire {
        centre: [f64; 2],
        radius: f64,
    },
    /// About the spine, and open at its ends. A `half` one lacks all that is above the spine.
    Pipe {
        radius: f64,
        half: bool,
    },
}

pub(super) enum Found {
    Curved(Sight),
    /// A part of an end.
    End(Feature),
}

impl Found {
    pub fn piece<'a>(&self, part: u8, from: DVec3) -> Piece<'a> {
        match self {
            Self::Curved(sight) => sight.piece(part, from),
            Self::End(feature) => Piece::Curved(*feature),
        }
    }
}

/// An element, along the whole spine.
#[derive(Debug)]
struct Swept {
    element: Element,
    /// For each segment: the path of a strip's first edge and the way to its second, or an axis and its up.
    paths: Vec<[Polynomial; 2]>,
    /// Where the segments meet: the values and the first derivatives of those two.
    joints: Vec<[[DVec3; 2]; 2]>,
}

#[derive(Debug)]
pub(super) struct Sweep {
    swept: Vec<Swept>,
    tree: BoxTree,
    closed: bool,
    /// The centre of each end, and the way out of it.
    ends: Vec<[DVec3; 2]>,
    extent: f64,
}

impl Sweep {
    /// No part of the `elements` is farther from the spine than `extent`.
    pub fn new(spine: &Spine, elements: &[Element], extent: f64) -> Self {
        let swept: Vec<Swept> =
            elements.iter().map(|&element| Swept::new(spine, element)).collect();
        let boxes = (0..spine.segments.len()).map(|cell| {
            Bounds::around(swept.iter().flat_map(|swept| swept.bounds(cell).corners()))
        });
        let outermost = spine.segments.first().into_iter().chain(spine.segments.last());
        let ends = outermost.zip([-1.0, 1.0]).filter(|_| !spine.closed).map(|(segment, tau)| {
            let [centre, velocity, _] = segment.centre.at(tau);
            [centre, tau * velocity.normalize_or_zero()]
        });
        Self {
            tree: BoxTree::new(boxes),
            closed: spine.closed,
            ends: ends.collect(),
            extent,
            swept,
        }
    }

    pub fn search(&self, point: DVec3, reach: f64, mut visit: impl FnMut(Found)) {
        for cell in self.tree.near(point, reach) {
            for (element, swept) in (0..).zip(&self.swept) {
                let [start, end] = [cell, cell + 1].map(|joint| pull(swept.at_joint(joint, point)));
                if !self.closed && cell == 0 && start <= 0.0 {
                    swept.end(0, point).map(Found::End).map(&mut visit);
                }
                if !self.closed && cell + 1 == swept.paths.len() && end > 0.0 {
                    swept.end(cell + 1, point).map(Found::End).map(&mut visit);
                }
                if start > 0.0 && end <= 0.0 {
                    let tau = swept.root(cell, point, (start + end) / (start - end));
                    let place = CurvePlace { element, cell: cell as u32, ..CurvePlace::default() };
                    let sight = swept.sight(place, tau, point);
                    sight
                        .filter(|sight| sight.probe.distance <= reach)
                        .map(Found::Curved)
                        .map(&mut visit);
                }
            }
        }
    }

    /// The face or the edge of the `place` is continued beyond its borders.
    pub fn follow(&self, mut place: CurvePlace, point: DVec3) -> Option<Sight> {
        let swept = self.swept.get(usize::from(place.element))?;
        let (count, mut tau) = (swept.paths.len() as u32, f64::from(place.along));
        let [base, across] = swept.paths.get(place.cell as usize)?;
        let edge = place.is_edge.then(|| swept.share([base.value(tau), across.value(tau)], point));
        let edge = edge.map(|share| share.clamp(0.0, 1.0).round());
        let mut last_way = 0.0;
        for _ in 0..MOST_STEPS {
            let section = swept.section(place.cell as usize, tau, point, edge);
            let step = section.step().clamp(-2.0, 2.0);
            if step.abs() <= LAST_STEP {
                return swept.sight_of(place, tau, &section, step);
            }
            tau += step;
            // A root that lies just on a joint must not be passed to and fro.
            let way = if tau.abs() > 1.0 { tau.signum() } else { 0.0 };
            let next = i64::from(place.cell) + way as i64;
            if way != 0.0
                && (way != -last_way || tau.abs() > 1.001)
                && (self.closed || (0..i64::from(count)).contains(&next))
            {
                let speed = |cell: u32, tau: f64| swept.paths[cell as usize][0].at(tau)[1].length();
                let next = next.rem_euclid(count.into()) as u32;
                let ratio = (speed(place.cell, way) / speed(next, -way)).min(4.0);
                (place.cell, last_way) = (next, way);
                tau = ((tau - way) * ratio - way).clamp(-1.0, 1.0);
            }
        }
        None
    }

    pub fn ends_near(&self, point: DVec3, reach: f64) -> impl Iterator<Item = Probe> {
        let near = move |end: &&[DVec3; 2]| point.distance(end[0]) <= reach + self.extent;
        let probe = move |&[centre, out]: &[DVec3; 2]| {
            let beyond = out.dot(point - centre);
            Probe { distance: beyond.abs(), normal: out * beyond.signum() }
        };
        self.ends.iter().filter(near).map(probe)
    }
}

/// g, from x - p and ∂p/∂τ.
fn pull([offset, velocity]: [DVec3; 2]) -> f64 {
    offset.dot(velocity)
}

/// The point p of one cross-section that is nearest to x. On a strip, v runs from 0 to 1 across it.
struct Section {
    /// x - p.
    offset: DVec3,
    /// ∂p/∂τ and ∂²p/∂τ².
    velocity: DVec3,
    bend: DVec3,
    /// On the face of a strip: ∂p/∂v and ∂²p/∂τ∂v.
    across: Option<[DVec3; 2]>,
}

impl Section {
    /// -dg/dτ.
    fn stiffness(&self) -> f64 {
        let along = self.velocity.length_squared() - self.offset.dot(self.bend);
        self.across.map_or(along, |[across, twist]| {
            along
                - (across.dot(self.velocity) - self.offset.dot(twist)).powi(2)
                    / across.length_squared()
        })
    }

    fn step(&self) -> f64 {
        let least = 1e-3 * self.velocity.length_squared() + f64::MIN_POSITIVE;
        pull([self.offset, self.velocity]) / self.stiffness().max(least)
    }
}

impl Swept {
    fn new(spine: &Spine, element: Element) -> Self {
        let paths: Vec<[Polynomial; 2]> = (spine.segments.iter())
            .map(|segment| match element {
                Element::Strip([from, to]) => {
                    let across = Polynomial::default().plus(to[0] - from[0], &segment.side);
                    [segment.offset(from), across.plus(to[1] - from[1], &segment.up)]
                }
                Element::Wire { centre, .. } => [segment.offset(centre), segment.up],
                Element::Pipe { .. } => [segment.centre, segment.up],
            })
            .collect();
        // A curve may end in a cusp, as a cycloid does, so its direction is taken from just inside.
        let joint = |pair: &[Polynomial; 2], tau: f64| {
            pair.map(|path| [path.value(tau), path.at(tau * (1.0 - 1e-9))[1]])
        };
        let mut joints: Vec<_> = paths.iter().map(|pair| joint(pair, -1.0)).collect();
        joints.push(if spine.closed { joints[0] } else { joint(&paths[paths.len() - 1], 1.0) });
        Self { element, paths, joints }
    }

    fn bounds(&self, cell: usize) -> Bounds {
        let (width, radius) = match self.element {
            Element::Strip(_) => (1.0, 0.0),
            Element::Wire { radius, .. } | Element::Pipe { radius, .. } => (0.0, radius),
        };
        let [base, across] = &self.paths[cell];
        let edges = [*base, base.plus(width, across)];
        let points = edges.map(|edge| [-1.0, -0.5, 0.0, 0.5, 1.0].map(|tau| edge.value(tau)));
        let bulges = edges.map(|edge| [-1.0, 0.0, 1.0].map(|tau| edge.at(tau)[2].length()));
        let margin = radius + bulges.into_iter().flatten().fold(0.0, f64::max) / 16.0;
        Bounds::around(points.into_iter().flatten()).grown(margin)
    }

    /// v, which is beyond 0 or 1 beside a strip.
    fn share(&self, [base, across]: [DVec3; 2], point: DVec3) -> f64 {
        match self.element {
            Element::Strip(_) => (point - base).dot(across) / across.length_squared(),
            _ => 0.0,
        }
    }

    fn at_joint(&self, joint: usize, point: DVec3) -> [DVec3; 2] {
        let [base, across] = &self.joints[joint];
        let share = self.share([base[0], across[0]], point).clamp(0.0, 1.0);
        [point - base[0] - share * across[0], base[1] + share * across[1]]
    }

    /// With no `edge`, a strip is as wide as it needs to be.
    #[inline(always)]
    fn section(&self, cell: usize, tau: f64, point: DVec3, edge: Option<f64>) -> Section {
        let [base, across] = &self.paths[cell];
        let (mut path, mut face) = (base.at(tau), None);
        if let Element::Strip(_) = self.element {
            let across = across.at(tau);
            let share = edge.unwrap_or_else(|| self.share([path[0], across[0]], point));
            (0..3).for_each(|order| path[order] += share * across[order]);
            face = edge.is_none().then_some([across[0], across[1]]);
        }
        Section { offset: point - path[0], velocity: path[1], bend: path[2], across: face }
    }

    /// The edge of a strip that `point` is beside, if it is not over its face.
    fn edge_beside(&self, cell: usize, tau: f64, point: DVec3) -> Option<f64> {
        let Element::Strip(_) = self.element else { return None };
        let [base, across] = &self.paths[cell];
        let share = self.share([base.value(tau), across.value(tau)], point);
        (!(0.0..=1.0).contains(&share)).then(|| share.clamp(0.0, 1.0))
    }

    /// Newton's method, with halving wherever that would leave the segment.
    fn root(&self, cell: usize, point: DVec3, mut tau: f64) -> f64 {
        let mut bracket = [-1.001, 1.001];
        for _ in 0..MOST_STEPS {
            let step = self.section(cell, tau, point, self.edge_beside(cell, tau, point)).step();
            if step.abs() <= 1e3 * LAST_STEP {
                return tau + step;
            }
            bracket[usize::from(step < 0.0)] = tau;
            tau += step;
            if !(bracket[0]..bracket[1]).contains(&tau) {
                tau = 0.5 * (bracket[0] + bracket[1]);
            }
        }
        tau
    }

    fn sight(&self, place: CurvePlace, tau: f64, point: DVec3) -> Option<Sight> {
        let cell = place.cell as usize;
        let edge = self.edge_beside(cell, tau, point);
        let section = self.section(cell, tau, point, edge);
        let is_edge = match self.element {
            Element::Pipe { half: true, .. }
                if section.offset.dot(self.paths[cell][1].value(tau)) > 0.0 =>
            {
                return None;
            }
            Element::Wire { radius, .. } => radius == 0.0,
            _ => edge.is_some(),
        };
        let step = section.step().clamp(-1e3 * LAST_STEP, 1e3 * LAST_STEP);
        self.sight_of(CurvePlace { is_edge, ..place }, tau, &section, step)
    }

    /// `step` is what is left of the way to the root.
    #[inline(always)]
    fn sight_of(&self, place: CurvePlace, tau: f64, section: &Section, step: f64) -> Option<Sight> {
        let &Section { offset, velocity, bend, across, .. } = section;
        let place = CurvePlace { along: tau as f32, ..place };
        let sight = if let Some([across, twist]) = across {
            // With J = ∂p/∂(τ, v), G = Jᵀ J and B = n · ∂²p, H = -J G⁻¹ B (G - d B)⁻¹ Jᵀ.
            let shift = (offset.dot(twist) - across.dot(velocity)) / across.length_squared();
            let normal = (velocity + step * (bend + shift * twist)).cross(across + step * twist);
            let normal = normal.try_normalize()?;
            let normal = normal * 1f64.copysign(normal.dot(offset));
            let distance = normal.dot(offset);
            let symmetric = |a: f64, b: f64, c: f64| DMat2::from_cols_array(&[a, b, b, c]);
            let metric =
                symmetric(velocity.length_squared(), velocity.dot(across), across.length_squared());
            let second = symmetric(normal.dot(bend), normal.dot(twist), 0.0);
            let own = metric.inverse() * second * (metric - distance * second).inverse();
            let column = |axis: usize| {
                let shares = own * DVec2::new(velocity[axis], across[axis]);
                -shares.x * velocity - shares.y * across
            };
            let curvature = DMat3::from_cols(column(0), column(1), column(2));
            Sight {
                probe: Probe { distance, normal },
                curvature,
                hollowness: size(&curvature),
                place,
            }
        } else {
            // About a wire at a distance ρ, H = (P - ṗ ṗᵀ/(-dg/dτ))/ρ.
            let offset = offset - step * velocity;
            let from_axis = offset.length();
            let away = offset
                .try_normalize()
                .unwrap_or_else(|| -self.paths[place.cell as usize][1].value(tau));
            let least = 1e-3 * velocity.length_squared();
            let along = outer(velocity) / section.stiffness().max(least);
            let (radius, is_inside) = match self.element {
                Element::Strip(_) => (0.0, false),
                Element::Wire { radius, .. } => (radius, false),
                Element::Pipe { radius, .. } => (radius, from_axis < radius),
            };
            let side = if is_inside { -1.0 } else { 1.0 };
            let spread = side / from_axis.max(1e-9 * radius + f64::MIN_POSITIVE.sqrt());
            Sight {
                probe: Probe { distance: side * (from_axis - radius), normal: side * away },
                curvature: (DMat3::IDENTITY - outer(away) - along) * spread,
                hollowness: bend.length() / velocity.length_squared()
                    + if is_inside { radius.recip() } else { 0.0 },
                place,
            }
        };
        (sight.curvature.is_finite() && sight.hollowness.is_finite()).then_some(sight)
    }

    fn end(&self, joint: usize, point: DVec3) -> Option<Feature> {
        let [[base, velocity], [across, _]] = self.joints[joint];
        match self.element {
            Element::Strip(_) => Some(Feature::on_segment([base, base + across], point)),
            Element::Wire { radius, .. } => Some(Feature::Dome { centre: base, radius }),
            Element::Pipe { half: true, .. } if (point - base).dot(across) > 0.0 => None,
            Element::Pipe { radius, .. } => {
                Some(Feature::Rim { centre: base, axis: velocity.try_normalize()?, radius })
            }
        }
    }
}
