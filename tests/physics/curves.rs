//! Bowls and holes.

use crate::*;

#[test]
fn in_a_bowl_a_ball_swings_like_a_pendulum_seven_fifths_as_long() {
    for model in ["exact", "textbook"] {
        let mut run = start(&format!(
            "[contact]; friction=1; [board]; bowl=0.5; [[ball]]; at=[0.25,0]; model='{model}'"
        ));
        let [angle, _] = integrate([0.5f64.asin(), 0.0], 3.0, |_, [angle, rate]| {
            [rate, -G * angle.sin() / (1.4 * 0.45)]
        });
        near3(run.until(3.0).centre(), [0.45 * angle.sin(), 0.5 - 0.45 * angle.cos(), 0.0], 1e-8);
    }
}

#[test]
fn a_rosette_keeps_its_energy_and_a_tilting_bowl_gives_the_same_path_at_any_rate() {
    let ball = "[contact]; friction=1; [[ball]]; at=[0.25,0]; velocity=[0,0,0.6]; rolling=true; [board]; bowl=0.5";
    let mut run = start(ball);
    let energy = run.energy();
    near(run.until(600.0).energy(), energy, 1e-6);
    let [coarse, fine] = [240, 2400].map(|rate| {
        start(&format!("{ball}; wobble_deg=[6,4]; wobble_hz=[0.9,0.7]; [world]; rate={rate}"))
            .until(2.0)
            .centre()
    });
    near3(coarse, fine, 1e-8);
}

fn putt(extra: &str, at: [f64; 2], speed: f64) -> Simulation {
    start(&format!(
        "{extra}; [board]; size=[9,9]; holes=[{{at=[0,0], radius=0.054}}]; [[ball]]; radius=0.02135; at={at:?}; velocity=[{speed},0,0]; rolling=true"
    ))
}

/// The limit of 1.63 m/s is from Holmes, Am. J. Phys. 59, 129.
#[test]
fn a_golf_ball_drops_below_the_known_speed_and_skips_out_above_it() {
    for (speed, drops) in [(1.60, true), (1.65, false)] {
        assert_eq!(
            putt("[contact]; friction=50; restitution=0", [-0.06, 0.0], speed)
                .until(1.0)
                .centre()
                .y
                < -0.1,
            drops
        );
    }
}

#[test]
fn a_ball_rides_the_rim_and_comes_out_deflected_the_same_at_any_rate() {
    let [coarse, fine] = [240, 4800].map(|rate| {
        putt(
            &format!("[world]; rate={rate}; [contact]; friction=1; restitution=0"),
            [-0.03, 0.0505],
            0.45,
        )
        .until(0.5)
        .clone()
    });
    near3(coarse.centre(), fine.centre(), 1e-7);
    assert!(fine.state() == BallState::Rolling && fine.ball().velocity().z < -0.05);
}

#[test]
fn a_hole_narrower_than_one_step_is_not_missed() {
    let speed = |rate| {
        start(&format!("[world]; rate={rate}; [board]; size=9; holes=[{{at=[0.0101,0], radius=0.002}}]; [[ball]]; radius=0.006; at=[0,0.001]; velocity=[1.5,0,0]; rolling=true")).until(0.1).ball().velocity()
    };
    assert!(speed(240).x < 1.5 - 1e-5);
    near3(speed(240), speed(24_000), 1e-7);
}

#[test]
fn a_ball_rests_in_a_hole_that_is_smaller_than_itself() {
    for at in ["[-0.02,0]", "[-0.02,0.007]"] {
        let mut run = start(&format!(
            "[contact]; restitution=0; rolling_resistance=0.01; spin_resistance=0.01; [board]; holes=[{{at=[0,0], radius=0.015}}]; [[ball]]; radius=0.02; at={at}; velocity=[0.05,0,0]; rolling=true"
        ));
        near3(
            run.until(8.0).centre(),
            [0.0, (0.02f64.powi(2) - 0.015f64.powi(2)).sqrt(), 0.0],
            1e-5,
        );
        assert_eq!(run.state(), BallState::Resting);
    }
}

#[test]
fn holes_that_overlap_each_other_or_the_edge_leave_no_rim_in_mid_air() {
    let board = "[board]; size=2; holes=[{at=[-0.1,0], radius=0.2}, {at=[0.1,0], radius=0.2}, {at=[1,1], radius=0.2}];";
    for [x, z] in [[0.1, 0.0], [1.0, 0.9]] {
        for shape in ["sphere=0.05", "box=0.05"] {
            near(
                start(&format!("{board} [[body]]; {shape}; position=[{x},0.1,{z}]"))
                    .until(1.0)
                    .at("body")
                    .y,
                0.1 - 0.5 * G,
                1e-9,
            );
        }
        assert!(start(board).world().cast_ray([x, 1.0, z], -DVec3::Y, 9.0).is_none());
    }
    near(
        start(board).world().cast_ray([0.5, 1.0, 0.0], -DVec3::Y, 9.0).unwrap().distance,
        1.0,
        1e-11,
    );
}
