use crate::*;

#[test]
fn a_skid_is_a_parabola_then_a_line_and_leaves_the_twist_alone() {
    for spin in [DVec3::ZERO, DVec3::new(30.0, 12.0, 80.0)] {
        let mut run = start(&format!(
            "[contact]; friction=0.3; [board]; size=[99,99]; [[ball]]; velocity=[1,0,0]; spin={spin}"
        ));
        let slip = DVec3::X - spin.cross(R * DVec3::Y);
        let grips_at = slip.length() / (3.5 * 0.3 * G);
        let rolling = DVec3::X - slip / 3.5;
        assert_eq!(run.until(grips_at - 0.01).state(), BallState::Slipping);
        near3(
            run.until(3.0).centre(),
            R * DVec3::Y + 3.0 * rolling + 0.5 * grips_at * slip / 3.5,
            1e-10,
        );
        near3(run.ball().velocity(), rolling, 1e-11);
        near(run.ball().spin().y, spin.y, 1e-11);
        assert_eq!(run.state(), BallState::Rolling);
    }
}

#[test]
fn a_slip_that_turns_as_it_dies_grips_and_keeps_the_angular_momentum_about_the_contact() {
    let mut run = start(
        "[contact]; friction=0.2; [board]; size=[99,99]; tilt_deg=[15,0]; [[ball]]; velocity=[0,0,2]",
    );
    assert_eq!(run.until(2.0).state(), BallState::Rolling);
    let velocity = run.get("board").pose().rotation.inverse() * run.ball().velocity();
    near3(velocity, DVec3::new(2.0 * G * 15f64.to_radians().sin(), 0.0, 2.0) / 1.4, 1e-10);
}

#[test]
fn rolling_resistance_stops_a_ball_on_a_straight_line_for_good() {
    let mut run = start(
        "[contact]; rolling_resistance=0.01; [board]; size=[99,99]; [[ball]]; velocity=[0.6,0,0.8]; rolling=true",
    );
    let distance = 0.7 / (0.01 * G);
    near3(run.until(20.0).centre(), [0.6 * distance, R, 0.8 * distance], 1e-9);
    assert_eq!(run.state(), BallState::Resting);
}

#[test]
fn rolling_resistance_holds_a_slope_up_to_its_own_tangent_and_no_farther() {
    for slope in [0.0099f64, 0.0101] {
        let angle = slope.atan();
        let mut run = start(&format!(
            "[contact]; rolling_resistance=0.01; [board]; tilt_deg=[{},0]; [[ball]]",
            angle.to_degrees()
        ));
        near(
            run.until(10.0).on_board().x,
            50.0 * G * (angle.sin() - 0.01 * angle.cos()).max(0.0) / 1.4,
            1e-11,
        );
        assert_eq!(run.state() == BallState::Resting, slope < 0.01);
    }
}

#[test]
fn spin_resistance_works_against_the_central_inertia_and_never_reverses() {
    let mut run = start("[contact]; spin_resistance=0.01; [board]; [[ball]]; spin=[0,10,0]");
    near(run.until(1.0).ball().spin().y, 10.0 - 0.01 * G / (0.4 * R), 1e-11);
    near3(run.until(5.0).ball().spin(), DVec3::ZERO, 0.0);
}

#[test]
fn resistance_acts_in_a_skid_and_against_the_spin_relative_to_the_board() {
    let mut run = start(
        "[contact]; friction=0.2; rolling_resistance=0.05; [board]; [[ball]]; velocity=[2,0,0]",
    );
    near(run.until(0.25).ball().spin().z, -0.25 * (0.2 - 0.05) * G / (0.4 * R), 1e-9);
    let mut run =
        start("[contact]; spin_resistance=0.05; [board]; spin=3; [[ball]]; spin=[0,-3,0]");
    near3(run.until(1.0).ball().spin(), [0.0, 3.0, 0.0], 1e-12);
    assert_eq!(run.state(), BallState::Resting);
}
