//! Errors against closed forms, for one ball of radius 5 cm.

use crate::engine::{Engine, G, RATE, Setup, run};
use crate::rapier::{self, Settings};
use std::time::Instant;
use tiltlab::DVec3;

const R: f64 = 0.05;

/// Its name, its scene, and what runs it and returns the error and the seconds that were run.
type Trial = (&'static str, Setup, fn(&mut dyn Engine) -> (f64, f64));

fn trials() -> [Trial; 6] {
    let plain = Setup { side: 20.0, friction: 1.0, radius: R, ..Setup::default() };
    let with = |ball: &str, setup: Setup| Setup { ball: ball.to_owned(), ..setup };
    [
        (
            "20° incline: distance at 2 s, relative",
            Setup { tilt: 20f64.to_radians(), ..plain.clone() },
            incline,
        ),
        (
            "Along a wall, 4° downhill: distance at 2 s, relative",
            with(
                "at = [0, 9.95]",
                Setup { tilt: 4f64.to_radians(), walls: 0.2, lean: 3.0, ..plain.clone() },
            ),
            along_a_wall,
        ),
        (
            "Board tilting as 0.1 sin 2t: m at 2 s",
            Setup { wobble: 0.1, pace: 2.0, ..plain.clone() },
            tilting,
        ),
        (
            "Turntable: orbit radii after ten orbits",
            with(
                "at = [0.05, 0]\nvelocity = [0, 0, 0.25]\nrolling = true",
                Setup { spin: 7.0, ..plain.clone() },
            ),
            turntable,
        ),
        (
            "Bounce, e = 0.8: fifth apex, relative",
            with("position = [0, 1.05, 0]", Setup { restitution: 0.8, ..plain.clone() }),
            bounce,
        ),
        (
            "Flat mesh at 1 m/s: distance at 5 s, relative",
            with(
                "at = [-2.5, 0.03]\nvelocity = [1, 0, 0]\nrolling = true",
                Setup { side: 8.0, cells: 80, ..plain },
            ),
            seams,
        ),
    ]
}

fn incline(engine: &mut dyn Engine) -> (f64, f64) {
    run(engine, 2.0);
    ((engine.centres()[0].x / (2.0 * G * 20f64.to_radians().sin() / 1.4) - 1.0).abs(), 2.0)
}

/// It grips the floor and the wall, and so spins about two axes: a = g sin θ/(1 + 2k).
fn along_a_wall(engine: &mut dyn Engine) -> (f64, f64) {
    run(engine, 2.0);
    ((engine.centres()[0].x / (2.0 * G * 4f64.to_radians().sin() / 1.8) - 1.0).abs(), 2.0)
}

/// The ball and beam, integrated in tiny steps: (7/5)(s̈ - r φ̈) = s φ̇² - g sin φ.
fn ball_and_beam() -> f64 {
    let rate = |time: f64, [along, speed]: [f64; 2]| {
        let (phi, turning) = (-0.1 * (2.0 * time).sin(), -0.2 * (2.0 * time).cos());
        [speed, -4.0 * phi * R + (along * turning * turning - G * phi.sin()) / 1.4]
    };
    let (h, ahead) = (1e-4, |state: [f64; 2], rate: [f64; 2], by: f64| {
        [state[0] + by * rate[0], state[1] + by * rate[1]]
    });
    let [along, _] = (0..20_000).map(|step| h * f64::from(step)).fold([0.0; 2], |state, time| {
        let k1 = rate(time, state);
        let k2 = rate(time + 0.5 * h, ahead(state, k1, 0.5 * h));
        let k3 = rate(time + 0.5 * h, ahead(state, k2, 0.5 * h));
        let k4 = rate(time + h, ahead(state, k3, h));
        ahead(state, [0, 1].map(|i| k1[i] + 2.0 * (k2[i] + k3[i]) + k4[i]), h / 6.0)
    });
    along
}

fn tilting(engine: &mut dyn Engine) -> (f64, f64) {
    // Worked out once, so that it is in no engine's best time.
    static EXPECTED: std::sync::LazyLock<f64> = std::sync::LazyLock::new(ball_and_beam);
    run(engine, 2.0);
    ((engine.centres()[0].x - *EXPECTED).abs(), 2.0)
}

/// It circles at 2 rad/s, and so at -5 rad/s as the table sees it.
fn turntable(engine: &mut dyn Engine) -> (f64, f64) {
    run(engine, 31.5);
    let (sin, cos) = (5.0 * 31.5f64).sin_cos();
    (engine.centres()[0].with_y(0.0).distance(0.05 * DVec3::new(cos, 0.0, sin)) / 0.05, 31.5)
}

/// The apex is taken from a parabola through the three highest samples.
fn bounce(engine: &mut dyn Engine) -> (f64, f64) {
    let heights: Vec<f64> =
        (0..(3.2 * RATE) as u32).map(|_| (engine.step(), engine.centres()[0].y - R).1).collect();
    let mut apexes = heights.windows(3).filter(|three| three[1] > three[0] && three[1] >= three[2]);
    let fifth = apexes
        .nth(4)
        .map_or(0.0, |y| y[1] + (y[2] - y[0]).powi(2) / (8.0 * (2.0 * y[1] - y[0] - y[2])));
    ((fifth / 0.64f64.powi(5) - 1.0).abs(), 3.2)
}

fn seams(engine: &mut dyn Engine) -> (f64, f64) {
    run(engine, 5.0);
    ((engine.centres()[0].x - 2.5).abs() / 5.0, 5.0)
}

/// The error, and the least microseconds a step of three runs.
fn measure(
    trial: fn(&mut dyn Engine) -> (f64, f64),
    start: impl Fn() -> Box<dyn Engine>,
) -> (f64, f64) {
    let once = |_| {
        let (mut engine, began) = (start(), Instant::now());
        let (error, seconds) = trial(&mut *engine);
        (error, 1e6 * began.elapsed().as_secs_f64() / (seconds * RATE))
    };
    (0..3).map(once).min_by(|a, b| a.1.total_cmp(&b.1)).expect("three runs")
}

pub fn report() {
    println!(
        "| Error (µs a step) | tiltlab | Rapier f64, default | Rapier f64, best | Rapier f32, default | Rapier f32, best |"
    );
    println!("|---|---|---|---|---|---|");
    let cell = |(error, time): (f64, f64)| format!(" {error:.0e} ({time:.1}) |");
    for (name, setup, trial) in trials() {
        let mut row =
            format!("| {name} |{}", cell(measure(trial, || Box::new(setup.in_tiltlab()))));
        for start in [rapier::in_f64, rapier::in_f32] {
            let tuned = [1.0, 0.05].into_iter().flat_map(|length_unit| {
                [1, 4, 16, 64].map(|substeps| Settings {
                    length_unit,
                    substeps,
                    recycles_contacts: false,
                    fixes_seams: true,
                    ..Settings::DEFAULT
                })
            });
            let results: Vec<_> = [Settings::DEFAULT]
                .into_iter()
                .chain(tuned)
                .map(|settings| measure(trial, || start(&setup, settings)))
                .collect();
            row += &(cell(results[0])
                + &cell(
                    *results.iter().min_by(|a, b| a.0.total_cmp(&b.0)).expect("some settings"),
                ));
        }
        println!("{row}");
    }
}
