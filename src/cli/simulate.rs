//! `tiltlab simulate`

use super::Outcome;
use super::logs::{LogOptions, Logs};
use super::options::{self, SceneOptions};
use super::progress::Progress;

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
    #[command(flatten)]
    logs: LogOptions,
}

pub(super) fn run(Arguments { scene, seconds, every, mut logs }: Arguments) -> Outcome {
    let source = scene.source()?;
    let mut simulation = scene.start(&source)?;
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

    let mut progress = Progress::new(steps, logs.out.is_none());
    logs.out.get_or_insert_with(|| "-".into());
    let mut logs = Logs::create(&logs, &scene.inputs(&source))?;
    logs.bodies(0.0, simulation.world())?;
    for step in 1..=steps {
        simulation.step()?;
        let time = step as f64 / rate;
        logs.events(time, simulation.world())?;
        if step % every == 0 || step == steps {
            logs.bodies(time, simulation.world())?;
        }
        progress.reach(step)?;
    }
    logs.keep()
}
