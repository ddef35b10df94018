//! Each part has its own clock, so the number of balls changes neither the path that they take nor its accuracy.

use crate::*;
use tiltlab::{EventKind, World};

fn balls(world: &World) -> impl Iterator<Item = &Body> {
    world.bodies().filter(|body| body.path().is_some())
}

/// Like `until`, and every ball must stay on the exact path. Returns how many impacts there were between balls.
#[track_caller]
fn exactly_until(run: &mut Simulation, time: f64) -> usize {
    let mut impacts = 0;
    while run.world().time() < time - 1e-9 {
        run.step().unwrap();
        let world = run.world();
        let stray = balls(world).find(|ball| ball.path() != Some(Path::Exact));
        assert_eq!(stray.map(Body::name), None, "in the solver at {} s", world.time());
        let is_ball = |id| world.get(id).unwrap().path().is_some();
        let events = world.events().iter().filter(|event| event.kind == EventKind::Impact);
        impacts += events.filter(|event| event.other.is_some_and(is_ball)).count();
    }
    impacts
}

/// Scenes in which so many marbles pass close by each other and never touch.
fn processions(count: u32, random: &mut fastrand::Rng) -> Vec<String> {
    let (speed, drop) = (0.8 + 0.4 * random.f64(), 0.005 + 0.01 * random.f64());
    let lead = 0.1 + 0.028 * f64::from(count);
    let track = |profile: &str| {
        format!(
            "[[track]]; name='run'; {profile}; pieces=[{{straight={lead}}}, {{ramp=0.5, drop={drop}}}, {{straight=3}}];
             [[ball]]; radius=0.0125; on='run'; along={}; velocity=[{speed},0,0]; rolling=true; grid={{count=[{count},1,1], spacing=0.028}}",
            0.5 * lead / (lead + 3.5)
        )
    };
    // Marbles at one height in a bowl swing round it in step.
    let ring = (0..count).map(|index| {
        let (sin, cos) = (std::f64::consts::TAU * f64::from(index) / 300.0).sin_cos();
        format!(
            "[[ball]]; radius=0.005; at=[{},{}]; velocity=[{},0,{}]; rolling=true;",
            0.5 * cos,
            0.5 * sin,
            -2.0 * sin,
            2.0 * cos
        )
    });
    vec![
        track("profile='rails'; gauge=0.026; radius=0.002"),
        track("profile='vee'; width=0.05; angle_deg=90"),
        format!("[board]; height='0.3*r^2'; size=2; {}", ring.collect::<String>()),
        format!(
            "[board]; size=20; walls=0.1; wobble_deg=[{},3]; wobble_hz=[0.1,0.7];
             [[ball]]; radius=0.008; grid={{count=[{count},1,1], spacing=0.0162}}",
            5.0 * random.f64()
        ),
    ]
}

#[test]
fn marbles_that_do_not_touch_move_as_each_would_alone_at_any_count() {
    let mut random = fastrand::Rng::with_seed(21);
    for count in [1, 2, 8, 9, 17, 65, 129, 201, 300] {
        for scene in processions(count, &mut random) {
            let mut run = start(&scene);
            let ids: Vec<_> = balls(run.world()).map(Body::id).collect();
            let (chosen, mut alone) =
                (ids[ids.len() - 1 - random.usize(..ids.len().min(5))], run.clone());
            ids.iter()
                .filter(|&&id| id != chosen)
                .for_each(|&id| alone.world_mut().remove(id).unwrap());
            assert_eq!(exactly_until(&mut run, 0.4), 0, "{count} in {scene:.60}");
            let [among, alone] =
                [&run, &*alone.until(0.4)].map(|run| run.world().get(chosen).unwrap());
            near3(among.pose().position, alone.pose().position, 1e-9);
            near3(among.velocity(), alone.velocity(), 1e-9);
        }
    }
}

/// Marbles in a walled tray, each with a speed of its own.
fn gas(count: u32, contact: &str, board: &str, seed: u64) -> String {
    let (mut random, side) = (fastrand::Rng::with_seed(seed), count.isqrt() + 1);
    let marbles = (0..count).map(|index| {
        let [x, z] = [index % side, index / side]
            .map(|at| 0.03 * (f64::from(at) + 0.5 - 0.5 * f64::from(side)));
        let [vx, vz] = any_tilt(&mut random).to_array();
        format!(
            "[[ball]]; radius=0.01; mass={}; at=[{x},{z}]; velocity=[{vx},0,{vz}];",
            0.01 + 0.02 * random.f64()
        )
    });
    let size = 0.03 * f64::from(side);
    format!(
        "[contact]; {contact}; [board]; size={size}; walls=0.1; {board}; {}",
        marbles.collect::<String>()
    )
}

const ELASTIC: &str = "friction=0; restitution=1";

#[test]
fn an_elastic_gas_keeps_its_energy_and_never_overlaps_at_any_count() {
    for count in [2, 9, 33, 196, 225, 600] {
        let mut run = start(&gas(count, ELASTIC, "", count.into()));
        let energy = run.energy();
        assert!(exactly_until(&mut run, 0.5) >= count as usize);
        near(run.energy(), energy, 1e-9 * energy);
        let spheres: Vec<_> = balls(run.world()).map(|ball| ball.pose().position).collect();
        for (index, a) in spheres.iter().enumerate() {
            assert!(spheres[..index].iter().all(|b| a.distance(*b) > 0.02 - 1e-12));
        }
    }
}

#[test]
fn a_gas_with_no_gravity_keeps_its_momentum_and_energy() {
    let mut run = start(
        "[world]; gravity=0; [contact]; friction=0; restitution=1;
         [[ball]]; radius=0.01; position=[0,0,0]; grid={count=[7,7,7], spacing=0.024, jitter=0.001};
         [[ball]]; name='bullet'; radius=0.02; mass=20; position=[-0.3,0.003,0.002]; velocity=[9,0,0]",
    );
    let energy = run.energy();
    assert!(exactly_until(&mut run, 0.2) > 300);
    near(run.energy(), energy, 1e-12 * energy);
    near3(
        balls(run.world()).map(|ball| ball.mass() * ball.velocity()).sum(),
        [180.0, 0.0, 0.0],
        1e-10,
    );
}

#[test]
fn marbles_that_rub_and_lose_speed_never_gain_energy() {
    for (seed, count) in [3, 12, 40, 120].into_iter().enumerate() {
        let mut run =
            start(&gas(count, "friction=0.3; restitution=0.7", "tilt_deg=[2,1]", seed as u64));
        never_gains(&mut run, 0.5, 1e-9);
    }
}

#[test]
fn impacts_on_a_curve_do_not_depend_on_the_rate() {
    let ends = [240, 1000].map(|rate| {
        let mut run = start(&format!(
            "[world]; rate={rate}; [contact]; {ELASTIC}; [board]; height='r^2'; size=1;
             [[ball]]; radius=0.02; at=[0.3,0]; [[ball]]; name='other'; radius=0.02; at=[-0.2,0]; mass=2"
        ));
        assert_eq!(exactly_until(&mut run, 0.5), 1);
        run.centre()
    });
    near3(ends[0], ends[1], 1e-8);
}

#[test]
fn a_blow_passes_down_a_row_of_any_length_and_wakes_those_that_slept() {
    for (count, gap) in [(7, 1e-4), (8, 1e-4), (40, 1e-4), (40, 0.0), (250, 1e-6)] {
        let row: String = (0..count)
            .map(|index| {
                format!(
                    "[[ball]]; name='b{index}'; radius=0.01; at=[{},0];",
                    f64::from(index) * (0.02 + gap)
                )
            })
            .collect();
        let mut run = start(&format!(
            "[contact]; {ELASTIC}; [board]; size=100; [[ball]]; radius=0.01; at=[-0.72,0]; velocity=[1,0,0]; {row}"
        ));
        assert_eq!(exactly_until(&mut run, 1.0), count as usize);
        let last = run.get(&format!("b{}", count - 1));
        near3(last.pose().position, [f64::from(count - 1) * 0.02 + 0.3, 0.01, 0.0], 1e-9);
        near3(last.velocity(), DVec3::X, 1e-9);
        near3(run.at("b3"), [0.06 + 4.0 * gap, 0.01, 0.0], 1e-9);
    }
}

fn pool_table(contact: &str) -> Simulation {
    let rack =
        (0..5).flat_map(|row| (0..=row).map(move |place| (f64::from(row), f64::from(place))));
    let rack = rack.map(|(row, place)| {
        let [x, z] = [0.6 + 0.0496 * row, 0.0572 * (place - 0.5 * row)];
        format!("[[ball]]; radius=0.028575; mass=0.17; at=[{x},{z}];")
    });
    start(&format!(
        "[contact]; {contact}; [board]; size=[2.54,1.27]; walls=0.06;
         [[ball]]; name='cue'; radius=0.028575; mass=0.17; at=[-0.6,0.002]; velocity=[7,0,0]; {}",
        rack.collect::<String>()
    ))
}

#[test]
fn a_break_is_exact_until_every_ball_rests() {
    let mut run = pool_table(ELASTIC);
    let energy = run.energy();
    assert!(exactly_until(&mut run, 2.0) >= 15);
    // One graze is slower than 1 mm/s, and so plastic.
    near(run.energy(), energy, 0.25 * 0.17 * 1e-6);

    let mut run =
        pool_table("friction=0.2; restitution=0.93; rolling_resistance=0.01; spin_resistance=0.01");
    exactly_until(&mut run, 20.0);
    assert!(balls(run.world()).all(|ball| ball.state() == Some(BallState::Resting)));
}

#[test]
fn a_heap_takes_only_the_marbles_of_a_train_that_could_reach_it() {
    let mut run = start(
        "[board]; size=10; [[body]]; box=0.1; mass=50; position=[0.7,0.05,0];
         [[ball]]; radius=0.01; velocity=[1,0,0]; rolling=true; grid={count=[50,1,1], spacing=0.022}",
    );
    let in_solver = |run: &Simulation| {
        balls(run.world()).filter(|own| own.path() == Some(Path::Solver)).count()
    };
    assert_eq!(in_solver(run.until(0.08)), 1);
    let count = in_solver(run.until(0.104));
    assert!((2..8).contains(&count), "{count}");
    assert_eq!(run.get("ball_1").path(), Some(Path::Exact));
    near3(run.get("ball_1").velocity(), DVec3::X, 1e-12);
}

#[test]
fn a_sleeper_wakes_when_what_holds_it_is_taken_away() {
    for exact in [true, false] {
        let mut run = start(&format!(
            "[world]; exact={exact}; [board]; [[ball]]; name='low'; [[ball]]; name='ball'; position=[0,0.15,0]"
        ));
        let low = run.until(2.0).get("low").id();
        run.world_mut().remove(low).unwrap();
        near(run.until(2.1).centre().y, 0.15 - 0.5 * G * 0.01, 1e-4);
    }
}

#[test]
fn a_gas_has_the_same_bits_on_any_number_of_threads() {
    let [one, three] = [1, 3].map(|threads| {
        let mut run = start(&gas(700, "friction=0.1; restitution=0.9", "", 1));
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| _ = run.until(0.1));
        balls(run.world()).map(|ball| (ball.pose(), ball.velocity())).collect::<Vec<_>>()
    });
    assert!(one == three);
}

#[test]
fn a_blow_that_passes_from_a_heap_to_balls_outside_it_loses_none_of_them() {
    // The crate lies beside the first few, so the solver has those.
    for (speed, gap) in [(4.0, 0.002), (10.0, 0.002), (20.0, 0.005)] {
        let mut run = start(&format!(
            "[contact]; {ELASTIC}; [board]; size=20; [[body]]; box=0.02; position=[-0.14,0.01,0.0202];
             [[ball]]; name='first'; radius=0.01; at=[-0.25,0]; velocity=[{speed},0,0];
             [[ball]]; name='ball'; radius=0.01; grid={{count=[14,1,1], spacing={}}}",
            0.02 + gap
        ));
        for _ in 0..24 {
            run.step().unwrap();
            let row: Vec<f64> = (1..=14).map(|index| run.at(&format!("ball_{index}")).x).collect();
            assert!(row.windows(2).all(|pair| pair[1] - pair[0] > 0.019), "{speed}: {row:?}");
        }
        near(run.get("ball_14").velocity().x, speed, 1e-6);
    }
}

#[test]
fn marbles_that_jostle_in_a_groove_stay_exact_though_each_impact_leaves_them_hopping() {
    let mut run = start(
        "[[track]]; name='run'; profile='vee'; width=0.05; angle_deg=90; pieces=[{ramp=0.5, drop=0.05}, {straight=3}];
         [[ball]]; radius=0.01; on='run'; along=0.05; grid={count=[9,1,1], spacing=0.022}",
    );
    assert!(exactly_until(&mut run, 2.0) > 0);
}

#[test]
fn balls_on_the_two_paths_do_not_run_into_each_other() {
    for seed in 0..12 {
        let scene = gas(11, ELASTIC, "", seed)
            + "[[body]]; box=0.01; mass=0.02; position=[0.045,0.005,0.045]";
        let mut run = start(&scene);
        for id in balls(run.world()).map(Body::id).collect::<Vec<_>>() {
            let velocity = 3.0 * run.world().get(id).unwrap().velocity();
            run.world_mut().set_velocity(id, velocity, DVec3::ZERO).unwrap();
        }
        for _ in 0..60 {
            run.step().unwrap();
            let on = |path| {
                balls(run.world())
                    .filter(move |own| own.state().is_some() && own.path() == Some(path))
            };
            for (a, b) in on(Path::Exact).flat_map(|a| on(Path::Solver).map(move |b| (a, b))) {
                assert!(a.pose().position.distance(b.pose().position) > 0.02 - 1e-6, "{seed}");
            }
        }
    }
}

#[test]
fn balls_that_drift_together_too_slowly_for_an_impact_go_on_side_by_side() {
    let mut run = start(
        "[contact]; friction=0; [board]; [[ball]]; velocity=[5e-8,0,0]; [[ball]]; at=[0.100000001,0]",
    );
    exactly_until(&mut run, 0.1);
    near3(run.get("ball2").velocity(), [2.5e-8, 0.0, 0.0], 1e-15);
}

#[test]
fn a_fast_gas_that_a_box_takes_to_the_solver_keeps_its_energy_and_its_balls_apart() {
    // The last is more than one block.
    for (count, steps) in [(150, 12), (224, 12), (1600, 4)] {
        let side = 0.03 * f64::from(u32::isqrt(count) + 1);
        let corner = 0.5 * side - 0.015;
        let mut run = start(&format!(
            "[world]; exact={}; {}[[body]]; box=0.01; mass=0.02; position=[{corner},0.005,{corner}]",
            count < 1000,
            gas(count, ELASTIC, "", 3),
        ));
        let ids: Vec<_> =
            balls(run.world()).filter(|own| own.state().is_some()).map(Body::id).collect();
        for &id in &ids {
            let velocity = 8.0 * run.world().get(id).unwrap().velocity().normalize();
            run.world_mut().set_velocity(id, velocity, DVec3::ZERO).unwrap();
        }
        let energy = run.energy();
        (0..steps).for_each(|_| run.step().unwrap());
        near(run.energy(), energy, 1e-4 * energy);
        let centres: Vec<_> =
            ids.iter().map(|&id| run.world().get(id).unwrap().pose().position).collect();
        for (index, a) in centres.iter().enumerate() {
            assert!(centres[..index].iter().all(|b| a.distance(*b) > 0.019), "{count}");
        }
    }
}

#[test]
fn a_blow_passes_down_a_touching_row_of_any_length_into_a_box() {
    for count in [20, 199, 300, 1700] {
        let half = 0.01 * f64::from(count);
        let mut run = start(&format!(
            "[contact]; {ELASTIC}; [board]; size=50;
             [[ball]]; radius=0.01; mass=1; at=[{},0]; velocity=[1,0,0];
             [[ball]]; name='row'; radius=0.01; mass=1; grid={{count=[{count},1,1], spacing=0.02}};
             [[body]]; name='box'; box=0.02; mass=1; position=[{},0.01,0]",
            -half - 0.03,
            half + 0.01
        ));
        near3(run.until(0.05).get("box").velocity(), DVec3::X, 1e-3);
        let others = balls(run.world()).filter(|own| own.name() != "box");
        near(others.map(|ball| ball.velocity().x.abs()).sum(), 0.0, 2e-3);
    }
}
