//! Reads `[[ball]]`, and places a ball at its start.

use super::document::Value;
use super::format::Builder;
use super::grid::Grid;
use super::look::{self, Finish, Look};
use super::table::{COORDINATE, LENGTH, SPEED, Table};
use super::{builtin, contact, matter, maze};
use crate::error::Result;
use crate::geometry::Pose;
use crate::physics::{BodyDef, BodyId, Filter, Model, World};
use glam::{DMat3, DVec2, DVec3, Vec3Swizzles};

pub(crate) const KEYS: &[&[&str]] = &[
    &["name", "radius", "model", "grid", "ghost"],
    &["at", "position", "velocity", "spin", "rolling"],
    matter::KEYS,
    contact::KEYS,
    look::KEYS,
];

/// How a ball starts, at first and again after a fall.
#[derive(Clone, Debug)]
pub(crate) struct Start {
    pub body: BodyId,
    /// Only in a scene whose balls start again.
    launch: Option<Box<Launch>>,
}

#[derive(Clone, Copy, Debug)]
struct Launch {
    /// In the board's frame and relative to it, if `normal` is set. Otherwise in the world's.
    centre: DVec3,
    velocity: DVec3,
    spin: DVec3,
    /// Of the board where the ball sits on it.
    normal: Option<DVec3>,
}

impl Start {
    pub fn place(&self, world: &mut World) {
        if let (Ok(ball), Some(launch)) = (world.get(self.body), &self.launch) {
            let [centre, velocity, spin] = launch.in_world(world, ball.model.equations);
            world.place(self.body, Pose::at(centre), velocity, spin);
        }
    }
}

impl Launch {
    /// The centre, velocity and spin.
    fn in_world(&self, world: &World, model: Model) -> [DVec3; 3] {
        let (Some(normal), Some(board)) = (self.normal, world.board()) else {
            return [self.centre, self.velocity, self.spin];
        };
        let [centre, velocity, spin, normal] = [self.centre, self.velocity, self.spin, normal]
            .map(|vector| board.pose().rotation * vector);
        let carried = board.spin().cross(centre);
        match model {
            // It ignores the board's motion, but the constraint still lifts it.
            Model::Textbook => [centre, velocity + carried.project_onto_normalized(normal), spin],
            Model::Exact => [centre, velocity + carried, spin + board.spin()],
        }
    }
}

/// What a ball is if its table does not say.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Defaults {
    radius: f64,
    mass: f64,
    pub at: DVec2,
    is_steel: bool,
}

impl Defaults {
    pub const PLAIN: Self = Self { radius: 0.05, mass: 1.0, at: DVec2::ZERO, is_steel: false };
    pub const IN_A_MAZE: Self =
        Self { radius: maze::BALL_RADIUS, mass: maze::BALL_MASS, at: DVec2::ZERO, is_steel: true };

    pub fn radius(&self, table: &Table) -> Result<f64> {
        Ok(table.number("radius", LENGTH)?.unwrap_or(self.radius))
    }

    /// How many balls the table makes.
    pub fn count(&self, table: &Table) -> Result<usize> {
        Ok(Grid::read(table, self.radius(table)?)?.map_or(1, |grid| grid.len()))
    }
}

pub(crate) fn read(table: &Table, name: &str, builder: &mut Builder) -> Result<()> {
    read_one(table, name, false, builder)?;
    let Some(ghost) = table.get("ghost").filter(|node| !matches!(node.value, Value::Flag(false)))
    else {
        return Ok(());
    };
    let (Value::Table(_), false) = (&ghost.value, table.has("grid")) else {
        return Err(ghost.error("`ghost` is for a single ball, and holds the keys that differ, as in { model = \"textbook\" }"));
    };
    let own = Table::new(
        ghost,
        "`ghost`",
        &[
            &["radius", "model", "velocity", "spin", "rolling", "color"],
            matter::KEYS,
            contact::KEYS,
        ],
    )?;
    let entries = own.over(table, "color");
    read_one(&own.with_entries(&entries), &format!("{name}_ghost"), true, builder)?;
    let scene = &mut builder.scene;
    let ghost = scene.starts.pop();
    scene.ghosts.extend(ghost.zip(scene.starts.last().map(|ball| ball.body)));
    Ok(())
}

fn read_one(table: &Table, name: &str, is_ghost: bool, builder: &mut Builder) -> Result<()> {
    let defaults = builder.ball;
    let radius = defaults.radius(table)?;
    let model = table
        .choice("model", &[("exact", Model::Exact), ("textbook", Model::Textbook)])?
        .unwrap_or_default();
    let ball = matter::read(table, BodyDef::ball(name, radius), defaults.mass)?
        .model(model)
        .filter(if is_ghost { contact::GHOST } else { Filter::default() });
    let inertia = inertia_factor(table)? * ball.model.mass * radius * radius;
    let ball = ball.inertia(DMat3::from_diagonal(DVec3::splat(inertia)));
    warn_of_inertia(table, &ball, builder);

    let place = Place::read(table, radius, defaults.at, &builder.scene.world)?;
    let mut add = |name: &str, launch: Launch| -> Result<()> {
        let [centre, velocity, spin] = launch.in_world(&builder.scene.world, model);
        let body = builder.add(
            table,
            BodyDef { name: name.into(), ..ball.clone() }
                .position(centre)
                .velocity(velocity)
                .spin(spin),
        )?;
        let scene = &mut builder.scene;
        let (color, finish) = match defaults.is_steel {
            _ if is_ghost => ([0xd2, 0xe6, 0xff], Finish::Plain),
            true => ([0xe4, 0xe8, 0xee], Finish::Steel),
            false => {
                (look::BALL_COLORS[scene.starts.len() % look::BALL_COLORS.len()], Finish::Quartered)
            }
        };
        scene.looks.push(
            Look::new(body, builtin::SPHERE.clone()?, DVec3::splat(radius), color, finish)
                .styled(table)?,
        );
        scene.starts.push(Start { body, launch: scene.respawn_below.map(|_| Box::new(launch)) });
        Ok(())
    };
    let Some(grid) = Grid::read(table, radius)? else {
        return add(name, place.launch(DVec3::ZERO, DVec3::ZERO, 0.0)?);
    };
    (1..).zip(grid.offsets()).try_for_each(|(number, (offset, jitter))| {
        add(&format!("{name}_{number}"), place.launch(offset, jitter, grid.half_height())?)
    })
}

/// k in I = k m r².
pub(crate) fn inertia_factor(table: &Table) -> Result<f64> {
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

/// An inertia that no body has is still simulated as it stands, because released scenes may hold one.
pub(crate) fn warn_of_inertia(table: &Table, body: &BodyDef, builder: &mut Builder) {
    if table.has("inertia")
        && let Some(doubt) = body.model.inertia_doubt()
    {
        let message = format!("no real body has this `inertia`: {doubt}");
        let warning = table.error("inertia", message).to_string();
        // A ghost shares its ball's line.
        if !builder.scene.warnings.contains(&warning) {
            builder.scene.warnings.push(warning);
        }
    }
}

/// Where a table puts its ball, or the middle of its grid.
struct Place<'a> {
    table: &'a Table<'a>,
    radius: f64,
    /// In the world, unless it stands `on` the board.
    launch: Launch,
    on: Option<(std::sync::Arc<crate::physics::BodyModel>, DVec2)>,
    rolling: bool,
}

impl<'a> Place<'a> {
    fn read(table: &'a Table, radius: f64, at: DVec2, world: &World) -> Result<Self> {
        let launch = Launch {
            centre: table.vector("position", COORDINATE)?,
            velocity: table.vector("velocity", SPEED)?,
            spin: table.vector("spin", COORDINATE)?,
            normal: None,
        };
        let (at, rolling) = (
            table.numbers("at", at.into(), COORDINATE)?.into(),
            table.flag("rolling")?.unwrap_or(false),
        );
        let on =
            world.board().filter(|_| !table.has("position")).map(|board| (board.model.clone(), at));
        if table.has("at") && table.has("position") {
            Err(table.error("position", "a ball has `at` or `position`; remove one of them"))
        } else if on.is_none() && table.has("at") {
            Err(table.error("at", "`at` is a point of the board; add a [board], or use `position`"))
        } else if on.is_none() && rolling {
            Err(table.error("rolling", "`rolling` goes with `at`; with `position`, give `spin`"))
        } else {
            Ok(Self { table, radius, launch, on, rolling })
        }
    }

    /// On the board, a grid's bottom layer stands on the surface.
    fn launch(&self, offset: DVec3, jitter: DVec3, half_height: f64) -> Result<Launch> {
        let Some((board, at)) = &self.on else {
            return Ok(Launch { centre: self.launch.centre + offset + jitter, ..self.launch });
        };
        let at = at + (offset + jitter).xz();
        let off = || {
            self.table.error(
                "at",
                format_args!(
                    "[{}, {}] is off the board; choose another `at`, or give a `position`",
                    at.x, at.y
                ),
            )
        };
        let (centre, normal) = board.shape.seat_at(at, self.radius).ok_or_else(off)?;
        let Launch { velocity, spin, .. } = self.launch;
        let spin = if self.rolling { spin + normal.cross(velocity) / self.radius } else { spin };
        Ok(Launch {
            centre: centre + (offset.y + half_height) * DVec3::Y,
            velocity,
            spin,
            normal: Some(normal),
        })
    }
}
