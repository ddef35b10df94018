//! The scenes and meshes that are compiled in, so that an installed binary runs anywhere.

use super::obj;
use crate::error::Result;
use crate::geometry::Mesh;
use std::sync::{Arc, LazyLock};

macro_rules! scenes {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../scenes/", $name, ".toml")))),*]
    };
}

/// Names and texts, in the order that N shows them. The first is the default.
pub(crate) const SCENES: &[(&str, &str)] = scenes!["rolling", "turntable", "bounce"];

pub(crate) fn scene(name: &str) -> Option<&'static str> {
    SCENES.iter().find(|(known, _)| *known == name).map(|(_, text)| *text)
}

macro_rules! mesh {
    ($file:literal, closed: $closed:literal) => {{
        static MESH: LazyLock<Result<Arc<Mesh>>> = LazyLock::new(|| {
            obj::parse($file, include_str!(concat!("../../meshes/", $file)))
                .map(|mesh| Arc::new(Mesh { closed: $closed, ..mesh }))
        });
        MESH.clone()
    }};
}

/// A unit square.
pub(crate) fn plane() -> Result<Arc<Mesh>> {
    mesh!("Plane.obj", closed: false)
}

/// A sphere of radius 1.
pub(crate) fn sphere() -> Result<Arc<Mesh>> {
    mesh!("Sphere.obj", closed: true)
}
