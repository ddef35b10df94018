//! At an event, once nothing is closing: chooses the contacts that last, and what their frictions do.

use super::friction::{Forces, seat};
use super::group::{CONSTRAINTS_A_CONTACT, Group};
use super::parts::{Part, Ranks};
use super::resolve::Candidate;
use super::{Ball, ExactIsland, Support, Touch};
use crate::geometry::Feature;
use crate::physics::collide::Declined;
use crate::physics::constraints::Law;
use crate::physics::state::{Regime, Regimes};
use crate::physics::tolerances::*;
use glam::DVec3;

/// What a set of contacts comes to.
#[derive(Default)]
struct Trial {
    /// For each contact, its load as an acceleration.
    pressures: [f64; MOST_EXACT_CONTACTS],
    /// Of each ball's centre.
    accelerations: [DVec3; MOST_EXACT_BALLS],
}

impl ExactIsland<'_> {
    /// It starts from the last contacts, and changes the one that is most wrong until none is.
    /// With much friction that may go round in circles (Painlevé's paradox), and then it declines.
    pub fn choose_contacts(&mut self, time: f64) -> Result<(), Declined> {
        self.part_overlaps();
        self.candidates.retain(|&Candidate { rank, closing_speed, .. }| {
            let Ball { gravity, radius, .. } = self.balls[rank];
            -closing_speed
                <= LASTING_SPEED.max((2.0 * gravity.length() * LEAST_HOP * radius).sqrt())
        });
        for _ in 0..=4 * self.candidates.len() {
            self.contacts.clear();
            self.contacts.extend(
                self.candidates
                    .iter()
                    .filter(|candidate| candidate.is_lasting)
                    .map(|candidate| candidate.contact),
            );
            if self.contacts.len() > MOST_EXACT_CONTACTS {
                break;
            }
            let trial = self.try_contacts(time);
            let places = |is_lasting: bool| {
                self.candidates
                    .iter()
                    .enumerate()
                    .filter(move |(_, candidate)| candidate.is_lasting == is_lasting)
            };
            let least = |a: &(usize, f64), b: &(usize, f64)| a.1.total_cmp(&b.1);
            let pulling = places(true)
                .map(|(index, _)| index)
                .zip(trial.pressures)
                .filter(|(_, pressure)| *pressure <= 0.1 * STILL_ACCELERATION);
            let closing = places(false)
                .map(|(index, candidate)| (index, self.opening(candidate, &trial, time)))
                .filter(|(_, opening)| *opening < -GRAZING_ACCELERATION);
            let Some((index, _)) = pulling.min_by(least).or_else(|| closing.min_by(least)) else {
                // At a paradox itself the loads have no finite value.
                return trial
                    .accelerations
                    .iter()
                    .all(|acceleration| acceleration.is_finite())
                    .then_some(())
                    .ok_or(Declined);
            };
            self.candidates[index].is_lasting ^= true;
        }
        Err(Declined)
    }

    fn part_overlaps(&mut self) {
        for &Candidate { contact, rank, other, gap, .. } in
            self.candidates.iter().filter(|candidate| candidate.gap < 0.0)
        {
            let shift = gap * if other.is_some() { 0.5 } else { 1.0 } * contact.normal;
            self.bodies[rank].pose.position -= shift;
            other.inspect(|&other| self.bodies[other].pose.position += shift);
        }
    }

    /// How fast a gap that has no contact begins to open.
    fn opening(&self, candidate: &Candidate, trial: &Trial, time: f64) -> f64 {
        let (Candidate { contact, rank, other, .. }, balls) = (candidate, self.balls);
        let group = Group { around: &self.around, balls, contacts: &[], ranks: Ranks::NONE };
        let touch = group.touch(*rank, contact, self.bodies, time);
        let relative = trial.accelerations[*rank]
            - other.map_or(DVec3::ZERO, |other| trial.accelerations[other]);
        relative.dot(touch.normal) - touch.acceleration_to_follow()
    }

    /// Seats the balls on the island's contacts, and chooses their regimes.
    fn try_contacts(&mut self, time: f64) -> Trial {
        self.find_parts();
        let Self { around, balls, bodies, contacts, multibody, .. } = self;
        let mut trial = Trial::default();
        for &part in &*self.parts {
            match part {
                Part::Flying { rank } => {
                    trial.accelerations[rank] =
                        balls[rank].unopposed(bodies[rank].velocity, bodies[rank].spin).0
                }
                Part::Supported { rank, contact: index } => {
                    let (ball, state, contact) =
                        (&balls[rank], &mut bodies[rank], &mut contacts[index]);
                    let motion = &around.motion(contact.other, time);
                    let surface = Support { shape: &around.model[contact.other].shape, motion };
                    // Past an edge a textbook ball is like any other.
                    contact.textbook = ball.textbook
                        && ball.gravity.dot(contact.normal) < 0.0
                        && (contact.feature.is_broad()
                            || matches!(contact.feature, Feature::Bowl { .. }));
                    seat(ball, state, contact, surface);
                    let touch = Touch::on(contact, ball, state, surface);
                    let Forces { load, slide, .. } = Forces::new(ball, &touch, contact);
                    let force = load * touch.normal + slide.force();
                    trial.pressures[index] = touch.pressure();
                    trial.accelerations[rank] = touch.free_acceleration + force / ball.mass;
                }
                Part::Group(ranks) => {
                    let group = Group { around, balls, contacts, ranks };
                    multibody.choose_regimes(&group, bodies, time);
                    let mut chosen = [None; MOST_EXACT_CONTACTS];
                    for ((index, ..), own) in group
                        .own_contacts()
                        .zip(multibody.system.constraints.chunks(CONSTRAINTS_A_CONTACT))
                    {
                        let [slide, roll, twist] = [1, 2, 3].map(|place| match own[place].law {
                            Law::Dry(friction) => friction.regime,
                            Law::Rigid { .. } => Regime::Held,
                        });
                        chosen[index] = Some(Regimes { slide, roll, twist });
                        trial.pressures[index] = multibody.pressure(own[0].rows.start);
                    }
                    for (contact, regimes) in contacts.iter_mut().zip(chosen) {
                        contact.regimes = regimes.unwrap_or(contact.regimes);
                    }
                    for (place, rank) in ranks.iter().enumerate() {
                        trial.accelerations[rank] = multibody.acceleration(place).linear;
                    }
                }
            }
        }
        trial
    }
}
