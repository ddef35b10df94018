//! Balls against things, stacks, and the seam between the two paths.

use crate::*;
use tiltlab::Path;

/// How far a soft contact gives under one body's weight, whatever its size.
const SAG: f64 = 2e-6;

#[test]
fn a_box_holds_on_a_slope_or_slides_as_coulomb_says() {
    let (sin, cos) = 20f64.to_radians().sin_cos();
    for (contact, acceleration) in [
        ("friction=0.4", 0.0),
        ("friction=0.3; static_friction=0.4", 0.0),
        ("friction=0.3", G * (sin - 0.3 * cos)),
    ] {
        let mut run = start(&format!(
            "[contact]; {contact}; [board]; size=[9,9]; tilt_deg=[20,0]; [[body]]; parent='board'; box=[0.2,0.1,0.2]; position=[0,0.05,0]"
        ));
        near(run.until(2.0).at("body").dot(DVec3::new(cos, -sin, 0.0)), 2.0 * acceleration, 3e-4);
    }
}

#[test]
fn a_tower_stands_and_so_does_a_heavy_box_on_a_light_one_at_any_scale() {
    for (size, masses) in
        [(0.2, &[1; 10][..]), (0.2, &[1, 100]), (0.2, &[1, 1000]), (1.0, &[1; 5]), (0.006, &[1; 5])]
    {
        let boxes: String = (0..)
            .zip(masses)
            .map(|(level, mass)| {
                format!(
                    "[[body]]; name='b{level}'; box={size}; mass={mass}; position=[0,{},0];",
                    size * (f64::from(level) + 0.5)
                )
            })
            .collect();
        let (mut run, top) =
            (start(&format!("[board]; {boxes}")), format!("b{}", masses.len() - 1));
        let before = run.at(&top);
        near3(run.until(8.0).at(&top), before, 0.003 * size);
        assert_eq!(run.get(&top).velocity(), DVec3::ZERO, "{size} {masses:?}");
    }
}

#[test]
fn along_a_wall_a_ball_rolls_on_a_smaller_radius() {
    let mut run = start(
        "[contact]; friction=1; [board]; size=[10,1]; walls=0.2; tilt_deg=[4,20]; [[ball]]; at=[0,0.45]",
    );
    let slope = DVec2::new(4.0, 20.0);
    near(
        run.until(2.0).on_board().x,
        2.0 * G * slope.length().to_radians().sin() * slope.normalize().x / 1.8,
        5e-4,
    );
}

#[test]
fn a_ball_rests_against_a_box_wakes_with_the_board_and_goes_back_to_the_exact_path() {
    let mut run = start(
        "[contact]; friction=0.4; rolling_resistance=0.01; spin_resistance=0.01; [board]; size=[1,1]; walls=0.1; tilt_deg=[5,4]; [[ball]]; [[body]]; parent='board'; box=0.1; position=[0.45,0.05,0.45]",
    );
    near(run.until(10.0).on_board().y, R, 1e-5);
    assert_eq!((run.state(), run.ball().path()), (BallState::Resting, Some(Path::Solver)));
    run.aim([-0.1, -0.1]);
    assert_eq!(
        (run.until(11.0).state(), run.ball().path()),
        (BallState::Rolling, Some(Path::Exact))
    );
    near(run.on_board().y, R, 1e-15);
}

#[test]
fn the_solver_converges_on_the_exact_path() {
    let centre = |world: &str| {
        start(&format!("[world]; {world}; [board]; size=[9,9]; wobble_deg=[6,4]; wobble_hz=[0.9,0.7]; [[ball]]; at=[0.2,0.1]; velocity=[1,0,0]")).until(1.5).centre()
    };
    let errors = [120, 480, 1920]
        .map(|rate| centre(&format!("exact=false; rate={rate}")).distance(centre("")));
    assert!(
        errors[1] < errors[0] / 3.0 && errors[2] < errors[1] / 3.0 && errors[2] < 2e-4,
        "{errors:?}"
    );
}

#[test]
fn two_balls_collide_exactly() {
    let mut run = start(
        "[world]; gravity=0; [contact]; restitution=1; [[ball]]; velocity=[1,0,0]; [[ball]]; mass=3; position=[1,0,0]",
    );
    near3(run.until(2.0).centre(), [0.35, 0.0, 0.0], 1e-11);
    near3(run.at("ball2"), [1.55, 0.0, 0.0], 1e-11);
}

#[test]
fn in_a_cradle_only_the_last_ball_leaves_on_either_path() {
    for count in [4, 20] {
        let mut run = start(&format!(
            "[contact]; friction=0; restitution=1; [board]; size=[9,9]; [[ball]]; at=[-1.2,0]; velocity=[2,0,0]; [[ball]]; name='row'; grid={{count=[{count},1,1], spacing=0.1}}"
        ));
        for body in run.until(1.0).world().bodies() {
            near3(
                body.velocity(),
                if body.name() == format!("row_{count}") { 2.0 * DVec3::X } else { DVec3::ZERO },
                1e-4,
            );
        }
    }
}

#[test]
fn a_ball_that_grips_leaves_a_dome_at_ten_seventeenths() {
    let mut run = start(
        "[world]; rate=5000; [contact]; friction=10000; [[body]]; kind='fixed'; sphere=0.95; [[ball]]; position=[0,1,0]; velocity=[0.1,0,0]; spin=[0,0,-2]",
    );
    while run.state() == BallState::Rolling {
        run.step().unwrap();
    }
    near(run.centre().y, (10.0 + 7.0 * 0.01 / G) / 17.0, 5e-4);
}

#[test]
fn the_joint_between_flush_boxes_is_no_bump_on_either_path() {
    let slabs = "[[body]]; kind='fixed'; box=2; position=[-1,-1,0]; [[body]]; kind='fixed'; box=2; position=[1,-1,0];";
    for (exact, mover, tolerance) in
        [(true, "sphere=0.1", 1e-12), (false, "sphere=0.1", 1e-3), (false, "box=0.2", 1e-3)]
    {
        let mut run = start(&format!(
            "[world]; exact={exact}; [contact]; friction=0; {slabs} [[body]]; name='it'; {mover}; position=[-1.2,0.1,0]; velocity=[5,0,0]"
        ));
        near3(run.until(0.5).get("it").velocity(), [5.0, 0.0, 0.0], tolerance);
    }
}

#[test]
fn nothing_tunnels_through_a_thin_wall_a_moving_one_or_another_ball() {
    let still = "[world]; gravity=0; exact=EXACT; [contact]; friction=0; restitution=0.5;";
    for exact in ["true", "false"] {
        let run =
            |bodies: &str| start(&(still.replace("EXACT", exact) + bodies)).until(0.1).clone();
        for shape in ["sphere=0.01", "box=0.02"] {
            let wall = "[[body]]; box=[0.002,1,1]; position=[1,0,0]";
            let thrown = run(&format!(
                "[[body]]; name='it'; {shape}; velocity=[50,0,0]; {wall}; kind='fixed'"
            ));
            near3(thrown.get("it").velocity(), [-25.0, 0.0, 0.0], 1e-3);
            let swatted = run(&format!(
                "[[body]]; name='it'; {shape}; {wall}; kind='kinematic'; velocity=[-50,0,0]"
            ));
            near3(swatted.get("it").velocity(), [-75.0, 0.0, 0.0], 1e-3);
            let passed_on = run(&format!(
                "[[body]]; {shape}; mass=9; velocity=[50,0,0]; [[body]]; name='it'; {shape}; position=[0.9,0,0]; {wall}; kind='fixed'"
            ));
            assert!(passed_on.at("body").x < passed_on.at("it").x && passed_on.at("it").x < 1.0);
        }
    }
}

#[test]
fn a_thousand_marbles_stay_in_a_sloshing_tray() {
    let mut run = start(
        "[contact]; friction=0.3; restitution=0.2; [board]; size=[0.4,0.4]; walls=0.5; wobble_deg=[8,8]; wobble_hz=[0.4,0.3]; [[ball]]; radius=0.01; position=[0,0.08,0]; grid={count=[14,5,14], spacing=0.025, jitter=0.002}",
    );
    let board = run.until(1.5).get("board").pose();
    for ball in run.world().bodies().skip(1) {
        let centre = board.inverse_transform_point(ball.pose().position);
        assert!(centre.y > 0.009 && centre.abs().max_element() < 0.191, "{centre}");
    }
}

#[test]
fn bodies_that_start_inside_each_other_part_gently() {
    for shape in ["sphere=0.1", "box=0.2"] {
        let mut run = start(&format!(
            "[board]; [[body]]; {shape}; position=[0,0.05,0]; [[body]]; {shape}; position=[0.03,0.06,0.01]"
        ));
        for _ in 0..240 {
            run.step().unwrap();
            assert!(run.world().bodies().all(|body| body.velocity().length() < 1.0));
        }
        assert!(run.at("body").distance(run.at("body2")) > 0.199 && run.at("body").y > 0.099);
    }
}

#[test]
fn boxes_that_meet_face_on_swap_speeds_without_turning_even_on_the_border_of_a_step() {
    for place in [0.25, 0.2513] {
        let mut run = start(&format!(
            "[world]; gravity=0; [contact]; friction=0; restitution=1; [[body]]; box=0.1; velocity=[0.2,0,0]; [[body]]; box=0.1; position=[{place},0,0]"
        ));
        near3(run.until(2.0).get("body2").velocity(), [0.2, 0.0, 0.0], 1e-9);
        near3(run.get("body2").spin(), DVec3::ZERO, 1e-9);
    }
}

#[test]
fn a_fast_die_that_lands_on_a_corner_is_set_spinning() {
    let mut run =
        start("[board]; [[body]]; box=0.016; rotation_deg=[10,20,30]; position=[0,1.5,0]");
    assert!(run.until(0.58).get("body").spin().length() > 20.0);
}

#[test]
fn a_body_with_no_position_or_half_in_the_board_ends_up_on_it() {
    for position in ["", "position=[0,0,0]"] {
        near(
            start(&format!("[board]; [[body]]; box=0.2; {position}")).until(2.0).at("body").y,
            0.1,
            SAG,
        );
    }
}
