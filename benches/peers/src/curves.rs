//! A marble on a printed helix, and what formula boards and tracks cost.

use crate::engine::{Engine, G, RATE, Setup, run};
use crate::rapier::{self, Settings};
use std::f64::consts::{PI, TAU};
use std::time::Instant;
use tiltlab::{DVec3, SceneSource, Simulation};

const TURNS: f64 = 3.0;
/// The helix's radius, its drop for each radian, and the trough's radius.
const SIZES: [f64; 3] = [0.08, 0.007, 0.015];
const MARBLE: f64 = 0.008;
/// The marble starts and is timed this many radians from the ends.
const MARGIN: f64 = 0.3;

/// A point of the trough, `depth` from its axis.
fn on_helix(angle: f64, round: f64, depth: f64) -> DVec3 {
    let ([radius, pitch, _], (sin, cos)) = (SIZES, angle.sin_cos());
    let out = DVec3::new(cos, 0.0, sin);
    let up = DVec3::new(-radius * sin, -pitch, radius * cos).cross(out).normalize();
    radius * out - pitch * angle * DVec3::Y + depth * (round.cos() * out - round.sin() * up)
}

fn helix([along, across]: [u32; 2]) -> (Vec<DVec3>, Vec<[u32; 3]>) {
    let (row, share) = (across + 1, |part: u32, whole: u32| f64::from(part) / f64::from(whole));
    let points = (0..(along + 1) * row).map(|index| {
        let point = on_helix(
            TURNS * TAU * share(index / row, along),
            PI * share(index % row, across),
            SIZES[2],
        );
        point.as_vec3().as_dvec3()
    });
    let corners = (0..along * across).map(|cell| cell / across * row + cell % across);
    (
        points.collect(),
        corners.flat_map(|a| [[a, a + 1, a + row + 1], [a, a + row + 1, a + row]]).collect(),
    )
}

/// Runs the marble to the foot. Returns the share of its drop that it lost, its speed, and the µs a step.
fn descend(engine: &mut dyn Engine) -> Option<[f64; 3]> {
    let (top, began) = (engine.centres()[0].y, Instant::now());
    let foot = top - SIZES[1] * (TURNS * TAU - 3.0 * MARGIN);
    let steps = (1..2400).find(|_| {
        engine.step();
        engine.centres()[0].y < foot
    })?;
    let (time, centre, speed) =
        (began.elapsed().as_secs_f64(), engine.centres()[0], engine.speed());
    let is_inside = (centre.with_y(0.0).length() - SIZES[0]).abs() < SIZES[2];
    is_inside.then(|| {
        [1.0 - 0.5 * speed * speed / (G * (top - centre.y)), speed, 1e6 * time / f64::from(steps)]
    })
}

type Start<'a> = &'a dyn Fn() -> Box<dyn Engine>;

pub fn helix_report() {
    println!(
        "| Triangles | Engine | Energy lost | Exit speed, m/s | µs a step | Times real time |\n|---|---|---|---|---|---|"
    );
    for cuts in [[150, 10], [500, 30], [1500, 100]] {
        let faceted = Setup {
            shape: Some(helix(cuts)),
            radius: MARBLE,
            ball: format!("position = {}", on_helix(MARGIN, 0.5 * PI, SIZES[2] - MARBLE - 1e-4)),
            ..Setup::default()
        };
        let smooth = Setup { board: "smooth_deg = 30", ..faceted.clone() }.in_tiltlab();
        let (creased, fixed) =
            (faceted.in_tiltlab(), Settings { fixes_seams: true, ..Settings::MARBLES });
        let engines: [(&str, Start, u32); 4] = [
            ("tiltlab, smoothed", &|| Box::new(smooth.clone()), 20),
            ("tiltlab, faceted", &|| Box::new(creased.clone()), 1),
            ("Rapier f64", &|| rapier::in_f64(&faceted, Settings::MARBLES), 2),
            ("Rapier f64, edges fixed", &|| rapier::in_f64(&faceted, fixed), 2),
        ];
        for (name, start, runs) in engines {
            let fastest = (0..runs)
                .filter_map(|_| descend(&mut *start()))
                .min_by(|a, b| a[2].total_cmp(&b[2]));
            let cells = fastest.map_or(
                "it leaves the trough, or sticks | | |".to_owned(),
                |[lost, speed, time]| {
                    format!(
                        "{:.2}% | {speed:.4} | {time:.0} | {:.0}",
                        100.0 * lost,
                        1e6 / RATE / time
                    )
                },
            );
            println!("| {} | {name} | {cells} |", 2 * cuts[0] * cuts[1]);
        }
    }
}

pub fn cost_report() {
    let helix = |profile: &str| {
        format!(
            "[[track]];curve=['0.4*cos(t)','-0.004*t','0.4*sin(t)'];to=30;{profile};[[ball]];radius=0.01;along=0.01"
        )
    };
    let scenes = [
        ("A plain board that tilts", "[board];size=20;wobble_deg=[5,0];wobble_hz=[0.3,0];[[ball]]".to_owned()),
        ("A spinning saddle", "[board];height='0.1*(x^2 - z^2)';disc=1;spin=4;[[ball]];radius=0.02;at=[0.05,0.02];velocity=[-0.08,0,0.2];rolling=true".to_owned()),
        ("A funnel", "[board];height='-0.01/r';disc=[0.03,0.6];[[ball]];radius=0.01;at=[0.3,0];velocity=[0,0,0.4];rolling=true".to_owned()),
        ("A flat cycloid", "[[track]];curve=['0.2*(t - sin(t))','0.2*cos(t)',0];from=0.3;to=6;profile='flat';width=0.1;[[ball]];radius=0.01;along=0.25".to_owned()),
        ("A helical trough", helix("profile='trough';radius=0.03")),
        ("A helical vee", helix("profile='vee';width=0.03")),
        ("Helical rails", helix("profile='rails';gauge=0.018;radius=0.002")),
    ];
    let starts = scenes.each_ref().map(|(_, text)| {
        let source = SceneSource::from_toml(
            "peers",
            &format!("[contact];friction=1;{text}").replace(';', "\n"),
        );
        Simulation::new(source.and_then(|source| source.build()).expect("a good scene"))
    });
    // The scenes take turns, so that a busy moment hits them alike.
    let mut least = starts.each_ref().map(|_| f64::INFINITY);
    for _ in 0..100 {
        for (start, least) in starts.iter().zip(&mut least) {
            let (mut simulation, began) = (start.clone(), Instant::now());
            run(&mut simulation, 10.0);
            *least = least.min(1e6 * began.elapsed().as_secs_f64() / (10.0 * RATE));
        }
    }
    println!("| One ball on | µs a step | Times the plain board's |\n|---|---|---|");
    for ((name, _), time) in scenes.iter().zip(least) {
        println!("| {name} | {time:.2} | {:.1} |", time / least[0]);
    }
}
