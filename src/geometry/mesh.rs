//! A surface made of triangles.

use super::Bounds;
use glam::DVec3;

#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Mesh {
    pub positions: Vec<DVec3>,
    pub triangles: Vec<[u32; 3]>,
    /// The sides of the polygons that the triangles were cut from, each once: what a wireframe shows.
    pub edges: Vec<[u32; 2]>,
    pub bounds: Bounds,
    /// It is known to enclose a volume and face outwards, so its inside need not be drawn.
    pub closed: bool,
}

/// The faces of a box, as indices into [`Bounds::corners`]. The top comes last.
const BOX_FACES: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];

impl Mesh {
    /// The sides and bottom of a unit box that hangs from y = 0.
    pub fn underside() -> Self {
        let corners =
            Bounds { min: DVec3::new(-0.5, -1.0, -0.5), max: DVec3::new(0.5, 0.0, 0.5) }.corners();
        Self {
            closed: true,
            ..Self::from_polygons(corners.to_vec(), BOX_FACES[..5].iter().map(|face| &face[..]))
        }
    }

    /// Builds a mesh from convex polygons.
    pub fn from_polygons<'a>(
        positions: Vec<DVec3>,
        polygons: impl IntoIterator<Item = &'a [u32]>,
    ) -> Self {
        let mut mesh = Self {
            bounds: Bounds::around(positions.iter().copied()),
            positions,
            ..Self::default()
        };
        for polygon in polygons {
            mesh.triangles
                .extend(polygon[1..].windows(2).map(|pair| [polygon[0], pair[0], pair[1]]));
            let next = polygon.iter().cycle().skip(1);
            mesh.edges.extend(polygon.iter().zip(next).map(|(&a, &b)| [a.min(b), a.max(b)]));
        }
        mesh.edges.sort_unstable();
        mesh.edges.dedup();
        mesh
    }
}
