//! Each sort of joint against a closed form or Lagrange's equations, on both paths.

use crate::*;
use std::f64::consts::{FRAC_PI_2, PI};
use tiltlab::EventKind;

/// A joint of the body `ball` to the world.
pub fn tied(kind: &str, keys: &str) -> String {
    format!("[[joint]]; type='{kind}'; between=['ball','world']; {keys};")
}

/// A bob of 2 cm and 1 kg at a `place`, on a rod, a string or a spring from the origin.
pub fn bob(kind: &str, place: DVec3, velocity: DVec3, keys: &str) -> String {
    let joint = tied(kind, &format!("at={place}; to=[0,0,0]; {keys}"));
    format!("[[ball]]; radius=0.02; mass=1; position={place}; velocity={velocity}; {joint}")
}

fn below(length: f64, angle: f64) -> DVec3 {
    length * DVec3::new(angle.sin(), -angle.cos(), 0.0)
}

#[test]
fn a_bob_on_a_hinge_is_a_physical_pendulum() {
    let (length, first) = (0.5, 2.0);
    let rate = G * length / (length * length + 0.4 * R * R);
    let [angle, speed] = integrate([first, 0.0], 3.0, |_, [a, w]| [w, -rate * a.sin()]);
    on_both_paths([1e-8, 1e-4], |world, tolerance| {
        let hinge = tied("hinge", "at=[0,0,0]; axis=[0,0,1]");
        let mut run =
            start(&format!("{world} [[ball]]; mass=1; position={}; {hinge}", below(length, first)));
        near3(run.until(3.0).centre(), below(length, angle), tolerance);
        let joint = run.joint("joint");
        near(joint.position(), angle - first, 2.0 * tolerance);
        near(joint.speed(), speed, 10.0 * tolerance);
        near(joint.speed(), run.ball().spin().z, 1e-12);
        let inwards = -joint.force().dot(below(1.0, angle));
        near(inwards, G * angle.cos() + length * speed * speed, 2e3 * tolerance);
    });
}

#[test]
fn a_double_pendulum_follows_lagrange_and_keeps_its_energy() {
    let (length, own) = (0.4, (0.4 * 0.4 + 0.02 * 0.02) / 12.0);
    let [upper, lower, both] =
        [own + 1.25 * length * length, own + 0.25 * length * length, 0.5 * length * length];
    let [a, b, ..] = integrate([FRAC_PI_2, FRAC_PI_2, 0.0, 0.0], 1.0, |_, [a, b, u, v]| {
        let (sin, cos) = (a - b).sin_cos();
        let first = -both * sin * v * v - 1.5 * G * length * a.sin();
        let second = both * sin * u * u - 0.5 * G * length * b.sin();
        let (mixed, determinant) = (both * cos, upper * lower - both * both * cos * cos);
        [
            u,
            v,
            (lower * first - mixed * second) / determinant,
            (upper * second - mixed * first) / determinant,
        ]
    });
    on_both_paths([1e-7, 1e-3], |world, tolerance| {
        let mut run = start(&format!(
            "{world} [[body]]; name='ball'; box=[0.4,0.02,0.02]; position=[0.2,0,0]; {}
             [[body]]; name='lower'; box=[0.4,0.02,0.02]; position=[0.6,0,0];
             [[joint]]; type='hinge'; between=['lower','ball']; at=[0.4,0,0]; axis=[0,0,1]",
            tied("hinge", "at=[0,0,0]; axis=[0,0,1]")
        ));
        near3(run.until(1.0).at("lower"), below(length, a) + below(0.5 * length, b), tolerance);
        near(run.until(10.0).energy(), 0.0, 100.0 * tolerance);
    });
}

/// With its axle level, a top precesses steadily at m g l / (I ω).
#[test]
fn a_gyroscope_precesses() {
    let (arm, spin) = (0.06, 150.0);
    let rate = G * arm / (0.5 * R * R * spin);
    on_both_paths([1e-7, 1e-4], |world, tolerance| {
        let mut run = start(&format!(
            "{world} [[body]]; name='ball'; cylinder={{radius={R},length=0.01}}; position=[{arm},0,0];
             rotation_deg=[0,0,-90]; spin=[{spin},{rate},0]; velocity=[0,0,{}]; {}",
            -rate * arm,
            tied("ball", "at=[0,0,0]")
        ));
        near3(run.until(1.0).centre(), [arm * rate.cos(), 0.0, -arm * rate.sin()], tolerance);
    });
}

#[test]
fn a_chain_holds_a_thousand_times_the_mass_of_a_link() {
    for links in [4u8, 20] {
        let (mut toml, length) = (String::new(), 0.05 * f64::from(links));
        for link in 0..=links {
            let top = -0.05 * f64::from(link);
            let body = if link < links {
                "box=[0.02,0.05,0.02]; mass=0.01"
            } else {
                "sphere=0.025; mass=10; velocity=[0.5,0,0.1]"
            };
            let above = link.checked_sub(1).map_or("world".into(), |above| format!("link{above}"));
            toml += &format!(
                "[[body]]; name='link{link}'; {body}; position=[0,{},0];
                 [[joint]]; type='ball'; between=['link{link}','{above}']; at=[0,{top},0];",
                top - 0.025
            );
        }
        let (mut run, load) = (start(&toml), format!("link{links}"));
        let energy = run.energy();
        for step in 1..=40 {
            near(run.until(0.05 * f64::from(step)).at(&load).length(), length + 0.025, 2e-4);
            near(run.energy(), energy, 0.05);
        }
    }
}

#[test]
fn a_conical_pendulum_that_is_let_go_leaves_on_a_tangent() {
    let (place, angle) = (below(0.5, PI / 6.0), PI / 6.0);
    let rate = (G / (0.5 * angle.cos())).sqrt();
    let at = |time: f64| tiltlab::DQuat::from_rotation_y(-rate * time);
    let velocity = rate * place.x * DVec3::Z;
    on_both_paths([1e-9, 1e-3], |world, tolerance| {
        let mut run = start(&format!("{world} {}", bob("rod", place, velocity, "until=0.9013")));
        let fall = 0.5 * G * 0.5987 * 0.5987 * DVec3::Y;
        near3(run.until(1.5).centre(), at(0.9013) * (place + 0.5987 * velocity) - fall, tolerance);
        assert!(!run.joint("joint").holds());
    });
}

#[test]
fn a_joint_takes_hold_of_a_body_where_it_then_is() {
    on_both_paths([1e-10, 1e-3], |world, tolerance| {
        let mut run = start(&format!(
            "{world} [[ball]]; position=[0,0,0]; {}",
            tied("fixed", "at=[0,0,0]; from=0.3021")
        ));
        near3(run.until(1.0).centre(), [0.0, -0.5 * G * 0.3021 * 0.3021, 0.0], tolerance);
    });
}

#[test]
fn a_string_goes_slack_and_is_caught_with_no_gain() {
    // At v² = 3.5 g L it goes slack 30° above level, and falls through its lowest point.
    let speed = (3.5 * G * 0.5).sqrt();
    on_both_paths([1e-8, 1e-4], |world, tolerance| {
        let mut run =
            start(&format!("{world} {}", bob("string", below(0.5, 0.0), speed * DVec3::X, "")));
        let (velocity, place) = (run.until(0.6).ball().velocity(), run.centre());
        near(velocity.x, -0.5 * (0.5 * G * 0.5).sqrt(), tolerance);
        near(place.y + 0.5 * velocity.y * velocity.y / G, 0.25 + 0.1875 * 0.5, tolerance);
        assert_eq!(run.joint("joint").force(), DVec3::ZERO);
        never_gains(&mut run, 3.0, tolerance);
        near(run.energy(), 0.125 * 0.5 * G * 0.5 - G * 0.5, 100.0 * tolerance);
    });
}

#[test]
fn a_string_breaks_as_its_tension_passes_the_limit() {
    // Let go level, the tension is 3 m g sin φ.
    let depth = 0.5 * 20.0 / (3.0 * G);
    on_both_paths([1e-8, 0.1], |world, tolerance| {
        let mut run = start(&format!(
            "{world} {}",
            bob("string", 0.5 * DVec3::X, DVec3::ZERO, "break_force=20")
        ));
        let mut events = Vec::new();
        for _ in 0..240 {
            run.step().unwrap();
            events.extend_from_slice(run.world().events());
        }
        let [event] = events[..] else { panic!("{events:?}") };
        assert_eq!((event.kind, event.joint), (EventKind::Broke, Some(run.joint("joint").id())));
        near(run.ball().velocity().x, -(2.0 * G * depth).sqrt() * depth / 0.5, tolerance);
    });
}

#[test]
fn a_blow_breaks_a_weak_weld_and_not_a_strong_one() {
    for (limit, holds) in [(50, false), (5000, true)] {
        on_both_paths([0.0; 2], |world, _| {
            let mut run = start(&format!(
                "{world} gravity=0; [[ball]]; position=[0,0,0]; mass=1; {} [[ball]]; name='shot'; mass=1; position=[-0.5,0,0]; velocity=[3,0,0]",
                tied("fixed", &format!("at=[0,0,0]; break_force={limit}"))
            ));
            assert_eq!(run.until(0.5).joint("joint").holds(), holds);
            assert_eq!(run.centre().x < 1e-6, holds, "{}", run.centre());
        });
    }
}

#[test]
fn a_block_slides_down_its_guide_and_stays_at_the_stop() {
    let way = below(1.0, PI / 3.0);
    on_both_paths([1e-10, 1e-6], |world, tolerance| {
        let guide = tied("slider", &format!("at=[0,0,0]; axis={way}; limits=[-1,1]"));
        let mut run = start(&format!("{world} [[body]]; name='ball'; box=0.1; mass=1; {guide}"));
        near3(run.until(0.5).centre(), 0.25 * G * 0.25 * way, tolerance);
        near3(run.until(1.0).centre(), way, tolerance);
        near3(run.joint("joint").force(), G * DVec3::Y, 1e-6);
    });
}

#[test]
fn a_cone_stops_a_swing_without_a_bounce() {
    on_both_paths([1e-9, 1e-5], |world, tolerance| {
        let cone = tied("ball", "at=[0,0,0]; limits_deg=25");
        let mut run = start(&format!("{world} [[ball]]; position=[0.3,0,0.4]; {cone}"));
        near(run.until(0.5).centre().y, -0.5 * 25f64.to_radians().sin(), tolerance);
        near3(run.ball().velocity(), DVec3::ZERO, tolerance);
    });
}

/// The angle from a cone's axis bends without bound as it passes zero, which once threw the body.
#[test]
fn a_swing_from_the_very_middle_of_a_cone_gains_nothing() {
    let cone = tied("ball", "at=[0,0,0]; axis=[0,1,0]; limits_deg=60");
    for power in 3..=17 {
        let mut run = start(&format!(
            "[world]; exact=false; gravity=0; [[ball]]; position=[0,0,0]; spin=[1e-{},0,0]; {cone}",
            power - 2
        ));
        let ball = run.until(1.0 / 240.0).ball().id();
        run.world_mut().set_velocity(ball, DVec3::ZERO, [0.0, 0.0, 18.0]).unwrap();
        never_gains(&mut run, 0.02, 1e-9);
        near3(run.ball().spin(), [0.0, 0.0, 18.0], 1e-3);
    }
}

#[test]
fn a_damped_spring_rings_down() {
    let (rate, sag) = ((40.0f64 - 0.25 * 0.25).sqrt(), G / 40.0);
    let left = (-0.25f64 * 3.0).exp() * ((3.0 * rate).cos() + 0.25 / rate * (3.0 * rate).sin());
    on_both_paths([1e-8, 1e-4], |world, tolerance| {
        let spring = bob("spring", below(1.0, 0.0), DVec3::ZERO, "stiffness=40; damping=0.5");
        let mut run = start(&format!("{world} {spring}"));
        near(run.until(3.0).centre().y, -1.0 - sag * (1.0 - left), tolerance);
        near(run.joint("joint").energy(), 20.0 * (sag * (1.0 - left)).powi(2), 10.0 * tolerance);
    });
}

#[test]
fn a_very_stiff_spring_is_steady() {
    for stiffness in [1e6, 1e9] {
        on_both_paths([0.0; 2], |world, _| {
            let spring =
                bob("spring", below(1.0, 1.0), DVec3::ZERO, &format!("stiffness={stiffness}"));
            let mut run = start(&format!("{world} {spring}"));
            never_gains(&mut run, 0.5, 1e-3);
            near(run.centre().length(), 1.0, 1e-4);
        });
    }
}

/// Its inertia is 0.04.
fn wheel(world: &str, keys: &str) -> Simulation {
    let axle = tied("hinge", &format!("at=[0,0,0]; axis=[0,1,0]; {keys}"));
    start(&format!(
        "{world} [[body]]; name='ball'; cylinder={{radius=0.2,length=0.05}}; mass=2; {axle}"
    ))
}

#[test]
fn a_motor_gives_all_its_torque_and_then_holds_its_speed() {
    on_both_paths([1e-10, 1e-6], |world, tolerance| {
        let mut run = wheel(world, "motor={speed=10,max_torque=0.3}");
        near(run.until(1.0).ball().spin().y, 7.5, tolerance);
        near(run.joint("joint").torque().y, 0.3, tolerance);
        near(run.until(3.0).ball().spin().y, 10.0, tolerance);
        near(run.joint("joint").position(), 30.0 - 0.5 * 100.0 / 7.5, 2e3 * tolerance);
    });
}

#[test]
fn a_motor_goes_to_its_target_without_passing_it() {
    on_both_paths([1e-9, 1e-6], |world, tolerance| {
        let mut run = wheel(world, "motor={target_deg=400,max_torque=2}");
        for step in 1..=100 {
            let angle = run.until(0.02 * f64::from(step)).joint("joint").position();
            assert!(angle < 400f64.to_radians() + tolerance, "{angle}");
        }
        near(run.joint("joint").position(), 400f64.to_radians(), tolerance);
    });
}

#[test]
fn a_motor_that_is_too_weak_lets_its_load_sink_to_the_stop() {
    on_both_paths([1e-10, 1e-3], |world, tolerance| {
        let lift =
            tied("slider", "at=[0,0,0]; axis=[0,1,0]; limits=[-1,1]; motor={speed=1,max_force=8}");
        let mut run = start(&format!("{world} [[ball]]; mass=1; position=[0,0,0]; {lift}"));
        near(run.until(1.0).centre().y, 0.5 * (8.0 - G), tolerance);
        near(run.until(2.0).centre().y, -1.0, tolerance);
    });
}

#[test]
fn a_hinge_with_a_spring_is_a_torsion_pendulum() {
    on_both_paths([1e-8, 1e-4], |world, tolerance| {
        let toml = format!(
            "{world} [[ball]]; radius=0.5; mass=1; position=[0,0,0]; spin=[0,20,0]; {}",
            tied("hinge", "at=[0,0,0]; axis=[0,1,0]; stiffness=0.4")
        );
        near(
            start(&toml).until(2.0).joint("joint").position(),
            10.0 * 4f64.sin(),
            10.0 * tolerance,
        );
    });
}

#[test]
fn a_weld_shares_out_the_starting_velocities() {
    on_both_paths([1e-10, 1e-5], |world, tolerance| {
        let mut run = start(&format!(
            "{world} gravity=0; [[ball]]; mass=1; position=[-0.1,0,0]; velocity=[0,2,0]; [[ball]]; name='other'; mass=1; position=[0.1,0,0];
             [[joint]]; type='fixed'; between=['ball','other']; at=[0,0,0]"
        ));
        let spin = -0.2 / (2.0 * (0.01 + 0.4 * R * R));
        near(run.until(1.0).ball().spin().z, spin, 10.0 * tolerance);
        near3(run.centre().midpoint(run.at("other")), DVec3::Y, tolerance);
    });
}

#[test]
fn a_cradle_on_strings_passes_on_the_whole_swing() {
    let quarter = 0.5 * PI * (0.3 / G).sqrt() * 1.017_408_797_595_956;
    on_both_paths([1e-7, 1e-3], |world, tolerance| {
        let mut toml = format!("{world} [contact]; friction=0; restitution=1;");
        for index in 0..5u8 {
            let top = 0.04 * f64::from(index) * DVec3::X;
            let place = top + below(0.3, if index == 0 { -PI / 6.0 } else { 0.0 });
            toml += &format!(
                "[[ball]]; name='b{index}'; radius=0.02; position={place};
                 [[joint]]; type='string'; between=['b{index}','world']; at={place}; to={top};"
            );
        }
        let mut run = start(&toml);
        let (time, mut swing) = (1.75, [0.0, 0.0]);
        swing[1] = (2.0 * G / 0.3 * (1.0 - (PI / 6.0).cos())).sqrt();
        let [angle, _] =
            integrate(swing, time - 5.0 * quarter, |_, [a, w]| [w, -G / 0.3 * a.sin()]);
        near3(run.until(time).at("b4"), 0.16 * DVec3::X + below(0.3, angle), tolerance);
        near3(run.at("b0"), below(0.3, 0.0), tolerance);
    });
}

/// Lagrange's equations in the beam's angle θ and the ball's place s, at a height d above the hinge.
#[test]
fn a_ball_tips_the_seesaw_that_it_rolls_on() {
    let (mass, height, beam) = (0.1, 0.01 + R, 2.0 * (4.0 + 0.0004) / 12.0);
    let [angle, place, ..] = integrate([0.0, 0.05, 0.0, 0.0], 1.5, |_, [a, s, w, v]| {
        let turning = beam / mass + s * s + height * height + 0.4 * R * R;
        let (mixed, rolling) = (-height - 0.4 * R, 1.4);
        let torque = -2.0 * s * v * w - G * (s * a.cos() - height * a.sin());
        let (force, determinant) = (s * w * w - G * a.sin(), turning * rolling - mixed * mixed);
        [
            w,
            v,
            (rolling * torque - mixed * force) / determinant,
            (turning * force - mixed * torque) / determinant,
        ]
    });
    on_both_paths([1e-9, 2e-3], |world, tolerance| {
        let mut run = start(&format!(
            "{world} [contact]; friction=0.8; restitution=0; [[body]]; box=[2,0.02,0.2]; mass=2;
             [[ball]]; mass={mass}; position=[0.05,{height},0];
             [[joint]]; type='hinge'; between=['body','world']; at=[0,0,0]; axis=[0,0,1]"
        ));
        near(run.until(1.5).joint("joint").position(), angle, tolerance);
        near(run.get("body").pose().inverse_transform_point(run.centre()).x, place, tolerance);
    });
}

/// Its four hinges have three rows too many. It swings as one pendulum.
#[test]
fn a_closed_loop_of_hinges_is_steady() {
    let (first, own) = (1.0f64, (0.4 * 0.4 + 0.02 * 0.02) / 12.0);
    let rate = G * 0.8 / (2.0 * (own + 0.04) + 0.16);
    let [angle, _] = integrate([first, 0.0], 3.0, |_, [a, w]| [w, -rate * a.sin()]);
    on_both_paths([1e-8, 1e-4], |world, tolerance| {
        let mut toml = format!(
            "{world} [[body]]; name='ball'; box=[0.6,0.02,0.02]; position={};",
            below(0.4, first)
        );
        for (name, top) in [("left", -0.3 * DVec3::X), ("right", 0.3 * DVec3::X)] {
            toml += &format!(
                "[[body]]; name='{name}'; box=[0.02,0.4,0.02]; position={}; rotation_deg=[0,0,{}];
                 [[joint]]; type='hinge'; between=['{name}','world']; at={top}; axis=[0,0,1];
                 [[joint]]; type='hinge'; between=['{name}','ball']; at={}; axis=[0,0,1];",
                top + below(0.2, first),
                first.to_degrees(),
                top + below(0.4, first)
            );
        }
        near3(start(&toml).until(3.0).centre(), below(0.4, angle), tolerance);
    });
}

#[test]
fn a_hinge_rides_on_the_moving_board() {
    on_both_paths([1e-9, 1e-5], |world, tolerance| {
        let mut run = start(&format!(
            "{world} [board]; wobble_deg=[10,7]; wobble_hz=[0.9,0.7]; spin=1; [[body]]; name='ball'; box=[0.3,0.04,0.04];
             position=[0.65,0.03,0]; [[joint]]; type='hinge'; between=['ball','board']; at=[0.5,0.03,0]; axis=[0,1,0]"
        ));
        let angle = run.until(3.0).joint("joint").position();
        near3(run.on_board(), [0.5 + 0.15 * angle.cos(), 0.03, -0.15 * angle.sin()], tolerance);
        assert!(angle.abs() > 0.1);
    });
}
