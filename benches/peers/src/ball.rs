//! Times a step of one ball.

use crate::engine::{Engine, RATE, Setup, run};
use crate::rapier::{self, Settings};
use std::time::Instant;

type Start<'a> = &'a dyn Fn() -> Box<dyn Engine>;

pub fn report() {
    let setup = Setup {
        side: 20.0,
        wobble: 0.1,
        pace: 2.0,
        friction: 1.0,
        radius: 0.05,
        ..Setup::default()
    };
    let engines: [(&str, Start); 3] = [
        ("tiltlab", &|| Box::new(setup.in_tiltlab())),
        ("Rapier f64", &|| rapier::in_f64(&setup, Settings::DEFAULT)),
        ("Rapier f32", &|| rapier::in_f32(&setup, Settings::DEFAULT)),
    ];
    // The engines take turns, so that a busy moment hits them alike.
    let mut least = [f64::INFINITY; 3];
    for _ in 0..200 {
        for ((_, start), least) in engines.iter().zip(&mut least) {
            let (mut engine, began) = (start(), Instant::now());
            run(&mut *engine, 10.0);
            *least = least.min(1e6 * began.elapsed().as_secs_f64() / (10.0 * RATE));
        }
    }
    println!("| One ball on a tilting board | µs a step | Times tiltlab's |\n|---|---|---|");
    for ((name, _), time) in engines.iter().zip(least) {
        println!("| {name} | {time:.2} | {:.1} |", time / least[0]);
    }
}
