//! Times the labyrinth beside a lone ball on a plain board, under the same random tilting.

use std::time::Instant;
use tiltlab::{Path, SceneSource, Simulation};

const STEPS: u32 = 100_000;
const SEEDS: u64 = 5;
const PLAIN: &str = "[board]\nsize = 1e5\nmax_tilt_deg = 5\ntilt_speed_deg = 24\n[[ball]]";

/// The seconds that it took, and how many steps were exact. The tilt gets a new aim about twice a second.
fn play(source: &SceneSource, seed: u64) -> (f64, u32) {
    let mut run = Simulation::new(source.build().expect("a good scene"));
    let ball = run.world().body("ball").expect("a ball").id();
    let (mut random, mut exact, began) = (fastrand::Rng::with_seed(seed), 0, Instant::now());
    for _ in 0..STEPS {
        if random.u8(..120) == 0 {
            run.aim([(); 2].map(|()| 0.2 * random.f64() - 0.1));
        }
        run.step().expect("a finite step");
        exact +=
            u32::from(run.world().get(ball).is_ok_and(|ball| ball.path() == Some(Path::Exact)));
    }
    (began.elapsed().as_secs_f64(), exact)
}

pub fn report() {
    let scenes = [
        ("A plain board", SceneSource::from_toml("plain", PLAIN)),
        ("`labyrinth`", SceneSource::open("labyrinth")),
    ];
    let scenes = scenes.map(|(name, source)| (name, source.expect("good TOML")));
    let mut totals = [(0.0, 0); 2];
    for seed in 0..SEEDS {
        for ((_, source), total) in scenes.iter().zip(&mut totals) {
            let (seconds, exact) = (0..3)
                .map(|_| play(source, seed))
                .min_by(|a, b| a.0.total_cmp(&b.0))
                .expect("three runs");
            *total = (total.0 + seconds, total.1 + exact);
        }
    }
    println!(
        "| Under random tilting | µs a step | Times the plain board's | Steps on the exact path |\n|---|---|---|---|"
    );
    let steps = f64::from(STEPS) * SEEDS as f64;
    for ((name, _), (seconds, exact)) in scenes.iter().zip(totals) {
        println!(
            "| {name} | {:.2} | {:.1} | {:.2}% |",
            1e6 * seconds / steps,
            seconds / totals[0].0,
            100.0 * f64::from(exact) / steps
        );
    }
}
