//! Reads a model's file, in the format that the end of its name stands for.

mod assembly;
mod gltf;
mod stl;
mod threemf;

use super::paints::Paints;
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Mesh;
use crate::limits;
use std::path::Path;
use std::sync::Arc;

/// No coordinate is larger, so that no product of a few overflows.
pub(super) const LARGEST_COORDINATE: f64 = 1e15;

/// All of a file's objects as one mesh, in the file's own numbers.
#[derive(Clone, Debug)]
pub(crate) struct Model {
    pub mesh: Arc<Mesh>,
    pub paints: Paints,
    /// In metres, if the file states one.
    pub unit: Option<f64>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Format {
    Obj,
    Stl,
    ThreeMf,
    Gltf,
}

impl Format {
    /// Any name that is not another format's is an OBJ's.
    pub fn of(name: &str) -> Self {
        match ending(Path::new(name)).as_str() {
            "stl" => Self::Stl,
            "3mf" => Self::ThreeMf,
            "gltf" | "glb" => Self::Gltf,
            _ => Self::Obj,
        }
    }
}

/// Files that hold a model and not a scene. The OBJ reader explains the ones that cannot be read.
pub(crate) fn is_model(path: &Path) -> bool {
    ["obj", "stl", "glb", "gltf", "ply", "fbx", "3mf", "step", "stp", "blend", "dae"]
        .contains(&ending(path).as_str())
}

fn ending(path: &Path) -> String {
    path.extension().unwrap_or_default().to_string_lossy().to_lowercase()
}

/// Reads a file that a model names, or gives `None` if it is not there.
pub(super) type Beside<'a> = &'a mut dyn FnMut(&str) -> Result<Option<Vec<u8>>>;

pub(super) use {gltf::parse as parse_gltf, stl::parse as parse_stl, threemf::parse as parse_3mf};

pub(super) fn too_many_triangles(file: &str) -> Error {
    let message = format!("the limit is {} triangles; simplify the mesh", limits::TRIANGLES);
    Error::in_file(file, message).of_kind(ErrorKind::Limit)
}

#[cfg(test)]
mod tests;
