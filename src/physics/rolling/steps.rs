//! The five steps that roll a ball. Start reading here.
//!
//! A ball that rolls without slipping turns about the point where it touches. Friction and the
//! load both act at that point, so neither has a torque about it, and neither needs to be known.
//!
//! n is the surface's unit normal, which points at the ball's centre. The arm from the contact
//! to the centre is therefore +r n.

use super::evolve::{Rates, runge_kutta};
use super::friction::Forces;
use super::{Ball, Support, Touch};
use crate::geometry::Probe;
use crate::physics::state::{BodyState, Contact};
use glam::DVec3;

/// Rolls a ball for `h` seconds. `surface` is how that moves at their start, middle and end.
/// Returns the lurch that RK4 met, by which a step can be found too long.
#[inline(always)]
pub(super) fn roll(
    ball: &Ball,
    state: &mut BodyState,
    contact: &Contact,
    surface: [Support; 3],
    h: f64,
) -> DVec3 {
    let lurch = runge_kutta(
        ball,
        state,
        h,
        #[inline(always)]
        |state, instant| {
            let touch = Touch::on(contact, ball, state, surface[instant]);
            let (normal, arm) = (touch.normal, ball.radius * touch.normal);

            let inertia = inertia_about_contact(ball, normal);
            let torque = torque_about_contact(ball, normal, touch.free_acceleration, touch.forced);
            let spin_rate =
                spin_acceleration(inertia, torque + other_torques(ball, &touch, contact));
            let velocity = velocity_from_spin(state.spin, arm, touch.surface_velocity);

            let acceleration = spin_rate.cross(arm) + touch.forced;
            Rates::new(ball, state, Some(&touch), [velocity, acceleration, spin_rate])
        },
    );
    let probe = surface[2].probe(&contact.feature, state.pose.position);
    state.pose.position = constrain_to_surface(state.pose.position, &probe, ball.radius);
    lurch
}

/// An inertia tensor that is the same about every axis along the surface.
#[derive(Clone, Copy, Debug)]
pub(super) struct Inertia {
    normal: DVec3,
    pub about_normal: f64,
    pub along_surface: f64,
}

/// Step 1. The inertia about the contact, by the parallel-axis theorem.
///
/// ```text
/// I_c = I + m r² (1 - n nᵀ)
/// ```
///
/// Nothing is added about the normal, because that axis still passes through the centre.
pub(super) fn inertia_about_contact(ball: &Ball, normal: DVec3) -> Inertia {
    Inertia {
        normal,
        about_normal: ball.inertia,
        along_surface: ball.inertia + ball.mass * ball.radius * ball.radius,
    }
}

/// Step 2. The torque about the contact.
///
/// ```text
/// τ = m g r (up × n) - m r (n × b) = m r (g up + b) × n
/// ```
///
/// `up × n` already has length sin θ: normalising it would give NaN on a level board.
/// b is the acceleration that a moving or curved surface forces on the ball, zero on a still plane.
pub(super) fn torque_about_contact(
    ball: &Ball,
    normal: DVec3,
    gravity: DVec3,
    forced: DVec3,
) -> DVec3 {
    let g_times_up = -gravity;
    ball.mass * ball.radius * (g_times_up + forced).cross(normal)
}

/// Whatever else turns it: an applied torque, damping, and the resistances to rolling and to spin.
#[inline(always)]
pub(super) fn other_torques(ball: &Ball, touch: &Touch, contact: &Contact) -> DVec3 {
    let applied = ball.inertia * touch.free_spin_rate;
    match contact.regimes.resists() {
        true => applied + Forces::new(ball, touch, contact).resistance(ball, touch.normal),
        false => applied,
    }
}

/// Step 3. The torque changes the spin.
///
/// ```text
/// ω̇ = I_c⁻¹ τ
/// ```
///
/// Each part of the torque is divided by the inertia about its own axis.
pub(super) fn spin_acceleration(inertia: Inertia, torque: DVec3) -> DVec3 {
    let twisting = torque.project_onto_normalized(inertia.normal);
    twisting * inertia.about_normal.recip() + (torque - twisting) * inertia.along_surface.recip()
}

/// Step 4. The centre swings about the contact, which the surface carries along.
///
/// ```text
/// v = ω × r n + Ω × c
/// ```
pub(super) fn velocity_from_spin(spin: DVec3, arm: DVec3, surface_velocity: DVec3) -> DVec3 {
    spin.cross(arm) + surface_velocity
}

/// Step 5. The point-to-plane constraint: move the centre along n until its distance is r.
pub(super) fn constrain_to_surface(centre: DVec3, surface: &Probe, radius: f64) -> DVec3 {
    centre + (radius - surface.distance) * surface.normal
}
