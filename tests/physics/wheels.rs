//! Cylinders, pipes and capsules.

use crate::*;

const FLOOR: &str = "[board]; size=[100,100];";

/// A shape of radius `R` on its side, across a slope of so many degrees.
fn across_a_slope(world: &str, shape: &str, slope: f64, friction: f64) -> Simulation {
    let (sin, cos) = slope.to_radians().sin_cos();
    start(&format!(
        "{world} [contact]; friction={friction}; restitution=0; {FLOOR} tilt_deg=[{slope},0];
         [[body]]; name='ball'; {shape}; position={}; rotation_deg=[90,0,0]",
        R * DVec3::new(sin, cos, 0.0)
    ))
}

#[test]
fn round_solids_roll_down_as_their_inertia_says() {
    let pipe = |inner: f64| {
        let shape = format!("cylinder={{radius={R},length=0.1,inner_radius={inner}}}");
        (shape, 0.5 * (1.0 + inner * inner / (R * R)))
    };
    // A tube of length 2 R has 3/5 of a capsule's mass.
    let capsule = (format!("capsule={{radius={R},length=0.1}}"), 0.6 * 0.5 + 0.4 * 0.4);
    for (shape, k) in [pipe(0.0), pipe(0.03), pipe(0.049), capsule] {
        on_both_paths([1e-10, 1e-3], |world, tolerance| {
            let mut run = across_a_slope(world, &shape, 15.0, 0.8);
            let expected = 2.0 * G * 15f64.to_radians().sin() / (1.0 + k);
            near3(run.until(2.0).on_board(), [expected, R, 0.0], tolerance);
            assert_eq!(run.state(), BallState::Rolling, "{shape}");
        });
    }
}

#[test]
fn a_cylinder_slips_down_a_slope_that_is_too_steep() {
    on_both_paths([1e-10, 1e-3], |world, tolerance| {
        let mut run = across_a_slope(world, "cylinder={radius=0.05,length=0.2}", 40.0, 0.1);
        let (sin, cos) = 40f64.to_radians().sin_cos();
        near(run.until(1.0).on_board().x, 0.5 * G * (sin - 0.1 * cos), tolerance);
        near(run.ball().spin().z, -2.0 * 0.1 * G * cos / R, tolerance / R);
        assert_eq!(run.state(), BallState::Slipping);
    });
}

/// A thin disc that leans by θ keeps its centre on a circle of radius b, which it goes round at
/// Ω² = 4 g tan θ / (6 b + r sin θ).
#[test]
fn a_leaning_disc_runs_in_a_circle() {
    let (lean, circle) = (15f64.to_radians(), 0.3);
    let (sin, cos) = lean.sin_cos();
    let rate = (4.0 * G * lean.tan() / (6.0 * circle + R * sin)).sqrt();
    let spin = -rate * (DVec3::Y + (circle / R + sin) * DVec3::new(0.0, -sin, cos));
    on_both_paths([1e-5, 5e-3], |world, tolerance| {
        let mut run = start(&format!(
            "{world} [contact]; friction=1; restitution=0; {FLOOR} [[body]]; name='ball';
             cylinder={{radius={R},length=2e-6}}; position=[0,{},{}]; rotation_deg=[105,0,0];
             velocity=[{},0,0]; spin={spin}",
            R * cos + 1e-6 * sin,
            -circle,
            rate * circle
        ));
        let (along, across) = rate.sin_cos();
        near3(
            run.until(1.0).centre(),
            [circle * along, R * cos, -circle * across],
            10.0 * tolerance,
        );
    });
}

#[test]
fn a_slow_coin_falls_flat_and_never_gains_energy() {
    [6, 5, 7, 8].into_iter().for_each(let_a_coin_fall);
}

fn let_a_coin_fall(twirl: i32) {
    on_both_paths([0.0; 2], |world, _| {
        let mut run = start(&format!(
            "{world} [contact]; friction=0.6; restitution=0.3; rolling_resistance=0.01; spin_resistance=0.01; {FLOOR}
             [[body]]; name='ball'; cylinder={{radius=0.0125,length=0.002}}; mass=0.01;
             position=[0,0.0114,0]; rotation_deg=[60,0,0]; velocity=[0.15,0,0]; spin=[0,-{twirl},-10]"
        ));
        never_gains(&mut run, 8.0, 1e-3 * 0.01 * G * 0.0125);
        near(run.centre().y, 0.001, 2e-6);
        near((run.ball().pose().rotation * DVec3::Y).y.abs(), 1.0, 1e-6);
        assert_eq!(run.state(), BallState::Resting);
    });
}

#[test]
fn cans_stand_in_a_stack() {
    let can = |level: u8| {
        let height = 0.06 + 0.12 * f64::from(level);
        format!(
            "[[body]]; name='can{level}'; cylinder={{radius=0.04,length=0.12}}; position=[0,{height},0];"
        )
    };
    let mut run = start(&format!("{FLOOR} {}", [0, 1, 2].map(can).concat()));
    near3(run.until(3.0).at("can2"), [0.0, 0.3, 0.0], 1e-4);
    assert_eq!(run.get("can2").velocity(), DVec3::ZERO);
}

#[test]
fn a_ball_swings_inside_a_fixed_pipe() {
    let (inner, start_angle) = (0.3, 0.8f64);
    let track = inner - R;
    let [angle, _] =
        integrate([start_angle, 0.0], 1.5, |_, [a, w]| [w, -G * a.sin() / (1.4 * track)]);
    on_both_paths([1e-8, 1e-3], |world, tolerance| {
        let place = |angle: f64| track * DVec3::new(angle.sin(), -angle.cos(), 0.0);
        let mut run = start(&format!(
            "{world} [contact]; friction=1; restitution=0; [[ball]]; position={}; [[body]]; kind='fixed';
             cylinder={{radius=0.35,length=1,inner_radius={inner}}}; rotation_deg=[90,0,0]",
            place(start_angle)
        ));
        near3(run.until(1.5).centre(), place(angle), tolerance);
    });
}

#[test]
fn a_hoop_drops_over_a_peg() {
    let mut run = start(&format!(
        "{FLOOR} [[body]]; kind='fixed'; cylinder={{radius=0.02,length=0.4}}; [[body]]; name='ball';
         cylinder={{radius=0.1,length=0.02,inner_radius=0.08}}; position=[0,0.3,0]; velocity=[0.25,0,0]"
    ));
    let end = run.until(3.0).centre();
    near(end.y, 0.01, 1e-4);
    assert!(end.x.hypot(end.z) < 0.0601, "{end}");
}

#[test]
fn a_wheel_crosses_a_finish_line_at_its_own_instant() {
    let mut run = start(&format!(
        "{FLOOR} [[body]]; kind='sensor'; box=1; position=[1.5,0,0]; [[body]]; position=[0,{R},0];
         cylinder={{radius={R},length=0.02}}; rotation_deg=[90,0,0]; velocity=[0.7,0,0]; spin=[0,0,-14]"
    ));
    let mut times = Vec::new();
    for _ in 0..800 {
        run.step().unwrap();
        times.extend(run.world().events().iter().map(|event| event.time));
    }
    let [enters, leaves] = times[..] else { panic!("{times:?}") };
    near(enters, (1.0 - R) / 0.7, 1e-6);
    near(leaves, (2.0 + R) / 0.7, 1e-6);
}
