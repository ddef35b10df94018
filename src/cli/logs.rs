//! The CSV files that a run writes.

use super::Outcome;
use super::output::{Label, Output};
use crate::error::Error;
use crate::physics::World;
use crate::sim::{Sheet, rows};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub(super) struct LogOptions {
    /// Write the trajectory to this CSV file
    #[arg(long, value_name = "FILE")]
    pub out: Option<PathBuf>,
    /// Write impacts, sensor crossings and falls to this CSV file
    #[arg(long, value_name = "FILE")]
    pub events: Option<PathBuf>,
}

type Log = Option<(Sheet<Output>, Label)>;

pub(super) struct Logs {
    trajectory: Log,
    events: Log,
}

impl Logs {
    pub fn create(LogOptions { out, events }: &LogOptions, inputs: &[PathBuf]) -> Outcome<Self> {
        let same = |path: &&PathBuf| {
            events.as_ref().is_some_and(|events| {
                std::path::absolute(events).ok() == std::path::absolute(path).ok()
            })
        };
        if let Some(path) = out.as_ref().filter(same) {
            return Err(Error::in_file(
                path.display(),
                "the trajectory and the events need a file each",
            )
            .into());
        }
        let create = |path: Option<&Path>, header: &[&str]| -> Outcome<Log> {
            let Some(path) = path else { return Ok(None) };
            let (output, label) = Output::create(Some(path), inputs)?;
            Ok(Some((label.check(Sheet::new(output, header.iter().copied()))?, label)))
        };
        Ok(Self {
            trajectory: create(out.as_deref(), &rows::TRAJECTORY)?,
            events: create(events.as_deref(), &rows::EVENTS)?,
        })
    }

    pub fn bodies(&mut self, time: f64, world: &World) -> Outcome {
        self.trajectory
            .as_mut()
            .map_or(Ok(()), |(sheet, label)| label.check(sheet.bodies(time, world)))
    }

    pub fn events(&mut self, time: f64, world: &World) -> Outcome {
        self.events.as_mut().map_or(Ok(()), |(sheet, label)| label.check(sheet.events(time, world)))
    }

    pub fn keep(self) -> Outcome {
        [self.trajectory, self.events]
            .into_iter()
            .flatten()
            .try_for_each(|(sheet, label)| label.check(sheet.finish().and_then(Output::keep)))
    }
}
