//! Turns the solver's result into the bodies' new state.

use super::block::SolverBlock;
use super::colours::Zone;
use super::constraint::LoadedContact;
use super::integrator::SolverBody;
use super::sides::SubstepTime;
use super::summary::Summary;
use crate::geometry::{Pose, rotation};
use crate::physics::collide::{ContactPoint, Context, Other, Proxy};
use crate::physics::model::WorldModel;
use crate::physics::state::{BodyState, CachedPoint};
use glam::DVec3;

impl SolverBlock {
    /// Lifts what has sunk too deep, and notes the bodies that went beyond what was `planned` for the step.
    pub fn correct(
        &mut self,
        context: &Context,
        planned: &[Proxy],
        states: &mut [SolverBody],
        first_rank: usize,
        clock: SubstepTime,
    ) {
        self.batch.lift(states, clock);
        let proxies = context.island.proxies[first_rank..].iter().zip(&planned[first_rank..]);
        for (state, (proxy, planned)) in states.iter().zip(proxies) {
            let moved = proxy.centre - planned.centre + state.moved;
            if let Some(overrun) = planned.overrun(moved) {
                self.overruns.push((proxy.slot, overrun));
            }
        }
    }

    /// Notes the loaded contacts for the next slice, and what they come to for each body.
    pub fn cache_contacts(
        &mut self,
        context: &Context,
        states: &[SolverBody],
        first_rank: usize,
        clock: SubstepTime,
        page: &mut Vec<CachedPoint>,
    ) {
        let Self { batch, ranges, summaries, summaries_elsewhere, leaning, .. } = self;
        super::make_room(page, self.contacts, (super::PACKED + 1) * context.island.block_size);
        // Old points need no clearing: each range covers only those that are written below.
        page.resize(self.contacts, CachedPoint::default());
        leaning.clear();
        summaries.clear();
        summaries.resize(ranges.len(), Summary::default());
        for zone in Zone::ALL {
            let start = zone.ranks(context, first_rank).start;
            let states = states.get(start..).unwrap_or_default();
            batch.report(
                zone,
                states,
                clock,
                #[inline(always)]
                |contact| {
                    let LoadedContact {
                        bodies: [Other::Body(own), other],
                        arm,
                        normal,
                        forces,
                        ..
                    } = contact
                    else {
                        return;
                    };
                    let index = |place: u32| (start + place as usize).wrapping_sub(first_rank);
                    let summary = Summary::of(&contact);
                    summaries[index(own)].join(summary);
                    let other = match other {
                        Other::Obstacle(slot) => slot,
                        Other::Body(place) => {
                            match summaries.get_mut(index(place)) {
                                Some(other) => other.join(summary),
                                None => summaries_elsewhere.push((start as u32 + place, summary)),
                            }
                            if contact.holds {
                                leaning.push([own, place].map(|place| start as u32 + place));
                            }
                            states[place as usize].slot
                        }
                    };
                    let range = &mut ranges[index(own)];
                    page[range.end as usize] =
                        CachedPoint { other, arm: arm.as_vec3(), normal: normal.as_vec3(), forces };
                    range.end += 1;
                },
            );
        }
    }

    /// Reports the impacts that were left to the substeps.
    pub fn report_impacts(&mut self, context: &Context, first_rank: usize, page: &[CachedPoint]) {
        let bore_a_load = |contact: &ContactPoint| {
            let range = self.ranges[contact.body as usize - first_rank];
            page[range.start as usize..range.end as usize].iter().any(|known| {
                known.other as usize == context.other_slot(contact)
                    && known.arm == contact.arm.as_vec3()
            })
        };
        let manifolds = self.striking.chunk_by(|a, b| a.0.shares_a_manifold(&b.0));
        let struck =
            manifolds.filter_map(|manifold| manifold.iter().find(|strike| bore_a_load(&strike.0)));
        self.impacts.extend(struck.map(|(contact, speed)| context.impact(contact, *speed)));
    }

    /// `index` is the body's place in this block.
    #[inline(always)]
    pub fn store(
        &self,
        model: &WorldModel,
        index: usize,
        proxy: &Proxy,
        solved: &SolverBody,
        body: &mut BodyState,
    ) {
        let rotation = match self.integrator.general_body(index) {
            Some(general) => general.rotation,
            None => rotation::turn(body.pose.rotation, solved.turned),
        };
        let centre_to_origin = if proxy.is_sphere {
            DVec3::ZERO
        } else {
            rotation * -model[proxy.slot].centre_of_mass
        };
        body.pose = Pose::new(proxy.centre + solved.moved + centre_to_origin, rotation);
        (body.velocity, body.spin) = (solved.velocity, solved.spin);
        let summary = self.summaries[index];
        body.touching = summary.touching();
        let can_roll = proxy.is_sphere || model[proxy.slot].rolling_radius > 0.0;
        body.ball_state = can_roll.then_some(summary.ball_state());
    }
}
