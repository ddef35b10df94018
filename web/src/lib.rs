//! What JavaScript can call. The program itself is the main crate's.

#![cfg(target_family = "wasm")]

use tiltlab::{SceneSource, Simulation};
use wasm_bindgen::prelude::{JsError, wasm_bindgen};

#[wasm_bindgen]
pub fn start() {
    tiltlab::start();
}

/// For the benchmark: runs a scene with no picture, and returns the number of steps.
#[wasm_bindgen]
pub fn simulate(scene: &str, settings: Vec<String>, seconds: f64) -> Result<f64, JsError> {
    let mut source = SceneSource::open(scene)?;
    settings.iter().try_for_each(|setting| source.set(setting))?;
    let mut simulation = Simulation::new(source.build()?);
    let steps = (seconds * simulation.world().rate()).round();
    (0..steps as u64).try_for_each(|_| simulation.step())?;
    Ok(steps)
}
