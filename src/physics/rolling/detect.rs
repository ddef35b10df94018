//! Looks for every sort of event at one instant. On the way it notes each contact's normal, and what each ball is doing.

use super::friction::Forces;
use super::gaps::{watch_damping, watch_obstacles};
use super::group::{CONSTRAINTS_A_CONTACT, Group};
use super::multibody::{acceleration, least_drag};
use super::outlook::{Outlook, Watch};
use super::parts::{Part, Ranks, rank_of};
use super::{Ball, ExactIsland, Support, Touch};
use crate::geometry::Norm;
use crate::physics::constraints::{Constraint, Law};
use crate::physics::state::{BallState, BodyState, Contact, Regime};
use crate::physics::tolerances::*;
use glam::DVec3;

impl ExactIsland<'_> {
    /// It looks `ahead` so many seconds for what could be met.
    pub fn detect(&mut self, time: f64, ahead: f64) -> Outlook {
        let mut outlook = Outlook::CLEAR;
        for index in 0..self.parts.len() {
            match self.parts[index] {
                Part::Flying { rank } => self.bodies[rank].ball_state = Some(BallState::Airborne),
                Part::Supported { rank, contact } => {
                    let (ball, state, contact) =
                        (&self.balls[rank], &mut self.bodies[rank], &mut self.contacts[contact]);
                    let (doing, normal) = watch_support(
                        &mut outlook,
                        ball,
                        state,
                        contact,
                        Support {
                            shape: &self.around.model[contact.other].shape,
                            motion: &self.around.motion(contact.other, time),
                        },
                    );
                    (state.ball_state, contact.normal) = (Some(doing), normal);
                }
                Part::Group(ranks) => self.watch_group(&mut outlook, ranks, time),
            }
        }
        match self.balls {
            // The broad phase has left a lone ball only what it can meet.
            [ball] if self.is_only_balls() => {
                watch_damping(&mut outlook, ball, &self.bodies[0]);
                watch_obstacles(
                    &mut outlook,
                    &ball.moving(&self.bodies[0]),
                    self.contacts,
                    &self.around,
                    [time, ahead],
                )
            }
            _ => {
                self.watch_neighbours(&mut outlook, [time, ahead]);
                self.watch_joints(&mut outlook, time);
            }
        }
        outlook
    }

    #[inline(never)]
    fn watch_group(&mut self, outlook: &mut Outlook, ranks: Ranks, time: f64) {
        let Self { around, balls, bodies, contacts, joints, multibody, .. } = self;
        multibody.detect(&Group { around, balls, contacts, joints, ranks }, bodies, time, outlook);
        let system = &multibody.system;
        let is_still = |constraint: &Constraint| {
            let is_held = matches!(constraint.law, Law::Dry(own) if own.regime == Regime::Held);
            let rounding = if is_held { least_drag(system) } else { STILL_ACCELERATION };
            constraint.each(|row| system.rows[row].speed).length() <= STILL_SPEED
                && acceleration(system, constraint).length() <= rounding
        };
        for rows in &system.joints {
            let (joint, wrench) = (&mut joints[rows.joint], system.joint_wrench(rows));
            let push =
                rows.motor.map_or(0.0, |motor| system.forces[system.constraints[motor].rows.start]);
            (joint.state.force, joint.state.torque) = (wrench.linear, wrench.angular);
            joint.state.motor_force = push * joint.model.lever();
        }
        for rank in ranks.iter() {
            let can_roll = around.model[balls[rank].slot].rolling_radius > 0.0;
            bodies[rank].ball_state = can_roll.then_some(BallState::Airborne);
        }
        let mut constraints = system.constraints.chunks(CONSTRAINTS_A_CONTACT);
        for index in 0..contacts.len() {
            let Some(rank) =
                rank_of(balls, contacts[index].ball).filter(|&rank| ranks.contains(rank))
            else {
                continue;
            };
            let Some([load, slide, roll, twist]) = constraints.next() else { break };
            let contact = &contacts[index];
            let doing = if !is_still(slide) {
                BallState::Slipping
            } else if is_still(roll) && is_still(twist) {
                BallState::Resting
            } else {
                BallState::Rolling
            };
            for rank in [Some(rank), rank_of(balls, contact.other)].into_iter().flatten() {
                bodies[rank].ball_state = bodies[rank].ball_state.map(|so_far| match so_far {
                    BallState::Airborne | BallState::Resting => doing,
                    _ if doing == BallState::Slipping => doing,
                    _ => so_far,
                });
            }
            contacts[index].normal = system.direction(load.rows.start, ranks.place(rank));
        }
    }
}

/// Watches the load and the frictions of a ball's only contact.
#[inline(always)]
pub(super) fn watch_contact(
    outlook: &mut Outlook,
    ball: &Ball,
    state: &BodyState,
    contact: &Contact,
    surface: Support,
) -> (Touch, Forces) {
    let touch = Touch::on(contact, ball, state, surface);
    let forces = Forces::new(ball, &touch, contact);
    if !contact.textbook {
        outlook.watch(Watch::Load, touch.pressure() * EVENT_ACCELERATION.recip());
    }
    outlook.limit_turn(touch.normal_rate.norm());
    forces.slide.watch(outlook);
    if contact.regimes.resists() {
        forces.roll.watch(outlook);
        forces.twist.watch(outlook);
    }
    (touch, forces)
}

/// The same. Returns what the ball is doing, and the normal.
#[inline(never)]
fn watch_support(
    outlook: &mut Outlook,
    ball: &Ball,
    state: &BodyState,
    contact: &Contact,
    surface: Support,
) -> (BallState, DVec3) {
    // `stays_still` is not inlined, so it may borrow only the originals.
    let general = (ball, contact);
    ball.specialised(
        contact,
        #[inline(always)]
        |ball, contact| {
            let (touch, forces) = watch_contact(outlook, ball, state, contact, surface);
            let speed_squared = ball.radius * ball.radius * touch.relative_spin.length_squared();
            let doing = if !forces.slide.is_still() {
                BallState::Slipping
            } else if speed_squared <= 2.0 * STILL_SPEED * STILL_SPEED
                && stays_still(general.0, state, general.1, surface)
            {
                BallState::Resting
            } else {
                BallState::Rolling
            };
            (doing, touch.normal)
        },
    )
}

/// Whether a ball that grips neither rolls nor spins, and is not about to.
#[inline(never)]
fn stays_still(ball: &Ball, state: &BodyState, contact: &Contact, surface: Support) -> bool {
    let forces = Forces::new(ball, &Touch::on(contact, ball, state, surface), contact);
    forces.roll.is_still() && forces.twist.is_still()
}
