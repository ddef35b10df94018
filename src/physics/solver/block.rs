//! One neighbourhood's share of the solver's work, and how it is set up for a step.

use super::Job;
use super::batch::{Batch, Source};
use super::colours::Colouring;
use super::contact::{Contact, Palette, Remembered, Shelf};
use super::finish::Hold;
use super::narrow::Narrow;
use super::recall::recall;
use super::state::Drift;
use crate::physics::Event;
use crate::physics::mover::{Fate, Neighbourhood};
use std::ops::Range;

#[derive(Default)]
pub(super) struct Block {
    pub drift: Drift,
    pub batch: Batch,
    pub palette: Palette,
    /// The contacts that have some restitution.
    pub bouncy: Vec<Contact>,
    /// The others that are new and closing fast, with their speeds. Each is an impact if it comes to bear a load.
    pub striking: Vec<(Contact, f64)>,
    /// In radii, as the step began.
    pub deepest_overlap: f64,
    /// How many contacts it has.
    pub contacts: usize,
    /// For each body. They begin empty, with room for all of its contacts.
    pub shelves: Vec<Shelf>,
    /// What its sleepers had in the last step, which goes after that room.
    pub slept_on: Vec<Remembered>,
    pub overruns: Vec<(usize, f64)>,

    // The rest is filled in once the step has been accepted.
    pub holds: Vec<Hold>,
    /// What its contacts do for bodies in other blocks, by rank.
    pub holds_elsewhere: Vec<(u32, Hold)>,
    pub events: Vec<Event>,
}

/// What a block needs only while it is being set up. Blocks take turns with one, so it stays in the cache.
#[derive(Default)]
pub(super) struct Bench {
    narrow: Narrow,
    colouring: Colouring,
}

impl Block {
    pub fn set_up(
        &mut self,
        job: &Job,
        ranks: Range<usize>,
        Bench { narrow, colouring }: &mut Bench,
    ) {
        self.collide(job, ranks.clone(), narrow);
        std::mem::swap(&mut self.palette, &mut narrow.palette);
        let (contacts, palette, first_rank) = (&narrow.list[..], &self.palette, ranks.start);
        self.contacts = contacts.len();
        self.bouncy.clear();
        if palette.any(|pair| pair.restitution > 0.0) {
            self.bouncy
                .extend(contacts.iter().filter(|contact| palette.of(contact).restitution > 0.0));
        }
        colouring.sort(job, contacts, first_rank);
        self.batch.pack(&Source { job, contacts, palette, colouring, first_rank });

        self.slept_on.clear();
        for (shelf, mover) in self.shelves.iter_mut().zip(&job.movers[ranks]) {
            if mover.fate == Fate::Asleep {
                shelf.start = (self.contacts + self.slept_on.len()) as u32;
                self.slept_on.extend_from_slice(job.bodies.memory.on(mover.shelf));
                shelf.end = (self.contacts + self.slept_on.len()) as u32;
            }
        }
    }

    fn collide(&mut self, job: &Job, ranks: Range<usize>, narrow: &mut Narrow) {
        let (block, least_impact) = (ranks.start / job.run, job.least_impact());
        let Neighbourhood { pairs, obstacles, .. } = &job.neighbourhoods[block];
        let (mut pairs, mut obstacles) = (&pairs[..], &obstacles[..]);
        narrow.list.clear();
        narrow.palette.clear();
        self.shelves.clear();
        self.striking.clear();
        self.deepest_overlap = 0.0;
        for rank in ranks {
            let first = narrow.list.len();
            self.shelves.push(Shelf {
                block: block as u32,
                start: first as u32,
                end: first as u32,
            });
            let (pairs, obstacles) = (take_own(&mut pairs, rank), take_own(&mut obstacles, rank));
            if job.movers[rank].fate != Fate::Solver {
                continue;
            }
            narrow.find(job, rank, pairs, obstacles);
            for patch in narrow.list[first..].chunk_by_mut(Contact::shares_a_patch) {
                let is_new = !recall(job, patch);
                for contact in &*patch {
                    if -contact.gap > self.deepest_overlap * contact.size {
                        self.deepest_overlap = -contact.gap / contact.size;
                    }
                    if is_new && narrow.palette.of(contact).restitution == 0.0 {
                        let speed = job.approach(contact);
                        if speed > least_impact {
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
