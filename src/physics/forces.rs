//! Pushing bodies, and telling them how to move.

use super::world::finite;
use super::{Body, BodyId, Kind, World};
use crate::error::{Error, Result};
use crate::geometry::{Pose, rotation};
use glam::DVec3;

impl World {
    /// A force through the centre of mass, in newtons and the world's axes.
    /// Forces and torques add up, act through the next step, and are then cleared.
    pub fn apply_force(&mut self, id: BodyId, force: impl Into<DVec3>) -> Result<()> {
        self.load(id, finite("force", force)?, |_| DVec3::ZERO)
    }

    /// A torque in N m and the world's axes.
    pub fn apply_torque(&mut self, id: BodyId, torque: impl Into<DVec3>) -> Result<()> {
        let torque = finite("torque", torque)?;
        self.load(id, DVec3::ZERO, |_| torque)
    }

    /// A force at a point of the world.
    pub fn apply_force_at(
        &mut self,
        id: BodyId,
        force: impl Into<DVec3>,
        point: impl Into<DVec3>,
    ) -> Result<()> {
        let (force, point) = (finite("force", force)?, finite("point", point)?);
        self.load(id, force, |body| (point - body.centre_of_mass()).cross(force))
    }

    /// A force in the world's axes, at a point in the body's own frame.
    pub fn apply_force_at_body_point(
        &mut self,
        id: BodyId,
        force: impl Into<DVec3>,
        point: impl Into<DVec3>,
    ) -> Result<()> {
        let (force, point, half_step) =
            (finite("force", force)?, finite("point", point)?, 0.5 / self.rate);
        self.load(id, force, |body| {
            // The point turns with the body, so its arm is taken in the middle of the step.
            let world_from_body = rotation::exp(half_step * body.spin) * body.pose.rotation;
            (world_from_body * (point - body.form.centre_of_mass)).cross(force)
        })
    }

    /// An impulse in N s at a point of the world. It acts at once.
    pub fn apply_impulse_at(
        &mut self,
        id: BodyId,
        impulse: impl Into<DVec3>,
        point: impl Into<DVec3>,
    ) -> Result<()> {
        let (impulse, point) = (finite("impulse", impulse)?, finite("point", point)?);
        let body = self.dynamic(id)?;
        body.velocity += impulse / body.form.mass;
        body.spin +=
            body.inertia_in_world().inverse() * (point - body.centre_of_mass()).cross(impulse);
        body.disturb();
        Ok(())
    }

    /// Sets the velocity and spin, which mean what they do in a [`BodyDef`](super::BodyDef).
    /// Only the board and fixed bodies refuse.
    pub fn set_velocity(
        &mut self,
        id: BodyId,
        velocity: impl Into<DVec3>,
        spin: impl Into<DVec3>,
    ) -> Result<()> {
        let (velocity, spin) = (finite("velocity", velocity)?, finite("spin", spin)?);
        let body = self.steerable(id)?;
        match &mut body.rig {
            Some(rig) => {
                (rig.drive.velocity, rig.drive.spin, rig.target, rig.jolted) =
                    (velocity, spin, None, true)
            }
            None => (body.velocity, body.spin) = (velocity, spin),
        }
        body.disturb();
        Ok(())
    }

    /// Moves a kinematic body through the next step to a pose in its parent's frame, where it stops.
    /// It travels there, so it pushes what is in its way.
    pub fn move_to(&mut self, id: BodyId, target: Pose) -> Result<()> {
        let target = Pose::new(finite("position", target.position)?, target.rotation.normalize());
        finite("rotation", target.rotation.xyz())?;
        let now = self.time();
        let body = self.steerable(id)?;
        let rig = body
            .rig
            .as_mut()
            .ok_or_else(|| Error::at(&body.name, "it is dynamic; make it kinematic first"))?;
        (rig.drive, rig.target, rig.jolted) =
            (super::rig::Drive::still(rig.drive.pose_at(now)), Some(target), true);
        Ok(())
    }

    fn load(
        &mut self,
        id: BodyId,
        force: DVec3,
        torque: impl FnOnce(&Body) -> DVec3,
    ) -> Result<()> {
        let body = self.dynamic(id)?;
        let torque = torque(body);
        let load = body.load.get_or_insert_default();
        load.force += force;
        load.torque += torque;
        body.footing.calm = 0.0;
        Ok(())
    }

    fn dynamic(&mut self, id: BodyId) -> Result<&mut Body> {
        match self.bodies.get_mut(id)? {
            body if body.kind == Kind::Dynamic => Ok(body),
            body => Err(Error::at(body.name(), "only a dynamic body can be pushed")),
        }
    }

    fn steerable(&mut self, id: BodyId) -> Result<&mut Body> {
        let is_board = self.bodies.roster.board == Some(id.slot());
        match self.bodies.get_mut(id)? {
            body if is_board => Err(Error::at(body.name(), "its servo moves it; use `aim`")),
            body if body.kind == Kind::Fixed => {
                Err(Error::at(body.name(), "it is fixed; make it kinematic first"))
            }
            body => Ok(body),
        }
    }
}
