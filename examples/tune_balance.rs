//! Tunes the PID gains of the `balance` rig, with a late and noisy camera, by trying 400 pairs on all cores.

use tiltlab::{Error, SceneSource, Simulation, Sweep};

/// The ball's mean distance from the middle over six seconds, in metres.
fn cost(mut simulation: Simulation) -> Result<f64, Error> {
    let mut sum = 0.0;
    while simulation.world().time() < 6.0 {
        simulation.step()?;
        let centre =
            simulation.world().body("ball").map(|ball| ball.pose().position).unwrap_or_default();
        sum += centre.x.hypot(centre.z) / simulation.world().rate();
    }
    Ok(sum / 6.0)
}

fn main() -> Result<(), Error> {
    let mut source = SceneSource::open("balance")?;
    source.set("autopilot.delay=0.05")?;
    source.set("autopilot.noise=0.0003")?;
    let sweep = Sweep::new(source).vary("autopilot.kp", 0.25, 5.0, 20)?.vary(
        "autopilot.kd",
        0.1,
        2.0,
        20,
    )?;

    let mut results: Vec<(Vec<f64>, f64)> =
        sweep.run(cost).filter_map(|(gains, cost)| Some((gains, cost.ok()?))).collect();
    results.sort_by(|a, b| a.1.total_cmp(&b.1));
    for (gains, cost) in results.iter().take(5) {
        println!(
            "kp = {:.2}, kd = {:.1}: {:.2} mm from the middle on average",
            gains[0],
            gains[1],
            1e3 * cost
        );
    }
    Ok(())
}
