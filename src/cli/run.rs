//! `tiltlab run`, which is also what no command means.

use super::Outcome;
use super::logs::LogOptions;
use super::options::SessionOptions;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltlab run bounce --set contact.restitution=0.95
  tiltlab run rolling --out played.csv
  tiltlab run labyrinth --record game.replay
  tiltlab run --replay game.replay")]
pub(super) struct Arguments {
    #[command(flatten)]
    scene: SessionOptions,
    #[command(flatten)]
    logs: LogOptions,
    /// Write everything that you do to this file, for --replay
    #[arg(long, value_name = "FILE")]
    record: Option<std::path::PathBuf>,
    /// On quitting, say how long frames took, and on which adapter
    #[arg(long)]
    frame_times: bool,
}

#[cfg(not(feature = "window"))]
pub(super) fn run(_: Arguments) -> Outcome {
    let message =
        "this build has no window; build it with the default features, or use `tiltlab simulate`";
    Err(crate::error::Error::new(message).of_kind(crate::ErrorKind::Graphics).into())
}

#[cfg(feature = "window")]
pub(super) fn run(Arguments { scene, logs, record, frame_times }: Arguments) -> Outcome {
    use super::logs::Logs;
    use super::progress::catch_interrupt;
    use crate::app::{self, Play};

    let session = scene.start(record.as_deref())?;
    let (interrupted, mut inputs) = (catch_interrupt(), scene.inputs(&session));
    if let Some(path) = record {
        // Only to find out now, and not in the first step, whether it can be written.
        super::output::Output::create(Some(&path), &inputs)?;
        inputs.push(path);
    }
    let mut logs = Logs::create(&logs, &inputs)?;
    let (mut written, mut began) = (logs.bodies(0.0, session.world()), false);
    let play = Play::new(session, app::Folders::of_the_user());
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
