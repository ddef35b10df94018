//! At an event: applies the impacts that are due.

use super::ExactIsland;
use super::candidates::{Barrier, Candidate};
use super::components::Ranks;
use super::group::Group;
use super::multibody::displace;
use crate::physics::collide::Declined;
use crate::physics::constraints::Spatial;
use crate::physics::state::{Impact, Phase};
use crate::physics::tolerances::*;

impl ExactIsland<'_> {
    /// Applies the impacts that are due, fastest first, and then chooses the lasting contacts afresh.
    #[inline(never)]
    pub fn resolve(&mut self, time: f64) -> Result<(), Declined> {
        self.effort.events += 1;
        if self.must_decline() {
            return Err(Declined);
        }
        self.switch_joints(time);
        self.find_candidates(time)?;
        for index in 0..self.joints.len() {
            // A joint that breaks leaves the blow to those that are left.
            while let Some(rank) = self.jerked_by(index, time)
                && !self.strike(rank, None, time)
            {}
        }
        for _ in 0..MOST_IMPACTS_AT_ONCE {
            let fastest =
                self.candidates.iter().max_by(|a, b| a.closing_speed.total_cmp(&b.closing_speed));
            match fastest.filter(|fastest| fastest.closing_speed > LASTING_SPEED) {
                Some(&fastest) => _ = self.strike(fastest.rank(), Some(&fastest), time),
                None => return self.choose_contacts(time),
            }
        }
        Err(Declined)
    }

    /// An impact, the joints and the contacts that bear a load around it are one problem. With nothing `struck`, it is the
    /// plastic impulse of a joint on the body at `rank`. Returns false if a joint broke, and then nothing else has changed.
    ///
    /// Balls that merely touch are left for their own turn, or a Newton's cradle would turn to mush.
    /// So is an obstacle that a ball is leaving, which would otherwise stop it dead if it were knocked back.
    /// After a plastic impact they would all end up together anyway.
    fn strike(&mut self, rank: usize, struck: Option<&Candidate>, time: f64) -> bool {
        let restitution = struck
            .and_then(|struck| {
                Some(struck.contact()?.coefficients.restitution_at(struck.closing_speed))
            })
            .unwrap_or(0.0);
        let takes_part = |candidate: &Candidate| {
            candidate.is_lasting
                || (candidate.ranks.contains(&None) && candidate.closing_speed > -PLASTIC_SPEED)
                || restitution == 0.0
                || struck.is_some_and(|struck| candidate.ranks == struck.ranks)
        };
        let pairs = self.candidates.iter().filter(|own| takes_part(own)).map(|own| own.ranks);
        let ranks = Ranks::joined(rank, pairs.chain(self.jointed_pairs()));
        let takes_part =
            |candidate: &Candidate| takes_part(candidate) && ranks.contains(candidate.rank());
        self.assemble_impact(ranks, takes_part, time);
        let Self { around, bodies, candidates, joints, multibody, .. } = self;
        let system = multibody.spare_system();
        system.strike(restitution);
        if let Some(index) = system.overstrained(joints, around.model.step()) {
            joints[index].let_go(Phase::Broken, time);
            candidates.retain(
                |candidate| !matches!(candidate.barrier, Barrier::Stop(joint, _) if joint == index),
            );
            return false;
        }
        for candidate in candidates.iter_mut() {
            if let Some(contact) = candidate.contact()
                && takes_part(candidate)
                && candidate.closing_speed >= PLASTIC_SPEED
            {
                let tip =
                    contact.tip_at(&around.model[contact.ball], &bodies[candidate.rank()].pose);
                self.impacts.push(Impact {
                    time,
                    slots: [contact.ball, contact.other],
                    point: tip.lowest(contact.normal),
                    closing_speed: candidate.closing_speed,
                });
            }
            candidate.closing_speed -= candidate.opening(|rank| match ranks.contains(rank) {
                true => system.effect_on_member(ranks.place(rank)),
                false => Spatial::ZERO,
            });
        }
        for (place, rank) in ranks.iter().enumerate() {
            let (body, change) = (&mut bodies[rank], system.effect_on_member(place));
            (body.velocity, body.spin) =
                (body.velocity + change.linear, body.spin + change.angular);
            if around.model.audits {
                body.ledger = body.ledger.plus(system.impact_ledger(place), 1.0);
            }
        }
        true
    }

    /// Ends every overlap, and mends the joints.
    pub fn part_overlaps(&mut self, time: f64) {
        if self.is_only_balls() {
            for candidate in self.candidates.iter().filter(|candidate| candidate.gap < 0.0) {
                let shift = candidate.gap / candidate.ranks.iter().flatten().count() as f64;
                for (rank, part) in candidate.ranks.iter().zip(candidate.parts) {
                    rank.inspect(|&rank| self.bodies[rank].pose.position -= shift * part.linear);
                }
            }
        } else if self.candidates.iter().any(|candidate| candidate.gap < 0.0) {
            self.assemble_impact(Ranks::first(self.balls.len()), |_| true, time);
            let system = self.multibody.spare_system();
            system.part_overlaps();
            for (place, member) in system.members.iter().enumerate() {
                displace(member, &mut self.bodies[member.rank], system.effect_on_member(place));
            }
        }
    }

    /// Fills the spare system with some bodies, their joints, and those candidates that take part.
    fn assemble_impact(
        &mut self,
        ranks: Ranks,
        takes_part: impl Fn(&Candidate) -> bool,
        time: f64,
    ) {
        let Self { around, balls, bodies, joints, multibody, .. } = self;
        let (group, system) =
            (Group { around, balls, contacts: &[], joints, ranks }, multibody.spare_system());
        let candidates = || self.candidates.iter().filter(|candidate| takes_part(candidate));
        system.begin(group.members(bodies));
        for (rank, contact) in candidates().filter_map(|own| Some((own.rank(), own.contact()?))) {
            let touch = group.touch(rank, contact, bodies, time);
            system.add_impact(
                &group.point(rank, contact, &touch, bodies),
                contact.coefficients.friction,
            );
        }
        for (index, joint) in group.own_joints() {
            let stops = candidates().filter_map(|candidate| match candidate.barrier {
                Barrier::Stop(joint, stop) if joint == index => Some(stop),
                _ => None,
            });
            system.add_joint(
                (index, joint),
                &group.ends(joint, bodies, time),
                group.places(joint),
                stops,
            );
        }
    }
}
