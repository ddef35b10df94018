use crate::*;
use tiltlab::Reading;

/// The ball's greatest distance from where it should be, between two times.
fn worst_error(run: &mut Simulation, from: f64, until: f64, target: impl Fn(f64) -> DVec2) -> f64 {
    let mut worst: f64 = 0.0;
    while run.until(from).world().time() < until {
        run.step().unwrap();
        worst = worst
            .max(target(run.world().time()).distance(DVec2::new(run.centre().x, run.centre().z)));
    }
    worst
}

#[test]
fn untuned_it_centres_a_ball_at_any_scale_on_any_servo_and_under_any_gravity() {
    for size in [0.02f64, 0.225, 1.0, 4.0, 50.0] {
        for (servo, gravity, inertia) in [
            ("", G, "solid"),
            ("tilt_speed_deg=300; tilt_accel_deg=3000", G, "hollow"),
            ("max_tilt_deg=3; tilt_speed_deg=10", G, "solid"),
            ("", 1.62, "solid"),
        ] {
            let ball = format!(
                "radius={}; inertia='{inertia}'; at=[{},{}]; velocity=[{},0,0]; rolling=true",
                size / 20.0,
                0.3 * size,
                -0.2 * size,
                0.03 * (gravity * size).sqrt()
            );
            let mut run = start(&format!(
                "[world]; gravity={gravity}; [autopilot]; on=true; [board]; size={size}; {servo}; [[ball]]; {ball}"
            ));
            let settled = 2.0 + 22.0 * (size / gravity).sqrt();
            let error = worst_error(&mut run, settled, settled + 2.0, |_| DVec2::ZERO);
            assert!(error < 1e-3 * size, "size {size}, {servo}, g {gravity}: {error}");
        }
    }
}

#[test]
fn it_reaches_a_target_against_resistance_and_crooked_gravity_and_follows_a_circle() {
    let mut run = built_in(
        "balance",
        &[
            "autopilot.target=[0.05,0.03]",
            "contact.rolling_resistance=0.01",
            "world.gravity=[0.2,-9.81,0]",
        ],
    );
    near(worst_error(&mut run, 6.0, 8.0, |_| DVec2::new(0.05, 0.03)), 0.0, 1e-3);
    let mut run = built_in("balance", &["autopilot.circle=0.05", "autopilot.period=4"]);
    near(
        worst_error(&mut run, 4.0, 8.0, |time| {
            0.05 * DVec2::from_angle(std::f64::consts::FRAC_PI_2 * time)
        }),
        0.0,
        1e-3,
    );
}

#[test]
fn it_copes_with_delay_and_seeded_noise() {
    let errors = [1, 1, 2].map(|seed| {
        worst_error(
            &mut built_in(
                "balance",
                &[
                    "autopilot.delay=0.1",
                    "autopilot.noise=0.001",
                    &format!("autopilot.seed={seed}"),
                ],
            ),
            8.0,
            20.0,
            |_| DVec2::ZERO,
        )
    });
    assert!(
        errors[0] == errors[1]
            && errors[0] != errors[2]
            && errors.iter().all(|error| (1e-4..5e-3).contains(error)),
        "{errors:?}"
    );
}

#[test]
fn the_users_own_gains_are_used_for_better_or_worse() {
    let error = |kd: &str| {
        worst_error(&mut built_in("balance", &["autopilot.kp=3", kd]), 4.0, 6.0, |_| DVec2::ZERO)
    };
    assert!(error("autopilot.kd=1.2") < 1e-4 && error("autopilot.kd=0") > 0.05);
}

#[test]
fn a_closure_gets_readings_at_the_scenes_rate_and_after_its_delay() {
    let (sender, readings) = std::sync::mpsc::channel();
    let mut run = built_in("balance", &["autopilot.delay=0.1"]);
    run.control_with(move |reading: &Reading| {
        sender.send(*reading).map(|()| DVec2::new(0.001, 0.0)).unwrap()
    })
    .unwrap();
    assert_eq!(run.until(0.1).world().tilt(), Some(DVec2::ZERO));
    assert_eq!(run.until(1.1).world().tilt(), Some(DVec2::new(0.001, 0.0)));
    let readings: Vec<Reading> = readings.try_iter().collect();
    assert_eq!((readings.len(), readings[0].position), (30, DVec2::new(0.075, -0.06)));
}

#[test]
fn in_a_bowl_it_damps_the_swing() {
    for radius in [0.2, 0.5, 2.0] {
        let mut run = built_in(
            "bowl",
            &["autopilot.on=true", &format!("board.bowl={radius}"), "ball.at=[0.1,0]"],
        );
        near(worst_error(&mut run, 30.0, 32.0, |_| DVec2::ZERO), 0.0, 1e-3);
    }
}
