use crate::*;
use std::f64::consts::{PI, TAU};
use tiltlab::DQuat;

#[test]
fn on_a_turntable_a_ball_circles_at_two_sevenths_of_its_rate() {
    let mut run = start(
        "[contact]; friction=1; [board]; spin=7; [[ball]]; at=[0.05,0]; velocity=[0,0,0.25]; rolling=true",
    );
    let (sin, cos) = 63f64.sin_cos();
    near3(run.until(31.5).centre(), [0.05 * cos, R, -0.05 * sin], 1e-9);
}

#[test]
fn on_a_tilted_turntable_it_drifts_across_the_slope() {
    let mut run = start(&format!(
        "[contact]; friction=1; [board]; spin={}; tilt_deg=[1,0]; [[ball]]",
        3.5 * TAU
    ));
    let before = run.centre();
    near3(
        run.until(3.0).centre() - before,
        [0.0, 0.0, -3.0 * 2.5 * G * 1f64.to_radians().sin() / (3.5 * TAU)],
        1e-9,
    );
}

/// With the board turned by φ about z, and s along it: (1 + k)(s̈ - r φ̈) = s φ̇² - g sin φ.
#[test]
fn about_one_axis_it_obeys_the_ball_and_beam_equation() {
    let mut run = start(&format!(
        "[board]; size=[9,9]; wobble_deg=[{},0]; wobble_hz=[{},0]; [[ball]]; at=[0.1,0]",
        0.1f64.to_degrees(),
        1.0 / PI
    ));
    let [along, _] = integrate([0.1, 0.0], 2.0, |t, [s, speed]| {
        let (phi, rate) = (-0.1 * (2.0 * t).sin(), -0.2 * (2.0 * t).cos());
        [speed, -4.0 * phi * R + (s * rate * rate - G * phi.sin()) / 1.4]
    });
    near(run.until(2.0).on_board().x, along, 1e-10);
}

#[test]
fn the_textbook_ball_sees_the_slope_alone() {
    let mut run = start(
        "[board]; size=[9,9]; wobble_deg=[5,0]; wobble_hz=[0.3,0]; [[ball]]; model='textbook'",
    );
    let [along, _] = integrate([0.0, 0.0], 2.0, |t, [_, speed]| {
        let (sin, cos) = (0.3 * TAU * t).sin_cos();
        let size = 5f64.to_radians();
        [speed - R * size * 0.3 * TAU * cos, G * (size * sin).sin() / 1.4]
    });
    near(run.until(2.0).on_board().x, along, 1e-10);
}

/// Every derivative here is a finite difference of the output, so no formula is shared with the engine.
#[test]
fn on_any_moving_board_it_obeys_newton_and_euler_and_does_not_slip() {
    let mut run = start(
        "[world]; rate=10000; [board]; size=[9,9]; tilt_deg=[3,-2]; spin=2; wobble_deg=[6,4]; wobble_hz=[0.4,0.7]; [[ball]]; at=[0.2,0.1]",
    );
    for time in [0.3, 0.9, 1.7] {
        let [before, now, after] = [-1e-4, 0.0, 1e-4].map(|shift| run.until(time + shift).clone());
        let rate = |of: fn(&Simulation) -> DVec3| (of(&after) - of(&before)) / 2e-4;
        let turning = |name| {
            let turn: DQuat =
                after.get(name).pose().rotation * before.get(name).pose().rotation.inverse();
            turn.to_scaled_axis() / 2e-4
        };
        let arm = now.get("board").pose().rotation * (R * DVec3::Y);
        let contact_force = rate(|run| run.ball().velocity()) + G * DVec3::Y;
        near3(rate(Simulation::centre), now.ball().velocity(), 1e-7);
        near3(0.4 * R * R * rate(|run| run.ball().spin()), contact_force.cross(arm), 1e-8);
        near3(
            now.ball().velocity(),
            turning("ball").cross(arm) + turning("board").cross(now.centre() - arm),
            1e-6,
        );
    }
}
