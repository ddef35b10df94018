//! A block's contacts, packed into rows in the order that they are swept in.

use super::colours::{Colouring, ZONES, Zone};
use super::constraint::{ContactConstraint, LoadedContact, Resistance};
use super::integrator::SolverBody;
use super::lanes::{LANES, each_lane};
use super::sides::{Balls, Clock, Ends, Obstacles, Side, Solids};
use crate::physics::collide::Context;
use crate::physics::collide::{ContactPoint, MaterialPairs};

#[derive(Clone, Copy)]
pub(super) enum Stage {
    Warm,
    Push,
    Relax,
}

/// The rows of one kind, zone by zone.
struct List<A, B> {
    rows: Vec<ContactConstraint<A, B>>,
    /// Where each zone begins, and then where the last one ends.
    starts: [usize; ZONES + 1],
}

impl<A, B> Default for List<A, B> {
    fn default() -> Self {
        Self { rows: Vec::new(), starts: [0; ZONES + 1] }
    }
}

#[derive(Default)]
pub(super) struct Batch {
    balls: List<Balls, Balls>,
    solids: List<Solids, Solids>,
    /// These come last, so that an obstacle has the last word.
    held_balls: List<Balls, Obstacles>,
    held_solids: List<Solids, Obstacles>,
    resistances: Vec<Resistance>,
}

/// Does the same with each list, whatever its type. They come in the order of the colouring's kinds.
macro_rules! for_each_list {
    ($batch:ident, $list:ident => $work:expr) => {
        for_each_list!($batch, $list => $work, balls solids held_balls held_solids)
    };
    ($batch:ident, $list:ident => $work:expr, $($field:ident)*) => {
        $({
            let $list = &mut $batch.$field;
            $work;
        })*
    };
}

/// What a batch is made from.
pub(super) struct Source<'a> {
    pub context: &'a Context<'a>,
    pub contacts: &'a [ContactPoint],
    pub materials: &'a MaterialPairs,
    pub colouring: &'a Colouring,
    pub first_rank: usize,
}

impl Batch {
    pub fn pack(&mut self, source: &Source) {
        self.resistances.clear();
        let mut kinds = 0..;
        for_each_list!(self, list => list.pack(source, kinds.next().unwrap_or(0), &mut self.resistances));
    }

    /// `states` are those of the zone's ranks.
    pub fn sweep(&mut self, stage: Stage, zone: Zone, states: &mut [SolverBody], clock: Clock) {
        for_each_list!(self, list => list.sweep(stage, zone, states, &mut self.resistances, clock));
    }

    pub fn lift(&self, states: &mut [SolverBody], clock: Clock) {
        self.held_balls.rows.iter().for_each(|rows| rows.lift(states, clock));
        self.held_solids.rows.iter().for_each(|rows| rows.lift(states, clock));
    }

    #[inline(always)]
    pub fn report(
        &mut self,
        zone: Zone,
        states: &[SolverBody],
        clock: Clock,
        mut visit: impl FnMut(LoadedContact),
    ) {
        for_each_list!(self, list => for rows in list.in_zone(zone) {
            rows.report(states, &self.resistances, clock, &mut visit);
        });
    }
}

impl<A: Side, B: Side> List<A, B> {
    fn pack(&mut self, source: &Source, kind: usize, resistances: &mut Vec<Resistance>) {
        let &Source { context, contacts, materials, colouring, first_rank } = source;
        let colours = Zone::ALL.into_iter().flat_map(|zone| colouring.colours(zone, kind));
        let usual = if B::IS_BALL { super::PACKED * context.island.block_size / LANES } else { 0 };
        self.rows.clear();
        super::make_room(&mut self.rows, colours.map(|groups| groups.len()).sum(), usual);
        for zone in Zone::ALL {
            let first_rank = zone.ranks(context, first_rank).start;
            for groups in colouring.colours(zone, kind) {
                self.rows.extend(groups.map(|group| {
                    let contacts =
                        each_lane(|lane| &contacts[*group.get(lane).unwrap_or(&group[0]) as usize]);
                    let ends = Ends { context, contacts, second: false, first_rank };
                    ContactConstraint::new(ends, group.len(), materials, resistances)
                }));
            }
            self.starts[zone as usize + 1] = self.rows.len();
        }
    }

    fn in_zone(&mut self, zone: Zone) -> std::slice::IterMut<'_, ContactConstraint<A, B>> {
        self.rows[self.starts[zone as usize]..self.starts[zone as usize + 1]].iter_mut()
    }

    fn sweep(
        &mut self,
        stage: Stage,
        zone: Zone,
        states: &mut [SolverBody],
        resistances: &mut [Resistance],
        clock: Clock,
    ) {
        let list = self.in_zone(zone);
        match stage {
            Stage::Warm => list.for_each(|rows| rows.warm(states, resistances, clock)),
            Stage::Push => list.for_each(|rows| rows.push(states, clock)),
            Stage::Relax => list.for_each(|rows| rows.relax(states, resistances, clock)),
        }
    }
}
