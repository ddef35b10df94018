//! Reads `[board]`.

use super::look::{self, Finish, Look};
use super::table::{LENGTH, Table};
use super::{Scene, builtin, contact};
use crate::error::Result;
use crate::geometry::{Mesh, Plate, Pose, Shape};
use crate::physics::{BoardDrive, Body, Servo, ServoLimits, Wobble};
use glam::{DVec2, DVec3};
use std::sync::Arc;

pub(crate) const KEYS: &[&[&str]] = &[
    &["size", "tilt_deg", "wobble_deg", "wobble_hz", "spin"],
    &["max_tilt_deg", "tilt_speed_deg", "tilt_accel_deg"],
    contact::KEYS,
    look::KEYS,
];

const COLOR: [u8; 3] = [0x5b, 0x8f, 0xb9];

pub(crate) fn read(table: &Table, scene: &mut Scene) -> Result<()> {
    let size = DVec2::from(table.numbers("size", [4.0; 2], LENGTH)?);
    let mut board = Body::new("board", Shape::Plate(Plate { half_size: 0.5 * size }));
    board.material = contact::read(table)?;
    board.drive = Some(drive(table)?);
    if table.has("wobble_deg") && !table.has("wobble_hz") {
        scene.warnings.push(
            table.error("wobble_deg", "`wobble_deg` does nothing without `wobble_hz`").to_string(),
        );
    }
    let body = scene.world.add(board);
    let top = Look {
        body,
        mesh: builtin::plane()?,
        body_from_mesh: Pose::IDENTITY,
        scale: DVec3::new(size.x, 1.0, size.y),
        color: look::color(table, COLOR)?,
        finish: Finish::Checked,
        grain: size.max_element() / 10.0,
    };
    // The physics has no thickness, but the eye wants a little.
    let scale = top.scale.with_y(size.min_element() / 70.0);
    let underside =
        Look { mesh: Arc::new(Mesh::underside()), scale, finish: Finish::Plain, ..top.clone() };
    scene.looks.extend([top, underside]);
    Ok(())
}

fn drive(table: &Table) -> Result<BoardDrive> {
    let angles = |key| table.pair(key, -180.0..=180.0).map(|pair| pair.map(f64::to_radians));
    let limit = |key, range, default: f64| -> Result<f64> {
        Ok(table.number(key, range)?.map_or(default, f64::to_radians))
    };
    let defaults = ServoLimits::default();
    let limits = ServoLimits {
        tilt: limit("max_tilt_deg", 0.0..=180.0, defaults.tilt)?,
        speed: limit("tilt_speed_deg", 1e-3..=1e5, defaults.speed)?,
        acceleration: limit("tilt_accel_deg", 1e-3..=1e7, defaults.acceleration)?,
    };
    Ok(BoardDrive {
        servo: Servo::new(angles("tilt_deg")?, limits),
        wobble: Wobble {
            amplitude: angles("wobble_deg")?,
            frequency: table.pair("wobble_hz", 0.0..=1e3)?,
        },
        spin: table.number("spin", -1e4..=1e4)?.unwrap_or(0.0),
    })
}
