//! The colours that a mesh's file gives it.

use crate::geometry::Mesh;
use std::sync::Arc;

/// An sRGB colour, or none of its own.
pub(crate) type Paint = Option<[u8; 3]>;

/// One for each polygon of a mesh. Clones share them, and a mesh with no colour takes no memory.
#[derive(Clone, Debug, Default)]
pub(crate) struct Paints(Option<Arc<Vec<Paint>>>);

impl Paints {
    pub fn new(paints: impl Iterator<Item = Paint> + Clone) -> Self {
        Self(paints.clone().any(|paint| paint.is_some()).then(|| Arc::new(paints.collect())))
    }

    /// One for each triangle of the mesh that they belong to.
    pub fn on(&self, mesh: &Mesh) -> impl Iterator<Item = Paint> {
        mesh.cut_from.iter().map(|&polygon| *self.0.as_ref()?.get(polygon as usize)?)
    }
}
