//! The solver strikes what it should, when it should, and says truly what a ball is doing.

use crate::*;
use tiltlab::EventKind;

const SOLVER: &str = "[world]; exact=false;";

fn impacts(run: &mut Simulation, until: f64) -> Vec<tiltlab::Event> {
    let mut impacts = Vec::new();
    while run.world().time() < until - 1e-9 {
        run.step().unwrap();
        impacts.extend(run.world().events().iter().filter(|event| event.kind == EventKind::Impact));
    }
    impacts
}

#[test]
fn a_near_miss_is_no_hit_wherever_the_steps_fall() {
    let random = &mut fastrand::Rng::with_seed(1);
    for post in ["box=[0.01,0.05,0.01]", "sphere=0.005"] {
        for (mover, kind) in
            [("sphere=0.01", "fixed"), ("sphere=0.01", "dynamic"), ("box=0.02", "fixed")]
        {
            for _ in 0..20 {
                let (speed, clearance) = (0.5 + 20.0 * random.f64(), 2e-4 + 3e-3 * random.f64());
                let mut run = start(&format!(
                    "{SOLVER} gravity=0; [[body]]; {post}; kind='{kind}'; position=[{},0,{}]; [[body]]; name='it'; {mover}; velocity=[{speed},0,0]",
                    0.1 + 0.1 * random.f64(),
                    0.015 + clearance
                ));
                assert!(impacts(&mut run, 0.5).is_empty());
                near3(run.get("it").velocity(), [speed, 0.0, 0.0], 1e-12);
            }
        }
    }
}

#[test]
fn a_glancing_blow_leaves_at_the_angle_of_the_exact_path() {
    let random = &mut fastrand::Rng::with_seed(2);
    for kind in ["fixed", "dynamic"].repeat(20) {
        let speed = 0.5 + 10.0 * random.f64();
        let scene = format!(
            "gravity=0; [contact]; restitution={}; friction=0.2; [[body]]; sphere=0.01; kind='{kind}'; position=[0.1,0,{}]; [[ball]]; radius=0.01; velocity=[{speed},0,0]",
            random.f64().round() * 0.8,
            0.019 * random.f64()
        );
        let [solved, exact] = [SOLVER, "[world];"]
            .map(|world| start(&format!("{world}{scene}")).until(0.3).ball().velocity());
        near3(solved, exact, 0.005 * speed);
    }
}

#[test]
fn a_flipper_sends_a_ball_off_square_to_its_face() {
    for (spin, meeting) in [(40.0, 0.0125), (25.0, 0.0111), (60.0, 0.0139)] {
        let mut run = start(&format!(
            "{SOLVER} gravity=0; [contact]; friction=0; restitution=0.6; \
             [[body]]; name='pivot'; kind='decor'; box=0.001; rotation_deg=[0,{},0]; spin=[0,{spin},0]; \
             [[body]]; kind='kinematic'; parent='pivot'; box=[0.08,0.024,0.01]; position=[0.04,0,0]; \
             [[ball]]; radius=0.0135; position=[0.06,0,{}]; velocity=[0,0,10]",
            -f64::to_degrees(spin * meeting),
            -0.0185 - 10.0 * meeting
        ));
        let face = 0.06 * spin;
        near(impacts(&mut run, 0.025)[0].time, meeting, 1e-6);
        near3(run.ball().velocity(), [0.0, 0.0, -face - 0.6 * (10.0 + face)], 0.01);
    }
}

#[test]
fn a_bounce_reaches_its_true_height() {
    for shape in ["sphere=0.05", "box=0.1"] {
        let mut run = start(&format!(
            "{SOLVER} [contact]; restitution=0.8; [board]; [[body]]; {shape}; position=[0,1.05,0]"
        ));
        let fall = (2.0 / G).sqrt();
        assert_eq!(impacts(&mut run, 3.0 * fall).len(), 2);
        near(run.energy() / G - 0.05, 0.8f64.powi(4), 1e-4);
    }
}

#[test]
fn a_heavy_box_dropped_on_a_light_one_stops_dead() {
    for (mass, height) in [(5.0, 0.3), (60.0, 1.0), (60.0, 0.02), (1000.0, 0.5)] {
        let mut run = start(&format!(
            "[contact]; restitution=0; [board]; [[body]]; name='light'; box=0.1; position=[0,0.05,0]; [[body]]; name='heavy'; box=0.2; mass={mass}; position=[0,{},0]",
            0.2 + height
        ));
        for _ in 0..240 {
            run.step().unwrap();
            assert!(run.get("heavy").velocity().y < 0.01, "{mass} kg");
            near(run.at("light").y, 0.05, 2e-4);
        }
        near3(run.at("heavy"), [0.0, 0.2, 0.0], 1e-3);
    }
}

#[test]
fn a_bouncing_column_keeps_its_energy_and_rests_only_when_it_is_still() {
    for restitution in [1.0, 0.95, 0.0] {
        let mut run = start(&format!(
            "[contact]; restitution={restitution}; [board]; [[ball]]; radius=0.02; position=[0,0.6,0]; grid={{count=[1,12,1], spacing=0.04}}"
        ));
        let before = run.energy();
        for _ in 0..480 {
            run.step().unwrap();
            for ball in run.world().bodies().filter(|ball| ball.velocity().length() > 0.02) {
                assert_eq!(ball.state(), Some(BallState::Airborne));
            }
        }
        if restitution == 1.0 {
            near(run.energy(), before, 1e-3 * before);
        } else {
            assert_eq!(run.get("ball_12").state(), Some(BallState::Resting));
        }
    }
}

#[test]
fn a_settled_pile_rests_even_on_a_board_that_moves() {
    for board in ["", "spin=1", "wobble_deg=[2,0]; wobble_hz=[0.3,0]"] {
        for side in [4, 7] {
            let mut run = start(&format!(
                "[contact]; restitution=0.3; rolling_resistance=0.01; spin_resistance=0.01; [board]; size={}; walls=0.3; {board}; \
                 [[ball]]; radius=0.01; position=[0,0.1,0]; grid={{count=[{side},6,{side}], spacing=0.023, jitter=0.001}}",
                0.025 * f64::from(side)
            ));
            let states: Vec<_> = run.until(3.0).world().bodies().filter_map(Body::state).collect();
            let count = |wanted: BallState| states.iter().filter(|&&state| state == wanted).count();
            assert_eq!(count(BallState::Slipping), 0, "{board} {side}");
            assert!(count(BallState::Resting) * 10 > states.len() * 9, "{board} {side}");
        }
    }
}

#[test]
fn a_seesaw_throws_a_ball_as_high_as_on_the_exact_path() {
    for restitution in [0.0, 0.3, 0.6, 0.9] {
        let [exact, solved] = [true, false].map(|exact| {
            let settings =
                [format!("world.exact={exact}"), format!("contact.restitution={restitution}")];
            let mut run = built_in("seesaw", &[&settings[0], &settings[1]]);
            (1..=288)
                .map(|step| run.until(f64::from(step) / 240.0).at("light").y)
                .fold(0.0, f64::max)
        });
        near(solved, exact, 0.02 * exact);
    }
}

/// A corner that was already rising used to share the next corner's impact, and stop its rebound.
#[test]
fn an_elastic_box_that_falls_nearly_flat_keeps_its_energy() {
    for lean in [0.0, 0.02, 0.1, 0.3, 1.0] {
        let mut run = start(&format!(
            "[contact]; restitution=1; friction=0; [board]; size=50; [[body]]; box=[0.124,0.056,0.282]; position=[0,0.79,0]; rotation_deg=[{lean},0,0]"
        ));
        let before = run.energy();
        near(run.until(10.0).energy(), before, 1e-3 * before);
    }
}

#[test]
fn an_elastic_gas_keeps_its_energy_however_many_and_however_slow() {
    for (side, spacing, speed) in
        [(6, 0.035, 0.03), (15, 0.035, 0.03), (15, 0.035, 0.3), (20, 0.022, 0.3), (24, 0.025, 1.0)]
    {
        let jitter = (spacing - 0.02) / 3.0;
        let mut run = start(&format!(
            "{SOLVER} [contact]; friction=0; restitution=1; [board]; size={}; walls=0.1; [[ball]]; radius=0.01; at=[0,0]; \
             velocity=[{speed},0,{}]; grid={{count=[{side},1,{side}], spacing={spacing}, jitter=[{jitter},0,{jitter}]}}",
            f64::from(side) * spacing + 0.002,
            0.75 * speed
        ));
        let squares = |run: &Simulation| -> f64 {
            run.world().bodies().map(|body| body.velocity().length_squared()).sum()
        };
        let before = squares(&run);
        near(squares(run.until(2.0)), before, 5e-3 * before);
    }
}

#[test]
fn two_boxes_that_pass_by_a_hair_do_not_clip() {
    let random = &mut fastrand::Rng::with_seed(3);
    for speed in [2.5, 5.0, 20.0].repeat(8) {
        let mut run = start(&format!(
            "[world]; gravity=0; [[body]]; box=0.02; position=[{},0,0.02005]; velocity=[-{speed},0,0]; [[body]]; name='it'; box=0.02; velocity=[{speed},0,0]",
            0.2 + 0.1 * random.f64()
        ));
        near3(run.until(0.1).get("it").velocity(), [speed, 0.0, 0.0], 1e-12);
    }
}
