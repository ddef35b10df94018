//! Reads Wavefront OBJ text.

use crate::error::{Error, Result};
use crate::geometry::Mesh;
use glam::DVec3;

pub(crate) fn parse(file: &str, text: &str) -> Result<Mesh> {
    // Polygons stay whole, so that a wireframe shows quads and not their diagonals.
    let options = tobj::LoadOptions { triangulate: false, ..tobj::LoadOptions::default() };
    let (models, _) =
        tobj::load_obj_buf(&mut text.as_bytes(), &options, |_| Ok(Default::default()))
            .map_err(|error| Error::at(file, error))?;
    let model = &models.first().ok_or_else(|| Error::at(file, "it has no face"))?.mesh;
    let mut indices = model.indices.as_slice();
    let polygons =
        model.face_arities.iter().filter_map(|&sides| indices.split_off(..sides as usize));
    Ok(Mesh::from_polygons(
        model.positions.chunks_exact(3).map(DVec3::from_slice).collect(),
        polygons,
    ))
}
