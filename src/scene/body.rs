//! Reads `[[body]]`.

use super::ball::warn_of_inertia;
use super::document::Value;
use super::format::Builder;
use super::look::{self, Finish, Look};
use super::table::{COORDINATE, LENGTH, SPEED, Table};
use super::{ball, builtin, contact, files, matter};
use crate::error::Result;
use crate::geometry::{Mesh, Shape, rotation, solids};
use crate::physics::{BodyDef, BodyId, Kind, Oscillation};
use glam::{DMat3, DVec3};
use std::sync::Arc;

pub(crate) const SHAPES: &[&str] = &["box", "sphere", "hull", "mesh"];
const SWAYS: &[&str] = &["swing_deg", "swing_hz", "slide", "slide_hz"];

pub(crate) const KEYS: &[&[&str]] = &[
    &["name", "kind", "goal", "parent", "position", "rotation_deg", "velocity", "spin"],
    SHAPES,
    SWAYS,
    files::KEYS,
    matter::KEYS,
    contact::KEYS,
    look::KEYS,
];

const KINDS: &[(&str, Kind)] = &[
    ("dynamic", Kind::Dynamic),
    ("kinematic", Kind::Kinematic),
    ("fixed", Kind::Fixed),
    ("sensor", Kind::Sensor),
    ("decor", Kind::Decor),
];

pub(crate) fn read(
    table: &Table,
    name: &str,
    parent: Option<BodyId>,
    builder: &mut Builder,
) -> Result<()> {
    let kind = table.choice("kind", KINDS)?.unwrap_or_default();
    let (body, mesh, scale) = shape(table, name, builder)?;
    let radians =
        |key| table.vector(key, -3600.0..=3600.0).map(|degrees| degrees.map(f64::to_radians));
    let mut body = inertia(table, matter::read(table, body, 1.0)?)?
        .kind(kind)
        .position(table.vector("position", COORDINATE)?)
        .rotation(rotation::exp(radians("rotation_deg")?))
        .velocity(table.vector("velocity", SPEED)?)
        .spin(table.vector("spin", COORDINATE)?);
    warn_of_inertia(table, &body, builder);
    body.parent = parent;
    if let Some(board) = builder
        .scene
        .world
        .board()
        .filter(|_| kind == Kind::Dynamic && parent.is_none() && !table.has("position"))
    {
        // Like a ball, it starts on the middle of the board.
        let depth =
            body.model.shape.bounds().extent(body.script.pose.rotation.conjugate() * DVec3::NEG_Y);
        let top = board.model.shape.top_at(glam::DVec2::ZERO).map_or(DVec3::ZERO, |(top, _)| top);
        body = body.parent(board.id()).position(top + depth * DVec3::Y);
    }
    body.script.swing = sway(table, "swing_deg", "swing_hz", radians("swing_deg")?)?;
    body.script.slide = sway(table, "slide", "slide_hz", table.vector("slide", COORDINATE)?)?;

    let sways =
        SWAYS.iter().find(|key| table.has(key) && matches!(kind, Kind::Dynamic | Kind::Fixed));
    let moves = [("velocity", body.script.velocity), ("spin", body.script.spin)]
        .into_iter()
        .find(|(_, vector)| *vector != DVec3::ZERO && kind == Kind::Fixed);
    if let Some(key) = sways.copied().or(moves.map(|(key, _)| key)) {
        return Err(table.error(
            key,
            format_args!(
                "`{key}` is for a body that is told how to move; add kind = \"kinematic\""
            ),
        ));
    }

    let (color, finish) = match kind {
        Kind::Dynamic if body.model.is_sphere() => (look::BALL_COLORS[0], Finish::Quartered),
        Kind::Dynamic => ([0xe0, 0xb0, 0x68], Finish::Plain),
        Kind::Kinematic => ([0xe2, 0x5d, 0x5d], Finish::Plain),
        _ => ([0x9a, 0xa5, 0xb8], Finish::Plain),
    };
    let id = builder.add(table, body)?;
    match table.flag("goal")? {
        Some(true) if kind == Kind::Sensor => builder.scene.goals.push(id),
        Some(true) => return Err(table.error("goal", "a goal is a sensor; add kind = \"sensor\"")),
        _ => {}
    }
    let paints = builder.files.paints_for(table)?;
    let look = Look { paints, ..Look::new(id, mesh, scale, color, finish).styled(table)? };
    builder.scene.looks.extend((kind != Kind::Sensor).then_some(look));
    Ok(())
}

/// The body, with the mesh that shows it and that mesh's scale.
fn shape(table: &Table, name: &str, builder: &mut Builder) -> Result<(BodyDef, Arc<Mesh>, DVec3)> {
    let given: Vec<&str> = SHAPES.iter().copied().filter(|key| table.has(key)).collect();
    if let Some(key) =
        files::KEYS.iter().find(|key| table.has(key) && (table.has("box") || table.has("sphere")))
    {
        return Err(table.error(key, format_args!("`{key}` goes with `mesh` or `hull`; remove it")));
    }
    match given[..] {
        ["box"] => {
            let size = DVec3::from(table.one_or_each("box", 1.0, LENGTH)?);
            Ok((BodyDef::cuboid(name, size), solids::CUBE.clone(), size))
        }
        ["sphere"] => {
            let radius = table.number("sphere", LENGTH)?.unwrap_or_default();
            Ok((BodyDef::ball(name, radius), builtin::SPHERE.clone()?, DVec3::splat(radius)))
        }
        ["hull"] => {
            let mesh = builder.files.mesh_for(table, "hull", &mut builder.scene.warnings)?;
            let flat = |_| {
                table.error(
                    "hull",
                    "this mesh is flat, and a hull needs a volume; give it some thickness",
                )
            };
            let body = BodyDef::hull(name, &mesh.positions).map_err(flat)?;
            let shown = if let Shape::Hull(hull) = &body.model.shape {
                hull.mesh.clone()
            } else {
                Arc::new(mesh)
            };
            Ok((body, shown, DVec3::ONE))
        }
        ["mesh"] if table.choice("kind", KINDS)?.unwrap_or_default() == Kind::Dynamic => Err(table
            .error(
                "mesh",
                "a mesh is a surface, so it cannot be dynamic; add kind = \"fixed\", or use `hull`",
            )),
        ["mesh"] => {
            let shape = builder.files.surface_for(table, &mut builder.scene.warnings)?;
            let mesh = shape.faceted().map(|surface| surface.mesh.clone()).unwrap_or_default();
            Ok((BodyDef::new(name, shape), mesh, DVec3::ONE))
        }
        _ => Err(table.error(
            given.last().unwrap_or(&""),
            format_args!("a body needs one shape, and only one: {}", SHAPES.join(", ")),
        )),
    }
}

/// A sphere's is written as a ball's. Any body's may be its three moments, or the three rows of its tensor.
fn inertia(table: &Table, body: BodyDef) -> Result<BodyDef> {
    let inertia = match table.get("inertia").map(|node| &node.value) {
        None => return Ok(body),
        Some(Value::Number(_) | Value::Text(_)) if body.model.is_sphere() => {
            body.model.inertia * (ball::inertia_factor(table)? / 0.4)
        }
        Some(Value::List(rows)) if rows.iter().any(|row| matches!(row.value, Value::List(_))) => {
            let rows: [[f64; 3]; 3] = table
                .rows("inertia", -1e30..=1e30)?
                .try_into()
                .map_err(|_| table.error("inertia", "`inertia` needs three rows"))?;
            DMat3::from_cols_array_2d(&rows)
        }
        Some(_) => DMat3::from_diagonal(table.numbers("inertia", [1.0; 3], 1e-30..=1e30)?.into()),
    };
    let body = body.inertia(inertia);
    body.model.fault().map_or(Ok(body), |fault| Err(table.error("inertia", fault)))
}

fn sway(
    table: &Table,
    size_key: &str,
    rate_key: &str,
    amplitude: DVec3,
) -> Result<Oscillation<DVec3>> {
    match table.number(rate_key, 0.0..=1e3)? {
        None if table.has(size_key) => {
            Err(table.error(size_key, format_args!("`{size_key}` needs `{rate_key}` too")))
        }
        frequency => Ok(Oscillation { amplitude, frequency: frequency.unwrap_or(0.0) }),
    }
}
