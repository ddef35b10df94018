//! `tiltlab run`, which is also what no command means.

use super::Outcome;
use super::options::SceneOptions;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltlab run bounce --set contact.restitution=0.95
  tiltlab run rolling --out played.csv")]
pub(super) struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    /// Write the trajectory of every step to this CSV file
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
    /// On quitting, say how long frames took, and on which adapter
    #[arg(long)]
    frame_times: bool,
}

#[cfg(not(feature = "window"))]
pub(super) fn run(_: Arguments) -> Outcome {
    let message =
        "this build has no window; build it with the default features, or use `tiltlab simulate`";
    Err(crate::error::Error::new(message).into())
}

#[cfg(feature = "window")]
pub(super) fn run(Arguments { scene, out, frame_times }: Arguments) -> Outcome {
    use super::output::Output;
    use super::progress::catch_interrupt;
    use crate::app::{self, Play};
    use crate::scene::manager::SceneManager;
    use crate::sim::Trajectory;

    let source = scene.source()?;
    let play = Play::new(scene.start(&source)?, SceneManager::new(source)?);
    let interrupted = catch_interrupt();
    let report = |times| {
        if frame_times {
            super::say(times)
        }
    };
    let Some(out) = out else {
        return Ok(app::run(play, &interrupted, &mut |_, _| true).map(report)?);
    };

    let (output, label) = Output::create(Some(&out), &scene.inputs())?;
    let mut trajectory = label.check(Trajectory::new(output))?;
    let mut written = trajectory.write(0.0, play.simulation.world());
    let mut began = false;
    let played = app::run(play, &interrupted, &mut |time, simulation| {
        began = true;
        if written.is_ok() {
            written = trajectory.write(time, simulation.world());
        }
        written.is_ok()
    });
    // What was played is kept even if the window then failed.
    if began || played.is_ok() {
        label.check(written.and_then(|()| trajectory.finish()?.keep()))?;
    }
    Ok(played.map(report)?)
}
