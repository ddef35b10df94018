//! Chains and trees of any size behave alike, on whichever path they take.

use super::*;
use fastrand::Rng;

/// Links of unequal sizes and masses, which lie level along x from a pivot at the origin and meet nothing.
/// They are listed in a random order. Comes with the energy that they would gain by hanging straight down.
fn chain(count: usize, seed: u64) -> (String, f64) {
    let (mut random, mut tables, mut start, mut drop) = (Rng::with_seed(seed), vec![], 0.0, 0.0);
    for index in 0..count {
        let (length, mass) = (0.03 + 0.03 * random.f64(), 0.01 + 0.03 * random.f64());
        let (centre, shaft) = (start + 0.5 * length, length - 0.012);
        let parent = if index == 0 { "world".to_owned() } else { format!("link{}", index - 1) };
        let kind =
            ["'hinge'; axis=[0,0,1]", "'hinge'; axis=[0,0.3,1]", "'ball'"][random.usize(..3)];
        tables.push(format!(
            "[[body]]; name='link{index}'; capsule={{radius=0.006,length={shaft}}}; mass={mass}
            rotation_deg=[0,0,90]; position=[{centre},0,0]; group='chain'; passes_through='chain'
            [[joint]]; type={kind}; between=['link{index}','{parent}']; at=[{start},0,0];"
        ));
        (start, drop) = (start + length, drop + mass * G * centre);
    }
    random.shuffle(&mut tables);
    (tables.concat(), drop)
}

/// The greatest gain of energy and the greatest loss, up to `time`.
fn drift(run: &mut Simulation, time: f64) -> [f64; 2] {
    let (first, mut worst) = (run.energy(), [0f64; 2]);
    while run.world().time() < time {
        run.step().unwrap();
        worst = [worst[0].max(run.energy() - first), worst[1].max(first - run.energy())];
    }
    worst
}

#[test]
fn a_falling_chain_keeps_its_energy_at_every_count() {
    for count in 1..=40 {
        let (toml, drop) = chain(count, count as u64);
        let [gain, loss] = drift(&mut start(&toml), 0.3).map(|change| change / drop);
        assert!(gain < 1e-5 && loss < 1e-4, "{count} links: gained {gain}, lost {loss}");
    }
}

/// Eight links used to run out of work in the whip, and the solver then lost a tenth of the energy.
#[test]
fn a_chain_keeps_its_energy_through_a_whip_on_either_side_of_the_limit() {
    for (count, path, allowed) in [
        (8, Path::Exact, 1e-7),
        (9, Path::Exact, 1e-7),
        (32, Path::Exact, 1e-4),
        (33, Path::Solver, 2e-3),
    ] {
        let (toml, drop) = chain(count, 7);
        let mut run = start(&toml);
        let [gain, loss] = drift(&mut run, 1.0).map(|change| change / drop);
        assert!(gain < allowed && loss < allowed, "{count} links: gained {gain}, lost {loss}");
        assert_eq!(run.get("link0").path(), Some(path), "{count} links");
    }
}

#[test]
fn the_solver_converges_on_the_exact_path_for_a_chain() {
    for count in [1, 3, 8, 9, 20] {
        let tip = |world: &str| {
            let toml = format!("[world]; {world}; {}", chain(count, 100 + count as u64).0);
            start(&toml).until(0.2).at(&format!("link{}", count - 1))
        };
        let exact = tip("exact=true");
        let [coarse, fine] =
            [240, 15360].map(|rate| tip(&format!("exact=false; rate={rate}")).distance(exact));
        assert!(coarse < 1e-4 && fine < 0.3 * coarse, "{count} links: {coarse}, then {fine}");
    }
}

/// Hinges in a plane close their loop with three rows too many.
#[test]
fn a_bridge_of_hinges_is_exact_and_its_two_ends_share_its_weight() {
    let (count, mut toml) = (12, String::new());
    let pin = |index: usize| {
        let x = 0.05 * (index as f64 - 6.0);
        DVec3::new(x, x * x, 0.0)
    };
    let name = |index: usize| if index < count { format!("plank{index}") } else { "world".into() };
    for index in 0..count {
        toml += &format!(
            "[[body]]; name='{}'; sphere=0.015; mass=0.1; position={}; damping=8; spin_damping=8;",
            name(index),
            pin(index).midpoint(pin(index + 1))
        );
    }
    for index in 0..=count {
        toml += &format!(
            "[[joint]]; name='pin{index}'; type='hinge'; between=['{}','{}']; at={}; axis=[0,0,1];",
            name(index.min(count - 1)),
            name(if index == count { count } else { index.wrapping_sub(1) }),
            pin(index)
        );
    }
    let mut run = start(&toml);
    never_gains(&mut run, 3.0, 1e-7);
    assert_eq!(run.get("plank5").path(), Some(Path::Exact));
    for end in ["pin0", "pin12"] {
        near(run.joint(end).force().y, 0.6 * G, 1e-3);
        near(run.joint(end).force().z, 0.0, 1e-9);
    }
}
