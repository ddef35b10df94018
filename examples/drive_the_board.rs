//! Drives the board from a closure, which brings the ball to a chosen spot.

use tiltlab::{Body, DVec2, Error, Scene, Simulation};

fn main() -> Result<(), Error> {
    let mut simulation = Simulation::new(Scene::open("rolling")?);
    let goal = DVec2::new(0.5, -0.3);
    // A positive tilt lowers the +x or +z edge, so tilt towards the goal and against the speed.
    let tilt_for = |ball: &Body| {
        let (position, velocity) = (ball.pose().position, ball.velocity());
        0.3 * (goal - DVec2::new(position.x, position.z)) - 0.4 * DVec2::new(velocity.x, velocity.z)
    };

    for step in 0..=1440 {
        let Some(ball) = simulation.world().body("ball") else { break };
        if step % 240 == 0 {
            println!("{:.0} s: {:.3}", simulation.world().time(), ball.pose().position);
        }
        simulation.aim(tilt_for(ball));
        simulation.step()?;
    }
    Ok(())
}
