//! The rows of the trajectory and of the events.

use super::Sheet;
use crate::physics::{BallState, Body, Event, Joint, Kind, Path, World};
use std::io::{self, Write};

/// The columns.
pub const TRAJECTORY: [&str; 18] = [
    "t", "body", "x", "y", "z", "qx", "qy", "qz", "qw", "vx", "vy", "vz", "wx", "wy", "wz",
    "energy", "state", "path",
];
pub(crate) const EVENTS: [&str; 8] = ["t", "event", "body", "other", "x", "y", "z", "speed"];

/// The bodies that have a row in the trajectory.
pub fn tracked(world: &World) -> impl Iterator<Item = &Body> {
    world.bodies().filter(|body| matches!(body.kind(), Kind::Dynamic | Kind::Kinematic))
}

/// The trajectory's cells from `x` to `energy`.
pub fn numbers_of(body: &Body, gravity: glam::DVec3) -> [f64; 14] {
    let ([x, y, z], [qx, qy, qz, qw]) = (body.pose().position.into(), body.pose().rotation.into());
    let ([vx, vy, vz], [wx, wy, wz]) = (body.velocity().into(), body.spin().into());
    [x, y, z, qx, qy, qz, qw, vx, vy, vz, wx, wy, wz, body.energy(gravity)]
}

/// An event's cells `body` and `other`.
pub fn names_in<'a>(event: &Event, world: &'a World) -> [&'a str; 2] {
    let name = |id| world.get(id).map_or("", Body::name);
    // A joint's name says more than its other body's, which may be the world.
    let joint = event.joint.and_then(|id| world.get_joint(id).ok());
    [name(event.body), joint.map(Joint::name).or(event.other.map(name)).unwrap_or_default()]
}

impl<W: Write> Sheet<W> {
    pub fn bodies(&mut self, time: f64, world: &World) -> io::Result<()> {
        tracked(world).try_for_each(|body| {
            self.body(time, body, world.gravity())?;
            self.end_row()
        })
    }

    /// The trajectory's cells for one body.
    pub fn body(&mut self, time: f64, body: &Body, gravity: glam::DVec3) -> io::Result<()> {
        self.numbers(&[time])?;
        self.words([body.name()])?;
        self.numbers(&numbers_of(body, gravity))?;
        self.words([body.state().map_or("", BallState::name), body.path().map_or("", Path::name)])
    }

    /// The events of the step that ended at `time` on the file's clock.
    pub fn events(&mut self, time: f64, world: &World) -> io::Result<()> {
        world.events().iter().try_for_each(|event| {
            self.numbers(&[event.time + (time - world.time())])?;
            self.words([event.kind.name()].into_iter().chain(names_in(event, world)))?;
            self.numbers(&event.point.extend(event.speed).to_array())?;
            self.end_row()
        })
    }
}
