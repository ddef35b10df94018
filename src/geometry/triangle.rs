//! The part of a triangle that is nearest to a point.

use super::Feature;
use glam::DVec3;

/// A triangle of no thickness, solid from both sides.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Triangle {
    pub corners: [DVec3; 3],
    /// How far the face is taken to run on past each side, to bridge a crack in a flat surface.
    /// Side i runs from corner i to the next.
    pub overhang: [f64; 3],
}

impl Triangle {
    pub fn new(corners: [DVec3; 3]) -> Self {
        Self { corners, overhang: [0.0; 3] }
    }

    pub fn normal(&self) -> DVec3 {
        let [a, b, c] = self.corners;
        (b - a).cross(c - a).normalize_or(DVec3::Y)
    }

    pub fn side(&self, index: usize) -> [DVec3; 2] {
        [self.corners[index], self.corners[(index + 1) % 3]]
    }

    pub fn nearest(&self, point: DVec3) -> Feature {
        let normal = self.normal();
        let mut nearest: Option<(f64, Feature)> = None;
        for index in 0..3 {
            let [start, end] = self.side(index);
            let (run, offset) = (end - start, point - start);
            let length = run.length();
            if offset.dot(run.cross(normal)) <= self.overhang[index] * length {
                continue;
            }
            let along = offset.dot(run) / length;
            let distance = (offset - run * (along / length).clamp(0.0, 1.0)).length_squared();
            if nearest.is_none_or(|(least, _)| distance < least) {
                let feature = match along {
                    ..=0.0 => Feature::corner(start),
                    _ if along >= length => Feature::corner(end),
                    _ => Feature::Edge { point: start, direction: run / length },
                };
                nearest = Some((distance, feature));
            }
        }
        let facing = normal * 1f64.copysign(normal.dot(point - self.corners[0]));
        nearest.map_or(
            Feature::Face { normal: facing, offset: facing.dot(self.corners[0]) },
            |(_, feature)| feature,
        )
    }
}
