//! Finds what each dynamic body could meet in the coming step.

use super::grid::{Grid, Sphere};
use crate::physics::bodies::Roster;
use crate::physics::mover::{Mover, Neighbourhood};
use crate::physics::tolerances::{CROWD, NEIGHBOURHOOD};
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
    grid: Grid,
    obstacles: Grid,
}

impl Survey {
    pub fn is_crowd(&self) -> bool {
        self.movers.len() > CROWD
    }

    pub fn take(&mut self, world: &World, h: f64) {
        let (bodies, count) = (&world.bodies, world.bodies.roster.dynamic.len());
        let extra_slack = &self.extra_slack[..];
        let Roster { dynamic, obstacles: obstacle_slots, .. } = &*bodies.roster;
        self.grid.sort(count, |index| swept(&mover(world, dynamic[index], h, extra_slack)));
        self.movers.resize(count, Mover::default());
        let mut spheres = std::mem::take(&mut self.grid.spheres);
        threads::for_each_run_of_both(
            &mut self.movers,
            &mut spheres,
            NEIGHBOURHOOD,
            |first, movers, spheres| {
                for ((place, sphere), rank) in movers.iter_mut().zip(spheres).zip(first..) {
                    *place = mover(world, dynamic[self.grid.index(rank)], h, extra_slack);
                    *sphere = swept(place);
                }
            },
        );
        self.grid.spheres = spheres;
        self.ranks.resize(bodies.slots.len(), 0);
        for rank in 0..count {
            self.ranks[dynamic[self.grid.index(rank)]] = rank as u32;
        }
        self.obstacles
            .build(obstacle_slots.len(), |index| swept_obstacle(bodies, obstacle_slots[index], h));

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
    let in_crowd = world.bodies.roster.dynamic.len() > CROWD;
    Mover::new(
        &world.bodies[slot],
        world.gravity,
        h,
        in_crowd,
        extra_slack.get(slot).copied().unwrap_or(0.0),
    )
}

#[inline(always)]
fn swept(mover: &Mover) -> Sphere {
    let (centre, radius) = mover.swept();
    Sphere { centre, radius }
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
    let ((centre, radius), body) = (sphere.swept(), &bodies[other.slot]);
    body.form.shape.is_within(
        radius + other.slack + other.travel.length(),
        body.pose.inverse_transform_point(centre),
    )
}
