//! Writes a scene for an OBJ file that comes with none.

use super::document::{Node, Value};
use super::files::{Files, upright};
use crate::error::{Error, ErrorKind, Result};
use crate::geometry::Mesh;
use glam::{DVec2, DVec3, Vec3Swizzles};

/// To two significant digits.
fn tidy(number: f64) -> f64 {
    format!("{number:.1e}").parse().unwrap_or(number)
}

/// The scene's text, and one line on what was assumed. `given` is a `[board]` whose `scale` and `up` need no guess.
pub(super) fn scene(name: &str, files: &Files, given: Option<&Node>) -> Result<(String, String)> {
    let mesh = files
        .model(name, &mut Vec::new())?
        .ok_or_else(|| {
            Error::in_file(name, "there is no such file; check its name and folder")
                .of_kind(ErrorKind::Io)
        })?
        .mesh;
    let given = |key| given.and_then(|board| board.get(key)).map(|node| &node.value);
    let scale = match (given("scale"), 2.0 * mesh.bounds.half_size().max_element()) {
        (Some(&Value::Number(scale)), _) if scale.is_normal() && scale > 0.0 => scale,
        (_, 0.02..=20.0) => 1.0,
        (_, 20.0..=20_000.0) => 1e-3,
        (_, largest) => tidy(largest.recip()),
    };
    let unit = match scale {
        1.0 => "metres".to_owned(),
        1e-3 => "millimetres".to_owned(),
        _ => format!("units of {scale:e} m"),
    };
    // Most of a board faces up. A file in millimetres probably comes from CAD, where that is z.
    let facing: DVec3 = (0..mesh.triangles.len())
        .map(|index| mesh.triangle(index))
        .map(|triangle| triangle.area() * triangle.normal().abs())
        .sum();
    let z_up = match given("up") {
        Some(Value::Text(axis)) => axis.eq_ignore_ascii_case("z"),
        _ => facing.z * if scale == 1e-3 { 2.0 } else { 0.4 } > facing.y,
    };
    let middle = mesh.bounds.centre();
    let mesh = mesh.transformed(|point| scale * upright(point - middle, z_up));
    let size = 2.0 * mesh.bounds.half_size();
    let (radius, up) = (tidy(size.max_element() / 45.0), if z_up { "z" } else { "y" });

    let assumed = format!(
        "it is taken to be in {unit} with {up} up, so {} x {} m and {} m high, and the ball's radius is {radius} m",
        tidy(size.x),
        tidy(size.z),
        tidy(size.y)
    );
    let text = format!(
        "description = \"Your own board, and a ball of radius {radius} m\"\n\n\
         [world]\nrespawn_below = {fall:?}\n\n\
         [contact]\nrolling_resistance = 0.002\n\n\
         [board]\nmesh = {mesh}\n\
         scale = {scale:?}   # metres in one of the file's units\n\
         up = \"{up}\"      # the file's axis that points up\n\
         offset = \"centre\"   # puts its middle on the pivot\n\
         max_tilt_deg = 15\ntilt_speed_deg = 30\ntilt_accel_deg = {accel:?}\n\n\
         [[ball]]\nradius = {radius:?}\nat = {at:?}\n",
        fall = -tidy(1.5 * size.length()),
        mesh = toml::Value::String(name.to_owned()),
        accel = tidy((400.0 / size.length()).min(400.0)),
        at = landing_place(&mesh).to_array(),
    );
    Ok((text, assumed))
}

/// Its middle or, if there is nothing there, the middle of the face that looks largest from above.
fn landing_place(mesh: &Mesh) -> DVec2 {
    let shadows = (0..mesh.triangles.len())
        .map(|index| mesh.triangle(index).corners.map(|corner| corner.xz()));
    let area = |[a, b, c]: &[DVec2; 3]| (b - a).perp_dot(c - a).abs();
    let covers_middle = |corners @ [a, b, c]: [DVec2; 3]| {
        let parts = a.perp_dot(b).abs() + b.perp_dot(c).abs() + c.perp_dot(a).abs();
        parts < area(&corners) * (1.0 + 1e-9)
    };
    let largest = shadows
        .clone()
        .max_by(|a, b| area(a).total_cmp(&area(b)))
        .filter(|_| !shadows.clone().any(covers_middle));
    largest.map_or(DVec2::ZERO, |corners| corners.iter().sum::<DVec2>() / 3.0)
}
