//! Poses, shapes and meshes, and the part of a shape that is nearest to a point.

mod bounds;
pub(crate) mod cast;
pub(crate) mod convex;
mod feature;
mod hull;
mod mesh;
mod motion;
mod piece;
mod plate;
mod pose;
pub(crate) mod rotation;
mod shape;
pub(crate) mod solids;
mod triangle;

pub(crate) use bounds::Bounds;
pub(crate) use feature::{Feature, Probe, outer};
pub(crate) use hull::Hull;
pub(crate) use mesh::{Mesh, Paint};
pub(crate) use motion::Motion;
pub(crate) use piece::Piece;
pub(crate) use plate::Plate;
pub use pose::Pose;
pub(crate) use shape::Shape;
pub(crate) use triangle::Triangle;
