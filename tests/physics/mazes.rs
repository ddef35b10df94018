use crate::*;
use tiltlab::EventKind;

/// Whether the autopilot reaches the goal within two minutes, and without a fall.
fn is_driven_home(mut run: Simulation) -> bool {
    run.start_autopilot().unwrap();
    while run.world().time() < 120.0 {
        run.step().unwrap();
        if let Some(event) = run
            .world()
            .events()
            .iter()
            .find(|event| matches!(event.kind, EventKind::Goal | EventKind::Fell))
        {
            return event.kind == EventKind::Goal;
        }
    }
    false
}

#[test]
fn the_autopilot_finishes_every_built_in_game() {
    for name in ["labyrinth", "spiral", "gauntlet", "course"] {
        assert!(is_driven_home(built_in(name, &[])), "{name}");
    }
}

#[test]
fn the_autopilot_finishes_a_hundred_generated_mazes() {
    let failed: Vec<u32> = (0..100)
        .filter(|seed| !is_driven_home(built_in("labyrinth", &[&format!("maze.seed={seed}")])))
        .collect();
    assert!(failed.is_empty(), "{failed:?}");
}

#[test]
fn the_autopilot_finishes_a_maze_with_nothing_set_or_of_another_scale() {
    assert!(is_driven_home(start("[maze]")));
    assert!(is_driven_home(start(
        "[maze]; size=[4,3]; hole_radius=0.1; wall_thickness=0.05; wall_height=0.1; [board]; size=[1.8,1.35]; [[ball]]; radius=0.08"
    )));
}

#[test]
fn an_hour_of_random_tilting_never_puts_the_ball_through_a_wall_or_the_floor_or_leaves_it_stuck() {
    let (mut run, random) = (built_in("labyrinth", &[]), &mut fastrand::Rng::with_seed(1));
    let text = include_str!("../../scenes/labyrinth.toml");
    let rows: Vec<&str> = text.split("\"\"\"").nth(1).unwrap().trim().lines().collect();
    let marked = |mark: u8| -> Vec<DVec3> {
        let places = (0..22)
            .flat_map(|row| (0..25).map(move |column| (row, column)))
            .filter(|&(row, column)| rows[row].as_bytes()[column] == mark);
        places
            .map(|(row, column)| {
                DVec3::new(0.0115 * (column as f64 - 12.0), 0.0, 0.011 * (row as f64 - 10.5))
            })
            .collect()
    };
    let (holes, walls) = (marked(b'O'), marked(b'#'));
    let (mut falls, mut is_falling, mut last_moved) = (0, false, (0.0, run.on_board()));
    while run.world().time() < 3600.0 {
        if random.u8(..120) == 0 {
            run.aim(0.1 * any_tilt(random));
        }
        let before = run.on_board();
        run.step().unwrap();
        let (now, time) = (run.on_board(), run.world().time());
        if now.y < 0.0059 && !is_falling {
            assert!(
                holes.iter().any(|hole| hole.distance(now.with_y(0.0)) < 0.0076),
                "through the floor at {time} s"
            );
        }
        // No step is long enough to take the ball over a wall without its being seen inside.
        assert!(is_falling || before.distance(now) < 0.004);
        let overlaps = |wall: &DVec3| {
            ((now - wall).with_y(0.0).abs() - 0.002).max(DVec3::ZERO).length() < 0.0059
        };
        assert!(now.y < 0.0059 || !walls.iter().any(overlaps), "in a wall at {time} s");
        falls += run.world().events().iter().filter(|event| event.kind == EventKind::Fell).count();
        is_falling = now.y < 0.0059;
        if now.distance(last_moved.1) > 0.006 {
            last_moved = (time, now);
        }
        assert!(time - last_moved.0 < 15.0, "stuck at {time} s");
    }
    assert!(falls > 100, "{falls}");
}
