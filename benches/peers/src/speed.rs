//! Time a step, for one ball and for trays of marbles.

use crate::engine::{Engine, RATE, Setup, run};
use crate::on_threads;
use crate::rapier::{self, Settings};
use std::collections::HashMap;
use std::time::{Duration, Instant};
use tiltlab::DVec3;

const MARBLE: f64 = 0.01;
const TRAY_STEPS: u32 = 1200;

pub fn one_ball() {
    let setup = Setup {
        side: 20.0,
        wobble: 0.1,
        pace: 2.0,
        friction: 1.0,
        radius: 0.05,
        ..Setup::default()
    };
    let engines: [(&str, &dyn Fn() -> Box<dyn Engine>); 3] = [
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

/// One layer that covers 45% of a walled square, which tilts as 0.1 sin 0.5t.
fn tray(marbles_a_side: u32) -> Setup {
    let spacing = MARBLE * (std::f64::consts::PI / 0.45).sqrt();
    Setup {
        side: spacing * f64::from(marbles_a_side),
        walls: 0.2,
        wobble: 0.1,
        pace: 0.5,
        friction: 0.5,
        radius: MARBLE,
        ball: format!(
            "grid = {{ count = [{marbles_a_side}, 1, {marbles_a_side}], spacing = {spacing}, jitter = 0.002 }}"
        ),
        ..Setup::default()
    }
}

/// In radii: into each other, the floor or a wall. A marble that has flown out over a wall is left out.
fn worst_overlap(centres: &[DVec3], setup: &Setup) -> f64 {
    let cell = |centre: DVec3| (centre / (2.0 * MARBLE)).floor().as_ivec3();
    let (mut cells, mut worst) = (HashMap::<_, Vec<DVec3>>::new(), 0.0f64);
    for &centre in
        centres.iter().filter(|centre| centre.x.abs().max(centre.z.abs()) < 0.5 * setup.side)
    {
        let to_wall = if centre.y < setup.walls {
            0.5 * setup.side - centre.x.abs().max(centre.z.abs())
        } else {
            f64::INFINITY
        };
        let neighbours = (0..27).filter_map(|index| {
            cells.get(
                &(cell(centre)
                    + DVec3::from([index % 3, index / 3 % 3, index / 9].map(f64::from)).as_ivec3()
                    - 1),
            )
        });
        worst = neighbours
            .flatten()
            .map(|other| 2.0 * MARBLE - other.distance(centre))
            .fold(worst.max(MARBLE - centre.y.min(to_wall)), f64::max);
        cells.entry(cell(centre)).or_default().push(centre);
    }
    worst / MARBLE
}

struct Outcome {
    milliseconds: f64,
    overlap: f64,
    centres: Vec<DVec3>,
}

/// The mean step of 5 s. The overlap is looked at every `every` steps, off the clock.
fn slosh(mut engine: Box<dyn Engine>, setup: &Setup, every: u32) -> Outcome {
    let (mut spent, mut overlap) = (Duration::ZERO, 0.0f64);
    for _ in 0..TRAY_STEPS / every {
        let began = Instant::now();
        (0..every).for_each(|_| engine.step());
        spent += began.elapsed();
        overlap = overlap.max(worst_overlap(&engine.centres(), setup));
    }
    Outcome {
        milliseconds: 1e3 * spent.as_secs_f64() / f64::from(TRAY_STEPS),
        overlap,
        centres: engine.centres(),
    }
}

type Start = fn(&Setup, Settings) -> Box<dyn Engine>;

fn compare(marbles_a_side: u32, peers: &[(&str, Start, Settings)]) {
    let setup = tray(marbles_a_side);
    println!(
        "| {} marbles, one thread | ms a step | Times tiltlab's | Worst overlap, radii |\n|---|---|---|---|",
        marbles_a_side.pow(2)
    );
    let own = slosh(Box::new(setup.in_tiltlab()), &setup, 10);
    let row = |name: &str, outcome: &Outcome| {
        println!(
            "| {name} | {:.2} | {:.1} | {:.3} |",
            outcome.milliseconds,
            outcome.milliseconds / own.milliseconds,
            outcome.overlap
        )
    };
    row("tiltlab", &own);
    for (name, start, settings) in peers {
        row(name, &slosh(start(&setup, *settings), &setup, 10));
    }
}

const TUNED: [(&str, Start, Settings); 3] = [
    ("Rapier f64", rapier::in_f64, Settings::MARBLES),
    ("Rapier f32", rapier::in_f32, Settings::MARBLES),
    (
        "Rapier f32, gravity turned instead of the tray",
        rapier::in_f32,
        Settings { turns_gravity: true, ..Settings::MARBLES },
    ),
];

pub fn small_tray() {
    let defaults: [(&str, Start, Settings); 2] = [
        ("Rapier f64, default", rapier::in_f64, Settings::DEFAULT),
        ("Rapier f32, default", rapier::in_f32, Settings::DEFAULT),
    ];
    compare(32, &[&TUNED[..], &defaults].concat());
}

pub fn large_tray() {
    compare(100, &TUNED);
}

/// The most memory that the process has had since this was last called, where Linux says.
pub fn peak_bytes() -> Option<f64> {
    let status = std::fs::read_to_string("/proc/self/status").ok()?;
    let kibibytes: f64 = status
        .lines()
        .find_map(|line| line.strip_prefix("VmHWM:"))?
        .trim()
        .trim_end_matches("kB")
        .trim()
        .parse()
        .ok()?;
    std::fs::write("/proc/self/clear_refs", "5").ok()?;
    Some(1024.0 * kibibytes)
}

pub fn scale() {
    let tiltlab = |marbles_a_side, threads, every| {
        on_threads(threads, || {
            slosh(Box::new(tray(marbles_a_side).in_tiltlab()), &tray(marbles_a_side), every)
        })
    };
    let (one, two) = (tiltlab(100, 1, 100), tiltlab(100, 2, 100));
    println!(
        "| tiltlab alone | ms a step | |\n|---|---|---|\n| 10000 marbles, one thread | {:.2} | |",
        one.milliseconds
    );
    let bits = if one.centres == two.centres { "the same bits" } else { "DIFFERENT bits" };
    println!(
        "| 10000 marbles, two threads | {:.2} | {:.2} times as fast, and {bits} |",
        two.milliseconds,
        one.milliseconds / two.milliseconds
    );
    peak_bytes();
    let many = tiltlab(316, 1, TRAY_STEPS);
    let memory = peak_bytes().map_or(String::new(), |bytes| {
        format!(", and {:.2} KiB a ball", bytes / 1024.0 / many.centres.len() as f64)
    });
    println!(
        "| {} marbles, one thread | {:.1} | {:.1} times as long{memory} |",
        many.centres.len(),
        many.milliseconds,
        many.milliseconds / one.milliseconds
    );
}
