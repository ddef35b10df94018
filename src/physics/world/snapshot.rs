//! A world's changing state, to store and to go on from.

use super::World;
use crate::error::{Error, Result};
use crate::physics::model::{BodyId, Kind};
use crate::physics::state::{
    BodyState, CacheRange, Contact, ContactCache, Joint, Kinematics, Loads, Schedule,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::sync::Arc;

/// All that stepping changes in a [`World`], for any serde format that keeps every bit of a float.
///
/// It holds the engine's own working state, so only the version that wrote it can be relied on to read it.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    steps: u64,
    bodies: Vec<(BodyId, BodyState, Vec<Contact>, CacheRange, Schedule)>,
    #[serde(default)]
    joints: Vec<Joint>,
    kinematics: Kinematics,
    loads: Loads,
    cache: ContactCache,
    overlaps: BTreeSet<[BodyId; 2]>,
    crowd_substeps: Option<u32>,
}

impl World {
    /// Its time, motion, contacts and joints, without what its bodies are or its settings.
    pub fn snapshot(&self) -> Snapshot {
        let state = &self.state;
        Snapshot {
            steps: state.steps,
            bodies: self
                .bodies()
                .map(|body| {
                    (body.id, body.state, body.contacts.clone(), body.cached, body.schedule)
                })
                .collect(),
            joints: state.joints.list.clone(),
            kinematics: state.kinematics.clone(),
            loads: state.loads.clone(),
            cache: state.cache.clone(),
            overlaps: state.overlaps.clone(),
            crowd_substeps: state.crowd_substeps,
        }
    }

    /// Goes on, bit for bit, from a snapshot of this world or of one that was made the same way.
    /// If the bodies or the joints differ it fails, and nothing has changed.
    pub fn restore(&mut self, snapshot: Snapshot) -> Result<()> {
        if !self.fits(&snapshot) {
            return Err(Error::new(
                "this snapshot has other bodies or joints; restore it to a world that was made like its own",
            ));
        }
        let Snapshot { steps, bodies, joints, kinematics, loads, cache, overlaps, crowd_substeps } =
            snapshot;
        let state = &mut self.state;
        for (id, own, contacts, cached, schedule) in bodies {
            let body = &mut state.bodies[id.slot()];
            (body.state, body.contacts, body.cached, body.schedule) =
                (own, contacts, cached, schedule);
        }
        (state.steps, state.kinematics, state.loads) = (steps, kinematics, loads);
        (state.cache, state.overlaps, state.crowd_substeps) = (cache, overlaps, crowd_substeps);
        state.joints.list = joints;
        state.joints.refresh(&mut state.bodies);
        state.events.clear();
        Ok(())
    }

    /// The same where joints have come or gone since the world was made: `added` is how many it has ever had.
    pub(crate) fn restore_with_joints(&mut self, snapshot: Snapshot, added: u64) -> Result<()> {
        let state = &mut self.state;
        state.bodies.slots.iter_mut().flatten().for_each(|body| body.joint_count = 0);
        for id in snapshot.joints.iter().flat_map(|joint| joint.bodies).flatten() {
            state.bodies.get_mut(id)?.joint_count += 1;
        }
        let names = snapshot.joints.iter().map(|joint| (joint.name.clone(), joint.id));
        (state.joints.names, state.joints.added) = (Arc::new(names.collect()), added);
        state.joints.list.clone_from(&snapshot.joints);
        self.restore(snapshot)
    }

    fn fits(&self, snapshot: &Snapshot) -> bool {
        let slots = &self.state.bodies.slots;
        let parent = |kinematics: &Kinematics, slot| kinematics.get(slot).map(|body| body.parent);
        let is_solid = |slot: usize| {
            slots.get(slot).and_then(Option::as_ref).is_some_and(|body| body.kind.is_solid())
        };
        let outline =
            |joint: &Joint| (joint.id, joint.name.clone(), joint.bodies, joint.model.slots);
        self.state.bodies.len() == snapshot.bodies.len()
            && self.joints().map(outline).eq(snapshot.joints.iter().map(outline))
            && snapshot.joints.iter().all(|joint| joint.model.fault().is_none())
            && self.state.kinematics.movable == snapshot.kinematics.movable
            && self.bodies().zip(&snapshot.bodies).all(|(body, (id, _, contacts, ..))| {
                let is_own = |contact: &Contact| {
                    body.kind == Kind::Dynamic
                        && contact.ball == id.slot()
                        && is_solid(contact.other)
                };
                body.id == *id
                    && parent(&self.state.kinematics, id.slot())
                        == parent(&snapshot.kinematics, id.slot())
                    && contacts.iter().all(is_own)
            })
    }
}
