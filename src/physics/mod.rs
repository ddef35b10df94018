//! Bodies and how they move. All of it is f64, and none of it knows of files or pixels.

mod board;
mod body;
mod material;
mod rolling;
mod servo;
mod tolerances;
mod world;

pub(crate) use board::{BoardDrive, Wobble};
pub use body::{BallState, Body, Model};
pub(crate) use material::Material;
pub(crate) use servo::{Servo, ServoLimits};
pub use world::World;
