//! A simulation's changing state, for a copy in another process.

use super::attempt::Attempt;
use super::motor_keys::HeldKeys;
use super::pilot::Memory;
use crate::physics::Snapshot;
use serde::{Deserialize, Serialize};

/// With its scene, all that a simulation needs to go on bit for bit. Only the version that wrote it can read it.
#[derive(Serialize, Deserialize)]
pub struct Saved {
    pub(super) world: Snapshot,
    pub(super) joints_added: u64,
    pub(super) driver: SavedDriver,
    pub(super) held_keys: HeldKeys,
    pub(super) attempt: Attempt,
    pub(super) returning: bool,
}

#[derive(Serialize, Deserialize)]
pub(super) enum SavedDriver {
    Hand,
    Log(Vec<[f64; 3]>),
    Pilot(Box<Memory>),
}
