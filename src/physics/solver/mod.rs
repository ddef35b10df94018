//! Everything that the exact path does not take: piles, boxes and wedged balls.
//!
//! It collides once, applies the bounces that are due, and then takes a few soft substeps.
//! [`rows`] holds the laws of contact. The rest arranges the contacts for it.
//!
//! The bodies come sorted by place and cut into blocks. Most contacts lie inside a block, and most
//! others across the seam between two. Blocks share no body, and nor do seams, so each of those
//! can be swept on its own.

mod batch;
mod block;
mod bounces;
mod colours;
mod contact;
mod finish;
mod job;
mod lanes;
mod narrow;
mod recall;
mod rows;
mod sides;
mod state;

pub(crate) use contact::{Memory, Shelf};
pub(crate) use job::Job;

use super::mover::Fate;
use super::threads::{self, Spares};
use super::{Body, Event};
use batch::Sweep;
use block::{Bench, Block};
use bounces::Bounces;
use colours::Zone;
use sides::Clock;
use state::State;

#[derive(Default)]
pub(crate) struct Solver {
    /// By rank.
    states: Vec<State>,
    blocks: Vec<Block>,
    benches: Spares<Bench>,
    bounces: Bounces,
    run: usize,
}

impl Solver {
    /// Works out the step, and reports its bounces.
    pub fn solve(&mut self, job: &Job, events: &mut Vec<Event>) {
        self.run = job.run;
        self.states.resize(job.movers.len(), State::default());
        self.blocks.resize_with(job.neighbourhoods.len(), Block::default);
        threads::for_each_with_run(
            &mut self.blocks,
            &mut self.states,
            job.run,
            |index, block, states| {
                let ranks = index * job.run..index * job.run + states.len();
                states
                    .iter_mut()
                    .zip(&job.movers[ranks.clone()])
                    .for_each(|(state, mover)| *state = State::of(mover));
                block.drift.begin(job, ranks.start, states);
                self.benches.with(|bench| block.set_up(job, ranks, bench));
            },
        );
        let bouncy = |index: usize| (&self.blocks[index].bouncy[..], &self.blocks[index].palette);
        if self.bounces.resolve(job, bouncy, &mut self.states, events) {
            self.each_block(0, |block, _, states| block.drift.start_from(states));
        }

        // A block ends one substep and begins the next in one go, while its rows are in the cache.
        let (h, [start, _]) = (job.substep(), Clock::around(job, 0));
        self.sweep_between_blocks(Sweep::Warm, start);
        self.each_block(0, |block, _, states| {
            block.batch.sweep(Sweep::Warm, Zone::Inner, states, start);
            block.drift.accelerate(states, h, true);
            block.batch.sweep(Sweep::Push, Zone::Inner, states, start);
        });
        for substep in 0..job.substeps {
            let ([before, after], [next, _]) =
                (Clock::around(job, substep), Clock::around(job, substep + 1));
            self.sweep_between_blocks(Sweep::Push, before);
            self.each_block(0, |block, _, states| block.drift.displace(states, h));
            self.sweep_between_blocks(Sweep::Relax, after);
            self.each_block(0, |block, first_rank, states| {
                block.batch.sweep(Sweep::Relax, Zone::Inner, states, after);
                if substep + 1 < job.substeps {
                    block.drift.accelerate(states, h, false);
                    block.batch.sweep(Sweep::Push, Zone::Inner, states, next);
                } else {
                    block.correct(job, states, first_rank, after);
                }
            });
        }
    }

    /// The ranks of the bodies that went beyond what was surveyed, and by how much.
    pub fn overruns(&self) -> impl Iterator<Item = (usize, f64)> {
        self.blocks.iter().flat_map(|block| block.overruns.iter().copied())
    }

    pub fn deepest_overlap(&self) -> f64 {
        self.blocks.iter().map(|block| block.deepest_overlap).fold(0.0, f64::max)
    }

    /// Accepts the step: overwrites `memory` with its contacts, and reports its other impacts.
    pub fn accept(&mut self, job: &Job, memory: &mut Memory, events: &mut Vec<Event>) {
        let [_, end] = Clock::around(job, job.substeps - 1);
        memory.0.resize_with(self.blocks.len(), Vec::new);
        threads::for_each_with_run(&mut self.blocks, &mut memory.0, 1, |index, block, kept| {
            block.remember(job, &self.states, index * job.run, end, &mut kept[0]);
            block.report_impacts(job, index * job.run, &kept[0]);
        });
        for index in 0..self.blocks.len() {
            events.append(&mut self.blocks[index].events);
            while let Some((rank, hold)) = self.blocks[index].holds_elsewhere.pop() {
                self.blocks[rank as usize / job.run].holds[rank as usize % job.run].join(hold);
            }
        }
    }

    /// Every mover gets its new shelf, whoever moved it.
    #[inline(always)]
    pub fn commit(&self, body: &mut Body, rank: u32, fate: Fate, duration: f64) {
        let run = self.run as u32;
        let (block, index) = (&self.blocks[(rank / run) as usize], (rank % run) as usize);
        body.footing.contacts = block.shelves[index];
        if fate == Fate::Solver {
            block.commit(body, index, &self.states[rank as usize], duration);
        }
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

    fn sweep_between_blocks(&mut self, sweep: Sweep, clock: Clock) {
        if self.blocks.len() > 1 {
            self.each_block(self.run / 2, |block, _, states| {
                block.batch.sweep(sweep, Zone::Seam, states, clock)
            });
            for block in &mut self.blocks {
                block.batch.sweep(sweep, Zone::Far, &mut self.states, clock);
            }
        }
    }
}

/// A ball in a packed layer has this many contacts with others, counting each once.
const PACKED: usize = 3;

/// Makes room for `count` items, or for the `usual` number if that is more. What the list held may be lost.
///
/// These lists are most of a crowd's memory. Doubling them would waste it, and so would the holes that many small growths leave.
fn make_room<T>(list: &mut Vec<T>, count: usize, usual: usize) {
    if count > list.capacity() {
        *list = Vec::new();
        list.reserve_exact(usual.max(count + count / 4 + 8));
    }
}
