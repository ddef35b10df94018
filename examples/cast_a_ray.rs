//! Casts rays down on the playground, and says what each one meets.

use tiltlab::{DVec3, Error, Scene, Simulation};

fn main() -> Result<(), Error> {
    let simulation = Simulation::new(Scene::open("playground")?);
    let world = simulation.world();
    for [x, z] in [[0.0, 0.6], [-0.75, -0.3], [0.5, 0.6], [5.0, 0.0]] {
        match world.cast_ray([x, 2.0, z], DVec3::NEG_Y, f64::INFINITY) {
            Some(hit) => println!(
                "{} at {:.2}, {:.2} m down, facing {:.2}",
                world.get(hit.body)?.name(),
                hit.point,
                hit.distance,
                hit.normal
            ),
            None => println!("nothing under [{x}, {z}]"),
        }
    }
    Ok(())
}
