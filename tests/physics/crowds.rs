//! Worlds so large that the solver cuts them into blocks. No cut may show in the physics.

use crate::*;
use tiltlab::{BodyDef, EventKind, Material, Path, World};

fn balls(world: &World) -> impl Iterator<Item = &Body> {
    world.bodies().filter(|body| body.state().is_some())
}

/// 4,000 unequal marbles with no gravity, all flying at the middle of a block of this shape.
fn implosion([nx, ny, nz]: [u32; 3], restitution: f64, exact: bool) -> World {
    let mut world = start(&format!("[world]; exact={exact}")).world().clone();
    let mut random = fastrand::Rng::with_seed(6);
    world.set_gravity([0.0; 3]).unwrap();
    let mut material = Material::default();
    material.restitution = Some(restitution);
    for index in 0..nx * ny * nz {
        let place = DVec3::from([index % nx, index / nx % ny, index / (nx * ny)].map(f64::from));
        let centre = 0.022 * (place - 0.5 * DVec3::from([nx, ny, nz].map(f64::from)));
        let stir = DVec3::from([(); 3].map(|()| 0.2 * signed(&mut random)));
        let ball =
            BodyDef::ball(&format!("b{index}"), 0.01).mass(1.0 + random.f64()).material(material);
        world.add(ball.position(centre).velocity(stir - 0.5 * centre.normalize_or_zero())).unwrap();
    }
    world
}

#[test]
fn a_crowd_keeps_its_momentum_and_gains_no_energy_whichever_way_it_lies() {
    // The last is so deep that many contacts join blocks that are not neighbours.
    for (shape, restitution) in [([100, 2, 20], 0.0), ([20, 2, 100], 0.5), ([2, 1000, 2], 0.0)] {
        let mut world = implosion(shape, restitution, true);
        let momentum =
            |world: &World| balls(world).map(|ball| ball.mass() * ball.velocity()).sum::<DVec3>();
        let energy = |world: &World| balls(world).map(|ball| ball.energy(DVec3::ZERO)).sum::<f64>();
        let (first_momentum, first_energy) = (momentum(&world), energy(&world));
        (0..40).for_each(|_| world.step().unwrap());
        near3(momentum(&world), first_momentum, 1e-10);
        assert!(energy(&world) < 0.97 * first_energy);
        let centres: Vec<DVec3> = balls(&world).map(|ball| ball.pose().position).collect();
        for (index, a) in centres.iter().enumerate() {
            assert!(centres[..index].iter().all(|b| a.distance_squared(*b) > 0.019f64.powi(2)));
        }
    }
}

const TRAY: &str = "[contact];restitution=0;[board];size=1.5;walls=0.1;";
const MARBLES: &str = "[[ball]];radius=0.01;grid={count=[60,1,60],spacing=0.022}";

#[test]
fn every_marble_of_a_crowd_rolls_downhill_at_five_sevenths() {
    on_both_paths([1e-12, 1e-3], |world, tolerance| {
        let mut run = start(&format!("{world}{TRAY}tilt_deg=[3,0];{MARBLES}"));
        let speed = 5.0 / 7.0 * G * 3f64.to_radians().sin() * 0.25;
        for ball in balls(run.until(0.25).world()) {
            near(ball.velocity().length(), speed, tolerance * speed);
            assert_eq!(ball.state(), Some(BallState::Rolling));
        }
    });
}

#[test]
fn a_marble_that_lands_dead_in_a_sleeping_crowd_is_one_impact_and_stirs_no_other() {
    let mut run =
        start(&format!("{TRAY}{MARBLES};[[ball]];name='drop';radius=0.01;position=[0.72,8,0]"));
    let before: Vec<DVec3> =
        balls(run.until(1.2).world()).map(|ball| ball.pose().position).collect();
    let mut impacts = Vec::new();
    while run.world().time() < 1.4 {
        run.step().unwrap();
        impacts.extend(
            run.world().events().iter().filter(|event| event.kind == EventKind::Impact).copied(),
        );
    }
    assert_eq!(impacts.len(), 1);
    assert_eq!(impacts[0].body, run.get("drop").id());
    near(impacts[0].time, (2.0 * 7.99 / G).sqrt(), 1e-4);
    near(impacts[0].speed, (2.0 * 7.99 * G).sqrt(), G / 240.0);
    for (ball, was) in balls(run.world()).zip(before).take(3600) {
        assert_eq!((ball.pose().position, ball.state()), (was, Some(BallState::Resting)));
    }
}

#[test]
fn a_pushed_or_damped_ball_in_a_crowd_follows_its_closed_form() {
    let mut world = implosion([20, 10, 20], 0.0, false);
    let pushed =
        world.add(BodyDef::ball("pushed", 0.01).mass(2.0).position([0.23, 0.0, 0.0])).unwrap();
    let damped = BodyDef::ball("damped", 0.01).position([0.0, 0.0, 0.23]).velocity([0.0, 1.0, 0.0]);
    let damped = world.add(damped.damping(3.0, 0.0)).unwrap();
    for _ in 0..24 {
        world.apply_force(pushed, [4.0, 0.0, 0.0]).unwrap();
        world.step().unwrap();
    }
    near3(world.get(pushed).unwrap().pose().position, [0.24, 0.0, 0.0], 1e-12);
    assert!([pushed, damped].iter().all(|&id| world.get(id).unwrap().path() == Some(Path::Solver)));
    near(world.get(damped).unwrap().velocity().y, (-0.3f64).exp(), 1e-12);
}

#[test]
fn a_lone_ball_moves_the_same_with_and_without_a_broad_phase() {
    let scene =
        "[board];walls=0.1;wobble_deg=[9,6];wobble_hz=[0.4,0.7];[[ball]];position=[0,0.3,0]";
    let far_box = "[[body]];kind='fixed';box=1;position=[50,0,0]";
    let [mut alone, mut surveyed] =
        [scene.to_owned(), format!("{scene};{far_box}")].map(|scene| start(&scene));
    near3(alone.until(5.0).centre(), surveyed.until(5.0).centre(), 1e-12);
}

#[test]
fn in_a_falling_crowd_a_bullet_still_strikes_and_a_floor_still_stacks_them() {
    let falling = "[contact];restitution=0;[[ball]];radius=0.01;velocity=[0,-10,0];position=[0,0,0];grid={count=[9,3,9],spacing=0.05}";
    let bullet = "[[ball]];name='bullet';radius=0.01;velocity=[60,-10,0];position=[-1,0,0]";
    let mut run = start(&format!("{falling};{bullet}"));
    assert!(run.until(0.05).get("bullet").velocity().x < 30.0);

    let mut run =
        start(&format!("{falling};[[body]];kind='fixed';box=[1,0.1,1];position=[0,-0.55,0]"));
    for _ in 0..24 {
        run.step().unwrap();
        for column in 1..=81 {
            let [low, middle, high] =
                [0, 81, 162].map(|layer| run.at(&format!("ball_{}", column + layer)).y);
            assert!(-0.492 < low && low + 0.015 < middle && middle + 0.015 < high);
        }
    }
}

#[test]
fn a_deep_pile_of_like_marbles_settles_with_little_overlap() {
    let mut run = start(
        "[contact]; restitution=0.3; [board]; size=0.2; walls=1;
         [[ball]]; radius=0.01; position=[0,0.27,0]; grid={count=[8,22,8], spacing=0.023, jitter=0.001}",
    );
    let centres: Vec<DVec3> =
        balls(run.until(1.5).world()).map(|ball| ball.pose().position).collect();
    for (index, a) in centres.iter().enumerate() {
        assert!(centres[..index].iter().all(|b| a.distance(*b) > 0.0195));
    }
    let squares: f64 = balls(run.world()).map(|ball| ball.velocity().length_squared()).sum();
    assert!(squares < 1e-4 * centres.len() as f64, "{squares}");
}

#[test]
fn a_jar_of_bouncy_marbles_settles_without_sinking_into_itself() {
    for (friction, restitution, layers, seconds) in
        [(0.3, 0.93, 16, 0.8), (0.3, 1.0, 16, 0.8), (0.0, 0.95, 5, 2.0)]
    {
        let mut run = start(&format!(
            "[contact]; friction={friction}; restitution={restitution}; [board]; size=0.17; walls=2;
             [[ball]]; radius=0.01; position=[0,{},0]; grid={{count=[7,{layers},7], spacing=0.023, jitter=0.001}}",
            0.03 + 0.0115 * f64::from(layers)
        ));
        let mut least = run.energy();
        while run.world().time() < seconds {
            (0..8).for_each(|_| run.step().unwrap());
            assert!(run.energy() < 1.002 * least, "{restitution} at {} s", run.world().time());
            least = least.min(run.energy());
            let centres: Vec<DVec3> = balls(run.world()).map(|ball| ball.pose().position).collect();
            for (index, a) in centres.iter().enumerate() {
                assert!(centres[..index].iter().all(|b| a.distance(*b) > 0.017), "{restitution}");
            }
        }
    }
}
