//! Joints that a program adds, changes and removes while the world runs.

use crate::*;
use tiltlab::{BodyDef, BodyId, DQuat, JointDef, Kind, Motor, Pose, World};

const START: DVec3 = DVec3::NEG_Y;

/// Runs a test on each path, with a ball of 1 kg at `START`.
fn with_a_ball(test: impl Fn(&mut World, BodyId)) {
    on_both_paths([0.0; 2], |world, _| {
        let mut run = start(&format!("{world} [[ball]]; mass=1; position=[0,-1,0]"));
        let ball = run.ball().id();
        test(run.world_mut(), ball);
    });
}

fn wait(world: &mut World, seconds: f64) -> &World {
    (0..(seconds * world.rate()).round() as u32).for_each(|_| world.step().unwrap());
    world
}

fn place(world: &World) -> DVec3 {
    world.body("ball").unwrap().pose().position
}

#[test]
fn removing_a_joint_wakes_what_it_held_and_its_id_goes_stale() {
    with_a_ball(|world, ball| {
        let string = || JointDef::string("string", [Some(ball), None], START, DVec3::ZERO);
        let id = world.add_joint(string()).unwrap();
        near3(wait(world, 2.0).get_joint(id).unwrap().force(), G * DVec3::Y, 1e-6);
        world.remove_joint(id).unwrap();
        assert_ne!(world.add_joint(string().from(9.0)).unwrap(), id);
        near(place(wait(world, 1.0)).y, -1.0 - 0.5 * G, 1e-6);
        assert!(world.get_joint(id).is_err());
        assert!(world.remove_joint(id).is_err() && world.set_length(id, 1.0).is_err());
    });
}

#[test]
fn removing_a_body_removes_its_joints() {
    with_a_ball(|world, ball| {
        let hook = world.add(BodyDef::cuboid("hook", [0.1; 3]).kind(Kind::Fixed)).unwrap();
        let id =
            world.add_joint(JointDef::ball("pin", [Some(ball), Some(hook)], DVec3::ZERO)).unwrap();
        wait(world, 1.0);
        world.remove(hook).unwrap();
        assert!(world.get_joint(id).is_err());
        near(place(wait(world, 1.0)).y, -1.0 - 0.5 * G, 1e-6);
    });
}

#[test]
fn a_new_length_draws_a_body_in_without_throwing_it() {
    for make in [JointDef::rod, JointDef::string] {
        with_a_ball(|world, ball| {
            let id = world.add_joint(make("line", [Some(ball), None], START, DVec3::ZERO)).unwrap();
            for length in [0.6, 0.599, 1.2] {
                wait(world, 1.0);
                world.set_length(id, length).unwrap();
                for _ in 0..480 {
                    world.step().unwrap();
                    assert!(place(world).y < -0.599 + 1e-6);
                }
                near(place(world).y, -length, 1e-6);
            }
        });
    }
}

#[test]
fn limits_springs_and_motors_change_a_joint_that_sleeps() {
    with_a_ball(|world, ball| {
        let guide = JointDef::slider("guide", [Some(ball), None], START, DVec3::Y);
        let id = world.add_joint(guide.limits(0.0, 1.0)).unwrap();
        let settles_at = |world: &mut World, expected: f64| {
            near(wait(world, 3.0).get_joint(id).unwrap().position(), expected, 1e-5)
        };
        settles_at(world, 0.0);
        world.set_limits(id, Some([-0.5, 1.0])).unwrap();
        settles_at(world, -0.5);
        world.set_limits(id, Some([-0.3, 1.0])).unwrap();
        settles_at(world, -0.3);
        world.set_spring(id, 100.0, 20.0).unwrap();
        settles_at(world, -G / 100.0);
        world.set_motor(id, Some(Motor::target(0.4, 200.0))).unwrap();
        settles_at(world, 0.4);
        world.set_motor(id, Some(Motor::speed(1.0, 200.0))).unwrap();
        settles_at(world, 1.0);
        assert!(
            world
                .set_limits(id, Some([1.0, 0.0]))
                .unwrap_err()
                .to_string()
                .contains("wrong way round")
        );
        settles_at(world, 1.0);
    });
}

#[test]
fn a_figure_follows_poses_and_then_goes_limp_with_its_velocities() {
    with_a_ball(|world, ball| {
        world.set_gravity(DVec3::ZERO).unwrap();
        let arm = world.add(BodyDef::capsule("arm", 0.03, 0.8).position([0.0, -0.5, 0.0])).unwrap();
        let elbow = JointDef::hinge("wrist", [Some(ball), Some(arm)], [0.0, -0.95, 0.0], DVec3::Z);
        let wrist = world.add_joint(elbow).unwrap();
        world.add_joint(JointDef::ball("shoulder", [Some(arm), None], DVec3::ZERO)).unwrap();
        let set_kind =
            |world: &mut World, kind| [arm, ball].map(|id| world.set_kind(id, kind).unwrap());
        set_kind(world, Kind::Kinematic);
        let turned = |time: f64| DQuat::from_rotation_z(2.0 * time);
        for step in 1..=120 {
            let rotation = turned(f64::from(step) / world.rate());
            for (id, length) in [(arm, 0.5), (ball, 1.0)] {
                world.move_to(id, Pose::new(rotation * (length * DVec3::NEG_Y), rotation)).unwrap();
            }
            world.step().unwrap();
        }
        set_kind(world, Kind::Dynamic);
        near3(place(wait(world, 0.5)), turned(1.0) * DVec3::NEG_Y, 1e-3);
        near(world.get_joint(wrist).unwrap().position(), 0.0, 1e-2);
    });
}

#[test]
fn joints_that_a_program_sets_against_each_other_do_not_explode() {
    with_a_ball(|world, ball| {
        for (name, x) in [("left", -1.0), ("right", 1.0)] {
            let rod = JointDef::rod(name, [Some(ball), None], START, [x, -1.0, 0.0]);
            world.add_joint(rod.length(0.5)).unwrap();
        }
        assert!(world.step().unwrap_err().to_string().contains("can no longer hold"));
        // A program may go on regardless.
        for _ in 0..200 {
            let _ = world.step();
            near3(place(world), START, 0.05);
            assert!(world.get(ball).unwrap().velocity().length() < 1.0);
        }
    });
}

#[test]
fn a_snapshot_brings_back_joints_as_they_were() {
    with_a_ball(|world, ball| {
        let hinge = JointDef::hinge("hinge", [Some(ball), None], [0.5, -1.0, 0.0], DVec3::Z);
        let id = world.add_joint(hinge.stiffness(2.0)).unwrap();
        let snapshot = wait(world, 0.3).snapshot();
        let later = place(wait(world, 1.0));
        world.set_spring(id, 9.0, 1.0).unwrap();
        world.restore(snapshot.clone()).unwrap();
        assert_eq!(place(wait(world, 1.0)), later);
        world.remove_joint(id).unwrap();
        assert!(
            world.restore(snapshot).unwrap_err().to_string().contains("other bodies or joints")
        );
    });
}
