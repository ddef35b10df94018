//! Groups the bodies that could meet in this step or are jointed, directly or through others.

use crate::physics::collide::BroadPhase;
use crate::physics::state::WorldState;
use crate::sets::DisjointSets;

/// The set of all that is awake in a crowd, and of whatever could meet that. Each other item is a rank plus one.
const CROWD: usize = 0;

#[derive(Debug, Default)]
pub(super) struct Islands {
    sets: DisjointSets,
    /// Each body's island, slot and rank, sorted.
    members: Vec<[u32; 3]>,
}

impl Islands {
    /// Finds those that are apart from any waking crowd.
    pub fn find(&mut self, broad_phase: &BroadPhase, world: &WorldState) {
        self.members.clear();
        if broad_phase.blocks.iter().all(|block| block.is_all_crowd) {
            return;
        }
        let proxies = &broad_phase.proxies;
        self.sets.reset(proxies.len() + 1);
        for (rank, proxy) in proxies.iter().enumerate() {
            match proxy.is_awake_in_crowd() {
                true => self.sets.join(CROWD, rank + 1),
                false => self.members.push([0, proxy.slot as u32, rank as u32]),
            }
        }
        for &[a, b] in broad_phase.blocks.iter().flat_map(|block| &block.bodies) {
            self.sets.join(a as usize + 1, b as usize + 1);
        }
        for joint in world.joints.acting() {
            let dynamic =
                |slot: Option<usize>| slot.filter(|&slot| world.kinematics.get(slot).is_none());
            if let [Some(a), Some(b)] = joint.model.slots.map(dynamic) {
                self.sets
                    .join(broad_phase.ranks[a] as usize + 1, broad_phase.ranks[b] as usize + 1);
            }
        }
        self.members.retain_mut(|[island, _, rank]| {
            *island = self.sets.least(*rank as usize + 1) as u32;
            *island as usize != CROWD
        });
        self.members.sort_unstable();
    }

    /// Each island's ranks, in the order of their slots, which nothing outside the island can change.
    pub fn iter(&self) -> impl Iterator<Item = impl ExactSizeIterator<Item = usize> + Clone> {
        self.members
            .chunk_by(|a, b| a[0] == b[0])
            .map(|island| island.iter().map(|&[.., rank]| rank as usize))
    }
}
