//! The contact cache: the solver's contacts that bore a load, from whose forces its next step starts.

use glam::Vec3;
use serde::{Deserialize, Serialize};

/// What a contact does to its first body. The second gets the opposite.
///
/// These are only a first guess, and what the lab shows, so f32 will do.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ContactForces {
    /// Along the normal.
    pub load: f32,
    pub friction: Vec3,
    /// The torque of rolling and spin resistance.
    pub resistance: Vec3,
}

/// Either body of a pair may own it.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CachedPoint {
    /// A slot.
    pub other: u32,
    /// From the owner's centre of mass. With the normal, it tells one point of a pair from another.
    pub arm: Vec3,
    pub normal: Vec3,
    pub forces: ContactForces,
}

/// Where in the cache one body's points are.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub(crate) struct CacheRange {
    pub page: u32,
    pub start: u32,
    pub end: u32,
}

/// Each block of the solver writes a page of its own, so threads need no lock.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct ContactCache {
    pub pages: Vec<Vec<CachedPoint>>,
}

impl ContactCache {
    /// The page before the blocks'. It holds whatever is copied with [`Self::copy`].
    pub const COPIES: usize = 0;

    #[inline(always)]
    pub fn points(&self, range: CacheRange) -> &[CachedPoint] {
        let page = self.pages.get(range.page as usize);
        page.and_then(|page| page.get(range.start as usize..range.end as usize)).unwrap_or_default()
    }

    pub fn copies(&mut self) -> &mut Vec<CachedPoint> {
        self.pages.resize_with(self.pages.len().max(1), Vec::new);
        &mut self.pages[Self::COPIES]
    }

    pub fn copy(&mut self, points: &[CachedPoint]) -> CacheRange {
        let (start, page) = (self.copies().len() as u32, self.copies());
        page.extend_from_slice(points);
        CacheRange { page: Self::COPIES as u32, start, end: page.len() as u32 }
    }
}
