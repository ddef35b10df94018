//! Contacts among one run of bodies, coloured so that no two of one colour share a body.
//! Four of one colour can then be solved at once.

use super::Job;
use super::contact::{Contact, Other};
use super::lanes::LANES;
use super::narrow::Contacts;
use super::rows::{Resistance, Rows};
use super::sides::{Angular, Clock, Driven, Ends, Round, Side};
use super::state::State;

/// The last colour takes whatever is left, one contact at a time.
const COLOURS: usize = 64;
const KINDS: usize = 4;

#[derive(Clone, Copy)]
pub(super) enum Sweep {
    Warm,
    Push,
    Relax,
}

#[derive(Default)]
pub(super) struct Batch {
    /// Places among the neighbourhood's contacts.
    pub members: Vec<u32>,
    balls: Vec<Rows<Round, Round>>,
    solids: Vec<Rows<Angular, Angular>>,
    /// These come last, so that an obstacle has the last word.
    held_balls: Vec<Rows<Round, Driven>>,
    held_solids: Vec<Rows<Angular, Driven>>,
    resistances: Vec<Resistance>,
}

/// Does the same with each list of rows, whatever its type.
macro_rules! for_each_list {
    ($batch:ident, $list:ident => $work:expr) => {{
        let $list = &mut $batch.balls;
        $work;
    }
    {
        let $list = &mut $batch.solids;
        $work;
    }
    {
        let $list = &mut $batch.held_balls;
        $work;
    }
    {
        let $list = &mut $batch.held_solids;
        $work;
    }};
}

/// Memory for colouring.
#[derive(Default)]
pub(super) struct Easel {
    /// For each body, the colours that it has among movers and among obstacles.
    used: Vec<[u64; 2]>,
    buckets: Vec<u8>,
    sorted: Vec<u32>,
}

impl Batch {
    /// `states` begins at `first_rank`, and holds every body of the members.
    pub fn prepare(
        &mut self,
        job: &Job,
        contacts: &Contacts,
        first_rank: usize,
        states: &[State],
        easel: &mut Easel,
    ) {
        for_each_list!(self, list => list.clear());
        self.resistances.clear();
        if self.members.is_empty() {
            return;
        }
        let ends = easel.sort(job, &self.members, &contacts.list, first_rank, states.len());
        let mut start = 0;
        for (bucket, end) in ends.into_iter().enumerate() {
            let width = if bucket % COLOURS == COLOURS - 1 { 1 } else { LANES };
            for group in easel.sorted[std::mem::replace(&mut start, end)..end].chunks(width) {
                let places: [u32; LANES] =
                    std::array::from_fn(|lane| *group.get(lane).unwrap_or(&group[0]));
                let ends = Ends {
                    job,
                    contacts: places.map(|place| &contacts.list[place as usize]),
                    second: false,
                    first_rank,
                };
                let (palette, resistances) = (&contacts.palette, &mut self.resistances);
                match bucket / COLOURS {
                    0 => self.balls.push(Rows::new(ends, places, palette, states, resistances)),
                    1 => self.solids.push(Rows::new(ends, places, palette, states, resistances)),
                    2 => {
                        self.held_balls.push(Rows::new(ends, places, palette, states, resistances))
                    }
                    _ => {
                        self.held_solids.push(Rows::new(ends, places, palette, states, resistances))
                    }
                }
            }
        }
    }

    pub fn sweep(&mut self, sweep: Sweep, states: &mut [State], clock: Clock, inverse_h: f64) {
        for_each_list!(self, list => sweep_list(list, sweep, states, &mut self.resistances, clock, inverse_h));
    }

    pub fn report(&mut self, contacts: &mut [Contact], inverse_h: f64) {
        for_each_list!(self, list => list.iter().for_each(|rows| rows.report(contacts, &self.resistances, inverse_h)));
    }
}

fn sweep_list<A: Side, B: Side>(
    list: &mut [Rows<A, B>],
    sweep: Sweep,
    states: &mut [State],
    resistances: &mut [Resistance],
    clock: Clock,
    inverse_h: f64,
) {
    match sweep {
        Sweep::Warm => list.iter().for_each(|rows| rows.warm(states, resistances, clock)),
        Sweep::Push => list.iter_mut().for_each(|rows| rows.push(states, clock, inverse_h)),
        Sweep::Relax => {
            list.iter_mut().for_each(|rows| rows.relax(states, resistances, clock, inverse_h))
        }
    }
}

impl Easel {
    /// Sorts `members` by kind and then by colour, and returns where each such bucket ends.
    fn sort(
        &mut self,
        job: &Job,
        members: &[u32],
        contacts: &[Contact],
        first_rank: usize,
        bodies: usize,
    ) -> [usize; KINDS * COLOURS] {
        self.used.clear();
        self.used.resize(bodies, [0; 2]);
        self.buckets.clear();
        let mut places = [0; KINDS * COLOURS];
        for contact in members.iter().map(|&member| &contacts[member as usize]) {
            let (other, held) = match contact.other {
                Other::Mover(rank) => (rank, 0),
                Other::Obstacle(_) => (contact.mover, 1),
            };
            let ranks = [contact.mover as usize, other as usize];
            let taken =
                self.used[ranks[0] - first_rank][held] | self.used[ranks[1] - first_rank][held];
            let colour = (taken.trailing_ones() as usize).min(COLOURS - 1);
            ranks.iter().for_each(|rank| self.used[rank - first_rank][held] |= 1 << colour);
            let kind =
                2 * held + usize::from(!ranks.iter().all(|&rank| job.movers[rank].is_ball()));
            self.buckets.push((kind * COLOURS + colour) as u8);
            places[kind * COLOURS + colour] += 1;
        }
        places.iter_mut().fold(0, |start, place| start + std::mem::replace(place, start));
        self.sorted.resize(members.len(), 0);
        for (&member, &bucket) in members.iter().zip(&self.buckets) {
            self.sorted[places[usize::from(bucket)]] = member;
            places[usize::from(bucket)] += 1;
        }
        places
    }
}
