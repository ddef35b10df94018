//! What must hold for any chain or ragdoll.

use crate::*;
use fastrand::Rng;
use tiltlab::{BodyDef, BodyId, DQuat, JointDef, World};

const SEEDS: u64 = 100;

/// A world, and each pin that must stay whole: its two bodies, and its place on each.
struct Mechanism {
    world: World,
    pins: Vec<[(Option<BodyId>, DVec3); 2]>,
    /// Of a link.
    length: f64,
}

fn any_vector(random: &mut Rng) -> DVec3 {
    DVec3::from([(); 3].map(|()| signed(random)))
}

impl Mechanism {
    /// An empty world with a floor so many links below the origin.
    fn new(random: &mut Rng, depth: f64) -> Self {
        let length = 0.02 * 25f64.powf(random.f64());
        let run = start(&format!(
            "[world]; exact={}; [[body]]; kind='fixed'; box=[{1},{length},{1}]; position=[0,{2},0]",
            random.bool(),
            100.0 * length,
            -(depth + 0.5) * length
        ));
        Self { world: run.world().clone(), pins: Vec::new(), length }
    }

    /// Adds a link from one point to another, in lengths, and throws it.
    fn add_link(&mut self, random: &mut Rng, [from, to]: [DVec3; 2], mass: f64) -> BodyId {
        let (name, length) = (format!("link{}", self.world.bodies().count()), self.length);
        let (way, span) = ((to - from) * length).normalize_and_length();
        let shape = match random.u8(..4) {
            0 => BodyDef::cuboid(&name, [0.15 * length, 0.7 * span, 0.1 * length]),
            1 => BodyDef::cylinder(&name, 0.08 * length, 0.7 * span, 0.0),
            _ => BodyDef::capsule(&name, 0.1 * length, 0.5 * span),
        };
        let placed = shape
            .position(length * from.midpoint(to))
            .rotation(DQuat::from_rotation_arc(DVec3::Y, way));
        let thrown = placed.velocity((G * length).sqrt() * any_vector(random));
        self.world.add(thrown.mass(mass)).unwrap()
    }

    fn add_pin(&mut self, random: &mut Rng, between: [Option<BodyId>; 2], at: DVec3) {
        let (name, at) = (format!("pin{}", self.pins.len()), self.length * at);
        let hinge = JointDef::hinge(&name, between, at, any_vector(random));
        let joint = match random.u8(..6) {
            0 => JointDef::fixed(&name, between, at),
            1 => hinge,
            2 => hinge.limits(-random.f64(), 2.0 * random.f64()),
            3 => hinge.stiffness(G * self.length * random.f64()),
            4 => JointDef::ball(&name, between, at),
            _ => JointDef::ball(&name, between, at).limits(0.0, 0.2 + random.f64()),
        };
        self.world.add_joint(joint).unwrap();
        let own = |id| self.world.get(id).unwrap().pose().inverse_transform_point(at);
        self.pins.push(between.map(|id| (id, id.map_or(at, own))));
    }

    /// In lengths.
    fn widest_pin(&self) -> f64 {
        let place = |(id, own): (Option<BodyId>, DVec3)| {
            id.map_or(own, |id| self.world.get(id).unwrap().pose().transform_point(own))
        };
        self.pins
            .iter()
            .map(|&[a, b]| place(a).distance(place(b)) / self.length)
            .fold(0.0, f64::max)
    }

    /// In lengths that its weight would be lifted by.
    fn energy(&self) -> f64 {
        let dynamic = || self.world.bodies().filter(|body| body.path().is_some());
        let energy = dynamic().map(|body| body.energy(self.world.gravity()));
        let springs = self.world.joints().map(|joint| joint.energy());
        energy.chain(springs).sum::<f64>()
            / (G * self.length * dynamic().map(Body::mass).sum::<f64>())
    }
}

fn any_chain(random: &mut Rng) -> Mechanism {
    let mut chain = Mechanism::new(random, 4.0);
    let (mut last, mut from) = (None, DVec3::ZERO);
    for _ in 0..random.u8(1..=12) {
        let to = from + (DVec3::X + any_vector(random) * DVec3::new(0.0, 0.3, 0.8)).normalize();
        let mass = 10f64.powf(signed(random));
        let link = Some(chain.add_link(random, [from, to], mass));
        chain.add_pin(random, [link, last], from);
        (last, from) = (link, to);
    }
    chain
}

fn any_ragdoll(random: &mut Rng) -> Mechanism {
    let mut doll = Mechanism::new(random, 4.0);
    let turn = DQuat::from_scaled_axis(3.0 * any_vector(random));
    let point = |x: f64, y: f64| turn * DVec3::new(x, y, 0.0);
    let trunk = doll.add_link(random, [point(0.0, 0.0), point(0.0, 1.5)], 8.0);
    let limbs: [&[[f64; 2]]; 5] = [
        &[[0.0, 1.5], [0.0, 2.1]],
        &[[0.2, 1.3], [1.1, 1.3], [2.0, 1.3]],
        &[[-0.2, 1.3], [-1.1, 1.3], [-2.0, 1.3]],
        &[[0.2, 0.0], [0.4, -1.0], [0.5, -2.0]],
        &[[-0.2, 0.0], [-0.4, -1.0], [-0.5, -2.0]],
    ];
    for limb in limbs {
        let mut last = trunk;
        for pair in limb.windows(2) {
            let ends = [pair[0], pair[1]].map(|[x, y]| point(x, y));
            let mass = 0.5 + 2.0 * random.f64();
            let link = doll.add_link(random, ends, mass);
            doll.add_pin(random, [Some(link), Some(last)], ends[0]);
            last = link;
        }
    }
    doll
}

/// A soft contact stores a little energy, and gives it back. So the allowance is a hundredth of a link in height.
fn stays_whole_and_gains_nothing(make: fn(&mut Rng) -> Mechanism) {
    for seed in 0..SEEDS {
        let mut mechanism = make(&mut Rng::with_seed(seed));
        let mut least = mechanism.energy();
        for step in 0..480 {
            mechanism.world.step().unwrap();
            let (widest, energy) = (mechanism.widest_pin(), mechanism.energy());
            assert!(widest < 1e-3, "seed {seed}, step {step}: a pin is {widest} wide");
            assert!(energy - least < 0.01, "seed {seed}, step {step}: gained {}", energy - least);
            least = least.min(energy);
        }
    }
}

#[test]
fn a_chain_stays_whole_and_gains_no_energy() {
    stays_whole_and_gains_nothing(any_chain);
}

#[test]
fn a_ragdoll_stays_whole_and_gains_no_energy() {
    stays_whole_and_gains_nothing(any_ragdoll);
}

#[test]
fn a_clone_continues_bit_for_bit() {
    let bits = |world: &mut World| {
        (0..120).for_each(|_| world.step().unwrap());
        let bodies = world.bodies().map(|body| (body.pose(), body.velocity(), body.spin()));
        format!("{:?} {:?}", bodies.collect::<Vec<_>>(), world.joints().collect::<Vec<_>>())
    };
    for (seed, make) in (0..20).zip([any_chain, any_ragdoll].iter().cycle()) {
        let mut world = make(&mut Rng::with_seed(seed)).world;
        bits(&mut world);
        assert!(bits(&mut world.clone()) == bits(&mut world), "seed {seed}");
    }
}
