//! What happens to a part or a heap depends on it alone, and all of it can be stored.

use crate::*;
use tiltlab::{ErrorKind, Path, Scene, Snapshot};

fn bits(run: &Simulation, prefix: &str) -> String {
    let bodies = run.world().bodies().filter(|body| body.name().starts_with(prefix));
    format!(
        "{:?}",
        bodies
            .map(|body| (body.pose(), body.velocity(), body.spin(), body.state(), body.path()))
            .collect::<Vec<_>>()
    )
}

const SHELF: &str = "[[body]]; name='shelf'; kind='fixed'; box=[8,0.2,8]; position=[200,-0.1,0];";
const CROWD: &str =
    "[[ball]]; name='far'; position=[200,0.05,0]; grid={count=[20,1,15], spacing=0.15};";
const BOXES: &str = "[[body]]; name='light'; box=0.2; position=[203,0.1,3]; [[body]]; name='heavy'; box=0.2; mass=900; position=[203,0.5,3];";

#[test]
fn nothing_distant_changes_a_bit_of_a_lone_ball_or_of_a_dozen_in_a_tray() {
    let tray = "[board]; size=[0.7,0.6]; walls=0.2; wobble_deg=[9,6]; wobble_hz=[0.4,0.7];";
    for (balls, path) in
        [("", Path::Exact), ("grid={count=[4,1,3], spacing=0.12, jitter=0.005}", Path::Solver)]
    {
        let [alone, others @ ..] = ["", CROWD, BOXES].map(|far| {
            let shelf = if far.is_empty() { "" } else { SHELF };
            let mut run = start(&format!("{tray} {shelf} {far} [[ball]]; name='ball'; {balls}"));
            let mut has_taken_the_path = false;
            for _ in 0..720 {
                run.step().unwrap();
                has_taken_the_path |= run
                    .world()
                    .bodies()
                    .any(|body| body.name().starts_with("ball") && body.path() == Some(path));
            }
            assert!(has_taken_the_path);
            bits(&run, "ball")
        });
        assert!(others.iter().all(|other| *other == alone), "{balls}");
    }
}

#[test]
fn hundreds_of_balls_that_lie_apart_are_no_crowd() {
    let mut run =
        start("[board]; size=30; tilt_deg=[5,0]; [[ball]]; grid={count=[20,1,20], spacing=0.5}");
    for ball in run.until(1.0).world().bodies().skip(1) {
        near(ball.velocity().length(), G * 5f64.to_radians().sin() / 1.4, 1e-12);
    }
}

#[test]
fn a_ball_that_leaves_a_heap_goes_back_to_the_exact_path() {
    let mut run = start(
        "[board]; size=30; [[body]]; box=0.1; position=[0,0.05,0]; [[ball]]; name='ball'; at=[0.101,0]; velocity=[1,0,0]; rolling=true",
    );
    assert_eq!(run.until(0.001).ball().path(), Some(Path::Solver));
    assert_eq!(run.until(0.05).ball().path(), Some(Path::Exact));
}

#[test]
fn a_snapshot_that_is_written_and_read_back_continues_bit_for_bit() {
    for name in ["labyrinth", "playground", "marbles", "cradle", "compare", "tumble"] {
        let mut run = Simulation::new(Scene::open(name).unwrap());
        let mut restored = run.clone();
        run.aim([0.05, 0.06]);
        let pushed =
            run.until(1.5).world().bodies().find(|body| body.path().is_some()).unwrap().id();
        run.world_mut().apply_force(pushed, [0.01, 0.0, 0.0]).unwrap();
        let text = serde_json::to_string(&run.world().snapshot()).unwrap();
        restored.world_mut().restore(serde_json::from_str(&text).unwrap()).unwrap();
        for _ in 0..120 {
            run.world_mut().step().unwrap();
            restored.world_mut().step().unwrap();
            assert_eq!(run.world().events(), restored.world().events(), "{name}");
        }
        assert!(bits(&run, "") == bits(&restored, ""), "{name}");
    }
}

#[test]
fn a_snapshot_of_other_bodies_or_a_damaged_one_is_refused() {
    let mut run = start("[board]; [[ball]]");
    let text = serde_json::to_string(&run.until(0.1).world().snapshot()).unwrap();
    let damaged: Snapshot =
        serde_json::from_str(&text.replace("\"other\":0", "\"other\":7")).unwrap();
    let before = bits(&run, "");
    for snapshot in [
        start("[[ball]]; [[ball]]").world().snapshot(),
        start("[board]").world().snapshot(),
        damaged,
    ] {
        assert_eq!(run.world_mut().restore(snapshot).unwrap_err().kind(), ErrorKind::BadInput);
    }
    assert_eq!(bits(&run, ""), before);
}

#[test]
fn errors_of_the_world_have_a_kind_and_a_place() {
    let mut run = start("[[body]]; box=1; [[ball]]; position=[9,0,0]");
    let (body, ball) = (run.get("body").id(), run.ball().id());
    let world = run.world_mut();
    world.remove(ball).unwrap();
    assert_eq!(world.get(ball).unwrap_err().kind(), ErrorKind::StaleId);
    (0..2).for_each(|_| world.apply_force(body, [f64::MAX, 0.0, 0.0]).unwrap());
    let error = world.step().unwrap_err();
    assert_eq!(
        (error.kind(), error.place()),
        (ErrorKind::Overflow, Some(&tiltlab::Place::Body("body".into())))
    );
}
