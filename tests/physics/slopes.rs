use crate::*;
use tiltlab::DQuat;

#[test]
fn any_ball_rolls_straight_downhill_at_g_sin_theta_over_one_plus_k() {
    for (inertia, k) in [("'solid'", 0.4), ("'hollow'", 2.0 / 3.0), ("0.1", 0.1)] {
        for (radius, model) in
            [(0.0005, "exact"), (0.05, "exact"), (3.0, "exact"), (0.05, "textbook")]
        {
            let mut run = start(&format!(
                "[board]; size=[99,99]; tilt_deg=[12,-16]; [[ball]]; radius={radius}; inertia={inertia}; model='{model}'"
            ));
            let energy = run.energy();
            let distance = 2.0 * G * 20f64.to_radians().sin() / (1.0 + k);
            near3(run.until(2.0).on_board(), [0.6 * distance, radius, -0.8 * distance], 1e-11);
            near(run.energy(), energy, 1e-10);
            let axis = run.get("board").pose().rotation * DVec3::new(-0.8, 0.0, -0.6);
            near(
                run.ball()
                    .pose()
                    .rotation
                    .dot(DQuat::from_axis_angle(axis, distance / radius))
                    .abs(),
                1.0,
                1e-12,
            );
        }
    }
}

#[test]
fn a_ball_on_a_level_board_stays_put() {
    let mut run = start("[board]; [[ball]]; at=[0.3,-0.2]");
    near3(run.until(60.0).centre(), [0.3, R, -0.2], 0.0);
    assert_eq!(run.state(), BallState::Resting);
}

#[test]
fn a_ball_does_not_fall_asleep_at_a_turning_point() {
    let mut run = start("[board]; tilt_deg=[1,0]; [[ball]]; velocity=[-0.2,0,0]; rolling=true");
    near(run.until(4.0).on_board().x, -0.8 + 8.0 * G * 1f64.to_radians().sin() / 1.4, 1e-12);
}

#[test]
fn a_slope_too_steep_to_grip_slides_and_spins_by_friction() {
    let mut run =
        start("[contact]; friction=0.1; [board]; size=[99,99]; tilt_deg=[40,0]; [[ball]]");
    let (sin, cos) = 40f64.to_radians().sin_cos();
    near(run.until(1.0).on_board().x, 0.5 * G * (sin - 0.1 * cos), 1e-10);
    near(run.ball().spin().z, -2.5 * 0.1 * G * cos / R, 1e-9);
    assert_eq!(run.state(), BallState::Slipping);
}

#[test]
fn static_friction_grips_where_sliding_friction_would_not() {
    for (holding, state) in [(0.166, BallState::Rolling), (0.164, BallState::Slipping)] {
        let mut run = start(&format!(
            "[contact]; friction=0.1; static_friction={holding}; [board]; size=[9,9]; tilt_deg=[30,0]; [[ball]]"
        ));
        assert_eq!(run.until(1.0).state(), state);
    }
}

#[test]
fn a_gripping_ball_pivots_on_the_edge_and_lets_go_at_ten_seventeenths() {
    let mut run = start(
        "[world]; rate=20000; [contact]; friction=10000; [board]; size=[1,1]; [[ball]]; at=[0.499,0]; velocity=[0.1,0,0]; rolling=true",
    );
    let energy = run.energy();
    while run.state() == BallState::Rolling {
        near(run.energy(), energy, 1e-11);
        run.step().unwrap();
    }
    near(run.centre().y / R, (10.0 + 7.0 * 0.01 / (G * R)) / 17.0, 1e-3);
    assert_eq!(run.until(1.0).state(), BallState::Airborne);
}

#[test]
fn over_edges_and_corners_the_path_does_not_depend_on_the_rate() {
    for ball in [
        "at=[0.3,0]; velocity=[0.3,0,0]",
        "at=[0.45,0.4]; velocity=[0.1,0,0.15]",
        "at=[0.3,0]; velocity=[0.3,0,0]; model='textbook'",
    ] {
        let [coarse, fine] = [240, 3840].map(|rate| {
            start(&format!(
                "[world]; rate={rate}; [board]; size=[1,1]; [[ball]]; rolling=true; {ball}"
            ))
            .until(1.5)
            .centre()
        });
        assert!(fine.y < -0.5);
        near3(coarse, fine, 1e-7);
    }
}
