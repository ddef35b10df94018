//! Reads `[[ball]]`, and places a ball at its start.

use super::document::Value;
use super::look::{self, Finish, Look};
use super::names::{Names, default_name};
use super::table::{COORDINATE, LENGTH, MASS, SPEED, Table};
use super::{Scene, builtin, contact};
use crate::error::Result;
use crate::geometry::{Pose, Shape};
use crate::physics::{Body, Model, World};
use glam::DVec3;

pub(crate) const KEYS: &[&[&str]] = &[
    &["name", "radius", "mass", "inertia", "model"],
    &["at", "position", "velocity", "spin", "rolling"],
    contact::KEYS,
    look::KEYS,
];

const COLORS: [[u8; 3]; 4] =
    [[0xff, 0x7a, 0x33], [0x3d, 0xc9, 0x8b], [0xe8, 0x4f, 0x8a], [0xf2, 0xc2, 0x30]];

/// How a ball starts, at first and again after a fall.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub body: usize,
    /// In the board's frame and relative to it, if `normal` is set. Otherwise in the world's.
    centre: DVec3,
    velocity: DVec3,
    spin: DVec3,
    /// Of the board where the ball sits on it.
    normal: Option<DVec3>,
}

impl Start {
    pub fn place(&self, world: &mut World) {
        let mut ball = world.bodies()[self.body].clone();
        (ball.pose, ball.velocity, ball.spin) = (Pose::at(self.centre), self.velocity, self.spin);
        ball.support = None;
        if let (Some(normal), Some(board)) = (self.normal, world.body("board")) {
            let rotation = board.pose.rotation;
            ball.pose.position = board.pose.transform_point(self.centre);
            let carried = board.spin.cross(ball.pose.position);
            (ball.velocity, ball.spin) = (rotation * self.velocity, rotation * self.spin);
            if ball.model == Model::Textbook {
                // It ignores the board's motion, but the constraint still lifts it.
                ball.velocity += carried.project_onto_normalized(rotation * normal);
            } else {
                ball.velocity += carried;
                ball.spin += board.spin;
            }
        }
        world.replace(self.body, ball);
    }
}

pub(crate) fn read(
    table: &Table,
    index: usize,
    names: &mut Names,
    scene: &mut Scene,
) -> Result<()> {
    let name = table.text("name")?.map_or_else(|| default_name("ball", index), str::to_owned);
    names.claim(&name, table)?;
    let radius = table.number("radius", LENGTH)?.unwrap_or(0.05);
    let mut ball = Body::new(&name, Shape::Sphere { radius });
    ball.mass = table.number("mass", MASS)?.unwrap_or(1.0);
    ball.inertia = inertia_factor(table)? * ball.mass * radius * radius;
    ball.material = contact::read(table)?;
    let models = [("exact", Model::Exact), ("textbook", Model::Textbook)];
    ball.model = table.choice("model", &models)?.unwrap_or_default();

    let body = scene.world.add(ball);
    let start = start(table, body, radius, &scene.world)?;
    start.place(&mut scene.world);
    scene.starts.push(start);
    scene.looks.push(Look {
        body,
        mesh: builtin::sphere()?,
        body_from_mesh: Pose::IDENTITY,
        scale: DVec3::splat(radius),
        color: look::color(table, COLORS[index % COLORS.len()])?,
        finish: Finish::Quartered,
        grain: radius,
    });
    Ok(())
}

/// k in I = k m r².
fn inertia_factor(table: &Table) -> Result<f64> {
    let factor = match table.get("inertia").map(|node| &node.value) {
        Some(Value::Text(text)) if text.contains(|c: char| c.is_ascii_digit()) => {
            return Err(
                table.error("inertia", "write `inertia` as a plain number, such as 0.4 for 2/5")
            );
        }
        Some(Value::Text(_)) => {
            table.choice("inertia", &[("solid", 0.4), ("hollow", 2.0 / 3.0)])?
        }
        _ => table.number("inertia", 1e-3..=1e3)?,
    };
    Ok(factor.unwrap_or(0.4))
}

fn start(table: &Table, body: usize, radius: f64, world: &World) -> Result<Start> {
    let (velocity, mut spin) =
        (table.vector("velocity", SPEED)?, table.vector("spin", COORDINATE)?);
    let rolling = table.flag("rolling")?.unwrap_or(false);
    let board = world.body("board");
    if table.has("at") && table.has("position") {
        return Err(table.error("position", "a ball has `at` or `position`; remove one of them"));
    }
    let Some(board) = board.filter(|_| !table.has("position")) else {
        return if table.has("at") {
            Err(table.error("at", "`at` is a point of the board; add a [board], or use `position`"))
        } else if rolling {
            Err(table.error("rolling", "`rolling` goes with `at`; with `position`, give `spin`"))
        } else {
            Ok(Start {
                body,
                centre: table.vector("position", COORDINATE)?,
                velocity,
                spin,
                normal: None,
            })
        };
    };
    let at = table.pair("at", COORDINATE)?;
    let Some((contact, normal)) = board.shape.top_at(at) else {
        let message =
            format!("`at` = [{}, {}] is off the board, whose middle is [0, 0]", at.x, at.y);
        return Err(table.error("at", message));
    };
    if rolling {
        spin += normal.cross(velocity) / radius;
    }
    Ok(Start { body, centre: contact + radius * normal, velocity, spin, normal: Some(normal) })
}
