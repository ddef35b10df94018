//! Bodies and how they move. All of it is f64, and none of it knows of files or pixels.

mod board;
mod bodies;
mod body;
mod casts;
mod definition;
mod event;
mod forces;
mod form;
mod inspect;
mod material;
mod mover;
mod retune;
mod rig;
mod rolling;
mod sensors;
mod servo;
mod solver;
mod step;
mod threads;
mod tolerances;
mod world;

pub(crate) use board::{BoardDrive, Wobble};
use bodies::Bodies;
pub use bodies::BodyId;
pub use body::{BallState, Body, Kind, Model, Path};
pub use casts::Hit;
pub use definition::BodyDef;
pub use event::{Event, EventKind};
pub(crate) use form::Form;
pub(crate) use material::Coefficients;
pub use material::Material;
pub(crate) use rig::Sway;
pub(crate) use servo::{Servo, ServoLimits};
pub use world::World;
#[cfg(feature = "gpu")]
pub(crate) use {inspect::Grip, rolling::Ledger};
