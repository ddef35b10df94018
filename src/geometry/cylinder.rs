//! A true cylinder, which may have a bore.

use super::{Bounds, Circle, Feature, Hull, Piece, Pose};
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

/// Other solids meet a bore as so many flat staves.
const STAVES: u32 = 32;

#[derive(Debug)]
pub(crate) struct Cylinder {
    /// Its axis is this frame's y.
    pub pose: Pose,
    pub radius: f64,
    pub inner_radius: f64,
    pub half_length: f64,
    staves: Vec<Hull>,
}

impl Cylinder {
    pub fn new(pose: Pose, radius: f64, inner_radius: f64, half_length: f64) -> Self {
        let ways: Vec<DVec2> = Circle { centre: DVec2::ZERO, radius: 1.0 }.points(STAVES).collect();
        let stave = |index: usize| {
            let corner = |bits: usize| {
                let across =
                    ways[(index + bits % 2) % ways.len()] * [inner_radius, radius][bits / 2 % 2];
                pose.transform_point(DVec3::new(
                    across.x,
                    [-half_length, half_length][bits / 4],
                    across.y,
                ))
            };
            Hull::new(&std::array::from_fn::<_, 8, _>(corner))
        };
        let is_pipe = 0.0 < inner_radius && inner_radius < radius && half_length.is_finite();
        let staves = (0..ways.len()).filter(|_| is_pipe).filter_map(stave).collect();
        Self { pose, radius, inner_radius, half_length, staves }
    }

    pub fn axis(&self) -> DVec3 {
        self.pose.rotate(DVec3::Y)
    }

    pub fn is_pipe(&self) -> bool {
        self.inner_radius > 0.0
    }

    /// With a bore of this radius, which is 0 for the filled cylinder.
    pub fn nearest(&self, point: DVec3, bore: f64) -> Feature {
        let own = self.pose.inverse_transform_point(point);
        let (from_axis, end) = (own.xz().length(), DVec3::Y * 1f64.copysign(own.y));
        let (radius, sign) = match bore > 0.0 && from_axis < bore.midpoint(self.radius) {
            true => (bore, -1.0),
            false => (self.radius, 1.0),
        };
        let (beside, beyond) = (sign * (from_axis - radius), own.y.abs() - self.half_length);
        let feature = if beside > 0.0 && beyond > 0.0 {
            Feature::Rim { centre: self.half_length * end, axis: DVec3::Y, radius }
        } else if beside > beyond {
            Feature::Barrel { point: DVec3::ZERO, direction: DVec3::Y, radius: sign * radius }
        } else {
            Feature::Face { normal: end, offset: self.half_length }
        };
        feature.placed(&self.pose)
    }

    /// For a ball of `radius` about `point`.
    pub fn features_near<'a>(
        &'a self,
        point: DVec3,
        radius: f64,
        visit: &mut dyn FnMut(Piece<'a>),
    ) {
        let own = self.pose.inverse_transform_point(point);
        let bore = Circle { centre: DVec2::ZERO, radius: self.inner_radius };
        if !bore.holds(own.xz()) {
            visit(Piece::Cylinder(self));
        } else if own.y.abs() <= self.half_length {
            visit(Piece::Curved(self.nearest(point, self.inner_radius)));
        } else {
            bore.features(self.half_length.copysign(own.y), own, radius, |feature, _| {
                visit(Piece::Curved(feature.placed(&self.pose)))
            });
        }
    }

    /// For a solid within `reach` of `point`.
    pub fn pieces_near<'a>(&'a self, point: DVec3, reach: f64, visit: &mut dyn FnMut(Piece<'a>)) {
        let from_axis = self.pose.inverse_transform_point(point).xz().length();
        if self.staves.is_empty() || from_axis - reach > self.inner_radius {
            return visit(Piece::Cylinder(self));
        }
        let near = self.staves.iter().filter(|stave| stave.mesh.bounds.is_within(reach, point));
        near.for_each(|stave| visit(Piece::Hull(stave)));
    }

    pub fn extent(&self, direction: DVec3) -> f64 {
        let own = self.pose.rotate_back(direction);
        self.pose.position.dot(direction)
            + self.half_length * own.y.abs()
            + self.radius * own.xz().length()
    }

    pub fn bounds(&self) -> Bounds {
        let reach = |sign: f64| DVec3::from(DVec3::AXES.map(|axis| self.extent(sign * axis)));
        Bounds { min: -reach(-1.0), max: reach(1.0) }
    }

    /// The centre of mass, and the inertia about it for a mass of 1.
    pub fn mass_distribution(&self) -> (DVec3, DMat3) {
        let along = 0.5 * (self.radius * self.radius + self.inner_radius * self.inner_radius);
        let across = 0.5 * along + self.half_length * self.half_length / 3.0;
        (self.pose.position, super::mass::about_axis(self.axis(), along, across))
    }

    /// Half its least width. A thin wall counts as thicker, or a hoop would cost as much as a speck.
    pub fn thickness(&self) -> f64 {
        let wall =
            if self.is_pipe() { 0.5 * (self.radius - self.inner_radius) } else { self.radius };
        self.half_length.min(wall.max(0.1 * self.radius))
    }
}
