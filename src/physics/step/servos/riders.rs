//! Finds the bodies that rest on a mechanism, so that its forecast can carry them.
//!
//! It goes by shapes and not by lasting contacts, since there are none before the first step or during a hop.

use crate::geometry::convex::{Patch, Wanted};
use crate::physics::model::WorldModel;
use crate::physics::state::{Body, WorldState};
use crate::physics::tolerances::*;
use glam::DVec3;
use std::collections::BTreeSet;

/// A body that a part of a mechanism carries, directly or through other riders.
pub(super) struct Rider {
    pub slot: usize,
    /// A place among the parts.
    pub part: usize,
}

/// A point at which a rider rests on a part.
pub(super) struct Seat {
    pub part: usize,
    pub point: DVec3,
    /// From the part to the rider.
    pub normal: DVec3,
    /// The greatest acceleration away from the rider that the rider can follow.
    pub following: f64,
}

/// The pairs of a step's dynamic bodies that could touch, and those that are jointed. Each is listed both ways round.
pub(super) struct BodyPairs {
    near: Vec<[usize; 2]>,
    jointed: Vec<[usize; 2]>,
}

fn both_ways(pairs: impl Iterator<Item = [usize; 2]>) -> Vec<[usize; 2]> {
    let mut pairs: Vec<_> = pairs.flat_map(|[a, b]| [[a, b], [b, a]]).collect();
    pairs.sort_unstable();
    pairs
}

fn partners(pairs: &[[usize; 2]], slot: usize) -> impl Iterator<Item = usize> {
    let own = pairs[pairs.partition_point(|pair| pair[0] < slot)..].iter();
    own.take_while(move |pair| pair[0] == slot).map(|pair| pair[1])
}

impl BodyPairs {
    /// From pairs of slots.
    pub fn new(
        near: impl Iterator<Item = [usize; 2]>,
        jointed: impl Iterator<Item = [usize; 2]>,
    ) -> Self {
        Self { near: both_ways(near), jointed: both_ways(jointed) }
    }

    /// What rests on the parts that are in these sorted slots.
    pub fn riders(
        &self,
        model: &WorldModel,
        world: &WorldState,
        parts: &[usize],
    ) -> (Vec<Rider>, Vec<Seat>) {
        let mut carried: Vec<Rider> =
            parts.iter().enumerate().map(|(part, &slot)| Rider { slot, part }).collect();
        let mut known: BTreeSet<usize> = parts.iter().copied().collect();
        let (mut seats, mut patch, mut next) = (Vec::new(), Patch::default(), 0);
        while let Some(&Rider { slot: below, part }) = carried.get(next) {
            let is_part = next < parts.len();
            for slot in partners(&self.near, below) {
                // A rider may have seats on several parts.
                let is_settled = if is_part {
                    parts.binary_search(&slot).is_ok()
                } else {
                    known.contains(&slot)
                };
                if is_settled || !world.graph.collides([slot, below]) {
                    continue;
                }
                let bodies = [slot, below].map(|slot| &world.bodies[slot]);
                let fall = bodies[0].model.acceleration(model.gravity, world.loads.on(slot).force);
                visit_supports(bodies, fall, model.step(), &mut patch, |point, normal| {
                    if known.insert(slot) {
                        carried.push(Rider { slot, part });
                    }
                    if is_part {
                        let following = following(bodies, fall, normal);
                        seats.push(Seat { part, point, normal, following });
                    }
                });
            }
            let jointed = partners(&self.jointed, below).filter(|&slot| known.insert(slot));
            carried.extend(jointed.map(|slot| Rider { slot, part }));
            next += 1;
        }
        (carried.split_off(parts.len()), seats)
    }
}

/// Visits the point and the normal of each contact, or near miss, that holds a rider against its `fall`.
fn visit_supports(
    [rider, below]: [&Body; 2],
    fall: DVec3,
    step: f64,
    patch: &mut Patch,
    mut visit: impl FnMut(DVec3, DVec3),
) {
    let margin = MARGIN * (rider.model.inner_radius + below.model.inner_radius)
        + step * rider.state.velocity.distance(below.state.velocity);
    let (pose, centre) =
        (rider.pose(), below.pose().inverse_transform_point(rider.centre_of_mass()));
    let between = pose.inverse() * below.pose();
    let wanted = Wanted { margin, down: pose.rotate_back(fall), ..Wanted::default() };
    below.model.shape.pieces_near(centre, rider.model.outer_radius + margin, |piece| {
        for envelope in rider.model.shape.parts().iter().filter_map(|part| part.envelope()) {
            patch.find_all([&envelope, &piece], &between, wanted, |found| {
                let normal = pose.rotate(found.normal);
                if -normal.dot(fall) > STEEPEST_SEAT * fall.length() {
                    found.points.iter().for_each(|own| visit(pose.transform_point(own.0), normal));
                }
            });
        }
    });
}

/// A rider that moves over a turning part spends some of its fall on the Coriolis acceleration.
fn following([rider, below]: [&Body; 2], fall: DVec3, normal: DVec3) -> f64 {
    let (spin, arm) = (below.state.spin, rider.centre_of_mass() - below.centre_of_mass());
    let relative = rider.state.velocity - below.state.velocity - spin.cross(arm);
    let (pressing, coriolis) = (-normal.dot(fall), 2.0 * normal.dot(spin.cross(relative)));
    (FOLLOWED_FALL * pressing + coriolis.min(0.0)).max(CRAWL * pressing)
}
