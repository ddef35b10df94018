//! Sensors, events and casts.

use crate::*;
use tiltlab::{Event, EventKind};

fn events(run: &mut Simulation, steps: usize) -> Vec<Event> {
    (0..steps).flat_map(|_| run.step().map(|()| run.world().events().to_vec()).unwrap()).collect()
}

#[test]
fn a_sensor_times_even_a_ball_that_crosses_it_within_a_step_and_deflects_nothing() {
    for speed in [1.0, 500.0] {
        let mut run = start(&format!(
            "[board]; size=9999; [[body]]; kind='sensor'; box=[0.1,1,1]; position=[0.5,0,0]; [[body]]; kind='decor'; sphere=0.2; position=[0.8,0,0]; [[ball]]; velocity=[{speed},0,0]; rolling=true"
        ));
        let [enter, leave] = events(&mut run, 240)[..] else { panic!("not two events") };
        assert_eq!(
            (enter.kind, leave.kind, enter.other),
            (EventKind::Enter, EventKind::Leave, Some(run.get("body").id()))
        );
        near(enter.time, 0.4 / speed, 1e-9);
        near(leave.time, 0.6 / speed, 1e-9);
        near3(run.centre(), [speed, R, 0.0], 1e-9);
    }
}

#[test]
fn a_landing_is_one_impact_on_either_path() {
    for (shape, tolerance) in [("sphere=0.05", 1e-12), ("box=0.1", 5e-3)] {
        let mut run = start(&format!(
            "[contact]; restitution=0; [board]; [[body]]; {shape}; position=[0,1.05,0]"
        ));
        let [impact] = events(&mut run, 240)[..] else { panic!("not one event") };
        near(impact.time, (2.0 / G).sqrt(), tolerance);
        near(impact.speed, G * (2.0 / G).sqrt(), 10.0 * tolerance);
    }
}

#[test]
fn casts_find_the_first_solid_with_its_point_normal_and_distance() {
    let run = start(
        "[board]; [[ball]]; radius=0.5; [[body]]; kind='fixed'; box=1; position=[1.5,0.5,0]; [[body]]; kind='sensor'; box=9; [[body]]; hull='Gem.obj'; position=[9,0,0]",
    );
    let down = |x: f64, radius: f64| {
        run.world().cast_sphere([x, 3.0, 0.0], radius, -2.0 * DVec3::Y, f64::INFINITY)
    };
    for (x, radius, name, point, normal) in [
        (0.3, 0.0, "ball", [0.3, 0.9, 0.0], [0.6, 0.8, 0.0]),
        (-0.6, 0.5, "ball", [-0.3, 0.9, 0.0], [-0.6, 0.8, 0.0]),
        (-1.0, 0.0, "board", [-1.0, 0.0, 0.0], [0.0, 1.0, 0.0]),
        (2.3, 0.5, "body", [2.0, 1.0, 0.0], [0.6, 0.8, 0.0]),
        (9.0, 0.0, "body3", [9.0, 0.6, 0.0], [0.0, 1.0, 0.0]),
    ] {
        let hit = down(x, radius).unwrap();
        assert_eq!(hit.body, run.get(name).id());
        near3(hit.point, point, 1e-11);
        near3(hit.normal, normal, 1e-11);
        near(hit.distance, 3.0 - point[1] - radius * normal[1], 1e-11);
    }
    assert!(
        down(3.0, 0.0).is_none() && run.world().cast_ray([0.0, 3.0, 0.0], -DVec3::Y, 1.9).is_none()
    );
}
