//! Where a world keeps its bodies.

use super::{Body, Kind};
use crate::error::{Error, Result};
use std::collections::HashMap;
use std::ops::{Index, IndexMut};
use std::sync::Arc;

/// Names one body in one world. Once that body is removed it names nothing, for good.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct BodyId {
    slot: u32,
    /// How many bodies the world had been given before this one.
    serial: u64,
}

impl BodyId {
    pub(crate) fn slot(self) -> usize {
        self.slot as usize
    }
}

/// The slots of the bodies, sorted by what a step does with them.
#[derive(Clone, Debug, Default)]
pub(crate) struct Roster {
    pub dynamic: Vec<usize>,
    /// Fixed or kinematic.
    pub obstacles: Vec<usize>,
    /// Those that a drive or a parent can move. Parents come before their riders.
    pub animated: Vec<usize>,
    pub sensors: Vec<usize>,
    pub board: Option<usize>,
    names: HashMap<Arc<str>, usize>,
}

impl Roster {
    pub fn is_crowd(&self) -> bool {
        self.dynamic.len() > super::tolerances::CROWD
    }

    fn enrol(&mut self, body: &Body) {
        let slot = body.id.slot();
        match body.kind {
            Kind::Dynamic => self.dynamic.push(slot),
            Kind::Kinematic | Kind::Fixed => self.obstacles.push(slot),
            Kind::Sensor => self.sensors.push(slot),
            Kind::Decor => {}
        }
        if let Some(rig) =
            body.rig.as_ref().filter(|rig| body.kind != Kind::Fixed || rig.parent.is_some())
        {
            self.animated.push(slot);
            self.board = self.board.or(rig.drive.board.map(|_| slot));
        }
        self.names.insert(body.name.clone(), slot);
    }
}

#[derive(Clone, Debug, Default)]
pub(crate) struct Bodies {
    pub slots: Vec<Option<Body>>,
    /// It seldom changes, so copies of a world share it.
    pub roster: Arc<Roster>,
    pub memory: super::solver::Memory,
    free: Vec<u32>,
    added: u64,
}

impl Bodies {
    pub fn len(&self) -> usize {
        self.slots.len() - self.free.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Body> {
        self.slots.iter().flatten()
    }

    pub fn get(&self, id: BodyId) -> Result<&Body> {
        let body = self.slots.get(id.slot()).and_then(Option::as_ref).filter(|body| body.id == id);
        body.ok_or_else(|| {
            Error::new("this id is stale: its body was removed, or is in another world")
        })
    }

    pub fn get_mut(&mut self, id: BodyId) -> Result<&mut Body> {
        self.get(id)?;
        Ok(&mut self[id.slot()])
    }

    pub fn named(&self, name: &str) -> Option<&Body> {
        self.roster.names.get(name).map(|&slot| &self[slot])
    }

    pub fn insert(&mut self, make: impl FnOnce(BodyId) -> Body) -> BodyId {
        let slot = self.free.pop().unwrap_or_else(|| {
            self.slots.push(None);
            self.slots.len() as u32 - 1
        });
        let id = BodyId { slot, serial: self.added };
        self.added += 1;
        Arc::make_mut(&mut self.roster).enrol(self.slots[id.slot()].insert(make(id)));
        id
    }

    /// Call [`Self::sort`] afterwards.
    pub fn vacate(&mut self, slot: usize) {
        self.slots[slot] = None;
        self.free.push(slot as u32);
    }

    /// Makes the roster afresh, after a removal or a change of kind.
    pub fn sort(&mut self) {
        let mut bodies: Vec<&Body> = self.iter().collect();
        // A parent is always older than its riders.
        bodies.sort_by_key(|body| body.id.serial);
        let mut roster = Roster::default();
        bodies.into_iter().for_each(|body| roster.enrol(body));
        self.roster = Arc::new(roster);
    }

    /// The points and normals of the loaded contacts that a body keeps. One between two bodies is kept by either.
    pub fn contacts(&self, body: &Body) -> impl Iterator<Item = (glam::DVec3, glam::DVec3)> {
        let exact = body
            .footing
            .seat
            .as_ref()
            .map(|seat| (-body.form.outer_radius * seat.normal, seat.normal));
        let solved = self
            .memory
            .on(body.footing.contacts)
            .iter()
            .map(|contact| (contact.arm.as_dvec3(), contact.normal.as_dvec3()));
        exact.into_iter().chain(solved).map(|(arm, normal)| (body.centre_of_mass() + arm, normal))
    }

    /// The parent of the body in `slot`, that body's parent, and so on.
    pub fn ancestors(&self, slot: usize) -> impl Iterator<Item = usize> {
        let parent = |&slot: &usize| self[slot].rig.as_ref()?.parent;
        std::iter::successors(parent(&slot), parent)
    }
}

impl Index<usize> for Bodies {
    type Output = Body;

    #[inline(always)]
    fn index(&self, slot: usize) -> &Body {
        self.slots[slot].as_ref().expect("a slot that is in use")
    }
}

impl IndexMut<usize> for Bodies {
    #[inline(always)]
    fn index_mut(&mut self, slot: usize) -> &mut Body {
        self.slots[slot].as_mut().expect("a slot that is in use")
    }
}
