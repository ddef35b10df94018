//! Finds the crowds: hundreds of bodies that lie close together.
//!
//! A crowd's islands form and break up at every step, and to take them one by one would cost many
//! times as much. So a crowd counts as one island. Which bodies are in one depends only on those near them.

use crate::physics::collide::BroadPhase;
use crate::physics::model::WorldModel;
use crate::physics::state::{Bodies, Body};
use crate::physics::tolerances::{CROWD, CROWD_REACH, FAST};
use crate::sets::DisjointSets;

#[derive(Debug, Default)]
pub(super) struct Census {
    sets: DisjointSets,
    /// By the slot that names a set.
    sizes: Vec<u32>,
}

impl Census {
    pub fn take(&mut self, model: &WorldModel, bodies: &mut Bodies, broad_phase: &mut BroadPhase) {
        let dynamic = &model.roster.dynamic;
        // Marbles that have spilt stay a crowd however they spread, because only a crowd's broad phase is cheap at speed.
        let is_fast = |body: &Body| {
            body.state.velocity.length() > FAST * body.model.outer_radius * model.rate
        };
        self.sets.reset(bodies.slots.len());
        if dynamic.len() > CROWD {
            broad_phase.visit_neighbours(dynamic, bodies, CROWD_REACH, |a, b| self.sets.join(a, b));
        }
        self.sizes.clear();
        self.sizes.resize(bodies.slots.len(), 0);
        dynamic.iter().for_each(|&slot| self.sizes[self.sets.least(slot)] += 1);
        for &slot in dynamic {
            let body = &mut bodies[slot];
            body.schedule.in_crowd = self.sizes[self.sets.least(slot)] as usize > CROWD
                || (body.schedule.in_crowd && is_fast(body));
        }
    }
}
