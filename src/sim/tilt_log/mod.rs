//! A recorded or planned tilt, as a rig or a spreadsheet writes it.

mod cells;
mod decimal_marks;
mod header;
mod rows;

use crate::error::{Error, Result};
use crate::physics::World;
use crate::scene::text;
use glam::DVec2;
use std::path::Path;

/// No number in a log is as large.
const LARGEST: f64 = 1e15;

/// The servo's target against time: linear between rows, and held before the first and after the last.
#[derive(Clone, Debug, PartialEq)]
pub struct TiltLog {
    /// Seconds and radians, in order of time.
    rows: Vec<(f64, DVec2)>,
}

impl TiltLog {
    /// Reads a CSV file with the columns `t`, `tilt_x_deg` and `tilt_z_deg`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&path.display().to_string(), &text::read(path)?)
    }

    /// The target at `time`, in radians.
    pub fn at(&self, time: f64) -> DVec2 {
        let next = self.rows.partition_point(|&(t, _)| t <= time);
        let (t0, before) = self.rows[next.saturating_sub(1)];
        match self.rows.get(next) {
            Some(&(t1, after)) if next > 0 => before + (after - before) * ((time - t0) / (t1 - t0)),
            _ => before,
        }
    }

    pub(crate) fn rows(&self) -> Vec<[f64; 3]> {
        self.rows.iter().map(|(time, tilt)| [*time, tilt.x, tilt.y]).collect()
    }

    pub(crate) fn from_rows(rows: &[[f64; 3]]) -> Result<Self> {
        let is_sound = rows.as_flattened().iter().all(|number| number.abs() < LARGEST);
        match is_sound && !rows.is_empty() && rows.is_sorted_by_key(|row| row[0]) {
            true => Ok(Self {
                rows: rows
                    .iter()
                    .map(|&[time, along_x, along_z]| (time, DVec2::new(along_x, along_z)))
                    .collect(),
            }),
            false => Err(Error::new("a tilt log needs rows, in order of time")),
        }
    }

    /// What to warn of before a world follows it. One with no board cannot.
    pub(crate) fn doubts(&self, file: &str, world: &World) -> Result<Vec<String>> {
        /// A log that starts later than this probably holds clock times.
        const LATE_START: f64 = 3600.0;
        let Some(limits) = world.servo_limits() else {
            return Err(Error::in_file(
                file,
                "the scene has no board to tilt; add a [board] to it",
            ));
        };
        let steepest = self.rows.iter().map(|(_, tilt)| tilt.length()).fold(0.0, f64::max);
        let (first, mut doubts) = (self.rows[0].0, Vec::new());
        if steepest > limits.tilt * (1.0 + 1e-9) {
            doubts.push(format!(
                "{file}: it asks for {:.1}°, and the board stops at {:.1}°; raise board.max_tilt_deg to follow it",
                steepest.to_degrees(),
                limits.tilt.to_degrees()
            ));
        }
        if first > LATE_START {
            doubts
                .push(format!("{file}: its first row is at t = {first} s, and a run starts at 0"));
        }
        doubts.extend(self.implausible_gap().map(|gap| {
            format!("{file}: its rows are about {gap} s apart; if `t` is in milliseconds, divide it by 1000")
        }));
        Ok(doubts)
    }

    /// The median of the seconds between rows, if that and its length suggest a log in milliseconds.
    pub(crate) fn implausible_gap(&self) -> Option<f64> {
        /// What a log at 1 kHz has, in milliseconds.
        const WIDE_GAP: f64 = 1.0;
        /// Seconds. A plan that was typed by hand has wide gaps too, but is shorter.
        const LONG_LOG: f64 = 300.0;
        let gaps = self.rows.windows(2).map(|pair| pair[1].0 - pair[0].0);
        let mut gaps: Vec<f64> = gaps.filter(|&gap| gap > 0.0).collect();
        gaps.sort_by(f64::total_cmp);
        let is_long = gaps.iter().sum::<f64>() >= LONG_LOG;
        gaps.get(gaps.len() / 2).copied().filter(|&gap| gap >= WIDE_GAP && is_long)
    }

    fn parse(file: &str, text: &str) -> Result<Self> {
        Ok(Self { rows: rows::read(file, text)? })
    }
}

#[cfg(test)]
mod tests;
