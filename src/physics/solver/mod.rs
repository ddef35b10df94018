//! Everything that the exact path does not take: piles, boxes and wedged balls.
//!
//! It collides once, applies the bounces that are due, and then takes a few soft substeps.
//! [`constraint`] holds the laws of contact. The rest arranges the contacts for it.
//!
//! The bodies come sorted by place and cut into blocks. Most contacts lie inside a block, and most
//! others across the border between two. Blocks share no body, and nor do borders, so each of those
//! can be swept on its own.

mod batch;
mod block;
mod bounces;
mod colours;
mod constraint;
mod finish;
mod integrator;
mod lanes;
mod lookup;
mod sides;
mod warm_start;

use super::collide::{Context, Declined, Island};
use super::model::WorldModel;
use super::state::{ContactCache, Impact, IslandState};
use super::threads::{self, Spares};
use batch::Stage;
use block::{Block, Scratch};
use bounces::Bounces;
use colours::Zone;
use integrator::SolverBody;
use sides::Clock;

/// Working memory. Nothing in it affects a later step.
#[derive(Default)]
pub(crate) struct Solver {
    /// By rank.
    states: Vec<SolverBody>,
    blocks: Vec<Block>,
    scratches: Spares<Scratch>,
    bounces: Bounces,
    block_size: usize,
}

impl Solver {
    /// Moves an island through a step of `h` seconds. If a body overruns, it declines and moves nothing.
    pub fn advance(
        &mut self,
        model: &WorldModel,
        island: &Island,
        state: &mut IslandState,
        h: f64,
    ) -> Result<(), Declined> {
        let IslandState { bodies, cache, cached, impacts, overruns, .. } = state;
        let context = &Context { model, island: *island, bodies, cached, duration: h };
        self.solve(context, cache, impacts);
        overruns.extend(self.blocks.iter().flat_map(|block| &block.overruns));
        if !overruns.is_empty() && !island.is_last_try {
            return Err(Declined);
        }
        self.cache_contacts(context, cache, impacts);
        cached.clear();
        self.blocks.iter().for_each(|block| cached.extend_from_slice(&block.ranges));
        threads::for_each_run(bodies, self.block_size, |first, bodies| {
            let block = &self.blocks[first / self.block_size];
            for (index, (body, proxy)) in
                bodies.iter_mut().zip(&island.proxies[first..]).enumerate()
            {
                if !proxy.is_done {
                    block.store(model, index, proxy, &self.states[first + index], body);
                }
            }
        });
        Ok(())
    }

    fn solve(&mut self, context: &Context, cache: &ContactCache, impacts: &mut Vec<Impact>) {
        self.block_size = context.island.block_size;
        self.states.resize(context.island.proxies.len(), SolverBody::default());
        self.blocks.resize_with(context.island.blocks.len(), Block::default);
        threads::for_each_with_run(
            &mut self.blocks,
            &mut self.states,
            context.island.block_size,
            |index, block, states| {
                let ranks = index * context.island.block_size
                    ..index * context.island.block_size + states.len();
                states
                    .iter_mut()
                    .zip(ranks.clone())
                    .for_each(|(state, rank)| *state = SolverBody::of(context, rank));
                block.integrator.begin(context, ranks.start, states);
                self.scratches.with(|scratch| block.set_up(context, cache, ranks, scratch));
            },
        );
        let bouncy = |index: usize| (&self.blocks[index].bouncy[..], &self.blocks[index].materials);
        if self.bounces.resolve(context, bouncy, &mut self.states, impacts) {
            self.each_block(0, |block, _, states| block.integrator.start_from(states));
        }

        // A block ends one substep and begins the next in one go, while its rows are in the cache.
        let (h, [start, _]) = (context.substep(), Clock::around(context, 0));
        self.sweep_between_blocks(Stage::Warm, start);
        self.each_block(0, |block, _, states| {
            block.batch.sweep(Stage::Warm, Zone::Inner, states, start);
            block.integrator.accelerate(states, h, true);
            block.batch.sweep(Stage::Push, Zone::Inner, states, start);
        });
        for substep in 0..context.island.substeps {
            let ([before, after], [next, _]) =
                (Clock::around(context, substep), Clock::around(context, substep + 1));
            self.sweep_between_blocks(Stage::Push, before);
            self.each_block(0, |block, _, states| block.integrator.displace(states, h));
            self.sweep_between_blocks(Stage::Relax, after);
            self.each_block(0, |block, first_rank, states| {
                block.batch.sweep(Stage::Relax, Zone::Inner, states, after);
                if substep + 1 < context.island.substeps {
                    block.integrator.accelerate(states, h, false);
                    block.batch.sweep(Stage::Push, Zone::Inner, states, next);
                } else {
                    block.correct(context, states, first_rank, after);
                }
            });
        }
    }

    pub fn deepest_overlap(&self) -> f64 {
        self.blocks.iter().map(|block| block.deepest_overlap).fold(0.0, f64::max)
    }

    /// Overwrites the cache with this step's contacts, and reports the impacts that were no bounces.
    fn cache_contacts(
        &mut self,
        context: &Context,
        cache: &mut ContactCache,
        impacts: &mut Vec<Impact>,
    ) {
        let ([_, end], size) =
            (Clock::around(context, context.island.substeps - 1), self.block_size);
        cache.pages.resize_with(ContactCache::COPIES + 1 + self.blocks.len(), Vec::new);
        let pages = &mut cache.pages[ContactCache::COPIES + 1..];
        threads::for_each_with_run(&mut self.blocks, pages, 1, |index, block, page| {
            block.cache_contacts(context, &self.states, index * size, end, &mut page[0]);
            block.report_impacts(context, index * size, &page[0]);
        });
        for index in 0..self.blocks.len() {
            impacts.append(&mut self.blocks[index].impacts);
            while let Some((rank, summary)) = self.blocks[index].summaries_elsewhere.pop() {
                self.blocks[rank as usize / size].summaries[rank as usize % size].join(summary);
            }
        }
    }

    /// Gives each block its first rank, and a run of states that begins `shift` after that.
    fn each_block(
        &mut self,
        shift: usize,
        work: impl Fn(&mut Block, usize, &mut [SolverBody]) + Sync,
    ) {
        let run = self.block_size;
        threads::for_each_with_run(
            &mut self.blocks,
            &mut self.states[shift..],
            run,
            |index, block, states| work(block, index * run, states),
        );
    }

    fn sweep_between_blocks(&mut self, stage: Stage, clock: Clock) {
        if self.blocks.len() > 1 {
            self.each_block(self.block_size / 2, |block, _, states| {
                block.batch.sweep(stage, Zone::Border, states, clock)
            });
            for block in &mut self.blocks {
                block.batch.sweep(stage, Zone::Far, &mut self.states, clock);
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
