//! What the size of a mesh costs tiltlab.

use crate::engine::{RATE, Setup, run};
use crate::memory::peak_bytes;
use std::time::Instant;
use tiltlab::Simulation;

pub fn report() {
    println!(
        "| Mesh | Triangles | Seconds to load | Peak MiB | µs a step |\n|---|---|---|---|---|"
    );
    for (name, hollowness) in [("flat", 0.0), ("dish", 0.1)] {
        for cells in [22, 707] {
            let ball = "at = [0.5, 0.1]".to_owned();
            let setup = Setup {
                side: 4.0,
                cells,
                wobble: 0.02,
                pace: 5.0,
                friction: 0.6,
                radius: 0.05,
                ball,
                ..Setup::default()
            };
            let (source, _file) = setup.source(|x, z| hollowness * (x * x + z * z));
            let (_, began) = (peak_bytes(), Instant::now());
            let mut simulation = Simulation::new(source.build().expect("a good scene"));
            let (loading, peak, began) = (
                began.elapsed().as_secs_f64(),
                peak_bytes().unwrap_or(f64::NAN) / f64::from(1 << 20),
                Instant::now(),
            );
            run(&mut simulation, 20.0);
            println!(
                "| {name} | {} | {loading:.2} | {peak:.0} | {:.1} |",
                2 * cells * cells,
                1e6 * began.elapsed().as_secs_f64() / (20.0 * RATE)
            );
        }
    }
}
