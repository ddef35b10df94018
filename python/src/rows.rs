//! The rows of a trajectory and of its events, gathered for numpy.

use numpy::{IntoPyArray, PyArray1};
use pyo3::prelude::*;
use std::collections::HashMap;
use tiltlab::bindings::{self, Moment};
use tiltlab::{BallState, Body, Path, World};

/// The time, the kind, the body, the other body or the joint, the point and the speed.
pub type EventRow = (f64, &'static str, String, String, [f64; 3], f64);

/// Those of the step that ended at `time` on the run's clock.
pub fn events(world: &World, time: f64) -> impl Iterator<Item = EventRow> {
    world.events().iter().map(move |event| {
        let [body, other] = bindings::names_in(event, world).map(str::to_owned);
        (
            event.time + (time - world.time()),
            event.kind.name(),
            body,
            other,
            event.point.into(),
            event.speed,
        )
    })
}

#[derive(Default)]
pub struct Rows {
    /// For each row, `t` and the columns from `x` to `energy`, and then any of the forces.
    numbers: Vec<f64>,
    /// For each row, the places among `words` of its body, state and path.
    codes: Vec<u32>,
    words: HashMap<String, u32>,
}

pub type Arrays<'py> = (Bound<'py, PyArray1<f64>>, Bound<'py, PyArray1<u32>>, Vec<String>);

impl Rows {
    pub fn count(&self) -> usize {
        self.codes.len() / 3
    }

    pub fn add(&mut self, Moment { time, gravity, bodies, forces }: &Moment) {
        for (index, body) in bodies.iter().enumerate() {
            self.numbers.push(*time);
            self.numbers.extend(bindings::numbers_of(body, *gravity));
            self.numbers.extend(forces.get(index).into_iter().flatten());
            self.add_words(body);
        }
    }

    fn add_words(&mut self, body: &Body) {
        for word in [
            body.name(),
            body.state().map_or("", BallState::name),
            body.path().map_or("", Path::name),
        ] {
            let (known, next) = (self.words.get(word).copied(), self.words.len() as u32);
            self.codes
                .push(known.unwrap_or_else(|| *self.words.entry(word.to_owned()).or_insert(next)));
        }
    }

    pub fn into_arrays(self, py: Python) -> Arrays {
        let mut words = vec![String::new(); self.words.len()];
        self.words.into_iter().for_each(|(word, code)| words[code as usize] = word);
        (self.numbers.into_pyarray(py), self.codes.into_pyarray(py), words)
    }
}
