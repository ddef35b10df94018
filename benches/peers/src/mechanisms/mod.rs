//! A double pendulum, a rolling coin and a hundred ragdolls.

mod rig;

use crate::engine::{G, RATE};
use rig::{Machine, Part, Pin, Rig, Settings, Solid, State};
use std::time::Instant;
use tiltlab::{DQuat, DVec3, Pose};

const DEFAULT: Settings = Settings { substeps: 4, length_unit: 1.0, is_multibody: false };

/// A machine's error at a time.
type ErrorAt = dyn Fn(&Rig, &dyn Machine, f64) -> f64;

/// A rig, how long it runs, and how it is judged.
struct Trial {
    name: &'static str,
    rig: Rig,
    seconds: f64,
    error: Box<ErrorAt>,
}

impl Trial {
    /// The worst error, looked at every tenth step, and the µs a step.
    fn run(&self, mut machine: Box<dyn Machine>) -> [f64; 2] {
        let (steps, mut worst, mut spent) = (self.seconds * RATE, 0f64, 0.0);
        for tens in 1..=steps as u32 / 10 {
            let began = Instant::now();
            (0..10).for_each(|_| machine.step());
            spent += began.elapsed().as_secs_f64();
            worst = worst.max((self.error)(&self.rig, &*machine, f64::from(10 * tens) / RATE));
        }
        [worst, 1e6 * spent / steps]
    }
}

fn at_rest(position: DVec3, rotation: DQuat) -> State {
    State { pose: Pose::new(position, rotation), ..State::default() }
}

fn double_pendulum() -> Trial {
    let (size, top) = (DVec3::new(0.4, 0.02, 0.02), DVec3::Y);
    let mut rig = Rig::default();
    for link in 0..2usize {
        let at = top + 0.4 * link as f64 * DVec3::X;
        let state = at_rest(at + 0.2 * DVec3::X, DQuat::IDENTITY);
        rig.parts.push(Part { shape: Solid::Box(size), mass: 1.0, state });
        let between = [Some(link), link.checked_sub(1)];
        rig.pins.push(Pin { between, at, axis: DVec3::Z, is_hinge: true, limits: None });
    }
    let error = move |_: &Rig, machine: &dyn Machine, _| {
        let energies =
            [0, 1].map(|link| machine.state(link)).map(|State { pose, velocity, spin }| {
                let turning = (size.x * size.x + size.y * size.y) / 12.0 * spin.z * spin.z;
                0.5 * (velocity.length_squared() + turning) + G * (pose.position - top).y
            });
        (energies[0] + energies[1]).abs() / (0.8 * G)
    };
    let name = "Double pendulum: energy through 60 s, as a share of its drop";
    Trial { name, rig, seconds: 60.0, error: Box::new(error) }
}

/// It leans by θ and goes steadily round a circle, so Euler's equation about its centre gives its pace.
fn coin() -> Trial {
    let (radius, thickness, circle, lean) = (0.0125, 0.002, 0.2, 15f64.to_radians());
    let (axis, up) =
        (DVec3::new(0.0, -lean.sin(), lean.cos()), DVec3::new(0.0, lean.cos(), lean.sin()));
    let (arm, along) = (0.5 * thickness * axis - radius * up, 0.5 * radius * radius);
    // These two are for a pace of 1 rad/s about -y.
    let spin = -DVec3::Y - (circle - arm.z) / radius * axis;
    let across = 0.5 * along + thickness * thickness / 12.0;
    let momentum = across * spin + (along - across) * spin.dot(axis) * axis;
    let turning = momentum.cross(DVec3::Y) - arm.cross(circle * DVec3::Z);
    let pace = (arm.cross(G * DVec3::Y).x / turning.x).sqrt();
    let place =
        move |time: f64| DQuat::from_rotation_y(-pace * time) * DVec3::new(0.0, -arm.y, -circle);
    let pose = Pose::new(place(0.0), DQuat::from_rotation_arc(DVec3::Y, axis));
    let state = State { pose, velocity: pace * circle * DVec3::X, spin: pace * spin };
    let parts = vec![Part { shape: Solid::Cylinder(radius, thickness), mass: 0.01, state }];
    Trial {
        name: "Coin in a circle: m off its track through 5 s",
        rig: Rig { parts, friction: 1.0, ..Rig::default() },
        seconds: 5.0,
        error: Box::new(move |_, machine, time| {
            machine.state(0).pose.position.distance(place(time))
        }),
    }
}

/// Ten capsules, about 1.7 m tall.
fn add_ragdoll(rig: &mut Rig, pose: Pose) {
    let trunk = rig.parts.len();
    let mut add = |ends: [[f64; 2]; 2], radius: f64, parent: Option<usize>, is_hinge: bool| {
        let [at, to] = ends.map(|[x, y]| pose.transform_point(DVec3::new(x, y, 0.0)));
        let ((way, length), own) = ((to - at).normalize_and_length(), Some(rig.parts.len()));
        rig.parts.push(Part {
            shape: Solid::Capsule(radius, length - 2.0 * radius),
            mass: 3000.0 * radius * radius * length,
            state: at_rest(at.midpoint(to), DQuat::from_rotation_arc(DVec3::Y, way)),
        });
        let (axis, most) =
            if is_hinge { (way.cross(pose.rotation * DVec3::Z), 2.2) } else { (way, 1.0) };
        let pin = Pin { between: [own, parent], at, axis, is_hinge, limits: Some([0.0, most]) };
        rig.pins.extend(parent.map(|_| pin));
        own
    };
    add([[0.0, 0.0], [0.0, 0.6]], 0.13, None, false);
    add([[0.0, 0.6], [0.0, 0.85]], 0.1, Some(trunk), false);
    for side in [-1.0, 1.0] {
        let arm = ([[0.16, 0.5], [0.46, 0.5], [0.8, 0.5]], 0.045);
        let leg = ([[0.09, 0.0], [0.12, -0.42], [0.15, -0.86]], 0.065);
        for (points, radius) in [arm, leg] {
            let [root, middle, tip] = points.map(|[x, y]| [side * x, y]);
            let upper = add([root, middle], radius, Some(trunk), false);
            add([middle, tip], radius, upper, true);
        }
    }
}

/// A hundred fall in columns, which stand in a square so many to a `side`.
fn ragdolls(name: &'static str, side: u32) -> Trial {
    let (mut rig, mut random) =
        (Rig { friction: 0.6, ..Rig::default() }, fastrand::Rng::with_seed(1));
    for doll in 0..100 {
        let [x, z, y] = [doll % side, doll / side % side, doll / side / side].map(f64::from);
        let turn = DQuat::from_rotation_y(6.0 * random.f64())
            * DQuat::from_rotation_x(1.3 + 0.5 * random.f64());
        add_ragdoll(&mut rig, Pose::new(DVec3::new(2.5 * x, 1.0 + 0.7 * y, 2.5 * z), turn));
    }
    let error = |rig: &Rig, machine: &dyn Machine, _| {
        let anchor = |pin: &Pin, end: usize| {
            let body = pin.between[end].map_or(Pose::IDENTITY, |part| machine.state(part).pose);
            body.transform_point(rig.frame(pin, end).position)
        };
        rig.pins.iter().map(|pin| anchor(pin, 0).distance(anchor(pin, 1))).fold(0.0, f64::max)
    };
    Trial { name, rig, seconds: 3.0, error: Box::new(error) }
}

fn cell([error, time]: [f64; 2]) -> String {
    format!("{error:.0e} ({time:.*})", usize::from(time < 100.0))
}

pub fn small_report() {
    println!(
        "| Error (µs a step) | tiltlab | Rapier f64, default | Rapier f64, best |\n|---|---|---|---|"
    );
    for trial in [double_pendulum(), coin()] {
        let fastest = |start: &dyn Fn() -> Box<dyn Machine>| {
            (0..5).map(|_| trial.run(start())).min_by(|a, b| a[1].total_cmp(&b[1])).expect("a run")
        };
        let choices =
            [1, 4, 16, 64].into_iter().flat_map(|substeps| {
                [(1.0, false), (0.01, false), (1.0, true)].map(|(length_unit, is_multibody)| {
                    Settings { substeps, length_unit, is_multibody }
                })
            });
        let best = choices
            .map(|settings| trial.run(rig::in_f64(&trial.rig, settings)))
            .min_by(|a, b| a[0].total_cmp(&b[0]));
        let own = fastest(&|| Box::new(trial.rig.in_tiltlab()));
        let cells = [own, fastest(&|| rig::in_f64(&trial.rig, DEFAULT)), best.expect("a run")];
        println!("| {} | {} |", trial.name, cells.map(cell).join(" | "));
    }
}

pub fn ragdoll_report() {
    println!(
        "| Widest joint, m (µs a step) | tiltlab | Rapier f64 | Rapier f32 |\n|---|---|---|---|"
    );
    for trial in
        [ragdolls("100 ragdolls, side by side", 10), ragdolls("100 ragdolls, in four heaps", 2)]
    {
        let mut least = [[0.0, f64::INFINITY]; 3];
        for _ in 0..3 {
            let rig = &trial.rig;
            let machines =
                [Box::new(rig.in_tiltlab()), rig::in_f64(rig, DEFAULT), rig::in_f32(rig, DEFAULT)];
            for (machine, least) in machines.into_iter().zip(&mut least) {
                let [error, time] = trial.run(machine);
                *least = [error, time.min(least[1])];
            }
        }
        println!("| {} | {} |", trial.name, least.map(cell).join(" | "));
    }
}
