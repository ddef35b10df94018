//! Writes a scene for an OBJ file that comes with none.

use super::files::Files;
use crate::error::{Error, Result};
use crate::geometry::{Mesh, Shape, Surface};
use glam::{DVec2, DVec3, Vec3Swizzles};
use std::path::Path;
use std::sync::Arc;

/// Files that hold a model and not a scene. The OBJ reader explains the ones that it cannot read.
pub(super) fn is_model(path: &Path) -> bool {
    let ending = path.extension().unwrap_or_default().to_string_lossy().to_lowercase();
    ["obj", "stl", "glb", "gltf", "ply", "fbx", "3mf", "step", "stp", "blend", "dae"]
        .contains(&ending.as_str())
}

/// To two significant digits.
fn tidy(number: f64) -> f64 {
    format!("{number:.1e}").parse().unwrap_or(number)
}

/// The scene's text, and one line on what was assumed.
pub(super) fn scene(name: &str, files: &Files) -> Result<(String, String)> {
    let mesh = files
        .mesh(name, &mut Vec::new())?
        .ok_or_else(|| Error::at(name, "there is no such file; check its name and folder"))?;
    let size = 2.0 * mesh.bounds.half_size();
    // A board is wide and low.
    let z_up = size.z < 0.8 * size.x.min(size.y);
    let (scale, unit) = match size.max_element() {
        0.02..=20.0 => (1.0, "metres".to_owned()),
        20.0..=20_000.0 => (1e-3, "millimetres".to_owned()),
        largest => (tidy(largest.recip()), format!("units of {:e} m", tidy(largest.recip()))),
    };
    let mesh = mesh.transformed(|point| {
        scale * if z_up { DVec3::new(point.x, point.z, -point.y) } else { point }
    });
    let (offset, size) = (-mesh.bounds.centre(), 2.0 * mesh.bounds.half_size());
    let (radius, up) = (tidy(size.max_element() / 45.0), if z_up { "z" } else { "y" });
    let drop = offset + landing_place(mesh) + 3.0 * radius * DVec3::Y;

    let assumed = format!(
        "it is taken to be in {unit} with {up} up, so {} x {} m and {} m high, and the ball's radius is {radius} m",
        tidy(size.x),
        tidy(size.z),
        tidy(size.y)
    );
    let list = |vector: DVec3| format!("{:?}", (vector + 0.0).to_array());
    let text = format!(
        "description = \"Your own board, and a ball of radius {radius} m\"\n\n\
         [world]\nrespawn_below = {fall:?}\n\n\
         [contact]\nrolling_resistance = 0.002\n\n\
         [board]\nmesh = {mesh}\n\
         scale = {scale:?}   # metres in one of the file's units\n\
         up = \"{up}\"      # the file's axis that points up\n\
         offset = {offset}   # puts its middle on the pivot\n\
         max_tilt_deg = 15\ntilt_speed_deg = 30\ntilt_accel_deg = {accel:?}\n\n\
         [[ball]]\nradius = {radius:?}\nposition = {drop}\n",
        fall = -tidy(1.5 * size.length()),
        mesh = toml::Value::String(name.to_owned()),
        accel = tidy((400.0 / size.length()).min(400.0)),
        offset = list(offset),
        drop = list(drop),
    );
    Ok((text, assumed))
}

/// The top of its middle or, if there is nothing there, of the face that looks largest from above.
fn landing_place(mesh: Mesh) -> DVec3 {
    let triangles = (0..mesh.triangles.len()).map(|index| mesh.triangle(index));
    let seen = triangles.map(|triangle| {
        (triangle.area() * triangle.normal().y.abs(), triangle.corners.iter().sum::<DVec3>() / 3.0)
    });
    let largest = seen.max_by(|a, b| a.0.total_cmp(&b.0)).map_or(DVec3::ZERO, |(_, middle)| middle);
    let places: [DVec2; 2] = [mesh.bounds.centre().xz(), largest.xz()];
    // Only the triangles over those places are needed, and a tree of them all would be built twice.
    let is_over = |index: &usize| {
        let bounds = crate::geometry::Bounds::around(mesh.triangle(*index).corners);
        places.iter().any(|place| place.clamp(bounds.min.xz(), bounds.max.xz()) == *place)
    };
    let triangles =
        (0..mesh.triangles.len()).filter(is_over).map(|index| mesh.triangles[index]).collect();
    let shape = Shape::Mesh(Arc::new(Surface::new(Arc::new(Mesh { triangles, ..mesh }))));
    places.into_iter().find_map(|place| shape.top_at(place)).map_or(largest, |(top, _)| top)
}
