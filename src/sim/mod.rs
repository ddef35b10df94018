//! A running scene: what drives its board, its rules, and what it writes.

mod debris;
pub(crate) mod rows;
mod sheet;
mod simulation;
mod tilt_log;

#[cfg(feature = "gpu")]
pub(crate) use debris::Debris;
pub(crate) use sheet::Sheet;
pub use simulation::Simulation;
pub use tilt_log::TiltLog;
