//! `tiltlab run`, which is also what no command means.

use super::Outcome;
use super::logs::LogOptions;
use super::options::SceneOptions;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltlab run bounce --set contact.restitution=0.95
  tiltlab run rolling --out played.csv")]
pub(super) struct Arguments {
    #[command(flatten)]
    scene: SceneOptions,
    #[command(flatten)]
    logs: LogOptions,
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
pub(super) fn run(Arguments { scene, logs, frame_times }: Arguments) -> Outcome {
    use super::logs::Logs;
    use super::progress::catch_interrupt;
    use crate::app::{self, Play};
    use crate::scene::manager::SceneManager;

    let source = scene.source()?;
    let simulation = scene.start(&source)?;
    let interrupted = catch_interrupt();
    let mut logs = Logs::create(&logs, &scene.inputs(&source))?;
    let (mut written, mut began) = (logs.bodies(0.0, simulation.world()), false);
    let play = Play::new(simulation, SceneManager::new(source)?, app::BestTimes::of_the_user());
    let played = app::run(play, &interrupted, &mut |time, simulation| {
        began = true;
        if written.is_ok() {
            written = logs
                .bodies(time, simulation.world())
                .and_then(|()| logs.events(time, simulation.world()));
        }
        written.is_ok()
    });
    // What was played is kept even if the window then failed.
    if began || played.is_ok() {
        written.and_then(|()| logs.keep())?;
    }
    let times = played?;
    if frame_times {
        super::say(times);
    }
    Ok(())
}
