//! Groups the bodies that could meet in this step, directly or through others.

use crate::physics::collide::BroadPhase;

#[derive(Debug, Default)]
pub(super) struct Islands {
    /// By rank, a union-find forest.
    parents: Vec<u32>,
    /// Each body's island and rank, sorted.
    members: Vec<[u32; 2]>,
}

impl Islands {
    pub fn find(&mut self, broad_phase: &BroadPhase) {
        let count = broad_phase.proxies.len() as u32;
        self.parents.clear();
        self.parents.extend(0..count);
        for pair in broad_phase.blocks.iter().flat_map(|block| &block.bodies) {
            let [a, b] = pair.map(|rank| self.root(rank));
            self.parents[a.max(b) as usize] = a.min(b);
        }
        self.members.clear();
        for rank in 0..count {
            let island = self.root(rank);
            self.members.push([island, rank]);
        }
        self.members.sort_unstable();
    }

    fn root(&mut self, mut rank: u32) -> u32 {
        while self.parents[rank as usize] != rank {
            self.parents[rank as usize] = self.parents[self.parents[rank as usize] as usize];
            rank = self.parents[rank as usize];
        }
        rank
    }

    /// Each island's ranks.
    pub fn iter(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = usize> + Clone> {
        self.members
            .chunk_by(|a, b| a[0] == b[0])
            .map(|island| island.iter().map(|&[_, rank]| rank as usize))
    }
}
