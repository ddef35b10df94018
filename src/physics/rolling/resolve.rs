//! At an event: finds what touches, and applies the impacts that are due.

use super::ExactIsland;
use super::group::Group;
use super::parts::{Ranks, rank_of};
use crate::geometry::Feature;
use crate::physics::collide::{Declined, is_one_contact};
use crate::physics::state::{Contact, Impact};
use crate::physics::tolerances::*;
use glam::DVec3;

/// Two things that touch at this instant, and may go on to.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub contact: Contact,
    /// Of the contact's ball, and of the other if that is a ball.
    pub rank: usize,
    pub other: Option<usize>,
    pub gap: f64,
    pub closing_speed: f64,
    /// It has borne a load until now.
    pub is_lasting: bool,
}

impl ExactIsland<'_> {
    /// Applies the impacts that are due, fastest first, and then chooses the lasting contacts afresh.
    #[inline(never)]
    pub fn resolve(&mut self, time: f64) -> Result<(), Declined> {
        self.find_candidates(time)?;
        for _ in 0..MOST_IMPACTS_AT_ONCE {
            let fastest =
                self.candidates.iter().max_by(|a, b| a.closing_speed.total_cmp(&b.closing_speed));
            match fastest.filter(|fastest| fastest.closing_speed > LASTING_SPEED) {
                Some(&fastest) => self.strike(&fastest, time),
                None => return self.choose_contacts(time),
            }
        }
        Err(Declined)
    }

    /// It declines an overlap that is too deep to be lifted out of.
    pub fn find_candidates(&mut self, time: f64) -> Result<(), Declined> {
        let Self { around, balls, bodies, contacts, candidates, nearby, .. } = self;
        candidates.clear();
        for (rank, (ball, state)) in balls.iter().zip(&**bodies).enumerate() {
            let contact = |other: usize, feature: Feature, normal: DVec3| {
                Contact::new(
                    ball.slot,
                    other,
                    feature,
                    normal,
                    around.model.coefficients(ball.slot, other),
                )
            };
            let was_lasting = |other: usize, normal: DVec3| {
                contacts.iter().any(|old| {
                    (old.ball, old.other) == (ball.slot, other)
                        && is_one_contact(old.normal, normal)
                })
            };
            around.touches(&ball.moving(state), time, nearby);
            for near in &**nearby {
                let contact = contact(near.body, near.feature, near.probe.normal);
                candidates.push(Candidate {
                    contact,
                    rank,
                    other: None,
                    gap: near.gap,
                    closing_speed: near.closing_speed,
                    is_lasting: was_lasting(near.body, near.probe.normal),
                });
            }
            for (other, second) in balls.iter().enumerate().skip(rank + 1) {
                let offset = state.pose.position - bodies[other].pose.position;
                let (gap, normal) =
                    (offset.length() - ball.radius - second.radius, offset.normalize_or(DVec3::Y));
                if gap <= TOUCH * ball.radius.min(second.radius) {
                    candidates.push(Candidate {
                        contact: contact(
                            second.slot,
                            Feature::Dome { centre: DVec3::ZERO, radius: second.radius },
                            normal,
                        ),
                        rank,
                        other: Some(other),
                        gap,
                        closing_speed: (bodies[other].velocity - state.velocity).dot(normal),
                        is_lasting: was_lasting(second.slot, normal),
                    });
                }
            }
        }
        // Only a step's start can find a ball put somewhere. Later, to lift it would invent energy.
        let deepest = if time == 0.0 { SHALLOW } else { TOUCH };
        let is_deep = |candidate: &Candidate| {
            [Some(candidate.rank), candidate.other]
                .into_iter()
                .flatten()
                .any(|rank| candidate.gap < -deepest * balls[rank].radius)
        };
        if candidates.iter().any(is_deep) { Err(Declined) } else { Ok(()) }
    }

    /// An impact and the contacts that bear a load around it are one problem.
    ///
    /// Balls that merely touch are left for their own turn, or a Newton's cradle would turn to mush.
    /// After a plastic impact they would all end up together anyway.
    fn strike(&mut self, struck: &Candidate, time: f64) {
        let Self { around, balls, bodies, candidates, multibody, .. } = self;
        let restitution = struck.contact.coefficients.restitution_at(struck.closing_speed);
        let takes_part = |candidate: &&Candidate| {
            candidate.is_lasting
                || candidate.other.is_none()
                || restitution == 0.0
                || (candidate.rank, candidate.other) == (struck.rank, struck.other)
        };
        let ranks = Ranks::joined(
            struck.rank,
            balls,
            candidates.iter().filter(takes_part).map(|candidate| &candidate.contact),
        );
        let (group, system) =
            (Group { around, balls, contacts: &[], ranks }, multibody.spare_system());
        system.begin(group.members(bodies));
        for &Candidate { contact, rank, closing_speed, .. } in
            candidates.iter().filter(takes_part).filter(|candidate| ranks.contains(candidate.rank))
        {
            let touch = group.touch(rank, &contact, bodies, time);
            system.add_impact(
                &group.point(rank, &contact, &touch, bodies),
                contact.coefficients.friction,
            );
            if closing_speed >= PLASTIC_SPEED {
                let point = bodies[rank].pose.position - balls[rank].radius * touch.normal;
                self.impacts.push(Impact {
                    time,
                    slots: [contact.ball, contact.other],
                    point,
                    closing_speed,
                });
            }
        }
        system.strike(restitution);
        for (place, rank) in ranks.iter().enumerate() {
            let (body, change) = (&mut bodies[rank], system.effect_on_member(place));
            (body.velocity, body.spin) =
                (body.velocity + change.linear, body.spin + change.angular);
            self.top_speed = self.top_speed.max(body.velocity.length());
            if around.model.audits {
                body.ledger = body.ledger.plus(system.impact_ledger(place), 1.0);
            }
            for candidate in candidates.iter_mut() {
                let side = f64::from(rank_of(balls, candidate.contact.other) == Some(rank))
                    - f64::from(candidate.rank == rank);
                candidate.closing_speed += side * change.linear.dot(candidate.contact.normal);
            }
        }
    }
}
