//! How the things in a scene are drawn, and from where.

use super::paints::Paints;
use super::table::{LENGTH, Table};
use crate::error::{Result, excerpt};
use crate::geometry::{Mesh, Pose};
use crate::physics::{BodyId, JointId};
use glam::{DQuat, DVec3};
use std::sync::Arc;

pub(crate) const KEYS: &[&str] = &["color", "finish"];
pub(crate) const VIEW_KEYS: &[&str] = &["wireframe", "distance", "pitch_deg", "trail", "arrows"];

/// The pattern on a surface. The shader knows these by number.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Finish {
    Plain = 0,
    Checked = 1,
    Quartered = 2,
    Wood = 3,
    Steel = 4,
    Ringed = 5,
}

pub(crate) const BALL_COLORS: [[u8; 3]; 5] = [
    [0xff, 0x7a, 0x33],
    [0x3d, 0xc9, 0x8b],
    [0xe8, 0x4f, 0x8a],
    [0xf2, 0xc2, 0x30],
    [0x9b, 0x7b, 0xff],
];

/// One mesh, drawn where a body is.
#[derive(Clone, Debug)]
pub(crate) struct Look {
    pub body: BodyId,
    pub mesh: Arc<Mesh>,
    /// Where the mesh has colours of its own, they replace `color`.
    pub paints: Paints,
    /// Where the mesh's origin is in the body's frame.
    pub offset: DVec3,
    pub rotation: DQuat,
    pub scale: DVec3,
    /// sRGB.
    pub color: [u8; 3],
    pub finish: Finish,
    /// The length of one repeat of the finish's pattern.
    pub grain: f64,
    pub casts_shadow: bool,
}

impl Look {
    pub fn new(
        body: BodyId,
        mesh: Arc<Mesh>,
        scale: DVec3,
        color: [u8; 3],
        finish: Finish,
    ) -> Self {
        let grain = (scale * mesh.bounds.half_size()).max_element() / 5.0;
        Self {
            body,
            mesh,
            paints: Paints::default(),
            offset: DVec3::ZERO,
            rotation: DQuat::IDENTITY,
            scale,
            color,
            finish,
            grain,
            casts_shadow: true,
        }
    }

    pub fn body_from_mesh(&self) -> Pose {
        Pose::new(self.offset, self.rotation)
    }

    /// With the table's own `color` and `finish`, where it has them.
    pub fn styled(self, table: &Table) -> Result<Self> {
        Ok(Self {
            color: color(table)?.unwrap_or(self.color),
            finish: finish(table)?.unwrap_or(self.finish),
            ..self
        })
    }
}

/// How a joint is drawn. The rest follows from the joint itself.
#[derive(Clone, Copy, Debug)]
pub(crate) struct JointLook {
    pub joint: JointId,
    pub color: Option<[u8; 3]>,
}

pub(super) fn finish(table: &Table) -> Result<Option<Finish>> {
    let finishes = [
        ("plain", Finish::Plain),
        ("checked", Finish::Checked),
        ("quartered", Finish::Quartered),
        ("wood", Finish::Wood),
        ("steel", Finish::Steel),
        ("ringed", Finish::Ringed),
    ];
    table.choice("finish", &finishes)
}

pub(crate) fn color(table: &Table) -> Result<Option<[u8; 3]>> {
    let Some(text) = table.text("color")? else { return Ok(None) };
    let digits = text.trim().trim_start_matches('#');
    match u32::from_str_radix(digits, 16).map(u32::to_be_bytes) {
        Ok([_, red, green, blue]) if digits.len() == 6 => Ok(Some([red, green, blue])),
        _ => Err(table.error(
            "color",
            format_args!("`color` must be like \"#ff8a3d\", not \"{}\"", excerpt(text)),
        )),
    }
}

/// How the scene is first shown.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct ViewSettings {
    pub wireframe: bool,
    /// These two are shown even with the lab closed.
    pub trail: bool,
    pub arrows: bool,
    /// From the camera to what it looks at. By default, whatever fits the scene in.
    pub distance: Option<f64>,
    /// Radians above the horizon.
    pub pitch: f64,
}

impl ViewSettings {
    pub fn read(table: &Table) -> Result<Self> {
        Ok(Self {
            wireframe: table.flag("wireframe")?.unwrap_or(false),
            trail: table.flag("trail")?.unwrap_or(false),
            arrows: table.flag("arrows")?.unwrap_or(false),
            distance: table.number("distance", LENGTH)?,
            pitch: table.number("pitch_deg", -89.0..=89.0)?.unwrap_or(32.0).to_radians(),
        })
    }
}
