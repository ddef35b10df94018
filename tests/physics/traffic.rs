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
