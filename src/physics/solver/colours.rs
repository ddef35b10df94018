//! Colours contacts so that no two of one colour share a body. Four of one colour can then be solved at once.

use super::Job;
use super::contact::{Contact, Other};
use super::lanes::LANES;
use std::ops::Range;

/// The last colour takes whatever is left, one contact at a time.
const COLOURS: usize = 32;
/// Among balls, among any bodies, and each of those against an obstacle.
pub(super) const KINDS: usize = 4;
pub(super) const ZONES: usize = 3;
const BUCKETS: usize = ZONES * KINDS * COLOURS;

/// Where both bodies of a contact lie. The first is always in the block.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Zone {
    Inner,
    /// In the block's second half and the next block's first half.
    Seam,
    Far,
}

impl Zone {
    pub const ALL: [Self; ZONES] = [Self::Inner, Self::Seam, Self::Far];

    pub fn ranks(self, job: &Job, first_rank: usize) -> Range<usize> {
        match self {
            Self::Inner => first_rank..first_rank + job.run,
            Self::Seam => first_rank + job.run / 2..first_rank + job.run / 2 + job.run,
            Self::Far => 0..job.movers.len(),
        }
    }
}

#[derive(Default)]
pub(super) struct Colouring {
    /// By rank, the colours that a body has among movers and among obstacles. It is left clear.
    used: Vec<[u32; 2]>,
    buckets: Vec<u16>,
    /// Places among the contacts, by zone, then kind, then colour.
    sorted: Vec<u32>,
    /// Where each bucket ends.
    ends: Vec<u32>,
}

impl Colouring {
    pub fn sort(&mut self, job: &Job, contacts: &[Contact], first_rank: usize) {
        let [inner, seam] = [Zone::Inner, Zone::Seam].map(|zone| zone.ranks(job, first_rank));
        let ranks = |contact: &Contact| match contact.other {
            Other::Mover(rank) => (contact.mover as usize, rank as usize, 0),
            Other::Obstacle(_) => (contact.mover as usize, contact.mover as usize, 1),
        };
        let Self { used, buckets, sorted, ends } = self;
        used.resize(job.movers.len(), [0; 2]);
        ends.clear();
        ends.resize(BUCKETS, 0);
        buckets.clear();
        buckets.extend(contacts.iter().map(|contact| {
            let (a, b, held) = ranks(contact);
            let zone = if inner.contains(&b) {
                Zone::Inner
            } else if seam.contains(&a) && seam.contains(&b) {
                Zone::Seam
            } else {
                Zone::Far
            };
            let kind = 2 * held + usize::from(!(job.movers[a].is_ball() & job.movers[b].is_ball()));
            let colour =
                ((used[a][held] | used[b][held]).trailing_ones() as usize).min(COLOURS - 1);
            used[a][held] |= 1 << colour;
            used[b][held] |= 1 << colour;
            let bucket = (zone as usize * KINDS + kind) * COLOURS + colour;
            ends[bucket] += 1;
            bucket as u16
        }));

        ends.iter_mut().fold(0, |start, count| start + std::mem::replace(count, start));
        sorted.resize(contacts.len(), 0);
        for (place, &bucket) in buckets.iter().enumerate() {
            let end = &mut ends[usize::from(bucket)];
            sorted[*end as usize] = place as u32;
            *end += 1;
            if usize::from(bucket) >= KINDS * COLOURS {
                used[ranks(&contacts[place]).1] = [0; 2];
            }
        }
        used[inner.start..inner.end.min(job.movers.len())].fill([0; 2]);
    }

    /// Each colour of one kind of contact in a zone, cut into groups that fit the lanes.
    pub fn colours(
        &self,
        zone: Zone,
        kind: usize,
    ) -> impl Iterator<Item = std::slice::Chunks<'_, u32>> {
        let first = (zone as usize * KINDS + kind) * COLOURS;
        let start =
            |bucket: usize| bucket.checked_sub(1).map_or(0, |last| self.ends[last] as usize);
        let end = start(first + COLOURS);
        (0..COLOURS).take_while(move |colour| start(first + colour) < end).map(move |colour| {
            self.sorted[start(first + colour)..start(first + colour + 1)]
                .chunks(if colour == COLOURS - 1 { 1 } else { LANES })
        })
    }
}
