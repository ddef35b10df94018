//! How the things in a scene are drawn, and from where.

use super::table::{LENGTH, Table};
use crate::error::{Result, excerpt};
use crate::geometry::{Mesh, Pose};
use glam::DVec3;
use std::sync::Arc;

pub(crate) const KEYS: &[&str] = &["color"];
pub(crate) const VIEW_KEYS: &[&str] = &["wireframe", "distance", "pitch_deg"];

/// The pattern on a surface. The shader knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Plain = 0,
    Checked = 1,
    Quartered = 2,
}

/// One mesh, drawn where a body is.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub body: usize,
    pub mesh: Arc<Mesh>,
    pub body_from_mesh: Pose,
    pub scale: DVec3,
    /// sRGB.
    pub color: [u8; 3],
    pub finish: Finish,
    /// The length of one repeat of the finish's pattern.
    pub grain: f64,
}

pub(crate) fn color(table: &Table, default: [u8; 3]) -> Result<[u8; 3]> {
    let Some(text) = table.text("color")? else { return Ok(default) };
    let digits = text.trim().trim_start_matches('#');
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, red, green, blue]) if digits.len() == 6 => Ok([red, green, blue]),
        _ => Err(table.error(
            "color",
            format_args!("`color` must be like \"#ff8a3d\", not \"{}\"", excerpt(text)),
        )),
    }
}

/// How the scene is first shown.
#[derive(Clone, Copy, Debug)]
pub(crate) struct ViewSettings {
    pub wireframe: bool,
    /// From the camera to what it looks at. By default, whatever fits the scene in.
    pub distance: Option<f64>,
    /// Radians above the horizon.
    pub pitch: f64,
}

impl ViewSettings {
    pub fn read(table: &Table) -> Result<Self> {
        Ok(Self {
            wireframe: table.flag("wireframe")?.unwrap_or(false),
            distance: table.number("distance", LENGTH)?,
            pitch: table.number("pitch_deg", -89.0..=89.0)?.unwrap_or(32.0).to_radians(),
        })
    }
}
