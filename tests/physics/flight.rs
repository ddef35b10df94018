use crate::*;

/// The gap under a ball that was dropped from `height`.
fn bouncing(height: f64, restitution: f64, time: f64) -> f64 {
    let mut speed = (2.0 * G * height).sqrt();
    let mut since = time + speed / G;
    while since > 2.0 * speed / G {
        since -= 2.0 * speed / G;
        speed *= restitution;
    }
    since * (speed - 0.5 * G * since)
}

#[test]
fn bounces_follow_newton_from_a_metre_or_five_millimetres() {
    for (height, restitution, time) in [(1.0, 0.8, 3.0), (1.0, 1.0, 60.0), (0.005, 0.8, 0.1)] {
        let mut run = start(&format!(
            "[contact]; restitution={restitution}; [board]; [[ball]]; position=[0,{},0]",
            height + R
        ));
        near(run.until(time).centre().y - R, bouncing(height, restitution, time), 1e-8);
    }
}

#[test]
fn a_run_of_bounces_ends_at_rest() {
    let mut run = start("[contact]; restitution=0.8; [board]; [[ball]]; position=[0,1.05,0]");
    assert_eq!(run.until(4.075).state(), BallState::Resting);
    near(run.centre().y, R, 1e-15);
}

#[test]
fn friction_in_a_bounce_is_at_most_mu_and_at_most_stops_the_slip() {
    for (friction, lost) in [(0.1, 0.1 * 1.5 * 2.0), (0.9, 3.0 / 3.5)] {
        let mut run = start(&format!(
            "[world]; gravity=0; [contact]; friction={friction}; restitution=0.5; [board]; [[ball]]; position=[0,0.2,0]; velocity=[3,-2,0]"
        ));
        near3(run.until(0.25).ball().velocity(), [3.0 - lost, 1.0, 0.0], 1e-12);
        near(run.ball().spin().z, -lost / (0.4 * R), 1e-10);
    }
}

#[test]
fn the_board_is_solid_from_below_at_any_speed() {
    let mut run = start(
        "[world]; gravity=0; [contact]; restitution=0.5; [board]; [[ball]]; position=[0,-1.05,0]; velocity=[0,400,0]",
    );
    near(run.until(0.1).centre().y, -R - 200.0 * (0.1 - 1.0 / 400.0), 1e-9);
}

#[test]
fn a_fast_board_swats_a_marble_and_does_not_pass_through_it() {
    let mut run = start(
        "[board]; wobble_deg=[-24,0]; wobble_hz=[2,0]; [[ball]]; radius=0.003; position=[0.5,0.08,0]",
    );
    for _ in 0..30 {
        run.step().unwrap();
        assert!(run.on_board().y >= 0.003 - 1e-12);
    }
    assert!(run.ball().velocity().y > 1.5);
}

#[test]
fn a_board_that_drops_faster_than_gravity_tosses_the_ball_the_same_at_any_rate() {
    let [coarse, fine] = [240, 3840].map(|rate| {
        let mut run = start(&format!("[world]; rate={rate}; [board]; size=[9,9]; wobble_deg=[-10,0]; wobble_hz=[1.5,0]; [[ball]]; at=[1,0]"));
        assert_eq!(run.until(0.25).state(), BallState::Airborne);
        run.until(1.0).centre()
    });
    near3(coarse, fine, 1e-7);
}
