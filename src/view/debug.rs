//! The debug view: collision shapes, sensors, contact points and normals.

use super::Pen;
use crate::geometry::{Bounds, Mesh, Piece, Pose, solids};
use crate::physics::{Body, Kind, World};
use glam::DVec3;

/// A crowd or a fine mesh would bury the picture in lines.
const MOST_BODIES: usize = 600;
const MOST_EDGES: usize = 5000;

const CONTACT: [u8; 4] = [255, 80, 80, 255];
const NORMAL: [u8; 4] = [255, 235, 110, 255];

fn color(body: &Body) -> [u8; 4] {
    match body.kind() {
        Kind::Dynamic if body.is_asleep() => [150, 155, 165, 170],
        Kind::Dynamic => [110, 255, 150, 190],
        Kind::Sensor => [255, 110, 255, 255],
        _ => [120, 215, 255, 170],
    }
}

pub(super) fn draw(pen: &mut Pen, world: &World) {
    for body in world.bodies().filter(|body| body.kind() != Kind::Decor).take(MOST_BODIES) {
        let (pose, color) = (body.pose(), color(body));
        let mut edges_left = MOST_EDGES;
        body.model.shape.pieces_near(DVec3::ZERO, f64::INFINITY, |piece| {
            if edges_left > 0 {
                edges_left -= 1;
                outline(pen, &piece, &pose, color);
            }
        });
        for (point, normal) in world.contact_points(body) {
            pen.line(point, point + 1.2 * body.model.inner_radius * normal, [1.5; 2], NORMAL);
            pen.dot(point, 6.0, CONTACT);
        }
    }
}

fn outline(pen: &mut Pen, piece: &Piece, pose: &Pose, color: [u8; 4]) {
    let mut edges = |mesh: &Mesh, place: &dyn Fn(DVec3) -> DVec3| {
        for ends in mesh.edges.iter().take(MOST_EDGES) {
            let [from, to] =
                ends.map(|end| pose.transform_point(place(mesh.positions[end as usize])));
            pen.line(from, to, [1.0; 2], color);
        }
    };
    let mut block = |block: Bounds| {
        edges(&solids::CUBE, &|corner| block.centre() + 2.0 * corner * block.half_size())
    };
    match piece {
        Piece::Sphere { radius } => DVec3::AXES
            .iter()
            .for_each(|&axis| pen.circle(pose.position, pose.rotation * axis, *radius, 1.0, color)),
        Piece::Block(bounds) => block(*bounds),
        Piece::Hull(hull) => edges(&hull.mesh, &|corner| corner),
        Piece::Triangle(triangle) => (0..3).for_each(|side| {
            let [from, to] =
                [side, (side + 1) % 3].map(|corner| pose.transform_point(triangle.corners[corner]));
            pen.line(from, to, [1.0; 2], color);
        }),
        Piece::InPlane { .. } | Piece::Curved(_) | Piece::Capsule(_) | Piece::Cylinder(_) => {}
        Piece::Plate(plate) => block(plate.floor()),
    }
}
