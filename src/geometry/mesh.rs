//! A surface made of triangles.

use glam::DVec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mesh {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The sides of the polygons that the triangles were cut from, each once: what a wireframe shows.
    pub edges: Vec<[u32; 2]>,
}

impl Mesh {
    /// Builds a mesh from convex polygons.
    pub fn from_polygons<'a>(
        positions: Vec<DVec3>,
        polygons: impl IntoIterator<Item = &'a [u32]>,
    ) -> Self {
        let mut mesh = Self { positions, ..Self::default() };
        for polygon in polygons {
            mesh.triangles.extend(polygon[1..].windows(2).map(|pair| [polygon[0], pair[0], pair[1]]));
            let next = polygon.iter().cycle().skip(1);
            mesh.edges.extend(polygon.iter().zip(next).map(|(&a, &b)| [a.min(b), a.max(b)]));
        }
        mesh.edges.sort_unstable();
        mesh.edges.dedup();
        mesh
    }
}
