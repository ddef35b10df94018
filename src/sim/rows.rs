//! The rows of the trajectory and of the events.

use super::Sheet;
use crate::physics::{BallState, Body, Joint, Kind, Path, World};
use std::io::{self, Write};

pub(crate) const TRAJECTORY: [&str; 18] = [
    "t", "body", "x", "y", "z", "qx", "qy", "qz", "qw", "vx", "vy", "vz", "wx", "wy", "wz",
    "energy", "state", "path",
];
pub(crate) const EVENTS: [&str; 8] = ["t", "event", "body", "other", "x", "y", "z", "speed"];

/// The bodies that have a row in the trajectory.
pub(crate) fn tracked(world: &World) -> impl Iterator<Item = &Body> {
    world.bodies().filter(|body| matches!(body.kind(), Kind::Dynamic | Kind::Kinematic))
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
        self.numbers(&body.pose().position.to_array())?;
        self.numbers(&body.pose().rotation.to_array())?;
        self.numbers(&body.velocity().to_array())?;
        self.numbers(&body.spin().to_array())?;
        self.numbers(&[body.energy(gravity)])?;
        self.words([body.state().map_or("", BallState::name), body.path().map_or("", Path::name)])
    }

    /// The events of the step that ended at `time` on the file's clock.
    pub fn events(&mut self, time: f64, world: &World) -> io::Result<()> {
        let name = |id| world.get(id).map_or("", Body::name);
        world.events().iter().try_for_each(|event| {
            self.numbers(&[event.time + (time - world.time())])?;
            // A joint's name says more than its other body's, which may be the world.
            let joint = event.joint.and_then(|id| world.get_joint(id).ok());
            let other = joint.map(Joint::name).or(event.other.map(name)).unwrap_or_default();
            self.words([event.kind.name(), name(event.body), other])?;
            self.numbers(&event.point.extend(event.speed).to_array())?;
            self.end_row()
        })
    }
}
