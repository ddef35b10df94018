//! Decides whether a ball's mode still holds, and how far it is safe to step.

use super::friction::Forces;
use super::{Ball, State, Surroundings, Touch};
use crate::geometry::Motion;
use crate::physics::collide::Nearby;
use crate::physics::state::BallState;
use crate::physics::state::Contact;
use crate::physics::tolerances::*;
use glam::DVec3;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Outlook {
    /// False once an event has happened.
    pub holds: bool,
    /// A substep this short is accurate, and cannot hide an event.
    pub safe_substep: f64,
    /// What a lone ball is doing, and the normal of its support if it has one.
    pub doing: BallState,
    pub normal: DVec3,
}

impl Outlook {
    pub const CLEAR: Self = Self {
        holds: true,
        safe_substep: LONGEST_SUBSTEP,
        doing: BallState::Airborne,
        normal: DVec3::ZERO,
    };

    pub fn require(&mut self, condition: bool) {
        self.holds &= condition;
    }

    pub fn limit(&mut self, substep: f64) {
        self.safe_substep = self.safe_substep.min(substep);
    }

    #[inline(always)]
    fn heed(&mut self, dry: &super::dry::Dry) {
        self.require(dry.lasts());
        self.limit(dry.safe_substep());
    }

    /// Watches a gap that is not meant to close.
    pub fn approach(
        &mut self,
        state: &State,
        radius: f64,
        gap: f64,
        speed: f64,
        acceleration: f64,
    ) {
        self.require(gap >= -(OVERLAP * radius + ROUNDING * state.centre.abs().max_element()));
        // Or the gap could dip and recover unseen.
        if speed > LASTING_SPEED {
            self.limit((gap / speed).max(SHORTEST_APPROACH.min(0.25 * radius / speed)));
        }
        // Or something thin could start towards the ball and pass right through it.
        self.limit(((gap.max(0.0) + 0.5 * radius) / acceleration).sqrt());
    }
}

/// `span` is the time, and how many seconds ahead to look.
pub(crate) fn detect(
    ball: &Ball,
    state: &State,
    around: &Surroundings,
    span @ [time, _]: [f64; 2],
) -> Outlook {
    let mut outlook = Outlook::CLEAR;
    if ball.is_damped() {
        outlook.limit(TURN_PER_SUBSTEP / ball.damping.max(ball.spin_damping));
    }
    let watch = |outlook: &mut Outlook, near: &Nearby| {
        outlook.approach(
            state,
            ball.radius,
            near.gap,
            near.closing_speed,
            near.closing_acceleration,
        );
    };
    let Some(support) = &state.support else {
        around.visit_nearby(&ball.moving(state), span, |near, _| watch(&mut outlook, &near));
        return outlook;
    };

    let (turning, velocity) =
        heed_support(&mut outlook, ball, state, support, &around.motion(support.other, time));
    let normal = outlook.normal;
    let pace = turning.max(around.kinematics[support.other].pace);
    if pace * outlook.safe_substep > TURN_PER_SUBSTEP {
        outlook.limit(TURN_PER_SUBSTEP / pace);
    }

    if support.feature.is_face() {
        // Or it could cross a narrow gap unseen.
        let contact = state.centre - ball.radius * normal;
        outlook.limit(
            around.time_to_border(support.other, contact, velocity, span).max(SHORTEST_APPROACH),
        );
    }

    // The support's feature runs on for ever, so ask the real shape whether it is still there.
    let mut supported = false;
    around.visit_nearby(&ball.moving(state), span, |near, extent| {
        let same_surface = near.gap.abs() <= TOUCH * ball.radius
            && near.probe.normal.abs_diff_eq(normal, SAME_NORMAL);
        supported |= same_surface && near.body == support.other;
        // What lies in the plane of the supporting face, or under it, is a seam and no obstacle.
        let is_seam =
            || support.feature.is_face() && extent(normal) + ball.radius <= TOUCH * ball.radius;
        if !same_surface && !is_seam() {
            watch(&mut outlook, &near);
        }
    });
    outlook.require(supported);
    outlook
}

/// Watches the load and the frictions. Returns how fast the normal turns, and the centre's velocity.
#[inline(never)]
fn heed_support(
    outlook: &mut Outlook,
    ball: &Ball,
    state: &State,
    support: &Contact,
    surface: &Motion,
) -> (f64, DVec3) {
    // `stays_still` is not inlined, so it may borrow only the originals.
    let general = (ball, support);
    support.specialised(
        ball,
        #[inline(always)]
        |support, ball| {
            let touch = Touch::on(support, ball, state, surface);
            let forces = Forces::new(ball, &touch, support);
            outlook.require(forces.load >= 0.0 || support.textbook);
            outlook.heed(&forces.slide);
            if support.regimes.resists() {
                outlook.heed(&forces.roll);
                outlook.heed(&forces.twist);
            }
            outlook.normal = touch.normal;
            let speed_squared = ball.radius * ball.radius * touch.relative_spin.length_squared();
            outlook.doing = if !forces.slide.is_still() {
                BallState::Slipping
            } else if speed_squared <= 2.0 * STILL_SPEED * STILL_SPEED
                && stays_still(general.0, state, general.1, surface)
            {
                BallState::Resting
            } else {
                BallState::Rolling
            };
            (touch.normal_rate.length(), touch.velocity)
        },
    )
}

/// Whether a ball that grips neither rolls nor spins, and is not about to.
#[inline(never)]
fn stays_still(ball: &Ball, state: &State, support: &Contact, surface: &Motion) -> bool {
    let forces = Forces::new(ball, &Touch::on(support, ball, state, surface), support);
    forces.roll.is_still() && forces.twist.is_still()
}
