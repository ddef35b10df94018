//! Poses, shapes and meshes, and the part of a shape that is nearest to a point.

mod bounds;
mod bowl;
pub(crate) mod cast;
pub(crate) mod convex;
pub(crate) mod curved;
mod feature;
pub(crate) mod formula;
mod holes;
mod hull;
mod mesh;
mod motion;
mod piece;
mod plate;
mod pose;
mod rim;
pub(crate) mod rotation;
mod shape;
pub(crate) mod solids;
mod surface;
mod tree;
mod triangle;

pub(crate) use bounds::Bounds;
pub(crate) use bowl::Bowl;
pub(crate) use feature::{Feature, Probe};
pub(crate) use holes::Holes;
pub(crate) use hull::Hull;
pub(crate) use mesh::Mesh;
pub(crate) use motion::Motion;
pub(crate) use piece::Piece;
pub(crate) use plate::Plate;
pub use pose::Pose;
pub(crate) use rim::Circle;
pub(crate) use shape::Shape;
pub(crate) use surface::Surface;
pub(crate) use triangle::Triangle;
