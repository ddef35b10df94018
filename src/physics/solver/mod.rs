//! Everything that the exact path does not take: piles, boxes and wedged balls.
//!
//! It collides once, applies the bounces that are due, and then takes a few soft substeps.
//! [`rows`] holds the laws of contact. The rest arranges the contacts for it.
//!
//! The bodies come sorted by place and cut into blocks. Most contacts lie inside a block, and most
//! others across the seam between two. Blocks share no body, and nor do seams, so each of those
//! can be swept on its own.

mod batch;
mod bounces;
mod contact;
mod finish;
mod job;
mod lanes;
mod narrow;
mod rows;
mod sides;
mod state;

pub(crate) use contact::{Memory, Shelf};
pub(crate) use job::Job;

use super::mover::Mover;
use super::{Event, threads};
use batch::{Batch, Easel, Sweep};
use bounces::Bounces;
use contact::{Other, Remembered};
use finish::Hold;
use narrow::Contacts;
use sides::Clock;
use state::{Drift, State};

/// One neighbourhood's share of the work.
#[derive(Default)]
struct Block {
    drift: Drift,
    contacts: Contacts,
    /// The contacts among its own bodies.
    inner: Batch,
    /// Those between its second half and the next block's first half.
    seam: Batch,
    /// The rest.
    far: Batch,
    easel: Easel,
    holds: Vec<Hold>,
    remembered: Vec<Remembered>,
    /// Where each body's remembered contacts begin, and then where the last ones end.
    shelves: Vec<u32>,
    /// What its contacts do for bodies in other blocks, by rank.
    holds_elsewhere: Vec<(usize, Hold)>,
    events: Vec<Event>,
    overruns: Vec<(usize, f64)>,
    /// In radii, as the step began.
    deepest_overlap: f64,
}

#[derive(Default)]
pub(crate) struct Solver {
    /// By rank.
    states: Vec<State>,
    blocks: Vec<Block>,
    bounces: Bounces,
    run: usize,
}

impl Solver {
    pub fn solve(&mut self, job: &Job, events: &mut Vec<Event>) {
        self.run = job.run;
        self.states.resize(job.movers.len(), State::default());
        self.blocks.resize_with(job.neighbourhoods.len(), Block::default);
        self.each_block(0, |block, first_rank, states| {
            block.drift.begin(job, first_rank, states);
            block.contacts.find(
                job,
                &job.neighbourhoods[first_rank / job.run],
                first_rank..first_rank + states.len(),
            );
        });
        self.bounces.resolve(job, |index| &self.blocks[index].contacts, &mut self.states, events);
        self.each_block_reading(|block, first_rank, states| block.prepare(job, first_rank, states));

        let (h, inverse_h) = (job.substep(), job.substep().recip());
        for substep in (0..job.substeps).map(f64::from) {
            let before = Clock { moved: substep * h, middle: (substep + 0.5) * h };
            let after = Clock { moved: (substep + 1.0) * h, ..before };
            self.sweep_between_blocks(Sweep::Warm, before, inverse_h);
            self.each_block(0, |block, _, states| {
                block.drift.accelerate(states, h);
                block.inner.sweep(Sweep::Warm, states, before, inverse_h);
                block.inner.sweep(Sweep::Push, states, before, inverse_h);
            });
            self.sweep_between_blocks(Sweep::Push, before, inverse_h);
            self.each_block(0, |block, _, states| {
                block.drift.displace(states, h);
                block.inner.sweep(Sweep::Relax, states, after, inverse_h);
            });
            self.sweep_between_blocks(Sweep::Relax, after, inverse_h);
        }

        self.each_block(0, |block, first_rank, states| {
            for batch in [&mut block.inner, &mut block.seam, &mut block.far] {
                batch.report(&mut block.contacts.list, inverse_h);
            }
            block.correct(job, states, first_rank);
        });
        self.each_block_reading(|block, first_rank, states| {
            block.review(job, states, first_rank);
            block.remember(job, first_rank);
        });
        for index in 0..self.blocks.len() {
            events.append(&mut self.blocks[index].events);
            while let Some((rank, hold)) = self.blocks[index].holds_elsewhere.pop() {
                self.blocks[rank / job.run].take_hold(rank % job.run, hold);
            }
        }
    }

    /// The ranks of the bodies that went beyond what was surveyed, and by how much.
    pub fn overruns(&self) -> impl Iterator<Item = (usize, f64)> {
        self.blocks.iter().flat_map(|block| block.overruns.iter().copied())
    }

    pub fn deepest_overlap(&self) -> f64 {
        self.blocks.iter().map(|block| block.deepest_overlap).fold(0.0, f64::max)
    }

    /// Its old contents become room for the next step's.
    pub fn store(&mut self, memory: &mut Memory) {
        memory.0.resize_with(self.blocks.len(), Vec::new);
        self.blocks
            .iter_mut()
            .zip(&mut memory.0)
            .for_each(|(block, kept)| std::mem::swap(&mut block.remembered, kept));
    }

    pub fn shelf(&self, rank: usize) -> Shelf {
        let (block, index) = (rank / self.run, rank % self.run);
        let shelves = &self.blocks[block].shelves;
        Shelf { block: block as u32, start: shelves[index], end: shelves[index + 1] }
    }

    pub fn commit(&self, body: &mut super::Body, movers: &[Mover], rank: usize, duration: f64) {
        self.blocks[rank / self.run].commit(
            body,
            movers,
            rank,
            rank % self.run,
            &self.states[rank],
            duration,
        );
    }

    /// Gives each block its first rank, and a run of states that begins `shift` after that.
    fn each_block(&mut self, shift: usize, work: impl Fn(&mut Block, usize, &mut [State]) + Sync) {
        let run = self.run;
        threads::for_each_with_run(
            &mut self.blocks,
            &mut self.states[shift..],
            run,
            |index, block, states| work(block, index * run, states),
        );
    }

    /// Gives each block its first rank, and every state.
    fn each_block_reading(&mut self, work: impl Fn(&mut Block, usize, &[State]) + Sync) {
        threads::for_each(&mut self.blocks, |index, block| {
            work(block, index * self.run, &self.states)
        });
    }

    fn sweep_between_blocks(&mut self, sweep: Sweep, clock: Clock, inverse_h: f64) {
        if self.blocks.len() > 1 {
            self.each_block(self.run / 2, |block, _, states| {
                block.seam.sweep(sweep, states, clock, inverse_h)
            });
            for block in &mut self.blocks {
                block.far.sweep(sweep, &mut self.states, clock, inverse_h);
            }
        }
    }
}

impl Block {
    fn prepare(&mut self, job: &Job, first_rank: usize, states: &[State]) {
        let run_from = |rank: usize| rank.min(states.len())..(rank + job.run).min(states.len());
        let mut batches = [
            (&mut self.inner, run_from(first_rank)),
            (&mut self.seam, run_from(first_rank + job.run / 2)),
            (&mut self.far, 0..states.len()),
        ];
        batches.iter_mut().for_each(|(batch, _)| batch.members.clear());
        for (place, contact) in self.contacts.list.iter().enumerate() {
            let other = if let Other::Mover(rank) = contact.other { rank } else { contact.mover };
            let holds_both = |ranks: &std::ops::Range<usize>| {
                ranks.contains(&(contact.mover as usize)) && ranks.contains(&(other as usize))
            };
            if let Some((batch, _)) = batches.iter_mut().find(|(_, ranks)| holds_both(ranks)) {
                batch.members.push(place as u32);
            }
        }
        for (batch, ranks) in batches {
            batch.prepare(job, &self.contacts, ranks.start, &states[ranks], &mut self.easel);
        }
    }
}
