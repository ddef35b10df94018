//! `tiltlab simulate`

use super::Outcome;
use super::options::{self, SceneOptions};
use super::output::Output;
use super::progress::Progress;
use crate::sim::Trajectory;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltlab simulate turntable --seconds 10 --every 0.1
  tiltlab simulate rolling --seconds 0.8 --set 'board.tilt_deg=[10,0]' --set balls.inertia=hollow
  tiltlab simulate rig.toml --seconds 60 --tilt log.csv --out path.csv")]
pub(super) struct Arguments {
    /// How long to run
    #[arg(long, value_name = "T", value_parser = options::seconds, allow_negative_numbers = true)]
    seconds: f64,
    /// Seconds between rows [default: one step]
    #[arg(long, value_name = "S", value_parser = options::seconds, allow_negative_numbers = true)]
    every: Option<f64>,
    #[command(flatten)]
    scene: SceneOptions,
    /// Write the CSV to this file instead of stdout
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

pub(super) fn run(Arguments { scene, seconds, every, out }: Arguments) -> Outcome {
    let mut simulation = scene.start(&scene.source()?)?;
    let rate = simulation.world().rate();
    let steps = options::steps("--seconds", seconds, rate)?;
    let wanted = every.unwrap_or(0.0);
    let every = options::steps("--every", wanted, rate)?.max(1);
    if wanted > 0.0 && (every as f64 / rate / wanted - 1.0).abs() > 0.01 {
        super::say(format_args!(
            "warning: --every {wanted} rounds to {every}/{rate} s; for rows on time, --set world.rate to a multiple of {}",
            wanted.recip()
        ));
    }

    let mut progress = Progress::new(steps, out.is_none());
    let (output, label) = Output::create(out.as_deref(), &scene.inputs())?;
    let mut trajectory = label.check(Trajectory::new(output))?;
    for step in 0..=steps {
        if step > 0 {
            simulation.step()?;
        }
        if step % every == 0 || step == steps {
            label.check(trajectory.write(step as f64 / rate, simulation.world()))?;
        }
        progress.reach(step)?;
    }
    label.check(trajectory.finish().and_then(Output::keep))
}
