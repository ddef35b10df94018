use crate::*;
use tiltlab::Scene;

fn any_ball(random: &mut fastrand::Rng, board: &str) -> (Simulation, f64) {
    let radius = 0.003 * 50f64.powf(random.f64());
    let mut maybe = |most: f64| if random.bool() { most * random.f64() } else { 0.0 };
    let contact = format!(
        "friction={}; restitution={}; rolling_resistance={}; spin_resistance={}",
        0.02 + maybe(1.0),
        maybe(1.0),
        maybe(0.05),
        maybe(0.05)
    );
    let position = DVec3::new(0.0, 1.1 * radius + maybe(0.3), 0.0);
    let mut vector = |size: f64| DVec3::from_array([(); 3].map(|()| size * signed(random)));
    let ball = format!(
        "radius={radius}; position={position}; velocity={}; spin={}",
        vector(1.0),
        vector(1.0 / radius)
    );
    (start(&format!("[contact]; {contact}; [board]; {board}; [[ball]]; {ball}")), radius)
}

#[test]
fn under_random_tilting_a_ball_stays_finite_and_above_the_board() {
    for seed in 0..60 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let (mut run, radius) = any_ball(random, "size=[900,900]");
        for _ in 0..1500 {
            if random.u8(..60) == 0 {
                run.aim(0.4 * any_tilt(random));
            }
            run.step().unwrap();
            assert!(
                run.energy().is_finite() && run.on_board().y >= radius * (1.0 - 1e-8),
                "seed {seed}"
            );
        }
    }
}

#[test]
fn on_a_still_board_energy_never_grows() {
    for seed in 0..100 {
        let random = &mut fastrand::Rng::with_seed(seed);
        let board = format!("size=[2,1]; tilt_deg={}", 10.0 * any_tilt(random));
        let (mut run, _) = any_ball(random, &board);
        for _ in 0..700 {
            let before = run.energy();
            run.step().unwrap();
            assert!(run.energy() <= before + 1e-9, "seed {seed}: {:e}", run.energy() - before);
        }
    }
}

#[test]
fn in_rolling_no_tilting_throws_the_ball_and_a_fallen_one_starts_again_on_a_level_board() {
    let (random, mut falls) = (&mut fastrand::Rng::with_seed(7), 0);
    let mut run = Simulation::new(Scene::open("rolling").unwrap());
    let mut over_the_edge = false;
    for _ in 0..200_000 {
        if random.u8(..50) == 0 {
            run.aim(any_tilt(random));
        }
        let fallen = run.centre().y < -3.0;
        run.step().unwrap();
        if fallen && run.centre().y > 0.0 {
            (falls, over_the_edge) = (falls + 1, false);
            assert_eq!((run.world().tilt(), run.state()), (Some(DVec2::ZERO), BallState::Resting));
        }
        over_the_edge |= run.on_board().abs().max_element() > 1.0;
        assert!(over_the_edge || run.state() != BallState::Airborne);
    }
    assert!(falls > 50);
}
