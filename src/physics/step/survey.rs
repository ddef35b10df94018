//! Finds what each dynamic body could meet in the coming step.

use super::currents::Currents;
use super::grid::Grid;
use crate::physics::mover::{Mover, Neighbourhood, Sphere};
use crate::physics::tolerances::NEIGHBOURHOOD;
use crate::physics::{Bodies, Body, World, threads};

#[derive(Debug, Default)]
pub(super) struct Survey {
    /// In the grid's order. A mover's place here is its rank.
    pub movers: Vec<Mover>,
    /// By slot.
    pub ranks: Vec<u32>,
    /// Each has `run` movers, but for the last.
    pub neighbourhoods: Vec<Neighbourhood>,
    pub run: usize,
    /// By slot: slack that an earlier try at this step found a body to need. Empty at the first try.
    pub extra_slack: Vec<f64>,
    currents: Currents,
    grid: Grid,
    obstacles: Grid,
}

impl Survey {
    pub fn take(&mut self, world: &World, h: f64) {
        let (bodies, slots) = (&world.bodies, &world.bodies.roster.obstacles);
        self.obstacles.build(slots.len(), |index| swept_obstacle(bodies, slots[index], h));
        self.rank_movers(world, h);
        self.find_neighbours(bodies);
    }

    fn rank_movers(&mut self, world: &World, h: f64) {
        let (bodies, extra_slack) = (&world.bodies, &self.extra_slack[..]);
        let (dynamic, count) = (&bodies.roster.dynamic[..], bodies.roster.dynamic.len());
        self.currents.chart(
            if bodies.roster.is_crowd() { count } else { 0 },
            |index| mover(world, dynamic[index], h, extra_slack),
            &self.obstacles,
        );
        self.grid.sort(count, |index| {
            self.currents.narrow(index, mover(world, dynamic[index], h, extra_slack).swept())
        });
        self.movers.resize(count, Mover::default());
        let mut spheres = std::mem::take(&mut self.grid.spheres);
        threads::for_each_run_of_both(
            (&mut self.movers, NEIGHBOURHOOD),
            (&mut spheres, NEIGHBOURHOOD),
            |number, movers, spheres| {
                for ((place, sphere), rank) in
                    movers.iter_mut().zip(spheres).zip(number * NEIGHBOURHOOD..)
                {
                    let index = self.grid.index(rank);
                    *place = mover(world, dynamic[index], h, extra_slack);
                    *sphere = self.currents.narrow(index, place.swept());
                }
            },
        );
        self.grid.spheres = spheres;
        self.ranks.resize(bodies.slots.len(), 0);
        for rank in 0..count {
            self.ranks[dynamic[self.grid.index(rank)]] = rank as u32;
        }
    }

    fn find_neighbours(&mut self, bodies: &Bodies) {
        let (count, obstacle_slots) = (self.movers.len(), &bodies.roster.obstacles);
        let runs = count.div_ceil(NEIGHBOURHOOD).next_power_of_two();
        self.run = count.div_ceil(runs).max(1);
        self.neighbourhoods.resize_with(count.div_ceil(self.run), Neighbourhood::default);
        let Self { movers, neighbourhoods, run, grid, obstacles, .. } = self;
        threads::for_each(
            neighbourhoods,
            |index, Neighbourhood { pairs, obstacles: met, is_drowsy }| {
                let ranks = index * *run..count.min((index + 1) * *run);
                pairs.clear();
                grid.pairs(ranks.clone(), |a, b| {
                    if could_meet(bodies, &movers[a], &movers[b]) {
                        pairs.push([a as u32, b as u32]);
                    }
                });
                met.clear();
                *is_drowsy = movers[ranks.clone()].iter().any(|mover| mover.is_drowsy);
                for rank in ranks {
                    obstacles.overlapping(&grid.spheres[rank], |index| {
                        if is_solid_to(bodies, &movers[rank], obstacle_slots[index]) {
                            met.push([rank as u32, obstacle_slots[index] as u32]);
                        }
                    });
                }
            },
        );
    }
}

/// A ghost meets only the board, and nothing meets its own riders.
fn is_solid_to(bodies: &Bodies, mover: &Mover, obstacle: usize) -> bool {
    bodies.roster.board == Some(obstacle)
        || (!mover.is_ghost && bodies.ancestors(obstacle).all(|ancestor| ancestor != mover.slot))
}

#[inline(always)]
fn mover(world: &World, slot: usize, h: f64, extra_slack: &[f64]) -> Mover {
    let in_crowd = world.bodies.roster.is_crowd();
    Mover::new(
        &world.bodies[slot],
        world.gravity,
        h,
        in_crowd,
        extra_slack.get(slot).copied().unwrap_or(0.0),
    )
}

fn swept_obstacle(bodies: &Bodies, slot: usize, h: f64) -> Sphere {
    let Body { form, pose, .. } = &bodies[slot];
    if bodies.roster.board == Some(slot) {
        // It turns about its origin.
        return Sphere {
            centre: pose.position,
            radius: form.outer_radius + form.centre_of_mass.length(),
        };
    }
    let [start, middle, end] = [0.0, 0.5 * h, h]
        .map(|time| bodies.motion(slot, time).pose.transform_point(form.centre_of_mass));
    Sphere {
        centre: middle,
        radius: form.outer_radius + middle.distance(start) + middle.distance(end),
    }
}

/// A box's bounding sphere is loose, and would drag a passing ball off the exact path.
fn could_meet(bodies: &Bodies, a: &Mover, b: &Mover) -> bool {
    let (sphere, other) = match (a.is_sphere, b.is_sphere) {
        _ if a.is_ghost || b.is_ghost => return false,
        (true, false) => (a, b),
        (false, true) => (b, a),
        _ => return true,
    };
    let (Sphere { centre, radius }, body) = (sphere.swept(), &bodies[other.slot]);
    body.form.shape.is_within(
        radius + other.slack + other.travel.length(),
        body.pose.inverse_transform_point(centre),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::physics::{BodyDef, Kind};
    use glam::DVec3;

    fn pairs(world: &World) -> usize {
        let mut survey = Survey::default();
        survey.take(world, 1.0 / 240.0);
        survey.neighbourhoods.iter().map(|neighbourhood| neighbourhood.pairs.len()).sum()
    }

    #[test]
    fn marbles_that_fall_together_are_no_pairs_until_something_could_stop_them() {
        let mut world = World::default();
        for index in 0..1000 {
            let place = DVec3::from([index % 10, index / 10 % 10, index / 100].map(f64::from));
            let ball = BodyDef::ball(&format!("b{index}"), 0.01).position(0.03 * place);
            world.add(ball.velocity([0.0, -80.0, 0.0])).unwrap();
        }
        assert_eq!(pairs(&world), 0);
        for kind in [Kind::Dynamic, Kind::Fixed] {
            let mut world = world.clone();
            world.add(BodyDef::ball("still", 0.01).kind(kind).position([0.1, -0.1, 0.1])).unwrap();
            assert!(pairs(&world) > 100_000);
        }
    }
}
