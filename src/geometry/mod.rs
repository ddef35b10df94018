//! Poses, shapes and meshes, and the part of a shape that is nearest to a point.

mod bounds;
mod feature;
mod mesh;
mod motion;
mod plate;
mod pose;
pub(crate) mod rotation;
mod shape;

pub(crate) use bounds::Bounds;
pub(crate) use feature::{Feature, Probe, outer};
pub(crate) use mesh::Mesh;
pub(crate) use motion::Motion;
pub(crate) use plate::Plate;
pub use pose::Pose;
pub(crate) use shape::Shape;
