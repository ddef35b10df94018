//! The round parts of a solid, on which it can roll.

use super::{Pose, Shape};
use glam::DVec3;

/// A sphere, or a circle about an `axis`.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Tip {
    pub centre: DVec3,
    pub radius: f64,
    pub axis: Option<DVec3>,
}

impl Tip {
    pub fn placed(self, pose: &Pose) -> Self {
        let axis = self.axis.map(|axis| pose.rotate(axis));
        Self { centre: pose.transform_point(self.centre), axis, ..self }
    }

    /// Its point that is nearest to a plane with this normal.
    pub fn lowest(&self, normal: DVec3) -> DVec3 {
        let up = |axis: DVec3| normal.reject_from_normalized(axis).normalize_or_zero();
        self.centre - self.radius * self.axis.map_or(normal, up)
    }
}

impl Shape {
    /// A sphere has one, and a capsule or a cylinder has one at each end.
    pub fn own_tips(&self) -> [Option<Tip>; 2] {
        let sphere = |centre: DVec3, radius: f64| Some(Tip { centre, radius, axis: None });
        match self {
            Self::Sphere { radius } => [sphere(DVec3::ZERO, *radius), None],
            Self::Capsule(ball) if ball.is_sphere() => [sphere(ball.ends[0], ball.radius), None],
            Self::Capsule(capsule) => capsule.ends.map(|end| sphere(end, capsule.radius)),
            Self::Cylinder(cylinder) => [-1.0, 1.0].map(|side| {
                let centre = cylinder.pose.position + side * cylinder.half_length * cylinder.axis();
                Some(Tip { centre, radius: cylinder.radius, axis: Some(cylinder.axis()) })
            }),
            _ => [None; 2],
        }
    }

    /// Each part has two numbers, whether or not it uses them.
    pub fn tip(&self, number: u16) -> Option<Tip> {
        self.parts().get(usize::from(number / 2))?.own_tips()[usize::from(number % 2)]
    }

    pub fn tips(&self) -> impl Iterator<Item = Tip> {
        self.parts().iter().flat_map(Self::own_tips).flatten()
    }

    /// Whether it is a sphere, wherever that lies.
    pub fn is_round(&self) -> bool {
        matches!(self.own_tips(), [Some(_), None])
    }
}
