//! A small piece of a smooth surface, as the zero of one polynomial.
//!
//! In its own axes (u, v, w), and in units of its radius,
//!
//! ```text
//! g = w - c w² - (a cubic in u and v)
//! ```
//!
//! The term in w² makes it exact on a sphere or a cylinder.

use crate::geometry::curved::implicit::Field;
use glam::{DMat2, DMat3, DVec2, DVec3, Vec3Swizzles};

const TERMS: usize = 11;

/// How much a normal counts in the fit, beside a point.
const NORMAL_WEIGHT: f64 = 0.03;

/// A point of the surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct SurfacePoint {
    pub point: DVec3,
    pub normal: DVec3,
    /// The area that it stands for.
    pub area: f64,
    pub triangle: u32,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Patch {
    pub centre: DVec3,
    pub radius: f64,
    /// Its rows are the axes over the radius.
    own_from_mesh: DMat3,
    /// Of 1, u, v, u², uv, v², u³, u²v, uv², v³ and w².
    terms: [f64; TERMS],
}

impl Patch {
    pub fn plane(centre: DVec3, normal: DVec3, radius: f64) -> Self {
        let (first, second) = normal.any_orthonormal_pair();
        let own_from_mesh = DMat3::from_cols(first, second, normal).transpose() / radius;
        Self { centre, radius, own_from_mesh, terms: [0.0; TERMS] }
    }

    pub fn normal(&self) -> DVec3 {
        self.own_from_mesh.row(2) * self.radius
    }

    /// Bends a plane to the `points`, by least squares.
    pub fn fitted(self, points: impl Iterator<Item = SurfacePoint>) -> Self {
        let mut system = [[0.0; TERMS + 1]; TERMS];
        let mut add = |row: [f64; TERMS + 1], weight: f64| {
            for (i, sums) in system.iter_mut().enumerate() {
                sums.iter_mut().zip(row).for_each(|(sum, part)| *sum += weight * row[i] * part);
            }
        };
        for SurfacePoint { point, normal, area, .. } in points {
            let own @ DVec3 { x: u, y: v, z: w } = self.own_from_mesh * (point - self.centre);
            let weight = area * ((1.0 - own.length_squared()).max(0.0).powi(2) + 0.05);
            let (uu, uv, vv) = (u * u, u * v, v * v);
            add([1.0, u, v, uu, uv, vv, uu * u, uu * v, u * vv, vv * v, w * w, w], weight);
            // g does not change along the surface, where w has these slopes.
            let normal = self.own_from_mesh * normal;
            let DVec2 { x: a, y: b } = -normal.xy() / normal.z;
            let weight = NORMAL_WEIGHT * weight;
            add(
                [0.0, 1.0, 0.0, 2.0 * u, v, 0.0, 3.0 * uu, 2.0 * uv, vv, 0.0, 2.0 * w * a, a],
                weight,
            );
            add(
                [0.0, 0.0, 1.0, 0.0, u, 2.0 * v, 0.0, uu, 2.0 * uv, 3.0 * vv, 2.0 * w * b, b],
                weight,
            );
        }
        let terms = solve(system, 1e-7);
        // With a larger c, g would have a second zero within reach.
        Self {
            terms: if terms[TERMS - 1].abs() <= 0.4 { terms } else { solve(system, 1e9) },
            ..self
        }
    }

    /// The square of the distance from its centre, in radii.
    #[inline(always)]
    pub fn remoteness(&self, point: DVec3) -> f64 {
        point.distance_squared(self.centre) / (self.radius * self.radius)
    }

    /// g times the radius, which is about the distance.
    #[inline(always)]
    pub fn field(&self, point: DVec3) -> Field {
        let DVec3 { x: u, y: v, z: w } = self.own_from_mesh * (point - self.centre);
        let [k, ku, kv, uu, uv, vv, uuu, uuv, uvv, vvv, ww] = self.terms;
        let height = k
            + u * (ku + u * (uu + uuu * u + uuv * v) + uv * v)
            + v * (kv + v * (vv + uvv * u + vvv * v));
        let slope = DVec3::new(
            -(ku + u * (2.0 * uu + 3.0 * uuu * u + 2.0 * uuv * v) + v * (uv + uvv * v)),
            -(kv + v * (2.0 * vv + 3.0 * vvv * v + 2.0 * uvv * u) + u * (uv + uuv * u)),
            1.0 - 2.0 * ww * w,
        );
        let bend =
            -2.0 * DVec3::new(uu + 3.0 * uuu * u + uuv * v, vv + 3.0 * vvv * v + uvv * u, ww);
        let twist = -(uv + 2.0 * (uuv * u + uvv * v));
        let mesh_from_own = self.own_from_mesh.transpose();
        let DMat3 { x_axis: a, y_axis: b, z_axis: c } = mesh_from_own;
        let bent = DMat3::from_cols(bend.x * a + twist * b, twist * a + bend.y * b, bend.z * c);
        Field {
            value: self.radius * (w - ww * w * w - height),
            gradient: self.radius * (mesh_from_own * slope),
            hessian: bent * self.own_from_mesh * self.radius,
        }
    }

    /// The signed distance and the normal, for a point near it.
    pub fn probe(&self, point: DVec3) -> (f64, DVec3) {
        let Field { value, gradient, .. } = self.field(point);
        let (normal, length) = gradient.normalize_and_length();
        (value / length, normal)
    }

    /// About where the point nearest to `from` is, if that seems to lie in its `core` and within `reach`.
    #[inline(always)]
    pub fn guess(&self, from: DVec3, reach: f64, core: f64) -> Option<DVec3> {
        let own = self.own_from_mesh * (from - self.centre);
        let [k, ku, kv, uu, uv, vv, ..] = self.terms;
        let bend = DMat2::from_cols_array(&[2.0 * uu, uv, uv, 2.0 * vv]);
        let distance = own.z - k;
        let stiffness = DMat2::IDENTITY - distance * bend;
        if distance.abs() > reach / self.radius + 0.3
            || stiffness.x_axis.x <= 0.0
            || stiffness.determinant() <= 0.0
        {
            return None;
        }
        let foot = stiffness.inverse() * (own.xy() + distance * DVec2::new(ku, kv));
        let foot = Some(foot).filter(|foot| foot.length_squared() < core * core)?;
        let foot = foot.extend(k + 0.5 * foot.dot(bend * foot));
        Some(self.centre + self.own_from_mesh.transpose() * foot * (self.radius * self.radius))
    }
}

/// Gauss's elimination on the normal equations. A little stiffness settles the terms that the points leave open.
fn solve(mut system: [[f64; TERMS + 1]; TERMS], last_stiffness: f64) -> [f64; TERMS] {
    let area = system[0][0];
    for i in 0..TERMS {
        system[i][i] += area * if i + 1 == TERMS { last_stiffness } else { 1e-7 };
        let pivot = system[i].map(|part| part / system[i][i]);
        for row in &mut system {
            let times = row[i];
            row.iter_mut().zip(pivot).for_each(|(part, own)| *part -= times * own);
        }
        system[i] = pivot;
    }
    system.map(|row| row[TERMS])
}
