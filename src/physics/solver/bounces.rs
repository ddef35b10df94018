//! Bouncy impacts, one at a time and fastest first, before the substeps.
//!
//! Restitution applied to every contact together would turn a Newton's cradle into mush.
//! The price of this way is that a bounce comes up to one step early.

use super::Job;
use super::contact::{Contact, Other};
use super::narrow::Contacts;
use super::sides::turning_across;
use super::state::State;
use crate::physics::Event;
use crate::physics::tolerances::*;
use glam::{DMat3, DVec3};

const FEWEST_ROUNDS: usize = 3;
/// For a patch of several points, which share an impact between them.
const PATCH_SWEEPS: usize = 24;
const MOST_POINTS: usize = 8;

/// An impact's closing speed, and its neighbourhood and places among that one's contacts.
type Due = (f64, usize, std::ops::Range<usize>);

#[derive(Default)]
pub(super) struct Bounces {
    due: Vec<Due>,
}

impl Job<'_> {
    /// What gravity alone gives in a step or two is a body settling, and no impact.
    pub(super) fn least_impact(&self) -> f64 {
        PLASTIC_SPEED.max(2.0 * self.gravity.length() * self.duration)
    }

    /// The closing speed, if the gap would be gone before the step is.
    fn closing(&self, contact: &Contact, states: &[State]) -> Option<f64> {
        let speed = -self.relative(contact, states, 0.0).0.dot(contact.normal);
        let falling = (-self.gravity.dot(contact.normal)).max(0.0) * self.duration;
        (speed > 0.0 && contact.gap <= (speed + falling) * self.duration).then_some(speed)
    }

    pub(super) fn impact(&self, contact: &Contact, speed: f64) -> Event {
        let (mover, time) = (self.first(contact), (contact.gap / speed).clamp(0.0, self.duration));
        let point = mover.centre + contact.arm + time * mover.velocity;
        Event::impact(
            self.start + time,
            self.bodies[mover.slot].id,
            self.bodies[self.other_slot(contact)].id,
            point,
            speed,
        )
    }
}

impl Bounces {
    pub fn resolve<'a>(
        &mut self,
        job: &Job,
        contacts: impl Fn(usize) -> &'a Contacts,
        states: &mut [State],
        events: &mut Vec<Event>,
    ) {
        let bouncy =
            (0..job.neighbourhoods.len()).filter(|&index| contacts(index).palette.is_bouncy());
        let count: usize = bouncy.clone().map(|index| contacts(index).list.len()).sum();
        let least = job.least_impact();
        let fastest = |patch: &[Contact], states: &[State]| {
            patch
                .iter()
                .filter_map(|contact| job.closing(contact, states))
                .reduce(f64::max)
                .filter(|&speed| speed > least)
        };
        for _ in 0..FEWEST_ROUNDS.max(BOUNCE_BUDGET / count.max(50)) {
            self.due.clear();
            for index in bouncy.clone() {
                let (Contacts { list, palette, .. }, mut end) = (contacts(index), 0);
                for patch in list.chunk_by(Contact::shares_a_patch) {
                    end += patch.len();
                    if palette.of(&patch[0]).restitution > 0.0 {
                        self.due.extend(
                            fastest(patch, states)
                                .map(|speed| (speed, index, end - patch.len()..end)),
                        );
                    }
                }
            }
            if self.due.is_empty() {
                break;
            }
            self.due.sort_unstable_by(|a, b| {
                b.0.total_cmp(&a.0).then((a.1, a.2.start).cmp(&(b.1, b.2.start)))
            });
            for (_, index, places) in &self.due {
                let (palette, patch) =
                    (&contacts(*index).palette, &contacts(*index).list[places.clone()]);
                if let Some(speed) = fastest(patch, states) {
                    events.push(job.impact(&patch[0], speed));
                    let coefficients = palette.of(&patch[0]);
                    bounce(job, patch, states, coefficients.restitution, coefficients.friction);
                }
            }
        }
    }
}

/// The bodies at one point of an impact.
struct Blow<'a> {
    contact: &'a Contact,
    /// For each that can move: its rank, its inverse mass and inertia, its arm, and the sign of its impulse.
    ends: [Option<(usize, f64, DMat3, DVec3, f64)>; 2],
}

impl<'a> Blow<'a> {
    fn new(job: &Job, contact: &'a Contact) -> Self {
        let end = |rank: u32, arm: DVec3, sign: f64| {
            let mover = &job.movers[rank as usize];
            (rank as usize, mover.inverse_mass, job.inverse_inertia(mover), arm, sign)
        };
        let second = match contact.other {
            Other::Mover(rank) => {
                Some(end(rank, job.other_arm(contact, &job.movers[rank as usize]), -1.0))
            }
            Other::Obstacle(_) => None,
        };
        Self { contact, ends: [Some(end(contact.mover, contact.arm, 1.0)), second] }
    }

    fn mobility(&self, turning: impl Fn(&DMat3, DVec3) -> f64) -> f64 {
        self.ends
            .iter()
            .flatten()
            .map(|(_, inverse_mass, tensor, arm, _)| inverse_mass + turning(tensor, *arm))
            .sum()
    }

    fn apply(&self, states: &mut [State], impulse: DVec3) {
        for &(rank, inverse_mass, tensor, arm, sign) in self.ends.iter().flatten() {
            states[rank].velocity += sign * inverse_mass * impulse;
            states[rank].spin += sign * (tensor * arm.cross(impulse));
        }
    }
}

/// Stops the closing, gives e times those impulses again, then lets friction oppose the slip.
/// No stage can add energy. For a ball it is the same law as on the exact path.
fn bounce(job: &Job, patch: &[Contact], states: &mut [State], restitution: f64, friction: f64) {
    let mut due = patch.iter().filter(|contact| job.closing(contact, states).is_some());
    let mut points: [_; MOST_POINTS] = std::array::from_fn(|_| {
        due.next().map(|contact| (Blow::new(job, contact), 0.0, DVec3::ZERO))
    });
    let (normal, sweeps) = (patch[0].normal, if patch.len() == 1 { 1 } else { PATCH_SWEEPS });
    for _ in 0..sweeps {
        for (blow, push, _) in points.iter_mut().flatten() {
            let mobility =
                blow.mobility(|tensor, arm| arm.cross(normal).dot(tensor * arm.cross(normal)));
            let change =
                (-job.relative(blow.contact, states, 0.0).0.dot(normal) / mobility).max(-*push);
            blow.apply(states, change * normal);
            *push += change;
        }
    }
    for (blow, push, _) in points.iter().flatten() {
        blow.apply(states, restitution * push * normal);
    }
    for _ in 0..sweeps {
        for (blow, push, rub) in points.iter_mut().flatten() {
            let slip = job.relative(blow.contact, states, 0.0).0.reject_from_normalized(normal);
            let wanted =
                *rub - slip / blow.mobility(|tensor, arm| turning_across(tensor, arm, normal));
            let allowed = wanted.clamp_length_max(friction * (1.0 + restitution) * *push);
            blow.apply(states, allowed - *rub);
            *rub = allowed;
        }
    }
}
