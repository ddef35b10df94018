//! Builds a world from code, and steps it: a ball knocks a box over.

use tiltlab::{BodyDef, Error, World};

fn main() -> Result<(), Error> {
    let mut world = World::default();
    world.add(BodyDef::board([4.0, 4.0], 0.2))?;
    world.add(BodyDef::ball("ball", 0.15).position([-1.0, 0.15, 0.0]).velocity([3.0, 0.0, 0.0]))?;
    let block = world
        .add(BodyDef::cuboid("block", [0.05, 0.4, 0.2]).position([0.0, 0.2, 0.0]).mass(0.3))?;

    while world.time() < 1.0 {
        world.step()?;
        for event in world.events() {
            println!(
                "{:.3} s: {} of {} at {:.2} m/s",
                event.time,
                event.kind.name(),
                world.get(event.body)?.name(),
                event.speed
            );
        }
    }
    println!("the block ends at {:.3}", world.get(block)?.pose().position);
    Ok(())
}
