//! Looks for every sort of event at one instant. On the way it notes each contact's normal, and what each ball is doing.

use super::friction::Forces;
use super::group::{CONSTRAINTS_A_CONTACT, Group};
use super::multibody::{acceleration, least_drag};
use super::outlook::{Outlook, Watch};
use super::parts::{Part, Ranks, rank_of};
use super::{Ball, ExactIsland, Support, Touch};
use crate::geometry::Feature;
use crate::physics::collide::{Face, Surroundings};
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
        let mut contacts = &mut self.contacts[..];
        for (rank, (ball, state)) in self.balls.iter().zip(&*self.bodies).enumerate() {
            let count = contacts.iter().take_while(|contact| contact.ball == ball.slot).count();
            let own = contacts.split_off_mut(..count).unwrap_or_default();
            watch_obstacles(&mut outlook, ball, state, own, &self.around, [time, ahead]);
            for (other, other_state) in self.balls.iter().zip(&*self.bodies).skip(rank + 1) {
                if own.iter().all(|contact| contact.other != other.slot) {
                    watch_pair(&mut outlook, [ball, other], [state, other_state]);
                }
            }
        }
        outlook
    }

    #[inline(never)]
    fn watch_group(&mut self, outlook: &mut Outlook, ranks: Ranks, time: f64) {
        let Self { around, balls, bodies, contacts, multibody, .. } = self;
        multibody.detect(&Group { around, balls, contacts, ranks }, bodies, time, outlook);
        let system = &multibody.system;
        let is_still = |constraint: &Constraint| {
            let is_held = matches!(constraint.law, Law::Dry(own) if own.regime == Regime::Held);
            let rounding = if is_held { least_drag(system) } else { STILL_ACCELERATION };
            constraint.each(|row| system.rows[row].speed).length() <= STILL_SPEED
                && acceleration(system, constraint).length() <= rounding
        };
        ranks.iter().for_each(|rank| bodies[rank].ball_state = Some(BallState::Resting));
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
                if doing != BallState::Resting
                    && bodies[rank].ball_state != Some(BallState::Slipping)
                {
                    bodies[rank].ball_state = Some(doing);
                }
            }
            contacts[index].normal = system.direction(load.rows.start);
        }
    }
}

/// Watches the load and the frictions of a ball's only contact. Returns what the ball is doing, and the normal.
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
            let touch = Touch::on(contact, ball, state, surface);
            let forces = Forces::new(ball, &touch, contact);
            if !contact.textbook {
                outlook.watch(Watch::Load, touch.pressure() * EVENT_ACCELERATION.recip());
            }
            outlook.limit_turn(touch.normal_rate.length());
            forces.slide.watch(outlook);
            if contact.regimes.resists() {
                forces.roll.watch(outlook);
                forces.twist.watch(outlook);
            }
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

/// Watches the gaps to all that a ball could meet, and the borders of the features that it is on.
#[inline(always)]
fn watch_obstacles(
    outlook: &mut Outlook,
    ball: &Ball,
    state: &BodyState,
    contacts: &mut [Contact],
    around: &Surroundings,
    span: [f64; 2],
) {
    let (centre, touch) = (state.pose.position, TOUCH * ball.radius);
    if ball.is_damped() {
        outlook.limit_turn(ball.damping_at(state.velocity).max(ball.spin_damping));
    }
    // A contact's feature runs on for ever, so ask the real shape how far its normal is from the contact's.
    let mut strays = [f64::INFINITY; MOST_EXACT_CONTACTS];
    around.visit_nearby(
        &ball.moving(state),
        span,
        #[inline(always)]
        |near, piece, pose| {
            let mut is_in_hand = false;
            for (contact, stray) in contacts.iter_mut().zip(&mut strays) {
                let angle = (near.probe.normal - contact.normal).abs().max_element();
                let is_same = angle <= SAME_NORMAL && near.gap.abs() <= touch;
                if near.body == contact.other && (is_same || angle > SAME_NORMAL) {
                    *stray = stray.min(angle);
                }
                if is_same && near.body == contact.other {
                    contact.feature.catch_up(&near.feature);
                }
                let face = || Face::under(centre, ball.radius, contact.normal);
                is_in_hand |= match contact.feature {
                    _ if is_same => true,
                    Feature::Face { .. } => face().hides(piece, pose, touch),
                    // The end of the next track is flush only to within rounding.
                    Feature::Curved { .. } => angle <= SAME_CONTACT && near.gap >= -touch,
                    _ => false,
                };
            }
            if !is_in_hand {
                outlook.approach(
                    centre,
                    ball.radius,
                    near.gap,
                    near.closing_speed,
                    near.closing_acceleration,
                );
            }
        },
    );
    for (contact, stray) in contacts.iter().zip(strays) {
        let Some(obstacle) = around.kinematics.get(contact.other) else { continue };
        outlook.limit_turn(obstacle.pace);
        if stray > SAME_NORMAL {
            outlook.watch(Watch::Border, 1.0 - stray / SAME_NORMAL);
        }
        if contact.feature.is_broad() {
            // Or it could cross a narrow gap unseen.
            let time = around.time_to_border(
                contact.other,
                centre - ball.radius * contact.normal,
                state.velocity,
                span,
            );
            outlook.limit(time.max(SHORTEST_APPROACH));
        }
    }
}

fn watch_pair(outlook: &mut Outlook, [first, second]: [&Ball; 2], [own, other]: [&BodyState; 2]) {
    let offset = own.pose.position - other.pose.position;
    outlook.approach(
        own.pose.position,
        first.radius.min(second.radius),
        offset.length() - first.radius - second.radius,
        (other.velocity - own.velocity).dot(offset.normalize_or(DVec3::Y)),
        first.gravity.length() + second.gravity.length(),
    );
}
