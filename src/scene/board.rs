//! Reads `[board]`.

use super::format::Builder;
use super::look::{self, Finish, Look};
use super::table::{LENGTH, Table};
use super::{builtin, contact};
use crate::error::Result;
use crate::geometry::{Bounds, Plate, Shape, solids};
use crate::physics::{BoardDrive, BodyDef, Servo, ServoLimits, Wobble};
use glam::{DVec2, DVec3};

pub(crate) const KEYS: &[&[&str]] = &[
    &["size", "walls", "tilt_deg", "wobble_deg", "wobble_hz", "spin"],
    &["max_tilt_deg", "tilt_speed_deg", "tilt_accel_deg"],
    contact::KEYS,
    look::KEYS,
];

const COLOR: [u8; 3] = [0x5b, 0x8f, 0xb9];

pub(crate) fn read(table: &Table, builder: &mut Builder) -> Result<()> {
    let size = DVec2::from(table.one_or_each("size", 4.0, LENGTH)?);
    let plate = Plate::new(size, table.number("walls", 0.0..=1e6)?.unwrap_or(0.0));
    let board = BodyDef::driven_board(Shape::Plate(plate.clone()), drive(table)?);
    let body = builder.add(table, board.material(contact::read(table)?))?;
    let scene = &mut builder.scene;
    if table.has("wobble_deg") && !table.has("wobble_hz") {
        scene.warnings.push(
            table.error("wobble_deg", "`wobble_deg` does nothing without `wobble_hz`").to_string(),
        );
    }

    let top = Look::new(
        body,
        builtin::PLANE.clone()?,
        DVec3::new(size.x, 1.0, size.y),
        COLOR,
        Finish::Checked,
    )
    .styled(table)?;
    let top = Look { casts_shadow: false, ..top };
    let block = |block: &Bounds| Look {
        mesh: solids::CUBE.clone(),
        offset: block.centre(),
        scale: 2.0 * block.half_size(),
        finish: Finish::Plain,
        casts_shadow: true,
        ..top.clone()
    };
    // The physics has no thickness, but the eye wants a little.
    let Bounds { min, max } = plate.bounds();
    let slab = Bounds { min: min.with_y(-size.min_element() / 70.0), max: max.with_y(0.0) };
    scene.looks.extend([
        top.clone(),
        Look { mesh: solids::TRAY.clone(), casts_shadow: false, ..block(&slab) },
    ]);
    scene.looks.extend(plate.walls.iter().map(block));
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
