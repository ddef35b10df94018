//! Bouncy impacts, one at a time and fastest first, before the substeps.
//!
//! Restitution applied to every contact together would turn a Newton's cradle into mush.
//! The price of this way is that a bounce comes up to one tick early.

use super::integrator::SolverBody;
use super::joints::Mechanisms;
use crate::physics::collide::{ContactPoint, Context, MaterialPairs, Other};
use crate::physics::constraints::{Ends, Member, Point, System};
use crate::physics::model::Coefficients;
use crate::physics::state::{BodyState, Impact, Load, Phase, StepJoint};
use crate::physics::tolerances::*;

const FEWEST_ROUNDS: usize = 3;

/// So many bodies share a bounce through their joints. Those beyond are dragged along afterwards, which loses some of it.
const MOST_MEMBERS: usize = 4;

/// An impact's closing speed, and its block and places among that one's contacts.
type Due = (f64, usize, std::ops::Range<usize>);

#[derive(Default)]
pub(super) struct Bounces {
    due: Vec<Due>,
    /// The pairs whose impact has been reported. A squeezed body rattles, and once a step is enough.
    reported: std::collections::HashSet<(u32, Other)>,
    system: System,
}

impl Context<'_> {
    /// The closing speed, if it makes an impact and the gap would be gone within a tick.
    fn closing(&self, contact: &ContactPoint, states: &[SolverBody]) -> Option<f64> {
        let speed = -self.relative(contact, |rank| states[rank], 0.0).dot(contact.normal);
        let tick = self.slice.tick;
        let falling = (-self.model.gravity.dot(contact.normal)).max(0.0) * tick;
        (speed > 0.0
            && contact.gap <= LOOK_AHEAD * (speed + falling) * tick
            && speed > self.least_impact(contact))
        .then_some(speed)
    }

    pub(super) fn impact(&self, contact: &ContactPoint, speed: f64) -> Impact {
        let (proxy, wait) =
            (self.first(contact), (contact.gap / speed).clamp(0.0, self.slice.duration));
        let (time, point) =
            (self.slice.start + wait, proxy.centre + contact.arm + wait * proxy.velocity);
        Impact { time, slots: [proxy.slot, self.other_slot(contact)], point, closing_speed: speed }
    }
}

impl Bounces {
    pub fn begin_step(&mut self) {
        self.reported.clear();
    }

    /// `bouncy` gives a block's contacts that have some restitution. Returns whether any bounced.
    pub fn resolve<'a>(
        &mut self,
        context: &Context,
        bouncy: impl Fn(usize) -> (&'a [ContactPoint], &'a MaterialPairs),
        states: &mut [SolverBody],
        (mechanisms, joints): (&mut Mechanisms, &mut [StepJoint]),
        impacts: &mut Vec<Impact>,
    ) -> bool {
        let blocks = 0..context.island.blocks.len();
        let count: usize = blocks.clone().map(|index| bouncy(index).0.len()).sum();
        let mut has_bounced = false;
        let fastest = |manifold: &[ContactPoint], states: &[SolverBody]| {
            manifold.iter().filter_map(|contact| context.closing(contact, states)).reduce(f64::max)
        };
        for _ in 0..FEWEST_ROUNDS.max(BOUNCE_BUDGET / count.max(5)) {
            self.due.clear();
            for index in blocks.clone() {
                let mut end = 0;
                for manifold in bouncy(index).0.chunk_by(ContactPoint::shares_a_manifold) {
                    end += manifold.len();
                    self.due.extend(
                        fastest(manifold, states)
                            .map(|speed| (speed, index, end - manifold.len()..end)),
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
                let manifold = &contacts[places.clone()];
                if let Some(speed) = fastest(manifold, states) {
                    if self.reported.insert((manifold[0].body, manifold[0].other)) {
                        impacts.push(context.impact(&manifold[0], speed));
                    }
                    bounce(
                        context,
                        manifold,
                        states,
                        joints,
                        materials.of(&manifold[0]),
                        &mut self.system,
                    );
                    has_bounced = true;
                }
            }
            mechanisms.absorb(context, states, joints);
        }
        has_bounced
    }
}

fn bounce(
    context: &Context,
    manifold: &[ContactPoint],
    states: &mut [SolverBody],
    joints: &mut [StepJoint],
    coefficients: &Coefficients,
    system: &mut System,
) {
    let (normal, together) = (manifold[0].normal, TOGETHER * manifold[0].size);
    let velocity = |contact: &ContactPoint, states: &[SolverBody]| {
        context.relative(contact, |rank| states[rank], 0.0)
    };
    // Only the points that land first take part. The others get their turn afterwards.
    let landing =
        |contact: &ContactPoint| Some(contact.gap.max(0.0) / context.closing(contact, states)?);
    let first = manifold.iter().filter_map(landing).fold(f64::INFINITY, f64::min);
    let second = match manifold[0].other {
        Other::Body(rank) => Some(rank as usize),
        Other::Obstacle(_) => None,
    };
    let member = |rank: usize| {
        let model = &context.model[context.island.proxies[rank].slot];
        Member::new(rank, model, &context.bodies[rank], context.model.gravity, Load::default(), 0.0)
    };
    system.begin([Some(manifold[0].body as usize), second].into_iter().flatten().map(member));
    if system.members.iter().any(|member| context.island.proxies[member.rank].is_jointed) {
        add_joints(context, states, joints, member, system);
    }
    for contact in manifold {
        let (slip, gap) = (velocity(contact, states), contact.gap);
        if gap + first * slip.dot(normal) <= together {
            let second =
                context.second(contact).map(|other| (1, context.other_arm(contact, other)));
            system.add_impact(
                &Point { first: (0, contact.arm), second, normal, gap, slip },
                coefficients.friction,
            );
        }
    }
    system.strike(coefficients.restitution);
    // The next round strikes again, without it.
    if let Some(index) = system.overstrained(joints, context.slice.step) {
        return joints[index].let_go(Phase::Broken, context.slice.start);
    }
    for (place, member) in system.members.iter().enumerate() {
        let change = system.effect_on_member(place);
        states[member.rank].velocity += change.linear;
        states[member.rank].spin += change.angular;
    }
}

/// Adds the bodies that are most closely jointed to a system's, and the joints among them all.
fn add_joints(
    context: &Context,
    states: &[SolverBody],
    joints: &[StepJoint],
    member: impl Fn(usize) -> Member,
    system: &mut System,
) {
    let holding = || joints.iter().enumerate().filter(|(_, joint)| joint.holds());
    let place =
        |system: &System, rank: usize| system.members.iter().position(|own| own.rank == rank);
    for next in 0..MOST_MEMBERS {
        let Some(rank) = system.members.get(next).map(|member| member.rank) else { break };
        let own =
            holding().map(|(_, joint)| joint.ranks()).filter(|ranks| ranks.contains(&Some(rank)));
        for other in own.flatten().flatten() {
            if system.members.len() < MOST_MEMBERS && place(system, other).is_none() {
                system.members.push(member(other));
            }
        }
    }
    let state = |rank: usize| BodyState {
        velocity: states[rank].velocity,
        spin: states[rank].spin,
        ..context.bodies[rank]
    };
    for (index, joint) in holding() {
        let places = joint.ranks().map(|rank| rank.map(|rank| place(system, rank)));
        if !places.contains(&Some(None)) {
            let ends = Ends::of(
                joint,
                (context.model, context.island.kinematics),
                context.slice.start,
                state,
            );
            system.add_joint((index, joint), &ends, places.map(Option::flatten), joint.state.stop);
        }
    }
}
