//! Bouncy impacts, one at a time and fastest first, before the substeps.
//!
//! Restitution applied to every contact together would turn a Newton's cradle into mush.
//! The price of this way is that a bounce comes up to one step early.

use super::integrator::SolverBody;
use super::sides::turning_across;
use crate::physics::collide::Context;
use crate::physics::collide::{ContactPoint, MaterialPairs, Other};
use crate::physics::state::Impact;
use crate::physics::tolerances::*;
use glam::{DMat3, DVec3};

const FEWEST_ROUNDS: usize = 3;
/// For a patch of several points, which share an impact between them.
const PATCH_SWEEPS: usize = 200;
/// Steps. It looks a little beyond this one, so that an impact on the border is not left to the substeps.
const LOOK_AHEAD: f64 = 1.1;
const MOST_POINTS: usize = 8;

/// An impact's closing speed, and its block and places among that one's contacts.
type Due = (f64, usize, std::ops::Range<usize>);

#[derive(Default)]
pub(super) struct Bounces {
    due: Vec<Due>,
    /// The pairs whose impact has been reported. A squeezed body rattles, and once a step is enough.
    reported: std::collections::HashSet<(u32, Other)>,
}

impl Context<'_> {
    /// What gravity alone gives in a step or two is a body settling, and no impact.
    pub(super) fn least_impact(&self) -> f64 {
        PLASTIC_SPEED.max(2.0 * self.model.gravity.length() * self.duration)
    }

    /// The closing speed, if the gap would be gone before the step is.
    fn closing(&self, contact: &ContactPoint, states: &[SolverBody]) -> Option<f64> {
        let speed = -self.relative(contact, |rank| states[rank], 0.0).dot(contact.normal);
        let falling = (-self.model.gravity.dot(contact.normal)).max(0.0) * self.duration;
        (speed > 0.0 && contact.gap <= LOOK_AHEAD * (speed + falling) * self.duration)
            .then_some(speed)
    }

    pub(super) fn impact(&self, contact: &ContactPoint, speed: f64) -> Impact {
        let (proxy, time) = (self.first(contact), (contact.gap / speed).clamp(0.0, self.duration));
        let point = proxy.centre + contact.arm + time * proxy.velocity;
        Impact { time, slots: [proxy.slot, self.other_slot(contact)], point, closing_speed: speed }
    }
}

impl Bounces {
    /// `bouncy` gives a block's contacts that have some restitution. Returns whether any bounced.
    pub fn resolve<'a>(
        &mut self,
        context: &Context,
        bouncy: impl Fn(usize) -> (&'a [ContactPoint], &'a MaterialPairs),
        states: &mut [SolverBody],
        impacts: &mut Vec<Impact>,
    ) -> bool {
        let blocks = 0..context.island.blocks.len();
        let count: usize = blocks.clone().map(|index| bouncy(index).0.len()).sum();
        self.reported.clear();
        let least = context.least_impact();
        let fastest = |patch: &[ContactPoint], states: &[SolverBody]| {
            patch
                .iter()
                .filter_map(|contact| context.closing(contact, states))
                .reduce(f64::max)
                .filter(|&speed| speed > least)
        };
        for _ in 0..FEWEST_ROUNDS.max(BOUNCE_BUDGET / count.max(50)) {
            self.due.clear();
            for index in blocks.clone() {
                let mut end = 0;
                for patch in bouncy(index).0.chunk_by(ContactPoint::shares_a_manifold) {
                    end += patch.len();
                    self.due.extend(
                        fastest(patch, states).map(|speed| (speed, index, end - patch.len()..end)),
                    );
                }
            }
            if self.due.is_empty() {
                break;
            }
            self.due.sort_unstable_by(|a, b| {
                b.0.total_cmp(&a.0).then((a.1, a.2.start).cmp(&(b.1, b.2.start)))
            });
            for (_, index, places) in &self.due {
                let (contacts, materials) = bouncy(*index);
                let patch = &contacts[places.clone()];
                if let Some(speed) = fastest(patch, states) {
                    if self.reported.insert((patch[0].body, patch[0].other)) {
                        impacts.push(context.impact(&patch[0], speed));
                    }
                    let coefficients = materials.of(&patch[0]);
                    bounce(context, patch, states, coefficients.restitution, coefficients.friction);
                }
            }
        }
        !self.reported.is_empty()
    }
}

/// One body's end of an impact.
#[derive(Clone, Copy)]
struct End {
    rank: usize,
    inverse_mass: f64,
    inverse_inertia: DMat3,
    arm: DVec3,
    /// Of the impulse that it gets.
    sign: f64,
}

/// One point of an impact, and the impulses there so far.
struct Blow<'a> {
    contact: &'a ContactPoint,
    ends: [Option<End>; 2],
    push: f64,
    rub: DVec3,
}

impl<'a> Blow<'a> {
    fn new(context: &Context, contact: &'a ContactPoint) -> Self {
        let end = |rank: u32, arm: DVec3, sign: f64| {
            let proxy = &context.island.proxies[rank as usize];
            End {
                rank: rank as usize,
                inverse_mass: proxy.inverse_mass,
                inverse_inertia: context.inverse_inertia(rank as usize),
                arm,
                sign,
            }
        };
        let second = match contact.other {
            Other::Body(rank) => Some(end(
                rank,
                context.other_arm(contact, &context.island.proxies[rank as usize]),
                -1.0,
            )),
            Other::Obstacle(_) => None,
        };
        Self {
            contact,
            ends: [Some(end(contact.body, contact.arm, 1.0)), second],
            push: 0.0,
            rub: DVec3::ZERO,
        }
    }

    fn mobility(&self, turning: impl Fn(&DMat3, DVec3) -> f64) -> f64 {
        self.ends
            .iter()
            .flatten()
            .map(|end| end.inverse_mass + turning(&end.inverse_inertia, end.arm))
            .sum()
    }

    fn apply(&self, states: &mut [SolverBody], impulse: DVec3) {
        for end in self.ends.iter().flatten() {
            states[end.rank].velocity += end.sign * end.inverse_mass * impulse;
            states[end.rank].spin += end.sign * (end.inverse_inertia * end.arm.cross(impulse));
        }
    }
}

/// Repeats `correct`, which returns the size of its change, over the points until they agree.
fn converge(blows: &mut [Option<Blow>], mut correct: impl FnMut(&mut Blow) -> f64) {
    let mut total = 0.0;
    for _ in 0..if blows[1].is_some() { PATCH_SWEEPS } else { 1 } {
        let change: f64 = blows.iter_mut().flatten().map(&mut correct).sum();
        total += change;
        if change <= 1e-14 * total {
            break;
        }
    }
}

/// Stops the closing, gives e times those impulses again, then lets friction oppose the slip.
/// No stage can add energy. For a ball it is the same law as on the exact path.
fn bounce(
    context: &Context,
    patch: &[ContactPoint],
    states: &mut [SolverBody],
    restitution: f64,
    friction: f64,
) {
    let (normal, together) = (patch[0].normal, TOGETHER * patch[0].size);
    let velocity = |contact: &ContactPoint, states: &[SolverBody]| {
        context.relative(contact, |rank| states[rank], 0.0)
    };
    // Only the points that land first take part. The others get their turn afterwards.
    let landing = |contact: &ContactPoint| {
        Some(
            contact.gap.max(0.0)
                / context
                    .closing(contact, states)
                    .filter(|&speed| speed > context.least_impact())?,
        )
    };
    let first = patch.iter().filter_map(landing).fold(f64::INFINITY, f64::min);
    let mut landed = patch
        .iter()
        .filter(|contact| contact.gap + first * velocity(contact, states).dot(normal) <= together);
    let mut blows: [_; MOST_POINTS] =
        std::array::from_fn(|_| landed.next().map(|contact| Blow::new(context, contact)));

    converge(&mut blows, |blow| {
        let mobility =
            blow.mobility(|tensor, arm| arm.cross(normal).dot(tensor * arm.cross(normal)));
        let change = (-velocity(blow.contact, states).dot(normal) / mobility).max(-blow.push);
        blow.apply(states, change * normal);
        blow.push += change;
        change.abs()
    });
    for blow in blows.iter().flatten() {
        blow.apply(states, restitution * blow.push * normal);
    }
    converge(&mut blows, |blow| {
        let slip = velocity(blow.contact, states).reject_from_normalized(normal);
        let wanted =
            blow.rub - slip / blow.mobility(|tensor, arm| turning_across(tensor, arm, normal));
        let change = wanted.clamp_length_max(friction * (1.0 + restitution) * blow.push) - blow.rub;
        blow.apply(states, change);
        blow.rub += change;
        change.length()
    });
}
