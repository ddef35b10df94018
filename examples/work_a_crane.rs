//! Builds a mechanism, and changes it as it runs: a crane lifts a ball, turns, and lets it go.

use std::f64::consts::FRAC_PI_2;
use tiltlab::{BodyDef, Error, JointDef, Motor, World};

fn main() -> Result<(), Error> {
    let mut world = World::default();
    world.add(BodyDef::board([4.0, 4.0], 0.1))?;
    let jib = world.add(BodyDef::cuboid("jib", [1.0, 0.05, 0.05]).position([0.5, 1.0, 0.0]))?;
    let load = world.add(BodyDef::ball("load", 0.1).position([1.0, 0.1, 0.0]).mass(2.0))?;

    // `None` is the world. A motor whose speed is 0 is a brake.
    let hinge = JointDef::hinge("pivot", [Some(jib), None], [0.0, 1.0, 0.0], [0.0, 1.0, 0.0]);
    let pivot = world.add_joint(hinge.motor(Motor::speed(0.0, 50.0)))?;
    let string =
        JointDef::string("rope", [Some(load), Some(jib)], [1.0, 0.2, 0.0], [1.0, 1.0, 0.0]);
    let rope = world.add_joint(string)?;

    world.set_length(rope, 0.4)?;
    wait(&mut world, 2.0)?;
    println!("lifted: the rope bears {:.2} N", world.get_joint(rope)?.force().length());

    world.set_motor(pivot, Some(Motor::speed(FRAC_PI_2 / 6.0, 50.0)))?;
    wait(&mut world, 6.0)?;
    println!("turned: the jib stands at {:.1}°", world.get_joint(pivot)?.position().to_degrees());

    world.remove_joint(rope)?;
    wait(&mut world, 0.5)?;
    println!("let go: the load is at {:.2}", world.get(load)?.pose().position);
    Ok(())
}

fn wait(world: &mut World, seconds: f64) -> Result<(), Error> {
    (0..(seconds * world.rate()) as u32).try_for_each(|_| world.step())
}
