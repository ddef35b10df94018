//! What a path is asked to move.

use super::Proxy;
use crate::geometry::Motion;
use crate::physics::model::WorldModel;
use crate::physics::state::{BodyState, CacheRange, Kinematics, Loads};

/// Dynamic bodies that could meet each other in this step and no others, with all that could act on them.
#[derive(Clone, Copy)]
pub(crate) struct Island<'a> {
    /// A body's place in this list is its rank.
    pub proxies: &'a [Proxy],
    /// The slots of the obstacles that they could meet.
    pub obstacles: &'a [usize],
    pub kinematics: &'a Kinematics,
    pub loads: &'a Loads,
    /// The pairs of slots that joints keep from meeting, as in [`meets`].
    pub apart: &'a [[usize; 2]],
    /// Its lasting contacts may no longer hold.
    pub is_disturbed: bool,

    // Only the solver needs the rest.
    /// The pairs of the first `block_size` ranks, then those of the next, and so on.
    pub blocks: &'a [Pairs],
    pub block_size: usize,
    pub substeps: u32,
    /// The step may be cut into slices of so many equal ticks. An island of several blocks has one.
    pub ticks: u32,
    /// There will be no wider broad phase, so an overrun must be put up with.
    pub is_last_try: bool,
}

impl<'a> Island<'a> {
    pub fn new(
        proxies: &'a [Proxy],
        obstacles: &'a [usize],
        kinematics: &'a Kinematics,
        loads: &'a Loads,
    ) -> Self {
        Self {
            proxies,
            obstacles,
            kinematics,
            loads,
            apart: &[],
            is_disturbed: false,
            blocks: &[],
            block_size: proxies.len(),
            substeps: 0,
            ticks: 1,
            is_last_try: true,
        }
    }
}

/// Whether a dynamic body can touch another body. `apart` is sorted, and each of its pairs has the lower slot first.
#[inline(always)]
pub(crate) fn meets(
    model: &WorldModel,
    kinematics: &Kinematics,
    apart: &[[usize; 2]],
    [own, other]: [usize; 2],
) -> bool {
    model[own].filter.meets(model[other].filter)
        && !kinematics.rides_on(other, own)
        && !are_apart(apart, [own, other])
}

#[inline(always)]
pub(super) fn are_apart(apart: &[[usize; 2]], [a, b]: [usize; 2]) -> bool {
    apart.binary_search(&[a.min(b), a.max(b)]).is_ok()
}

/// What the bodies of one block could meet. Both lists are sorted by their first number, a rank in this block.
#[derive(Clone, Debug, Default)]
pub(crate) struct Pairs {
    /// Two ranks.
    pub bodies: Vec<[u32; 2]>,
    /// A rank and an obstacle's slot.
    pub obstacles: Vec<[u32; 2]>,
    /// All of the block's bodies are awake in a crowd.
    pub is_all_crowd: bool,
}

/// A path cannot take this step of this island.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Declined;

/// An island as a slice of a step begins.
#[derive(Clone, Copy)]
pub(crate) struct Context<'a> {
    pub model: &'a WorldModel,
    pub island: Island<'a>,
    /// These two are by rank.
    pub bodies: &'a [BodyState],
    pub cached: &'a [CacheRange],
    /// By slot, in order: the obstacles that have moved since the step began.
    pub moved_obstacles: &'a [(usize, Motion)],
    pub slice: Slice,
}

impl Context<'_> {
    #[inline(always)]
    pub fn obstacle_motion(&self, slot: usize) -> &Motion {
        match self.moved_obstacles.binary_search_by_key(&slot, |moved| moved.0) {
            Ok(place) => &self.moved_obstacles[place].1,
            Err(_) => &self.island.kinematics[slot].motions[0],
        }
    }
}

/// A part of a step, through which the contacts stay as they were found. All is in seconds.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Slice {
    /// Since the step began.
    pub start: f64,
    pub duration: f64,
    /// The whole step, and the least that a slice can last.
    pub step: f64,
    pub tick: f64,
    pub substeps: u32,
}
