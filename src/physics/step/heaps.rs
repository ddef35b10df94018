//! Gathers what the exact path has left into heaps, with whatever could reach it in the step, and has the solver move them.

use super::heap::Heap;
use super::parts::Parts;
use super::pool::Pool;
use crate::geometry::Bounds;
use crate::physics::collide::{self, Proxy};
use crate::physics::model::WorldModel;
use crate::physics::solver::Solver;
use crate::physics::state::WorldState;
use crate::physics::tolerances::{BLOCK_SIZE, MOST_TRIES};
use glam::DVec3;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

#[derive(Default)]
pub(super) struct Heaps {
    pub heaps: Pool<Heap>,
    /// Every body that the solver takes, and by slot its place among those.
    proxies: Vec<Proxy>,
    places: Vec<Option<u32>>,
    /// For each, the earliest time at which a heap could disturb it.
    times: Vec<f64>,
    /// By slot: its rank in its heap.
    ranks: Vec<u32>,
    /// Bodies that a heap could disturb, after the bits of the earliest time at which it could.
    frontier: BinaryHeap<Reverse<(u64, usize)>>,
    /// Slack that an earlier try at this step found some slots to need.
    extra_slack: Vec<(usize, f64)>,
    /// By place: whether a heap has the body yet.
    is_sorted: Vec<bool>,
    /// The places of the heap in hand, after the keys that rank them.
    order: Vec<(u64, u32)>,
    /// For heaps of one block and of several, so that neither frees the other's memory.
    solvers: [Solver; 2],
}

impl Heaps {
    pub fn contains(&self, slot: usize) -> bool {
        self.places.get(slot).is_some_and(Option::is_some)
    }

    /// Takes what is left over so far, and what could reach that, before the exact path spends any work on those.
    pub fn claim(&mut self, model: &WorldModel, world: &mut WorldState, parts: &mut Parts) {
        self.extra_slack.clear();
        self.clear();
        self.gather(model, world, parts);
    }

    /// A blow can send a body beyond what was looked up for it, perhaps through a wall.
    /// Then the heaps are gathered and solved again with more slack, so nothing tunnels.
    pub fn solve(&mut self, model: &WorldModel, world: &mut WorldState, parts: &mut Parts) {
        for tries_left in (0..MOST_TRIES).rev() {
            if self.proxies.len() < world.bodies.awake.len() || !self.extra_slack.is_empty() {
                self.gather(model, world, parts);
            }
            self.divide(world);
            let known = self.extra_slack.len();
            for heap in self.heaps.iter_mut() {
                let solver = &mut self.solvers[usize::from(heap.proxies.len() > BLOCK_SIZE)];
                heap.find_pairs(world, &mut self.ranks);
                heap.solve(model, world, solver, &self.ranks, tries_left == 0);
                for &(slot, overrun) in &heap.state.overruns {
                    let slack = heap.proxies[self.ranks[slot] as usize].slack;
                    self.extra_slack.push((slot, 2.0 * overrun + slack));
                }
            }
            if self.extra_slack.len() == known {
                break;
            }
            for &(slot, extra) in &self.extra_slack[known..] {
                let Some(place) = self.places[slot] else { continue };
                let proxy = &mut self.proxies[place as usize];
                proxy.slack += extra;
                collide::cover(model, world, slot, &proxy.bounds(), DVec3::ZERO, |_| {});
            }
        }
    }

    fn clear(&mut self) {
        self.times.clear();
        self.proxies.drain(..).for_each(|proxy| self.places[proxy.slot] = None);
    }

    /// A disturbance takes time to cross each gap, so a long train of marbles gives up only its first few.
    fn gather(&mut self, model: &WorldModel, world: &mut WorldState, parts: &mut Parts) {
        if parts.left_over.is_empty() && self.proxies.is_empty() {
            return;
        }
        self.places.resize(world.bodies.slots.len(), None);
        self.ranks.resize(world.bodies.slots.len(), 0);
        for index in 0..parts.companions.len() {
            let [first, second] = parts.companions[index];
            parts.companions.extend((first != second).then_some([second, first]));
        }
        parts.companions.sort_unstable();
        parts.companions.dedup();
        while let Some(slot) = parts.left_over.pop() {
            self.admit(model, world, parts, slot, 0.0);
        }
        (0..self.proxies.len()).for_each(|place| self.spread(model, world, parts, place));
        while let Some(Reverse((time, slot))) = self.frontier.pop() {
            if self.admit(model, world, parts, slot, f64::from_bits(time)) {
                self.spread(model, world, parts, self.proxies.len() - 1);
            }
        }
    }

    /// Returns whether the body is new.
    fn admit(
        &mut self,
        model: &WorldModel,
        world: &mut WorldState,
        parts: &mut Parts,
        slot: usize,
        time: f64,
    ) -> bool {
        if self.places[slot].is_some() {
            return false;
        }
        let proxy = parts.proxy(model, world, slot);
        parts.release(slot);
        self.times.push(time);
        world.bodies.wake(slot);
        collide::cover(model, world, slot, &proxy.bounds(), model.step() * proxy.velocity, |_| {});
        self.places[slot] = Some(self.proxies.len() as u32);
        self.proxies.push(proxy);
        true
    }

    /// Adds to the frontier what one body could disturb.
    fn spread(&mut self, model: &WorldModel, world: &WorldState, parts: &Parts, place: usize) {
        let (own, time, h) = (&self.proxies[place], self.times[place], model.step());
        let companions =
            &parts.companions[parts.companions.partition_point(|pair| pair[0] < own.slot)..];
        for &[_, other] in companions.iter().take_while(|pair| pair[0] == own.slot) {
            self.frontier.push(Reverse((time.to_bits(), other)));
        }
        for neighbour in world.graph.bodies_near(own.slot) {
            if self.places[neighbour.slot()].is_some() {
                continue;
            }
            let (edge, other) =
                (&world.graph[neighbour.edge], parts.proxy(model, world, neighbour.slot()));
            let gap = own.centre.distance(other.centre)
                - own.radius
                - other.radius
                - time * own.velocity.distance(other.velocity);
            let reach = own.slack + own.travel.length() + other.slack + other.travel.length();
            let arrival = if edge.binds() || gap <= 0.0 { time } else { time + h * gap / reach };
            if edge.binds()
                || (arrival <= h && edge.collides() && own.could_meet(&other, &world.bodies))
            {
                self.frontier.push(Reverse((arrival.to_bits(), other.slot)));
            }
        }
    }

    /// A heap is all that edges connect. Each is solved by itself, so nothing distant changes a bit of it.
    fn divide(&mut self, world: &WorldState) {
        self.heaps.clear();
        self.is_sorted.clear();
        self.is_sorted.resize(self.proxies.len(), false);
        for first in 0..self.proxies.len() {
            if std::mem::replace(&mut self.is_sorted[first], true) {
                continue;
            }
            let order = &mut self.order;
            order.clear();
            order.push((0, first as u32));
            for next in 0.. {
                let Some((key, place)) = order.get_mut(next) else { break };
                let slot = self.proxies[*place as usize].slot;
                *key = slot as u64;
                for place in
                    world.graph.bodies_near(slot).iter().filter_map(|near| self.places[near.slot()])
                {
                    if !std::mem::replace(&mut self.is_sorted[place as usize], true) {
                        order.push((0, place));
                    }
                }
            }
            if order.len() > BLOCK_SIZE {
                // Blocks are slabs across the longest side, so that few contacts cross between them.
                let centre = |place: u32| self.proxies[place as usize].centre;
                let Bounds { min, max } = Bounds::around(order.iter().map(|own| centre(own.1)));
                let axis = (max - min).max_position();
                let scale = f64::from(u32::MAX) / (max - min)[axis];
                for (key, place) in order.iter_mut() {
                    *key |= u64::from(((centre(*place) - min)[axis] * scale) as u32) << 32;
                }
            }
            order.sort_unstable_by_key(|own| own.0);
            let index = self.heaps.add();
            self.heaps[index].proxies.clear();
            self.heaps[index].proxies.extend(order.iter().map(|own| self.proxies[own.1 as usize]));
        }
    }
}
