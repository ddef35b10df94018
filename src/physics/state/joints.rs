//! Where a world keeps its joints.

use super::{Bodies, Joint, Phase};
use crate::error::{Error, ErrorKind, Result};
use crate::physics::model::{JointId, Kind};
use std::collections::HashMap;
use std::sync::Arc;

#[derive(Clone, Debug, Default)]
pub(crate) struct Joints {
    /// Oldest first.
    pub list: Vec<Joint>,
    pub names: Arc<HashMap<Arc<str>, JointId>>,
    pub added: u64,
    /// The last step gave cause to ask whether they can all still hold.
    pub may_be_torn: bool,
    /// The two lists below are out of date.
    pub is_stale: bool,
    /// For each joint that holds or is yet to, the slot of its first dynamic body and its own place. Sorted.
    owners: Vec<[usize; 2]>,
    /// The pairs of slots that a joint keeps from meeting. Sorted, and each has the lower first.
    pub apart: Vec<[usize; 2]>,
}

impl Joints {
    pub fn index_of(&self, id: JointId) -> Result<usize> {
        self.list.binary_search_by_key(&id, Joint::id).map_err(|_| {
            Error::new("this id is stale: its joint was removed, or is in another world")
                .of_kind(ErrorKind::StaleId)
        })
    }

    /// The places of the joints that a dynamic body brings into its island.
    pub fn owned_by(&self, slot: usize) -> impl Iterator<Item = usize> {
        let own = &self.owners[self.owners.partition_point(|owner| owner[0] < slot)..];
        own.iter().take_while(move |owner| owner[0] == slot).map(|owner| owner[1])
    }

    /// The joints that hold a dynamic body, or are yet to.
    pub fn acting(&self) -> impl Iterator<Item = &Joint> {
        self.owners.iter().map(|owner| &self.list[owner[1]])
    }

    /// Call it when joints or bodies come or go. Until the next step it knows of none that act.
    pub fn invalidate(&mut self) {
        self.owners.clear();
        self.is_stale = true;
    }

    /// Brings its lists up to date, and tells each body whether it has a joint.
    pub fn refresh(&mut self, bodies: &mut Bodies) {
        self.owners.clear();
        self.apart.clear();
        bodies.slots.iter_mut().flatten().for_each(|body| body.is_jointed = false);
        for (index, joint) in self.list.iter().enumerate() {
            if !matches!(joint.state.phase, Phase::Waiting | Phase::Holding) {
                continue;
            }
            let slots = joint.model.slots.into_iter().flatten();
            slots.clone().for_each(|slot| bodies[slot].is_jointed = true);
            let owner = slots.into_iter().find(|&slot| bodies[slot].kind == Kind::Dynamic);
            self.owners.extend(owner.map(|slot| [slot, index]));
            if let [Some(a), Some(b)] = joint.model.slots
                && joint.holds()
                && !joint.model.collides
            {
                self.apart.push([a.min(b), a.max(b)]);
            }
        }
        self.owners.sort_unstable();
        self.apart.sort_unstable();
        self.is_stale = false;
    }
}
