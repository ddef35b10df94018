//! Turns the tilt keys and the mouse into moves of the servo's target.

use super::keys::TiltKeys;
use crate::sim::Simulation;
use glam::DVec2;

/// Keys are slower than the servo, so that the board keeps up and stops soon after one is let go.
const SHARE_OF_SERVO_SPEED: f64 = 2.0 / 3.0;
/// A drag of this many points tilts the board from level to its limit.
const FULL_DRAG: f64 = 160.0;

#[derive(Debug, Default)]
pub(super) struct Steering {
    pub keys: TiltKeys,
    /// While the mouse holds the board: the points that it has moved since the last step.
    pub drag: Option<DVec2>,
}

impl Steering {
    /// The move for a step of `seconds`, in radians, and whether the player made it.
    /// `right` is the direction (x, z) that is rightwards on the screen.
    pub fn take(
        &mut self,
        clock: &super::clock::Clock,
        seconds: f64,
        simulation: &Simulation,
        right: DVec2,
    ) -> (DVec2, bool) {
        let (held, dragged) = (
            self.keys.take(clock.stepped_until) * clock.speed,
            self.drag.as_mut().map(std::mem::take),
        );
        let Some(servo) = simulation.world().gimbal().map(|gimbal| &gimbal.servo) else {
            return (DVec2::ZERO, false);
        };
        let speed = SHARE_OF_SERVO_SPEED * servo.limits.speed;
        let mut on_screen =
            held * speed + dragged.unwrap_or_default() * (servo.limits.tilt / FULL_DRAG);
        let by_hand = on_screen != DVec2::ZERO;
        if simulation.scene().keys.self_level
            && dragged.is_none()
            && !simulation.is_piloted()
            && !simulation.follows_a_log()
        {
            let tilt = DVec2::new(right.dot(servo.target()), right.perp_dot(servo.target()));
            let back = DVec2::splat(speed * seconds);
            // A turned camera leaves rounding behind, which must not keep the board awake.
            let back = DVec2::select(
                tilt.abs().cmpgt(DVec2::splat(1e-12)),
                -tilt.clamp(-back, back),
                DVec2::ZERO,
            );
            on_screen = DVec2::select(held.cmpeq(DVec2::ZERO), back, on_screen);
        }
        (right.rotate(on_screen), by_hand)
    }
}
