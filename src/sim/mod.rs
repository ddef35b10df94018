//! A running scene: what drives its board, its rules, and what it writes.

mod attempt;
pub(crate) mod batch;
#[cfg(not(target_family = "wasm"))]
mod chart;
mod creases;
mod debris;
mod durations;
mod emission;
mod ending;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod fit;
pub(crate) mod ghost;
mod keyframe;
#[cfg(all(feature = "window", any(target_family = "wasm", test)))]
pub(crate) mod link;
pub(crate) mod log;
pub(crate) mod measured;
mod motor_keys;
mod pilot;
#[cfg(not(target_family = "wasm"))]
pub(crate) mod plot;
pub(crate) mod quantity;
mod rig;
pub(crate) mod rows;
pub(crate) mod session;
mod sheet;
mod simulation;
mod sweep;
pub(crate) mod tally;
mod tilt_log;

pub use batch::{Batch, Sample};
#[cfg(feature = "gpu")]
pub(crate) use debris::Debris;
pub use durations::{steps_between_rows, steps_in};
pub(crate) use ending::Ending;
pub use pilot::Reading;
pub(crate) use sheet::Sheet;
pub use simulation::{Saved, Simulation};
pub use sweep::Sweep;
pub use tilt_log::TiltLog;
