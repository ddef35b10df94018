//! Times trays of marbles.

use crate::engine::{Engine, Setup};
use crate::memory::peak_bytes;
use crate::rapier::{self, Settings};
use std::collections::HashMap;
use std::time::{Duration, Instant};
use tiltlab::DVec3;

const MARBLE: f64 = 0.01;
const STEPS: u32 = 1200;
/// Runs that are compared take turns of this many steps, so that a busy moment hits them alike.
const TURN: u32 = 40;
/// The overlap is looked at this often, off the clock.
const LOOK: u32 = 10;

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

struct Run {
    engine: Box<dyn Engine>,
    threads: rayon::ThreadPool,
    spent: Duration,
    overlap: f64,
}

impl Run {
    fn new(engine: Box<dyn Engine>, threads: usize) -> Self {
        let threads =
            rayon::ThreadPoolBuilder::new().num_threads(threads).build().expect("threads");
        Self { engine, threads, spent: Duration::ZERO, overlap: 0.0 }
    }

    fn of_tiltlab(setup: &Setup, threads: usize) -> Self {
        Self::new(Box::new(setup.in_tiltlab()), threads)
    }

    /// Of the mean step.
    fn milliseconds(&self) -> f64 {
        1e3 * self.spent.as_secs_f64() / f64::from(STEPS)
    }
}

/// Takes each run through 5 s. With a `tray`, it also finds their worst overlaps in it.
fn race(runs: &mut [Run], tray: Option<&Setup>) {
    for _ in 0..STEPS / TURN {
        for Run { engine, threads, spent, overlap } in &mut *runs {
            for _ in 0..TURN / LOOK {
                let began = Instant::now();
                threads.install(|| (0..LOOK).for_each(|_| engine.step()));
                *spent += began.elapsed();
                *overlap =
                    tray.map_or(0.0, |tray| overlap.max(worst_overlap(&engine.centres(), tray)));
            }
        }
    }
}

type Start = fn(&Setup, Settings) -> Box<dyn Engine>;

fn compare(marbles_a_side: u32, peers: &[(&str, Start, Settings)]) {
    let setup = tray(marbles_a_side);
    let mut runs = vec![Run::of_tiltlab(&setup, 1)];
    runs.extend(peers.iter().map(|(_, start, settings)| Run::new(start(&setup, *settings), 1)));
    race(&mut runs, Some(&setup));
    println!(
        "| {} marbles, one thread | ms a step | Times tiltlab's | Worst overlap, radii |\n|---|---|---|---|",
        marbles_a_side.pow(2)
    );
    for (name, run) in ["tiltlab"].into_iter().chain(peers.iter().map(|peer| peer.0)).zip(&runs) {
        let time = run.milliseconds();
        println!(
            "| {name} | {time:.2} | {:.1} | {:.3} |",
            time / runs[0].milliseconds(),
            run.overlap
        );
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

pub fn small() {
    let defaults: [(&str, Start, Settings); 2] = [
        ("Rapier f64, default", rapier::in_f64, Settings::DEFAULT),
        ("Rapier f32, default", rapier::in_f32, Settings::DEFAULT),
    ];
    compare(32, &[&TUNED[..], &defaults].concat());
}

pub fn large() {
    compare(100, &TUNED);
}

pub fn threads() {
    let mut runs = [1, 2].map(|threads| Run::of_tiltlab(&tray(100), threads));
    race(&mut runs, None);
    let [one, two] = runs.each_ref().map(Run::milliseconds);
    let bits =
        if runs[0].engine.centres() == runs[1].engine.centres() { "the same" } else { "DIFFERENT" };
    println!("| 10000 marbles | ms a step | |\n|---|---|---|\n| One thread | {one:.2} | |");
    println!("| Two threads | {two:.2} | {:.2} times as fast, and {bits} bits |", one / two);
}

pub fn scale() {
    let sides: [u32; 2] = [100, 316];
    let mut runs = sides.map(|side| Run::of_tiltlab(&tray(side), 1));
    race(&mut runs, None);
    let ([few, many], [short, long]) =
        (sides.map(|side| side * side), runs.each_ref().map(Run::milliseconds));
    let memory = peak_bytes().map_or(String::new(), |bytes| {
        format!(", {:.2} KiB a ball", bytes / 1024.0 / f64::from(few + many))
    });
    let overlap = worst_overlap(&runs[1].engine.centres(), &tray(sides[1]));
    println!("| One thread | ms a step | |\n|---|---|---|\n| {few} marbles | {short:.2} | |");
    println!(
        "| {many} marbles | {long:.1} | {:.1} times as long{memory}, and an overlap of {overlap:.3} radii at the end |",
        long / short
    );
}
