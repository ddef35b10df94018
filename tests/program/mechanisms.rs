//! The built-in scenes of wheels and joints do what their descriptions say.

use glam::DVec3;
use std::f64::consts::{PI, TAU};
use tiltlab::{Body, EventKind, Scene, Simulation};

const G: f64 = 9.81;

struct Run(Simulation);

impl Run {
    fn of(scene: &str) -> Self {
        let scene = Scene::open(scene).unwrap();
        assert_eq!(scene.warnings(), [""; 0]);
        Self(Simulation::new(scene))
    }

    /// Calls `watch` after each step.
    fn until(&mut self, time: f64, mut watch: impl FnMut(&mut Self)) {
        while self.0.world().time() < time - 1e-9 {
            self.0.step().unwrap();
            watch(self);
        }
    }

    fn body(&self, name: &str) -> &Body {
        self.0.world().body(name).unwrap()
    }

    fn place(&self, name: &str) -> DVec3 {
        self.body(name).pose().position
    }

    fn on_board(&self, name: &str) -> DVec3 {
        self.body("board").pose().inverse_transform_point(self.place(name))
    }
}

#[test]
fn each_wheel_rolls_as_its_inertia_says() {
    let (mut run, mut finishers) = (Run::of("wheels"), Vec::new());
    let racers = [("sphere", 0.4), ("cylinder", 0.5), ("shell", 2.0 / 3.0), ("hoop", 0.905)];
    run.until(3.0, |_| {});
    for (name, k) in racers {
        let gone = run.on_board(name).x + 1.33;
        assert!((gone - 4.5 * G * 3f64.to_radians().sin() / (1.0 + k)).abs() < 1e-9, "{name}");
    }
    run.until(4.4, |run| {
        let entered = run.0.world().events().iter().filter(|event| event.kind == EventKind::Enter);
        finishers.extend(entered.map(|event| event.body));
    });
    assert_eq!(finishers, racers.map(|(name, _)| run.body(name).id()));
}

#[test]
fn the_coin_spirals_in_and_lies_flat() {
    let (mut run, mut farthest) = (Run::of("coin"), 0.0f64);
    run.until(4.0, |run| farthest = farthest.max(run.place("coin").length()));
    assert!(farthest < 0.215 && run.place("coin").y > 0.01, "{farthest}");
    run.until(12.0, |_| {});
    assert!((run.place("coin").y - 0.0015).abs() < 1e-4 && run.place("coin").length() < 0.06);
}

#[test]
fn the_simple_pendulum_keeps_time_while_the_twins_part() {
    // The complete elliptic integral K(sin 30°), by the arithmetic-geometric mean.
    let (mean, _) =
        (0..6).fold((1.0, (PI / 6.0).cos()), |(a, b), _| (0.5 * (a + b), (a * b).sqrt()));
    let period = TAU * (0.5 / G).sqrt() / mean;
    let apart = |run: &Run| (run.place("lower") - run.place("twin_lower")).truncate().length();
    let (mut run, mut widest) = (Run::of("pendulums"), 0.0f64);
    run.until(1.0, |run| assert!(apart(run) < 1e-3));
    run.until(4.25 * period, |run| widest = widest.max(apart(run)));
    let late = run.0.world().time() - 4.25 * period;
    let off = run.place("simple").x + 0.7 - late * run.body("simple").velocity().x;
    assert!(off.abs() < 1e-5 && widest > 0.3, "{off} {widest}");
}

#[test]
fn only_the_cradles_end_balls_swing() {
    let (mut run, mut highest) = (Run::of("cradle-strings"), -1.0f64);
    run.until(10.0, |run| {
        assert!(["ball2", "ball3", "ball4"].iter().all(|name| run.place(name).y < -0.2 + 1e-6));
        highest = highest.max(run.place("ball5").y);
    });
    assert!((highest + 0.16).abs() < 1e-4, "{highest}");
}

#[test]
fn the_gyroscope_circles_at_the_rate_that_its_torque_gives() {
    let mut run = Run::of("gyroscope");
    let arm = run.body("wheel").centre_of_mass().x;
    // The rim, the two spokes and, nearly, the axle.
    let inertia = 0.5 * (0.0144 + 0.01) + 0.04 * (0.0441 + 0.000196) / 12.0 + 0.01 * 0.006 * 0.006;
    let rate = run.body("wheel").mass() * G * arm / (inertia * 60.0);
    run.until(1.5, |run| assert!(run.place("wheel").y > -0.03));
    let turned = (-run.place("wheel").z).atan2(run.place("wheel").x);
    assert!((turned / (1.5 * rate) - 1.0).abs() < 0.03, "{turned} at {rate}");
}

#[test]
fn the_seesaw_throws_the_light_ball_into_the_cup() {
    let mut run = Run::of("seesaw");
    run.until(4.0, |_| {});
    assert!(run.place("light").distance(run.place("cup")) < 0.11, "{}", run.place("light"));
}

#[test]
fn the_ragdoll_slides_about_in_one_piece() {
    let mut run = Run::of("ragdoll");
    let neck = run.place("head").distance(run.place("chest"));
    for (side, time) in [(1.0, 4.0), (-1.0, 8.0)] {
        run.0.aim([0.5 * side, 0.1]);
        run.until(time, |run| {
            assert!(run.place("head").distance(run.place("chest")) < 1.01 * neck);
            let knee = run.0.world().joint("left_knee").unwrap().position().to_degrees();
            assert!((-1.0..141.0).contains(&knee), "{knee}");
        });
        assert!((0.8..1.9).contains(&(side * run.on_board("chest").x)));
    }
}

/// The player varies the shot, flips when the ball is over a flipper, and now and then looks away.
#[test]
fn pinball_plays_on_without_losing_the_ball_or_trapping_it() {
    let (mut run, mut drawn_until, mut shots) = (Run::of("pinball"), 0.0, 0);
    let (mut returns, mut drains, mut last_moved, mut was_low) = (0, 0, 0.0, false);
    let mut flippers = [("ArrowLeft", -0.055, 0.0), ("ArrowRight", 0.015, 0.0)];
    run.until(120.0, |run| {
        let (ball, time) = (run.on_board("ball"), run.0.world().time());
        let is_still = run.body("ball").velocity().length() < 0.02;
        if is_still && ball.x > 0.21 && ball.z > 0.28 && time > drawn_until + 0.5 {
            (drawn_until, shots) = (time + 0.5 + 0.07 * f64::from(shots % 6), shots + 1);
        }
        run.0.set_key("ArrowDown", time < drawn_until).unwrap();
        for (key, middle, held_until) in &mut flippers {
            let is_over = (ball.x - *middle).abs() < 0.022 && (0.29..0.33).contains(&ball.z);
            *held_until =
                if is_over && time > *held_until + 0.2 { time + 0.2 } else { *held_until };
            run.0.set_key(key, time < *held_until && time % 40.0 < 25.0).unwrap();
        }

        let events = run.0.world().events();
        drains += events.iter().filter(|event| event.kind == EventKind::Fell).count();
        returns += u32::from(was_low && ball.z < -0.1);
        was_low = ball.z > -0.1 && ball.x < 0.21 && ball.y > 0.0 && (was_low || ball.z > 0.27);
        last_moved = if is_still { last_moved } else { time };
        let is_on_table = ball.x.abs() < 0.25 && ball.z.abs() < 0.43 && ball.y < 0.035;
        assert!(time < last_moved + 2.0 && (is_on_table || ball.y < 0.0), "{ball} at {time}");
    });
    assert!(returns >= 10 && drains >= 2 && shots > drains as u32, "{returns} {drains} {shots}");
}

#[test]
fn a_scene_with_only_an_emitter_is_not_empty() {
    let folder =
        crate::Folder::new().with("a.toml", "[[ball]]\nemit = { rate = 5 }").with("b.toml", "");
    for command in ["simulate a.toml --seconds 1", "plot a.toml --seconds 1 --y y --out a.svg"] {
        let ran = folder.run(command);
        assert_eq!((ran.status, ran.err.as_str()), (Some(0), ""), "{command}");
    }
    assert!(folder.run("simulate b.toml --seconds 1").err.contains("the scene is empty"));
}
