//! A running scene: what drives its board, its rules, and what it writes.

mod simulation;
mod tilt_log;
mod trajectory;

pub use simulation::Simulation;
pub use tilt_log::TiltLog;
pub(crate) use trajectory::Trajectory;
