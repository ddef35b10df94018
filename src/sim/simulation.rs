//! A world that runs by its scene's rules.

use super::TiltLog;
use crate::error::Result;
use crate::physics::{BodyId, Event, EventKind, World};
use crate::scene::Scene;
use glam::{DVec2, DVec3};
use std::sync::Arc;

/// A scene in motion. A clone continues bit for bit.
#[derive(Clone, Debug)]
pub struct Simulation {
    scene: Arc<Scene>,
    world: World,
    log: Option<Arc<TiltLog>>,
    /// The only ball has fallen, and the board is on its way back to its starting tilt.
    returning: bool,
    /// A ball started again in the last step.
    jumped: bool,
}

impl Simulation {
    /// The scene at t = 0.
    pub fn new(scene: Scene) -> Self {
        Self {
            world: scene.world.clone(),
            scene: Arc::new(scene),
            log: None,
            returning: false,
            jumped: false,
        }
    }

    /// What it was started from.
    pub fn scene(&self) -> &Scene {
        &self.scene
    }

    /// The bodies as the last step left them.
    pub fn world(&self) -> &World {
        &self.world
    }

    /// To push bodies, or add and remove them, between steps.
    pub fn world_mut(&mut self) -> &mut World {
        &mut self.world
    }

    /// Hands the servo's target to a log.
    pub fn follow(&mut self, log: TiltLog) {
        self.log = Some(Arc::new(log));
    }

    pub(crate) fn follows_a_log(&self) -> bool {
        self.log.is_some()
    }

    pub(crate) fn has_jumped(&self) -> bool {
        self.jumped
    }

    /// Sets the servo's target (a, b) in radians: a > 0 lowers +x, and b > 0 lowers +z.
    pub fn aim(&mut self, tilt: impl Into<DVec2>) {
        self.world.aim(tilt);
    }

    /// Gives a dynamic body a sharp push above its middle and to one side, through the next step.
    /// `away` is the direction of the push, as (x, z).
    pub(crate) fn poke(&mut self, id: BodyId, away: DVec2) {
        let Ok(body) = self.world.get(id) else { return };
        let (along, size) = (DVec3::new(away.x, 0.0, away.y), body.form.inner_radius);
        // As fast as it would land if it fell off its own height.
        let speed = (2.0 * self.world.gravity().length().max(1.0) * body.form.outer_radius).sqrt();
        let point = body.centre_of_mass() + size * (0.3 * DVec3::Y + 0.4 * along.cross(DVec3::Y));
        let force = body.mass() * speed * self.world.rate() * (along + 0.3 * DVec3::Y);
        let _ = self.world.apply_force_at(id, force, point);
    }

    /// Moves the servo's target as keys do, by a direction times the seconds that it was held.
    pub(crate) fn push(&mut self, held: DVec2) {
        // Slower than the servo, so that the board keeps up and stops soon after the key is let go.
        const SHARE_OF_SERVO_SPEED: f64 = 2.0 / 3.0;
        if let Some(servo) = self.world.servo() {
            servo.nudge(held * servo.limits.speed * SHARE_OF_SERVO_SPEED);
        }
    }

    /// Goes back to t = 0.
    pub fn restart(&mut self) {
        self.world = self.scene.world.clone();
        self.returning = false;
    }

    /// Advances by one step of `1 / rate` seconds.
    pub fn step(&mut self) -> Result<()> {
        if let Some(log) = &self.log {
            self.aim(log.at(self.world.time() + self.world.rate().recip()));
        }
        if let Some(servo) = self.world.servo().filter(|_| self.returning) {
            servo.aim_home();
        }
        self.scene.forces.iter().for_each(|force| force.apply(&mut self.world));
        self.world.step()?;
        self.jumped = false;
        self.respawn();
        Ok(())
    }

    fn respawn(&mut self) {
        let Some(line) = self.scene.respawn_below else { return };
        let alone = self.scene.starts.len() == 1;
        for start in &self.scene.starts {
            let Ok(ball) = self.world.get(start.body) else { continue };
            if !self.returning {
                if ball.pose().position.y >= line {
                    continue;
                }
                self.world.events.push(Event::of(self.world.time(), EventKind::Fell, ball));
            }
            self.returning = alone
                && self.world.servo().is_some_and(|servo| {
                    servo.aim_home();
                    !servo.has_arrived()
                });
            if !self.returning {
                start.place(&mut self.world);
                self.jumped = true;
            }
        }
    }
}
