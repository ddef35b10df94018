//! One block's share of the solver's work, and how it is set up for a slice.

use super::batch::{Batch, Source};
use super::colours::Colouring;
use super::curves;
use super::integrator::Integrator;
use super::slices::Cut;
use super::summary::Summary;
use super::warm_start::warm_start;
use crate::physics::collide::{ContactPoint, Context, MaterialPairs, NarrowPhase, Other, Pairs};
use crate::physics::state::{CacheRange, ContactCache, ContactForces, Impact};
use std::ops::Range;

#[derive(Default)]
pub(super) struct Block {
    pub integrator: Integrator,
    pub cut: Cut,
    pub batch: Batch,
    /// If the slice begins with an impact, the same contacts with no load yet.
    pub impact_batch: Batch,
    pub materials: MaterialPairs,
    /// The contacts that have some restitution.
    pub bouncy: Vec<ContactPoint>,
    /// The others that are new and closing fast, with their speeds. Each is an impact if it comes to bear a load.
    pub striking: Vec<(ContactPoint, f64)>,
    /// In radii, as the slice began.
    pub deepest_overlap: f64,
    /// How many contacts it found, and how many of those could close in the slice.
    pub contacts: usize,
    pub kept: usize,
    /// Where each body's contacts will be cached. They begin empty, with room for all of its contacts.
    pub ranges: Vec<CacheRange>,
    pub overruns: Vec<(usize, f64)>,

    // The rest is filled in once the slice has been accepted.
    pub summaries: Vec<Summary>,
    /// What its contacts do for bodies in other blocks, by rank.
    pub summaries_elsewhere: Vec<(u32, Summary)>,
    /// The ranks of the pairs of bodies that hold each other.
    pub leaning: Vec<[u32; 2]>,
    pub impacts: Vec<Impact>,
}

/// What a block needs only while it is being set up. Blocks take turns with one, so it stays in the cache.
#[derive(Default)]
pub(super) struct Scratch {
    narrow: NarrowPhase,
    colouring: Colouring,
}

impl Block {
    /// `rest` is for all that is left of the step. This finds how much of it the slice can take.
    pub fn set_up(
        &mut self,
        rest: &Context,
        cache: &ContactCache,
        ranks: Range<usize>,
        Scratch { narrow, colouring }: &mut Scratch,
    ) {
        self.collide(rest, cache, ranks.clone(), narrow);
        self.cut = Cut::choose(rest, narrow);
        let context = &Context { slice: self.cut.slice, ..*rest };
        std::mem::swap(&mut self.materials, &mut narrow.materials);
        let (contacts, materials, first_rank) = (&mut narrow.list, &self.materials, ranks.start);
        self.contacts = contacts.len();
        self.bouncy.clear();
        if materials.any(|pair| pair.restitution > 0.0) {
            self.bouncy
                .extend(contacts.iter().filter(|contact| materials.of(contact).restitution > 0.0));
        }
        for curve in &narrow.curves {
            curves::follow(context, curve, &mut contacts[curve.place]);
        }
        if let Some(reach) = self.cut.reach {
            contacts.retain(|contact| contact.gap <= reach || contact.forces.load > 0.0);
        }
        for contact in contacts.iter_mut().filter(|contact| contact.forces.load > 0.0) {
            if matches!(contact.other, Other::Obstacle(_)) && !context.first(contact).is_sphere {
                curves::roll(context, contact);
            }
        }
        self.kept = contacts.len();
        colouring.sort(context, contacts, first_rank);
        self.batch.pack(&Source { context, contacts, materials, colouring, first_rank });
        if let Some(reach) = self.cut.impact_reach {
            for contact in &mut *contacts {
                contact.forces = ContactForces::default();
                // What would bounce must be left until it really strikes.
                if contact.gap <= reach && materials.of(contact).restitution == 0.0 {
                    contact.gap = 0.0;
                }
            }
            self.impact_batch.pack(&Source { context, contacts, materials, colouring, first_rank });
        }
    }

    fn collide(
        &mut self,
        context: &Context,
        cache: &ContactCache,
        ranks: Range<usize>,
        narrow: &mut NarrowPhase,
    ) {
        let block = ranks.start / context.island.block_size;
        let slowest_impact = context.slowest_impact();
        let Pairs { bodies: pairs, obstacles, .. } = &context.island.blocks[block];
        let (mut pairs, mut obstacles) = (&pairs[..], &obstacles[..]);
        narrow.clear();
        self.ranges.clear();
        self.striking.clear();
        self.deepest_overlap = 0.0;
        for rank in ranks {
            let first = narrow.list.len();
            self.ranges.push(CacheRange {
                page: (ContactCache::COPIES + 1 + block) as u32,
                start: first as u32,
                end: first as u32,
            });
            let (pairs, obstacles) = (take_own(&mut pairs, rank), take_own(&mut obstacles, rank));
            narrow.find(context, rank, pairs, obstacles);
            for pair in narrow.list[first..].chunk_by_mut(|a, b| a.other == b.other) {
                warm_start(context, cache, pair);
            }
            for manifold in narrow.list[first..].chunk_by(ContactPoint::shares_a_manifold) {
                let is_new = manifold.iter().all(|contact| contact.forces.load == 0.0);
                for contact in manifold {
                    if -contact.gap > self.deepest_overlap * contact.size {
                        self.deepest_overlap = -contact.gap / contact.size;
                    }
                    if is_new && narrow.materials.of(contact).restitution == 0.0 {
                        let speed = context.approach(contact);
                        if speed > slowest_impact && speed > context.least_impact(contact) {
                            self.striking.push((*contact, speed));
                        }
                    }
                }
            }
        }
    }
}

/// Takes the pairs of this rank off the front of a list.
#[inline(always)]
fn take_own<'a>(list: &mut &'a [[u32; 2]], rank: usize) -> &'a [[u32; 2]] {
    let count = list.iter().take_while(|pair| pair[0] as usize == rank).count();
    list.split_off(..count).unwrap_or_default()
}
