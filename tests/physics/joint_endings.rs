//! Joints that take hold late, let go, or cannot hold.

use crate::joints::{bob, tied};
use crate::*;

#[test]
fn a_sleeping_body_is_let_go_on_time() {
    for until in [0.75, 1.0, 1.001, 1.1, 2.0] {
        on_both_paths([1e-9, 2e-2], |world, tolerance| {
            let bob = bob("rod", -DVec3::Y, DVec3::ZERO, &format!("until={until}"));
            let mut run = start(&format!("{world} {bob}"));
            near(run.until(2.5).ball().velocity().y, -G * (2.5 - until), tolerance);
        });
    }
}

#[test]
fn a_sleeping_body_is_taken_hold_of_on_time() {
    on_both_paths([1e-9, 2e-2], |world, tolerance| {
        let spring =
            tied("spring", "at=[0,0.05,0]; to=[0,1.05,0]; length=0; stiffness=100; from=1");
        let mut run = start(&format!("{world} [board]; [[ball]]; {spring}"));
        near(run.until(1.1).centre().y, R + (1.0 - G / 100.0) * (1.0 - 1f64.cos()), tolerance);
    });
}

#[test]
fn joints_that_are_torn_apart_stop_the_run_before_anything_flies() {
    let tie = |kind: &str, other: &str, keys: &str| {
        format!("[[joint]]; type='{kind}'; between=['ball','{other}']; at=[1,0.3,0]; {keys};")
    };
    let (board, tug) = (
        "[board]; wobble_deg=[10,0]; wobble_hz=[0.5,0];",
        "[[body]]; name='tug'; kind='kinematic'; sphere=0.01; position=[2,0,0]; velocity=[0.1,0,0];",
    );
    for kind in ["string", "rod"] {
        for others in [
            board.to_owned() + &tie(kind, "board", "to=[1.1,0,0]"),
            tug.to_owned() + &tie(kind, "tug", "to=[1.1,0,0]"),
            tie(kind, "world", "to=[3,0.6,0]; length=0.2; from=0.5"),
        ] {
            on_both_paths([0.0; 2], |world, _| {
                let first = tie(kind, "world", "to=[1.1,0.6,0]");
                let mut run = start(&format!(
                    "{world} [[ball]]; radius=0.02; position=[1,0.3,0]; {first} {others}"
                ));
                let error = (0..1200).find_map(|_| {
                    assert!(
                        run.ball().velocity().length() < 20.0,
                        "{others} {}",
                        run.ball().velocity()
                    );
                    run.step().err()
                });
                assert!(error.expect(&others).to_string().contains("can no longer hold"));
            });
        }
    }
}

#[test]
fn joints_that_contradict_each_other_are_refused() {
    let rod = |x: i8| tied("rod", &format!("at=[0,0,0]; to=[{x},0,0]; length=0.5"));
    let error = complaint(&format!("[[ball]]; position=[0,0,0]; {} {}", rod(-1), rod(1)));
    assert!(error.contains("cannot hold together"), "{error}");
}
