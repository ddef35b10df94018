//! The options that go wherever a scene is named.

use super::say;
use crate::error::{Error, Result};
use crate::limits;
use crate::scene::SceneSource;
use crate::sim::{Simulation, TiltLog};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(super) struct SceneOptions {
    /// A scene's TOML file, an OBJ file, or a built-in name from `tiltlab list`
    #[arg(default_value = "rolling")]
    scene: PathBuf,
    /// Override a key: board.tilt_deg=[0,-10], balls.inertia=hollow, NAME.mass=2
    #[arg(long, value_name = "KEY=VALUE")]
    set: Vec<String>,
    /// Drive the board from a CSV with the columns t, tilt_x_deg, tilt_z_deg
    #[arg(long, value_name = "FILE")]
    tilt: Option<PathBuf>,
    /// Let a controller drive the board
    #[arg(long, conflicts_with = "tilt")]
    autopilot: bool,
}

impl SceneOptions {
    pub fn source(&self) -> Result<SceneSource> {
        let mut source = SceneSource::open(&self.scene)?;
        self.set.iter().try_for_each(|setting| source.set(setting))?;
        if let Some(assumed) = &source.assumed {
            say(format_args!(
                "{0}: {assumed}.\nTo change that, use --set, or edit the scene from: tiltlab new mine.toml --from {0}",
                source.name()
            ));
        }
        Ok(source)
    }

    pub fn start(&self, source: &SceneSource) -> Result<Simulation> {
        let mut simulation = Simulation::new(source.build()?);
        simulation
            .scene()
            .warnings()
            .iter()
            .for_each(|warning| say(format_args!("warning: {warning}")));
        if simulation.world().bodies().next().is_none() {
            say(format_args!(
                "warning: {}: the scene is empty; add a [board] and a [[ball]]",
                source.name()
            ));
        }
        if let Some(path) = &self.tilt {
            simulation.follow(open_log(path, &simulation)?);
        }
        if self.autopilot {
            simulation.start_autopilot()?;
        }
        Ok(simulation)
    }

    /// The files that an output must not replace.
    pub fn inputs(&self, source: &SceneSource) -> Vec<PathBuf> {
        source
            .files
            .paths()
            .into_values()
            .chain([self.scene.clone()])
            .chain(self.tilt.clone())
            .collect()
    }
}

fn open_log(path: &Path, simulation: &Simulation) -> Result<TiltLog> {
    /// A log that starts later than this probably holds clock times.
    const LATE_START: f64 = 3600.0;
    let (log, file) = (TiltLog::open(path)?, path.display());
    let Some(limits) = simulation.world().servo_limits() else {
        return Err(Error::at(file, "the scene has no board to tilt; add a [board] to it"));
    };
    if log.steepest() > limits.tilt * (1.0 + 1e-9) {
        say(format_args!(
            "warning: {file}: it asks for {:.1}°, and the board stops at {:.1}°; raise board.max_tilt_deg to follow it",
            log.steepest().to_degrees(),
            limits.tilt.to_degrees()
        ));
    }
    if log.first_time() > LATE_START {
        say(format_args!(
            "warning: {file}: its first row is at t = {} s, and a run starts at 0",
            log.first_time()
        ));
    }
    Ok(log)
}

pub(super) fn seconds(text: &str) -> Result<f64, &'static str> {
    text.parse()
        .ok()
        .filter(|seconds: &f64| seconds.is_finite() && *seconds >= 0.0)
        .ok_or("give a number of seconds, 0 or more, such as 2.5")
}

/// The nearest whole number of steps.
pub(super) fn steps(option: &str, seconds: f64, rate: f64) -> Result<u64> {
    match (seconds * rate).round() {
        steps if steps <= limits::STEPS => Ok(steps as u64),
        _ => Err(Error::at(
            option,
            format_args!("this is past the limit of {:e} steps", limits::STEPS),
        )),
    }
}
