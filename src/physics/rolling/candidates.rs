//! At an event: finds what touches, and which joints are at their stops.

use super::ExactIsland;
use super::components::rank_of;
use super::neighbours::Lookout;
use crate::geometry::Feature;
use crate::physics::collide::{Declined, is_one_contact};
use crate::physics::constraints::Spatial;
use crate::physics::state::{Contact, Stop};
use crate::physics::tolerances::*;
use glam::DVec3;

/// What can push, but never pull.
#[derive(Clone, Copy, Debug)]
pub(super) enum Barrier {
    Contact(Contact),
    /// Of the joint at this place.
    Stop(usize, Stop),
}

/// A barrier that is closed at this instant, and may stay so.
#[derive(Clone, Copy, Debug)]
pub(super) struct Candidate {
    pub barrier: Barrier,
    /// Of its two sides, where those are dynamic, and their parts of the gap's row of J.
    pub ranks: [Option<usize>; 2],
    pub parts: [Spatial; 2],
    /// The radius that its tolerances scale with.
    pub size: f64,
    pub gap: f64,
    pub closing_speed: f64,
    /// It has borne a load until now.
    pub is_lasting: bool,
}

impl Candidate {
    pub fn contact(&self) -> Option<&Contact> {
        if let Barrier::Contact(contact) = &self.barrier { Some(contact) } else { None }
    }

    pub fn rank(&self) -> usize {
        self.ranks[0].or(self.ranks[1]).unwrap_or_default()
    }

    /// How fast its gap opens under some motion of the bodies, which is by rank.
    pub fn opening(&self, motion: impl Fn(usize) -> Spatial) -> f64 {
        let sides = self.ranks.iter().zip(&self.parts);
        sides.filter_map(|(rank, part)| Some(part.dot(&motion((*rank)?)))).sum()
    }
}

impl ExactIsland<'_> {
    /// It declines an overlap that is too deep to be lifted out of, and a touch that it cannot follow.
    pub fn find_candidates(&mut self, time: f64) -> Result<(), Declined> {
        self.candidates.clear();
        for rank in 0..self.balls.len() {
            self.find_touches(rank, time)?;
            self.find_pairs(rank);
        }
        self.find_stops(time)?;
        // Only a step's start can find a body put somewhere. Later, to lift it would invent energy.
        let deepest = |candidate: &Candidate| match candidate.contact() {
            _ if time == 0.0 => SHALLOW,
            Some(contact) if self.around.model[contact.other].shape.is_smoothed() => FITTED_STEP,
            _ if !candidate.ranks.contains(&None) => FITTED_STEP,
            _ => TOUCH,
        };
        let is_deep = |candidate: &Candidate| candidate.gap < -deepest(candidate) * candidate.size;
        if self.candidates.iter().any(is_deep) { Err(Declined) } else { Ok(()) }
    }

    fn find_touches(&mut self, rank: usize, time: f64) -> Result<(), Declined> {
        let (ball, model) = (&self.balls[rank], &self.around.model[self.balls[rank].slot]);
        let motion = self.bodies[rank].motion(model);
        for (first_tip, lookout) in ball.lookouts(model, &motion) {
            let (around, patch) = self.neighbours.of(rank, &self.around, (self.balls, self.bodies));
            // The touches of the part's first tip come before those of its second.
            let (mut first_tips, mut is_blocked) = (0, false);
            match lookout {
                Lookout::Sphere(sphere) => {
                    around.touches(&sphere, time, self.nearby);
                    first_tips = self.nearby.len();
                }
                Lookout::Other(part) => {
                    let own = self.contacts.iter().filter(|contact| contact.ball == ball.slot);
                    let (floors, found) = (own.map(|contact| contact.normal), &mut *self.nearby);
                    found.clear();
                    around.visit_near_part(
                        &part,
                        floors,
                        [time, 0.0],
                        patch.get_or_insert_default(),
                        |tip, near| {
                            let known = if tip == Some(0) {
                                0..first_tips
                            } else {
                                first_tips..found.len()
                            };
                            let is_known = found[known.clone()]
                                .iter()
                                .any(|own| is_one_contact(own.probe.normal, near.probe.normal));
                            let touches = near.gap <= TOUCH * part.size;
                            is_blocked |= touches && tip.is_none();
                            if touches && !is_known {
                                found.insert(known.end, near);
                                first_tips += usize::from(tip == Some(0));
                            }
                        },
                    );
                }
            }
            if is_blocked {
                return Err(Declined);
            }
            for place in 0..self.nearby.len() {
                let (near, tip) = (self.nearby[place], first_tip + u16::from(place >= first_tips));
                let touch = (near.body, near.feature, near.probe.normal);
                self.add_contact((rank, tip), touch, near.gap, near.closing_speed);
            }
        }
        Ok(())
    }

    /// Those of a ball with the later balls.
    fn find_pairs(&mut self, rank: usize) {
        let (ball, around) = (&self.balls[rank], self.around);
        for (other, second) in self.balls.iter().enumerate().skip(rank + 1) {
            let (own, other) = (&self.bodies[rank], &self.bodies[other]);
            let offset = own.pose.position - other.pose.position;
            let (gap, normal) =
                (offset.length() - ball.radius - second.radius, offset.normalize_or(DVec3::Y));
            if ball.is_ball()
                && second.is_ball()
                && gap <= TOUCH * ball.radius.min(second.radius)
                && around.graph.collides([ball.slot, second.slot])
            {
                let feature = Feature::Dome { centre: DVec3::ZERO, radius: second.radius };
                let closing_speed = (other.velocity - own.velocity).dot(normal);
                self.add_contact((rank, 0), (second.slot, feature, normal), gap, closing_speed);
            }
        }
    }

    fn add_contact(
        &mut self,
        (rank, tip): (usize, u16),
        (other, feature, normal): (usize, Feature, DVec3),
        gap: f64,
        closing_speed: f64,
    ) {
        let (model, slot) = (self.around.model, self.balls[rank].slot);
        let contact =
            Contact::new([slot, other], tip, feature, normal, model.coefficients(slot, other));
        let (ranks, own) = (
            [Some(rank), rank_of(self.balls, other)],
            contact.tip_at(&model[slot], &self.bodies[rank].pose),
        );
        let part = |rank: Option<usize>, way: DVec3| {
            let solid = rank.filter(|&rank| !self.balls[rank].is_ball());
            let arm = solid.map(|rank| {
                own.lowest(normal) - self.bodies[rank].centre_of_mass(&model[self.balls[rank].slot])
            });
            Spatial { linear: way, angular: arm.unwrap_or_default().cross(way) }
        };
        self.candidates.push(Candidate {
            barrier: Barrier::Contact(contact),
            ranks,
            parts: [part(ranks[0], normal), part(ranks[1], -normal)],
            size: ranks[1].map_or(own.radius, |other| own.radius.min(self.balls[other].radius)),
            gap,
            closing_speed,
            is_lasting: self.contacts.iter().any(|old| {
                (old.ball, old.tip, old.other) == (slot, tip, other)
                    && is_one_contact(old.normal, normal)
            }),
        });
    }

    /// It declines a joint that is far from holding, which the solver draws in.
    fn find_stops(&mut self, time: f64) -> Result<(), Declined> {
        for (index, joint) in self.joints.iter().enumerate().filter(|(_, joint)| joint.holds()) {
            let (ends, size) = (self.ends(joint, time), joint.model.size);
            if joint.error(&ends) > SHALLOW * size {
                return Err(Declined);
            }
            for stop in Stop::BOTH {
                let gap = ends.coordinate(joint).gap_to(stop, &joint.model);
                self.candidates.extend(gap.filter(|gap| gap.position <= TOUCH * size).map(|gap| {
                    Candidate {
                        barrier: Barrier::Stop(index, stop),
                        ranks: joint.ranks(),
                        parts: ends.parts(&gap),
                        size,
                        gap: gap.position,
                        closing_speed: -gap.speed,
                        is_lasting: joint.state.stop == Some(stop),
                    }
                }));
            }
        }
        Ok(())
    }
}
