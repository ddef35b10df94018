//! The solver gives what the exact path, or a closed form, gives.

use crate::*;
use fastrand::Rng;

fn solved(rate: u32, scene: &str) -> Simulation {
    start(&format!("[world]; exact=false; rate={rate}; {scene}"))
}

fn balls(run: &Simulation) -> impl Iterator<Item = &Body> {
    run.world().bodies().filter(|body| body.state().is_some())
}

/// Friction along the line between the two contacts used to bear a part of the weight.
#[test]
fn resistance_slows_a_marble_in_a_vee_by_its_whole_load() {
    for angle in [40.0f64, 60.0, 90.0, 140.0] {
        let mut run = solved(
            240,
            &format!(
                "[contact]; rolling_resistance=0.003; [[track]]; name='run'; profile='vee'; width=0.08; angle_deg={angle}; pieces=[{{straight=3}}]; \
             [[ball]]; radius=0.0125; on='run'; along=0.05; velocity=[0.6,0,0]; rolling=true"
            ),
        );
        let cosine = (0.5 * angle).to_radians().sin();
        let slowing = 0.003 * G / (cosine * (1.0 + 0.4 / (cosine * cosine)));
        near(run.until(2.0).ball().velocity().x, 0.6 - 2.0 * slowing, 2e-4);
    }
}

/// The load of a bend used to stay on as a self-stress, and its resistance stopped the marble.
#[test]
fn a_dip_does_not_wedge_marbles_into_a_groove() {
    for profile in [
        "'vee'; width=0.05; angle_deg=45",
        "'vee'; width=0.05; angle_deg=70",
        "'rails'; gauge=0.026; radius=0.002",
    ] {
        let scene = |count: u32| {
            format!(
                "[contact]; rolling_resistance=0.003; [[track]]; name='run'; profile={profile}; \
             pieces=[{{straight=0.5}}, {{ramp=0.15, drop=0.015}}, {{ramp=0.15, drop=-0.015}}, {{straight=3}}]; \
             [[ball]]; radius=0.0125; on='run'; along=0.06; velocity=[1,0,0]; rolling=true; grid={{count=[{count},1,1], spacing=0.03}}"
            )
        };
        let exact = balls(start(&scene(1)).until(1.5)).next().unwrap().velocity().x;
        for (rate, count) in [(120, 1), (960, 1), (240, 9)] {
            for ball in balls(solved(rate, &scene(count)).until(1.5)) {
                near(ball.velocity().x, exact, 6e-3);
            }
        }
    }
}

/// From the middle of a tube, the nearest wall is not the one that the marble will meet.
#[test]
fn a_marble_stays_in_a_closed_tube_at_any_speed() {
    for (rate, speed) in [(60, 3.0), (60, 12.0), (240, 12.0), (240, 60.0)] {
        let mut run = solved(
            rate,
            &format!(
                "[contact]; friction=0; [[track]]; profile='tube'; radius=0.011; curve=['0.1*cos(t)','0','0.1*sin(t)']; to='2*pi'; closed=true; \
             [[ball]]; radius=0.008; position=[0.1,0,0]; velocity=[0,0,{speed}]"
            ),
        );
        while run.world().time() < 0.5 {
            run.step().unwrap();
            let DVec3 { x, y, z } = run.centre();
            assert!((x.hypot(z) - 0.1).hypot(y) < 0.0032, "{rate} {speed}: {}", run.centre());
        }
        // It loses only its speed across the wall that it first meets.
        assert!(
            (0.96..1.005).contains(&(run.ball().velocity().length() / speed)),
            "{rate} {speed}"
        );
    }
}

#[test]
fn a_train_of_any_length_keeps_its_energy_down_a_frictionless_helix() {
    for count in [1, 30, 210] {
        let mut run = solved(
            240,
            &format!(
                "[contact]; friction=0; [[track]]; name='tube'; profile='tube'; radius=0.011; curve=['0.1*cos(t)','-0.02*t','0.1*sin(t)']; to=100; \
             [[ball]]; radius=0.008; on='tube'; along=0.21; grid={{count=[{count},1,1], spacing=0.018}}"
            ),
        );
        let before = run.energy();
        let kinetic: f64 = balls(run.until(2.0)).map(|ball| ball.energy(DVec3::ZERO)).sum();
        near(run.energy(), before, 2e-3 * kinetic);
    }
}

#[test]
fn resistance_slows_a_cylinder_as_on_the_exact_path() {
    on_both_paths([1e-9, 1e-5], |world, tolerance| {
        let mut run = start(&format!(
            "{world} [contact]; rolling_resistance=0.01; [board]; size=20; [[body]]; cylinder={{radius=0.05, length=0.2}}; \
             rotation_deg=[90,0,0]; position=[0,0.05,0]; velocity=[1,0,0]; spin=[0,0,-20]"
        ));
        near(run.until(1.0).get("body").velocity().x, 1.0 - 0.01 * G / 1.5, tolerance);
    });
}

/// The board's motion used to be carried on from the start of each step, and so jumped at the next.
#[test]
fn friction_holds_a_box_on_a_shaken_or_turning_slope() {
    for board in [
        "wobble_deg=[0.2,0]; wobble_hz=[15,0]",
        "wobble_deg=[0.03,0.03]; wobble_hz=[30,23]",
        "spin=3",
    ] {
        let mut run = start(&format!(
            "[contact]; restitution=0; [board]; size=2; tilt_deg=[12,0]; {board}; [[body]]; name='ball'; box=[0.1,0.04,0.1]; parent='board'; position=[0.1,0.02,0.05]"
        ));
        let before = run.until(1.0).on_board();
        near3(run.until(6.0).on_board(), before, 5e-6);
    }
}

#[test]
fn a_pile_keeps_its_place_on_a_turntable() {
    let mut run = solved(
        240,
        "[contact]; rolling_resistance=0.01; spin_resistance=0.01; [board]; size=0.1; walls=0.3; spin=1; \
         [[ball]]; radius=0.01; position=[0,0.1,0]; grid={count=[4,6,4], spacing=0.023, jitter=0.001}",
    );
    let [before, after] = [3.0, 4.0].map(|time| {
        let board = run.until(time).get("board").pose();
        balls(&run)
            .map(|ball| board.inverse_transform_point(ball.pose().position))
            .collect::<Vec<_>>()
    });
    let crept: f64 = before.iter().zip(&after).map(|(a, b)| a.distance(*b)).sum();
    assert!(crept / 96.0 < 5e-4 * 0.01, "{crept}");
}

#[test]
fn a_heavy_ball_stays_on_a_light_plate() {
    for mass in [1, 10, 100] {
        let mut run = start(&format!(
            "[board]; size=2; [[body]]; box=[0.3,0.01,0.3]; mass=0.1; position=[0,0.005,0]; [[ball]]; mass={mass}; position=[0.05,0.06,0.02]"
        ));
        near3(run.until(5.0).centre().with_y(0.0), [0.05, 0.0, 0.02], 1e-5);
    }
}

#[test]
fn a_ball_on_a_tray_that_only_a_joint_holds_is_not_airborne() {
    let mut run = solved(
        240,
        "[[body]]; name='tray'; box=[0.4,0.01,0.4]; [[joint]]; type='hinge'; between=['tray','world']; at=[0,0,0]; axis=[0,0,1]; \
         motor={target_deg=2, max_torque=5}; [[ball]]; radius=0.02; mass=0.05; position=[0.05,0.025,0]",
    );
    for step in 24..192 {
        assert_eq!(run.until(f64::from(step) / 240.0).state(), BallState::Rolling, "{step}");
    }
}

/// A ball of 1 kg on a track, in a bowl or in a tray.
fn any_scene(random: &mut Rng, kind: usize) -> String {
    let (friction, profile) = (0.6 * f64::from(random.bool()), random.usize(..4));
    let [a, b, c, d, e] = [(); 5].map(|()| signed(random));
    let profile = [
        format!("'vee'; width=0.06; angle_deg={}", 95.0 + 35.0 * a),
        format!("'rails'; radius=0.002; gauge={}", 0.02 + 0.004 * a),
        format!("'tube'; radius={}", 0.022 + 0.007 * a),
        format!("'trough'; radius={}", 0.032 + 0.007 * a),
    ][profile]
        .clone();
    let scene = match kind {
        0 => format!(
            "[[track]]; name='run'; profile={profile}; pieces=[{{ramp=0.4, drop={}}}, {{turn_deg={}, radius=0.5, drop=0.02}}, {{straight=3}}]; \
             [[ball]]; radius=0.0125; on='run'; along=0.1",
            0.065 + 0.035 * b,
            90.0 * c
        ),
        1 => format!(
            "[board]; bowl={}; [[ball]]; radius={}; at=[0.06,0]; velocity=[0,0,{}]",
            0.27 + 0.12 * a,
            0.017 + 0.012 * b,
            0.5 * c
        ),
        _ => format!(
            "[board]; size=0.4; walls=0.1; tilt_deg=[{},{}]; [[ball]]; radius=0.02; velocity=[{},0,{}]",
            8.0 * a,
            8.0 * b,
            0.5 * c,
            0.5 * d
        ),
    };
    format!(
        "[contact]; friction={friction}; restitution=0; rolling_resistance={}; {scene}; mass=1",
        0.004 * e.abs()
    )
}

#[test]
fn it_converges_on_the_exact_path_and_gains_no_energy_on_tracks_in_bowls_and_in_trays() {
    for kind in 0..3 {
        let mut sums = [0.0; 2];
        for seed in 0..8 {
            let scene = any_scene(&mut Rng::with_seed(seed), kind);
            println!("{scene}");
            let exact = start(&scene).until(1.5).centre();
            for (sum, (rate, tolerance)) in sums.iter_mut().zip([(120, 1e-2), (3840, 3e-4)]) {
                let mut run = solved(rate, &scene);
                // A velocity is that of the last substep's middle, so the energy is off by the fall in half of one.
                never_gains(&mut run, 1.5, G * 2e-5);
                near3(run.centre(), exact, tolerance);
                *sum += run.centre().distance(exact);
            }
        }
        assert!(sums[1] < 0.25 * sums[0], "{sums:?}");
    }
}
