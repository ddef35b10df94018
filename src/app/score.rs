//! Finishes and records.

use super::best_times::BestTimes;
use crate::error::Result;
use crate::physics::EventKind;
use crate::sim::Simulation;

pub(super) struct Score {
    pub best: Option<f64>,
    /// The last finish, until the ball is well away again: its seconds, and whether they are a record.
    pub finish: Option<(f64, bool)>,
    /// This attempt has been in slow motion, or is a replay.
    helped: bool,
    times: BestTimes,
}

impl Score {
    pub fn new(times: BestTimes) -> Self {
        Self { best: None, finish: None, helped: false, times }
    }

    pub fn reset(&mut self, simulation: &Simulation) {
        (self.best, self.finish) = (self.times.best(simulation.scene()), None);
    }

    /// Call it after each step.
    pub fn follow(&mut self, simulation: &Simulation, helped: bool) -> Result<()> {
        let (attempt, world) = (simulation.attempt, simulation.world());
        self.helped = attempt.seconds(world.time()) > 0.0 && (self.helped || helped);
        if attempt.finished.is_none() && attempt.seconds(world.time()) > 3.0 {
            self.finish = None;
        }
        if simulation.was_corrected() {
            self.finish = attempt.finished.map(|seconds| (seconds, false));
        }
        let Some(seconds) = attempt
            .finished
            .filter(|_| world.events().iter().any(|event| event.kind == EventKind::Goal))
        else {
            return Ok(());
        };
        self.best = self.times.best(simulation.scene());
        let is_record =
            !attempt.assisted && !self.helped && self.best.is_none_or(|best| seconds < best);
        self.finish = Some((seconds, is_record));
        if is_record {
            self.best = Some(seconds);
            self.times.offer(simulation.scene(), seconds)?;
        }
        Ok(())
    }
}
