//! Reads the top level of a scene, and `[world]`.

use super::document::{Node, Value};
use super::look::{VIEW_KEYS, ViewSettings};
use super::names::{LISTS, Names, SINGLE_TABLES};
use super::table::{COORDINATE, Table};
use super::{KeySettings, Scene, ball, board, contact};
use crate::error::Result;
use crate::limits;
use crate::physics::World;
use glam::DVec3;

/// The newest format that this program reads.
const FORMAT: f64 = 1.0;

const WORLD_KEYS: &[&str] = &["gravity", "rate", "respawn_below"];

/// The table in which a misplaced key would be right.
pub(super) fn home_of(key: &str) -> Option<&'static str> {
    let homes: [(&str, &[&[&str]]); 5] = [
        ("[world]", &[WORLD_KEYS]),
        ("[contact]", &[contact::KEYS]),
        ("[view]", &[VIEW_KEYS]),
        ("[board]", board::KEYS),
        ("[[ball]]", ball::KEYS),
    ];
    homes
        .into_iter()
        .find(|(_, lists)| lists.iter().any(|keys| keys.contains(&key)))
        .map(|(home, _)| home)
}

pub(crate) fn read(name: &str, root: &Node) -> Result<Scene> {
    // First, because a newer format may well have keys that this one lacks.
    check_format(root)?;
    let top = Table::new(root, "the scene", &[&["format", "description"], SINGLE_TABLES, LISTS])?;
    let world = top.table("world", &[WORLD_KEYS])?;
    let rate = world.number("rate", 1.0..=1e7)?.unwrap_or(240.0);
    let material = contact::read(&top.table("contact", &[contact::KEYS])?)?;
    let keys = top.table("keys", &[&["tap_w"]])?;
    let mut scene = Scene {
        name: name.to_owned(),
        description: top.text("description")?.unwrap_or_default().to_owned(),
        world: World::new(gravity(&world)?, rate, material),
        respawn_below: world.number("respawn_below", COORDINATE)?,
        starts: Vec::new(),
        looks: Vec::new(),
        warnings: Vec::new(),
        view: ViewSettings::read(&top.table("view", &[VIEW_KEYS])?)?,
        keys: KeySettings { tap_w: keys.flag("tap_w")?.unwrap_or(true) },
    };
    if top.has("board") {
        board::read(&top.table("board", board::KEYS)?, &mut scene)?;
    }
    let balls = top.tables("ball", ball::KEYS)?;
    if balls.len() > limits::BODIES {
        return Err(top.error("ball", format_args!("the limit is {} bodies", limits::BODIES)));
    }
    let mut names = Names::default();
    for (index, table) in balls.iter().enumerate() {
        ball::read(table, index, &mut names, &mut scene)?;
    }
    check_respawn(&world, &scene)?;
    Ok(scene)
}

fn check_format(root: &Node) -> Result<()> {
    let Some(node) = root.get("format") else { return Ok(()) };
    match &node.value {
        Value::Number(format) if *format == FORMAT => Ok(()),
        Value::Number(format) if *format > FORMAT => Err(node.error(format_args!(
            "this scene has format {}, and this tiltlab reads format {FORMAT}; update tiltlab",
            node.value
        ))),
        other => Err(node.error(format_args!("`format` must be {FORMAT}, not {other}"))),
    }
}

fn gravity(world: &Table) -> Result<DVec3> {
    const EARTH: f64 = 9.81;
    let range = -1e5..=1e5;
    match world.get("gravity").map(|node| &node.value) {
        Some(Value::List(_) | Value::Elements(_)) => {
            world.numbers("gravity", [0.0, -EARTH, 0.0], range).map(DVec3::from)
        }
        _ => Ok(DVec3::new(0.0, -world.number("gravity", range)?.unwrap_or(EARTH), 0.0)),
    }
}

/// A ball that starts below the line would start again in every step.
fn check_respawn(world: &Table, scene: &Scene) -> Result<()> {
    let Some(line) = scene.respawn_below else { return Ok(()) };
    let mut balls = scene.starts.iter().map(|start| &scene.world.bodies()[start.body]);
    match balls.find(|ball| ball.pose().position.y < line) {
        Some(ball) => Err(world.error(
            "respawn_below",
            format_args!(
                "`{}` starts below `respawn_below`; lower that, or raise the ball",
                ball.name()
            ),
        )),
        None => Ok(()),
    }
}
