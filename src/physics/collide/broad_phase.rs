//! The broad phase: finds what each dynamic body could meet in the coming step.

use super::grid::Grid;
use super::island::are_apart;
use super::proxy::Sphere;
use super::relative_travel::RelativeTravel;
use super::{Pairs, Proxy};
use crate::physics::model::WorldModel;
use crate::physics::state::{Bodies, Kinematics, WorldState};
use crate::physics::threads;
use crate::physics::tolerances::BLOCK_SIZE;

#[derive(Debug, Default)]
pub(crate) struct BroadPhase {
    /// In the grid's order. A proxy's place here is its rank.
    pub proxies: Vec<Proxy>,
    /// By slot.
    pub ranks: Vec<u32>,
    /// Each has `block_size` proxies, but for the last.
    pub blocks: Vec<Pairs>,
    pub block_size: usize,
    /// By slot: slack that an earlier try at this step found a body to need. Empty at the first try.
    pub extra_slack: Vec<f64>,
    relative_travel: RelativeTravel,
    grid: Grid,
    obstacles: Grid,
}

impl BroadPhase {
    pub fn update(&mut self, model: &WorldModel, state: &WorldState, h: f64) {
        let slots = &model.roster.obstacles;
        self.obstacles
            .build(slots.len(), |index| swept_obstacle(model, &state.kinematics, slots[index], h));
        self.sort_proxies(model, state, h);
        self.find_pairs(model, state);
    }

    /// The slots of the obstacles that one body could meet.
    pub fn obstacles_of(&self, rank: usize) -> impl Iterator<Item = usize> {
        partners(&self.blocks[rank / self.block_size].obstacles, rank)
    }

    /// The pairs of one island, whose `proxies` are in the order of their slots, by its own ranks and in an order of its own.
    pub fn pairs_within(&self, proxies: &[Proxy], pairs: &mut Pairs) {
        pairs.bodies.clear();
        pairs.obstacles.clear();
        for (own, proxy) in (0..).zip(proxies) {
            let rank = self.ranks[proxy.slot] as usize;
            for other in partners(&self.blocks[rank / self.block_size].bodies, rank) {
                let other =
                    proxies.partition_point(|proxy| proxy.slot < self.proxies[other].slot) as u32;
                pairs.bodies.push([other.min(own), other.max(own)]);
            }
            pairs.obstacles.extend(self.obstacles_of(rank).map(|slot| [own, slot as u32]));
        }
        pairs.bodies.sort_unstable();
        pairs.obstacles.sort_unstable();
    }

    /// Visits each pair of these slots whose bodies would touch if they were `scale` times as large. Call [`Self::update`] afterwards.
    pub fn visit_neighbours(
        &mut self,
        slots: &[usize],
        bodies: &Bodies,
        scale: f64,
        mut visit: impl FnMut(usize, usize),
    ) {
        self.grid.build(slots.len(), |index| {
            let body = &bodies[slots[index]];
            Sphere { centre: body.centre_of_mass(), radius: scale * body.model.outer_radius }
        });
        self.grid.pairs(0..slots.len(), |a, b| {
            visit(slots[self.grid.index(a)], slots[self.grid.index(b)])
        });
    }

    fn sort_proxies(&mut self, model: &WorldModel, state: &WorldState, h: f64) {
        let (dynamic, count) = (&model.roster.dynamic[..], model.roster.dynamic.len());
        let proxy = |index: usize| {
            let slot = dynamic[index];
            let extra = self.extra_slack.get(slot).copied().unwrap_or(0.0);
            Proxy::new(&state.bodies[slot], state.loads.on(slot), model, h, extra)
        };
        self.relative_travel.update(count, proxy, &self.obstacles);
        self.grid.sort(count, |index| self.relative_travel.narrow(index, proxy(index).swept()));
        self.proxies.resize(count, Proxy::default());
        let mut spheres = std::mem::take(&mut self.grid.spheres);
        threads::for_each_run_of_both(
            (&mut self.proxies, BLOCK_SIZE),
            (&mut spheres, BLOCK_SIZE),
            |number, proxies, spheres| {
                for ((place, sphere), rank) in
                    proxies.iter_mut().zip(spheres).zip(number * BLOCK_SIZE..)
                {
                    let index = self.grid.index(rank);
                    *place = proxy(index);
                    *sphere = self.relative_travel.narrow(index, place.swept());
                }
            },
        );
        self.grid.spheres = spheres;
        self.ranks.resize(state.bodies.slots.len(), 0);
        for rank in 0..count {
            self.ranks[dynamic[self.grid.index(rank)]] = rank as u32;
        }
    }

    fn find_pairs(&mut self, model: &WorldModel, state: &WorldState) {
        let count = self.proxies.len();
        self.block_size = count.div_ceil(count.div_ceil(BLOCK_SIZE).next_power_of_two()).max(1);
        self.blocks.resize_with(count.div_ceil(self.block_size), Pairs::default);
        let Self { proxies, blocks, block_size, grid, obstacles, .. } = self;
        threads::for_each(blocks, |index, pairs| {
            let ranks = index * *block_size..count.min((index + 1) * *block_size);
            pairs.bodies.clear();
            grid.pairs(ranks.clone(), |a, b| {
                if could_meet(state, &proxies[a], &proxies[b]) {
                    pairs.bodies.push([a as u32, b as u32]);
                }
            });
            pairs.obstacles.clear();
            pairs.is_all_crowd = proxies[ranks.clone()].iter().all(Proxy::is_awake_in_crowd);
            for rank in ranks {
                obstacles.overlapping(&grid.spheres[rank], |index| {
                    let (Proxy { slot, filter, is_jointed, .. }, other) =
                        (proxies[rank], model.roster.obstacles[index]);
                    if filter.meets(model[other].filter)
                        && !state.kinematics.rides_on(other, slot)
                        && !(is_jointed && are_apart(&state.joints.apart, [slot, other]))
                    {
                        pairs.obstacles.push([rank as u32, other as u32]);
                    }
                });
            }
        });
    }
}

/// The second numbers of the pairs that begin with `rank`.
fn partners(pairs: &[[u32; 2]], rank: usize) -> impl Iterator<Item = usize> {
    let own = pairs[pairs.partition_point(|pair| (pair[0] as usize) < rank)..].iter();
    own.take_while(move |pair| pair[0] as usize == rank).map(|pair| pair[1] as usize)
}

fn swept_obstacle(model: &WorldModel, kinematics: &Kinematics, slot: usize, h: f64) -> Sphere {
    let [start, middle, end] = [0.0, 0.5 * h, h]
        .map(|time| kinematics.motion(slot, time).pose.transform_point(model[slot].centre_of_mass));
    let radius = model[slot].outer_radius + middle.distance(start) + middle.distance(end);
    Sphere { centre: middle, radius }
}

/// A box's bounding sphere is loose, and would drag a passing ball off the exact path.
fn could_meet(state: &WorldState, a: &Proxy, b: &Proxy) -> bool {
    let (sphere, other) = match (a.is_sphere, b.is_sphere) {
        _ if !a.filter.meets(b.filter) => return false,
        _ if a.is_jointed && are_apart(&state.joints.apart, [a.slot, b.slot]) => return false,
        (true, false) => (a, b),
        (false, true) => (b, a),
        _ => return true,
    };
    let (Sphere { centre, radius }, body) = (sphere.swept(), &state.bodies[other.slot]);
    body.model.shape.is_within(
        radius + other.slack + other.travel.length(),
        body.state.pose.inverse_transform_point(centre),
    )
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::{BodyDef, Kind, World};
    use glam::DVec3;

    fn pairs(world: &World) -> usize {
        let (mut broad_phase, mut world) = (BroadPhase::default(), world.clone());
        world
            .state
            .bodies
            .slots
            .iter_mut()
            .flatten()
            .for_each(|body| body.schedule.in_crowd = true);
        broad_phase.update(&world.model, &world.state, 1.0 / 240.0);
        broad_phase.blocks.iter().map(|block| block.bodies.len()).sum()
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
