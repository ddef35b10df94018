//! The convex hull of some points.

use super::{Bounds, Feature, Mesh, Triangle};
use glam::{DMat3, DVec3};
use parry3d_f64::mass_properties::MassProperties;
use parry3d_f64::shape::ConvexPolyhedron;
use std::sync::Arc;

/// A hull thinner than this share of its length is flat.
const FLAT: f64 = 1e-5;

#[derive(Debug)]
pub(crate) struct Hull {
    pub mesh: Arc<Mesh>,
    pub solid: ConvexPolyhedron,
    pub centre_of_mass: DVec3,
    /// About the centre of mass, for a mass of 1.
    pub inertia: DMat3,
    /// Each triangle's outward normal and offset.
    planes: Vec<(DVec3, f64)>,
}

impl Hull {
    /// `None` if the points enclose no volume.
    pub fn new(points: &[DVec3]) -> Option<Self> {
        has_volume(points).then_some(())?;
        let (positions, triangles) = parry3d_f64::transformation::try_convex_hull(points).ok()?;
        let mass = MassProperties::from_convex_polyhedron(1.0, &positions, &triangles);
        let solid = ConvexPolyhedron::from_convex_mesh(positions.clone(), &triangles)?;
        let mesh = Mesh {
            closed: true,
            ..Mesh::from_polygons(positions, triangles.iter().map(|corners| &corners[..]))
        };
        let plane =
            |triangle: Triangle| (triangle.normal(), triangle.normal().dot(triangle.corners[0]));
        let planes = (0..triangles.len()).map(|index| plane(mesh.triangle(index))).collect();
        let inertia = mass.reconstruct_inertia_matrix() / mass.mass();
        inertia.is_finite().then(|| Self {
            mesh: Arc::new(mesh),
            solid,
            centre_of_mass: mass.local_com,
            inertia,
            planes,
        })
    }

    /// From inside, the face that is the shortest way out.
    pub fn nearest(&self, point: DVec3) -> Feature {
        let height = |&(normal, offset): &(DVec3, f64)| normal.dot(point) - offset;
        let (normal, offset) = self
            .planes
            .iter()
            .copied()
            .max_by(|a, b| height(a).total_cmp(&height(b)))
            .unwrap_or_default();
        let highest = height(&(normal, offset));
        let in_sight = self.planes.iter().enumerate().filter(|(_, plane)| height(plane) > 0.0);
        let features = in_sight.map(|(index, _)| self.mesh.triangle(index).nearest(point));
        let nearest = features
            .map(|feature| (feature.probe(point).distance, feature))
            .min_by(|a, b| a.0.total_cmp(&b.0));
        match nearest {
            // Over a face's diagonal, rounding must not make an edge of it.
            Some((distance, feature)) if distance > highest * (1.0 + 1e-15) => feature,
            _ => Feature::Face { normal, offset },
        }
    }

    /// The radius of the largest ball about the centre of mass that fits inside.
    pub fn inner_radius(&self) -> f64 {
        self.planes
            .iter()
            .map(|(normal, offset)| offset - normal.dot(self.centre_of_mass))
            .fold(f64::INFINITY, f64::min)
    }
}

fn has_volume(points: &[DVec3]) -> bool {
    let Some(&origin) = points.first().filter(|_| points.iter().all(|point| point.is_finite()))
    else {
        return false;
    };
    let least = FLAT * Bounds::around(points.iter().copied()).half_size().length();
    // Finds three directions, each the farthest reach at right angles to those before it.
    let mut axes: Vec<DVec3> = Vec::new();
    while axes.len() < 3 {
        let beside = |point: &DVec3| {
            axes.iter().fold(point - origin, |rest, &axis| rest.reject_from_normalized(axis))
        };
        match points
            .iter()
            .map(beside)
            .max_by(|a, b| a.length_squared().total_cmp(&b.length_squared()))
        {
            Some(reach) if reach.length() > least => axes.push(reach.normalize()),
            _ => return false,
        }
    }
    true
}
