//! A running scene: what drives its board, its rules, and what it writes.

mod attempt;
mod creases;
mod debris;
mod keyframe;
mod motor_keys;
mod pilot;
pub(crate) mod rows;
pub(crate) mod session;
mod sheet;
mod simulation;
mod sweep;
mod tilt_log;

#[cfg(feature = "gpu")]
pub(crate) use debris::Debris;
pub use pilot::Reading;
pub(crate) use sheet::Sheet;
pub use simulation::Simulation;
pub use sweep::Sweep;
pub use tilt_log::TiltLog;
