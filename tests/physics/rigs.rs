//! What stands between a command and the plate.

use crate::*;
use tiltlab::{Batch, SceneSource};

const QUICK: &str = "tilt_speed_deg=1e5; tilt_accel_deg=1e7";

/// The board's tilt in degrees at a time, under commands in degrees. They are given at each step's end.
fn tilt_at(time: f64, keys: &str, command: impl Fn(f64) -> [f64; 2]) -> DVec2 {
    let mut run = start(&format!("[board]; {keys}"));
    while run.world().time() < time - 1e-9 {
        run.aim(command(run.world().time() + run.world().rate().recip()).map(f64::to_radians));
        run.step().unwrap();
    }
    run.world().tilt().unwrap().map(f64::to_degrees)
}

#[test]
fn a_ramp_is_trailed_by_the_delay_and_the_lag_unrounded() {
    let at = |keys: &str| tilt_at(3.0, &format!("{QUICK}; {keys}"), |time| [2.0 * time, -time]);
    for (keys, late) in [
        ("tilt_delay=0.0731", 0.0731),
        ("tilt_lag=0.11", 0.11),
        ("tilt_delay=0.001; tilt_lag=1e-9", 0.001),
    ] {
        assert!((at("") - at(keys)).abs_diff_eq(DVec2::new(2.0 * late, -late), 1e-6), "{keys}");
    }
}

#[test]
fn the_lag_is_critically_damped() {
    for time in [0.1, 0.2, 0.5] {
        let tilt = tilt_at(time, &format!("{QUICK}; tilt_lag=0.2"), |_| [10.0, 0.0]).x;
        // The command ramps up through the first step, and the servo trails by half of one.
        let turns = 10.0 * (time - 1.0 / 240.0);
        near(tilt, 10.0 * (1.0 - (1.0 + turns) * (-turns).exp()), 0.005);
    }
}

#[test]
fn backlash_comes_before_the_gain_and_the_bias_and_the_limit_after() {
    let keys = "tilt_deadband_deg=2; tilt_gain=[0.5,-1]; tilt_bias_deg=[1,0]";
    for (then, expected) in [(40.0, 20.5), (38.5, 20.5), (30.0, 16.5)] {
        let tilt = tilt_at(4.0, keys, |time| [if time < 2.0 { 40.0 } else { then }, 0.9]);
        assert!(tilt.abs_diff_eq(DVec2::new(expected, 0.0), 1e-9), "{tilt}");
    }
    near(tilt_at(2.0, "tilt_gain=3", |_| [20.0, 0.0]).x, 25.0, 1e-9);
    near(tilt_at(2.0, "tilt_deg=[30,0]; tilt_lag=0.1", |_| [30.0, 0.0]).x, 30.0, 1e-9);
}

#[test]
fn each_axis_keeps_its_own_limits() {
    let keys = "max_tilt_deg=[10,4]; tilt_speed_deg=[5,1]; tilt_accel_deg=1e6";
    assert!(tilt_at(1.0, keys, |_| [30.0, -30.0]).abs_diff_eq(DVec2::new(5.0, -1.0), 0.02));
    assert!(tilt_at(5.0, keys, |_| [30.0, -30.0]).abs_diff_eq(DVec2::new(10.0, -4.0), 1e-9));
}

#[test]
fn the_autopilot_allows_for_a_rig() {
    for keys in [
        "tilt_delay=0.15; tilt_lag=0.1",
        "tilt_gain=[0.3,-2]; tilt_bias_deg=[8,-6]",
        "tilt_deadband_deg=2; max_tilt_deg=[5,15]; tilt_speed_deg=[40,200]",
    ] {
        let mut run = start(&format!(
            "[autopilot]; on=true; rate=30; [board]; size=1; {keys}; [[ball]]; radius=0.02; at=[0.1,-0.1]"
        ));
        near3(run.until(20.0).centre(), [0.0, 0.02, 0.0], 1e-3);
    }
}

#[test]
fn a_ball_that_falls_from_a_biased_board_starts_again() {
    let mut run =
        start("[world]; respawn_below=-1; [board]; size=0.4; tilt_bias_deg=[5,0]; [[ball]]");
    let fell = (0..2400).filter(|_| {
        run.step().unwrap();
        run.world().events().iter().any(|event| event.kind == tiltlab::EventKind::Fell)
    });
    assert!(fell.count() >= 4);
}

#[test]
fn a_batch_has_the_rig_too() {
    for setting in ["board.tilt_delay=0.05", "board.tilt_speed_deg=[20,200]"] {
        let mut source = SceneSource::open("balance").unwrap();
        source.set(setting).unwrap();
        let (mut batch, mut alone) =
            (Batch::new(source.clone(), 8, []).unwrap(), Simulation::new(source.build().unwrap()));
        batch.step(200).unwrap();
        (0..200).for_each(|_| alone.step().unwrap());
        assert_eq!(batch.simulation(5).unwrap().world().tilt(), alone.world().tilt());
    }
}
