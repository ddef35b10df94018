//! Simple meshes, for drawing.

use super::{Bounds, Mesh};
use glam::DVec3;
use std::sync::{Arc, LazyLock};

/// The faces of a box, as indices into [`Bounds::corners`]. The top comes last.
const BOX_FACES: [[u32; 4]; 6] =
    [[0, 4, 6, 2], [1, 3, 7, 5], [0, 2, 3, 1], [4, 5, 7, 6], [0, 1, 5, 4], [2, 6, 7, 3]];

fn unit_box(faces: &[[u32; 4]]) -> Arc<Mesh> {
    let corners = Bounds::centred(DVec3::splat(0.5)).corners().to_vec();
    Arc::new(Mesh {
        closed: true,
        ..Mesh::from_polygons(corners, faces.iter().map(|face| &face[..]))
    })
}

/// Of edge 1, about the origin.
pub(crate) static CUBE: LazyLock<Arc<Mesh>> = LazyLock::new(|| unit_box(&BOX_FACES));

/// The cube without its top.
pub(crate) static TRAY: LazyLock<Arc<Mesh>> = LazyLock::new(|| unit_box(&BOX_FACES[..5]));

/// A level strip of this width along some points (x, z).
pub(crate) fn ribbon(line: &[glam::DVec2], width: f64) -> Mesh {
    let across = |index: usize| {
        0.5 * width
            * (line[(index + 1).min(line.len() - 1)] - line[index.saturating_sub(1)])
                .normalize_or_zero()
                .perp()
    };
    let edges = (0..line.len())
        .flat_map(|index| [line[index] - across(index), line[index] + across(index)]);
    let quads: Vec<[u32; 4]> = (1..line.len() as u32)
        .map(|index| [2 * index - 2, 2 * index - 1, 2 * index + 1, 2 * index])
        .collect();
    Mesh::from_polygons(
        edges.map(|point| DVec3::new(point.x, 0.0, point.y)).collect(),
        quads.iter().map(|quad| &quad[..]),
    )
}

/// Spheres of radius 1 with 20, 80 and 320 faces, for balls that look small.
pub(crate) static COARSE_SPHERES: LazyLock<[Arc<Mesh>; 3]> = LazyLock::new(|| {
    let golden = 0.5 * (1.0 + 5f64.sqrt());
    let rectangle = [[1.0, golden], [1.0, -golden], [-1.0, golden], [-1.0, -golden]];
    let mut points: Vec<DVec3> = rectangle
        .iter()
        .flat_map(|&[a, b]| [[0.0, a, b], [a, b, 0.0], [b, 0.0, a]])
        .map(|point| DVec3::from(point).normalize())
        .collect();
    // The flat faces lie inside the sphere, so the corners stand a little outside it.
    [1.12, 1.03, 1.008].map(|swell| {
        let (corners, faces) = parry3d_f64::transformation::convex_hull(&points);
        let mesh = Mesh::from_polygons(corners, faces.iter().map(|face| &face[..]));
        points.extend(
            mesh.edges
                .iter()
                .map(|ends| ends.map(|end| mesh.positions[end as usize]))
                .map(|[a, b]| (a + b).normalize()),
        );
        Arc::new(Mesh { closed: true, round: true, ..mesh.transformed(|point| swell * point) })
    })
});
