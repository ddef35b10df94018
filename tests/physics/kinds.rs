//! Kinematic bodies, parents, and changes to a running world.

use crate::*;
use tiltlab::{BodyDef, DQuat, Kind, Pose, World};

fn steps(world: &mut World, count: usize) {
    (0..count).for_each(|_| world.step().unwrap());
}

#[test]
fn a_kinematic_box_sends_a_ball_off_at_one_plus_e_and_never_notices() {
    let mut run = start(
        "[contact]; friction=0; restitution=0.5; [board]; [[body]]; kind='kinematic'; box=[0.2,0.08,1]; position=[-0.5,0.05,0]; velocity=[1,0,0]; [[ball]]",
    );
    near3(run.until(1.0).centre(), [0.975, R, 0.0], 1e-10);
    near3(run.at("body"), [0.5, R, 0.0], 1e-12);
}

#[test]
fn a_slab_that_rides_on_the_board_moves_a_ball_as_the_board_does() {
    let board = "[board]; wobble_deg=[6,4]; wobble_hz=[0.9,0.7]; spin=1;";
    let slab = "size=0.01; [[body]]; kind='decor'; parent='board'; sphere=1; position=[1,0,0]; rotation_deg=[0,90,0]; [[body]]; kind='fixed'; parent='body'; box=[9,1,9]; position=[0,-0.5,0];";
    let [own, riding] = ["", slab].map(|extra| {
        start(&format!("{board} {extra} [[ball]]; position=[0.3,0.2,0.1]")).until(1.5).centre()
    });
    near3(riding, own, 1e-9);
}

#[test]
fn on_a_sliding_slab_a_ball_follows_by_two_sevenths() {
    let mut run = start(
        "[[body]]; kind='kinematic'; box=[9,1,9]; position=[0,-0.5,0]; slide=[0.2,0,0]; slide_hz=0.5; [[ball]]; position=[0,0.05,0]",
    );
    near(run.until(2.0).ball().velocity().x, 0.2 * std::f64::consts::PI * 2.0 / 7.0, 1e-9);
}

#[test]
fn a_swing_reports_the_spin_that_it_has() {
    let mut run = start("[[body]]; kind='kinematic'; box=1; swing_deg=[0,0,30]; swing_hz=0.5");
    near(
        run.until(0.5)
            .get("body")
            .pose()
            .rotation
            .angle_between(DQuat::from_rotation_z(30f64.to_radians())),
        0.0,
        1e-7,
    );
    near3(
        run.until(1.0).get("body").spin(),
        [0.0, 0.0, -30f64.to_radians() * std::f64::consts::PI],
        1e-12,
    );
}

#[test]
fn a_target_pose_is_travelled_to_and_pushes_what_is_in_the_way() {
    let mut world = World::default();
    let ball = world.add(BodyDef::ball("ball", 0.05).gravity_scale(0.0)).unwrap();
    let bat = world
        .add(
            BodyDef::cuboid("bat", [0.01, 1.0, 1.0])
                .kind(Kind::Kinematic)
                .position([-0.5, 0.0, 0.0]),
        )
        .unwrap();
    world.move_to(bat, Pose::at(0.5 * DVec3::X)).unwrap();
    steps(&mut world, 3);
    assert_eq!(
        (world.get(bat).unwrap().pose(), world.get(bat).unwrap().velocity()),
        (Pose::at(0.5 * DVec3::X), DVec3::ZERO)
    );
    near(world.get(ball).unwrap().velocity().x, 1.3 * 240.0, 1e-9);
}

#[test]
fn a_support_that_starts_with_a_jerk_slips_under_the_ball() {
    let mut run = start(
        "[[body]]; kind='kinematic'; box=[9,1,9]; position=[0,-0.5,0]; [[ball]]; position=[0,0.05,0]",
    );
    let slab = run.until(0.5).get("body").id();
    run.world_mut().set_velocity(slab, [0.7, 0.0, 0.0], DVec3::ZERO).unwrap();
    assert_eq!(run.until(0.51).state(), BallState::Slipping);
    near(run.until(1.0).ball().velocity().x, 0.2, 1e-12);
}

#[test]
fn a_sleeper_falls_when_its_support_goes_and_a_stale_id_is_an_error() {
    let mut world = World::default();
    let table = world.add(BodyDef::cuboid("table", [1.0; 3]).kind(Kind::Fixed)).unwrap();
    let rider = world.add(BodyDef::ball("rider", 0.1).kind(Kind::Decor).parent(table)).unwrap();
    let block = world.add(BodyDef::cuboid("block", [0.2; 3]).position([0.0, 0.6, 0.0])).unwrap();
    let ball = world.add(BodyDef::ball("ball", 0.05).position([0.3, 0.55, 0.0])).unwrap();
    steps(&mut world, 480);
    world.remove(table).unwrap();
    world.add(BodyDef::ball("table", 0.1).position([9.0; 3])).unwrap();
    assert!(world.get(table).is_err() && world.get(rider).is_err() && world.remove(table).is_err());
    steps(&mut world, 240);
    for id in [block, ball] {
        near(world.get(id).unwrap().velocity().y, -G, 1e-9);
    }
}

#[test]
fn a_body_changes_kind_while_the_world_runs_and_its_riders_follow() {
    let mut world = World::default();
    let id = world.add(BodyDef::cuboid("box", [1.0; 3]).spin([0.0, 2.0, 0.0])).unwrap();
    let flag = world
        .add(BodyDef::ball("flag", 0.1).kind(Kind::Fixed).parent(id).position(0.5 * DVec3::X))
        .unwrap();
    for (kind, speed) in
        [(Kind::Dynamic, G), (Kind::Kinematic, G), (Kind::Fixed, 0.0), (Kind::Dynamic, G)]
    {
        world.set_kind(id, kind).unwrap();
        steps(&mut world, 240);
        let body = world.get(id).unwrap();
        near(body.velocity().y, -speed, 1e-9);
        near3(
            world.get(flag).unwrap().pose().position,
            body.pose().transform_point(0.5 * DVec3::X),
            1e-12,
        );
    }
    near(world.get(id).unwrap().pose().position.y, -2.0 * G, 1e-9);
}

#[test]
fn a_ghost_meets_only_the_board_and_changes_nothing() {
    let scene = "[board]; tilt_deg=[5,0]; [[body]]; kind='fixed'; parent='board'; box=0.2; position=[0.5,0,0]; [[ball]]";
    let mut haunted = start(&format!("{scene}; ghost={{inertia='hollow'}}"));
    assert_eq!(haunted.until(2.0).centre(), start(scene).until(2.0).centre());
    near(
        haunted.get("board").pose().inverse_transform_point(haunted.at("ball_ghost")).x,
        2.0 * 0.6 * G * 5f64.to_radians().sin(),
        1e-11,
    );
}
