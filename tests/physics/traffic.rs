//! Grids of bodies, emitters, and the sensors that count.

use crate::*;

#[test]
fn a_galton_board_gives_one_central_peak_with_little_skew() {
    assert!(include_str!("../../scenes/galton.toml").lines().count() < 40);
    let mut run = built_in("galton", &[]);
    run.until(95.0);
    let counts: Vec<f64> =
        (1..=15).map(|bin| run.count(&format!("bin_{bin}")).unwrap() as f64).collect();
    assert_eq!(counts.iter().sum::<f64>(), 1000.0);
    let moment = |about: f64, order| {
        (0..)
            .map(f64::from)
            .zip(&counts)
            .map(|(bin, count)| count * (bin - about).powi(order))
            .sum::<f64>()
            / 1000.0
    };
    let mean = moment(0.0, 1);
    assert!((moment(mean, 3) / moment(mean, 2).powf(1.5)).abs() < 0.3, "{counts:?}");
    assert!(counts[..8].is_sorted() && counts[7..].iter().rev().is_sorted(), "{counts:?}");
}

#[test]
fn a_staggered_grid_puts_every_other_row_in_the_gaps() {
    let run = start(
        "[[body]]; name='peg'; kind='fixed'; box=0.1; grid={count=[3,1,2], spacing=1, stagger=true}",
    );
    let places: Vec<_> =
        run.world().bodies().map(|peg| (peg.pose().position.x, peg.pose().position.z)).collect();
    assert_eq!(places, [(-1.0, -0.5), (0.0, -0.5), (1.0, -0.5), (-0.5, 0.5), (0.5, 0.5)]);
}

const FOUNTAIN: &str = "[[ball]]; velocity=[1,0,0]; emit={rate=4, count=5, from=0.5}; \
    [[body]]; name='bin'; kind='sensor'; drain=true; box=[9,0.1,9]; position=[0,-3,0]";

#[test]
fn an_emitter_keeps_its_rate_and_its_count_and_a_drain_takes_its_balls() {
    let mut run = start(FOUNTAIN);
    assert!(run.until(0.45).world().body("ball_1").is_none());
    run.until(1.1);
    for (ball, age) in [("ball_1", 0.6), ("ball_2", 0.35), ("ball_3", 0.1)] {
        assert!(run.at(ball).distance(DVec3::new(age, -0.5 * G * age * age, 0.0)) < 1e-9, "{ball}");
    }
    assert_eq!((run.until(5.0).count("bin"), run.world().bodies().count()), (Some(5), 1));
    run.restart();
    assert_eq!(run.count("bin"), Some(0));
}

#[test]
fn an_emitter_with_jitter_finds_room_among_balls_that_lie_still() {
    let mut run = start(
        "[board]; size=0.3; [[ball]]; radius=0.008; at=[0,0]; emit={rate=20, count=20, jitter=0.05}",
    );
    assert!(run.until(15.0).world().body("ball_20").is_some());
}

/// Where each of an emitter's balls is at the end of its first step, in which the board stands still.
fn births(toml: &str, count: u32) -> Vec<DVec3> {
    let emit = format!("emit={{rate=10, count={count}, jitter=0.06, seed=1}}");
    let mut run = start(&format!("{toml}; radius=0.01; group='own'; passes_through='own'; {emit}"));
    let birth = |number: u32| {
        run.until(0.1 * f64::from(number - 1) + 1.0 / 240.0);
        run.at(&format!("ball_{number}"))
    };
    let places: Vec<DVec3> = (1..=count).map(birth).collect();
    let spread = places.iter().map(|place| place.distance(places[0])).fold(0.0, f64::max);
    assert!(spread > 0.02, "{toml} has lost its jitter");
    places
}

#[test]
fn jitter_keeps_an_emitters_balls_above_the_floor_and_inside_the_walls() {
    for (board, place) in [
        ("", "position=[0.08,0.015,0]"),
        ("", "position=[0.08,0.01,0]"),
        ("", "at=[0.08,0]"),
        ("holes=[{at=[-0.07,0.05],radius=0.005}];", "at=[0.08,0]"),
    ] {
        let toml =
            format!("[world]; gravity=0; [board]; size=0.2; walls=0.2; {board} [[ball]]; {place}");
        for at in births(&toml, 60) {
            assert!(at.y > 0.01 - 1e-7 && at.x < 0.09 + 1e-7, "{place}: {at}");
        }
    }
}

#[test]
fn jitter_keeps_balls_in_a_bowl_in_a_tube_and_on_a_dynamic_plank() {
    for at in births("[world]; gravity=0; [board]; bowl=0.1; [[ball]]; at=[0.02,0]", 40) {
        near(at.distance(0.1 * DVec3::Y), 0.09, 1e-9);
    }
    let tube = "[world]; gravity=0; [[track]]; name='tube'; profile='tube'; radius=0.02; \
        points=[[-1,0,0],[1,0,0]]; [[ball]]";
    for place in ["position=[0,0,0]", "on='tube'; along=0.5"] {
        for at in births(&format!("{tube}; {place}"), 40) {
            assert!(at.with_x(0.0).length() < 0.01 + 1e-7, "{place}: {at}");
        }
    }
    let plank = "[world]; gravity=0; [[body]]; box=[1,0.002,1]; [[ball]]; position=[0,0.015,0]";
    assert!(births(plank, 40).iter().all(|at| at.y > 0.011 - 1e-7));
}

#[test]
fn jitter_keeps_a_grid_on_its_side_of_a_mesh() {
    for (copy, clearance) in [("[[ball]]; radius=0.01", 0.01), ("[[body]]; box=0.03", 0.015)] {
        let run = with_mesh(
            &terrain(4, 2.0, |_, _| 0.0),
            &format!(
                "{copy}; position=[0,0.02,0]; grid={{count=[6,1,6], spacing=0.2, jitter=0.06}}; \
                 [[body]]; name='floor'; kind='fixed'; mesh=MESH"
            ),
        );
        let copies = run.world().bodies().filter(|body| body.path().is_some());
        let heights: Vec<f64> = copies.map(|body| body.pose().position.y).collect();
        assert!(
            heights.len() == 36 && heights.iter().all(|&y| y > clearance - 1e-7),
            "{heights:?}"
        );
        assert!(heights.iter().filter(|&&y| y > 0.03).count() > 18, "{heights:?}");
    }
}

#[test]
fn keys_that_cannot_work_say_what_to_write() {
    for (toml, fix) in [
        ("[[body]]; box=1; counter=true", "add kind = \"sensor\""),
        ("[[ball]]; emit={}; grid={count=[2,1,1]}", "remove one of them"),
        ("[[ball]]; emit={rate=0}", "rate"),
        ("medals=[3,2,1]", "put the least first"),
        ("[view]; arrows=['wieght']", "weight"),
    ] {
        assert!(complaint(toml).contains(fix), "{toml}: {}", complaint(toml));
    }
}

#[test]
fn the_ball_of_compare_and_its_ghost_stay_on_their_board() {
    let mut run = built_in("compare", &[]);
    for second in 1..=180 {
        run.until(f64::from(second));
        assert!(
            ["ball", "ball_ghost"].iter().all(|ball| run.at(ball).length() < 0.7),
            "{second} s"
        );
    }
}
