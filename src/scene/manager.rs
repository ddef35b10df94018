//! The scenes that the window can switch between.

use super::{Scene, SceneSource};
use crate::error::Result;

/// The scene that the user opened, with their changes, and the built-in ones, in a ring.
pub(crate) struct SceneManager {
    sources: Vec<SceneSource>,
    current: usize,
}

impl SceneManager {
    pub fn new(opened: SceneSource) -> Result<Self> {
        let position = SceneSource::built_in_names().position(|name| name == opened.name());
        let mut sources: Vec<_> =
            SceneSource::built_in_names().map(SceneSource::built_in).collect::<Result<_>>()?;
        match position {
            Some(index) => sources[index] = opened,
            None => sources.insert(0, opened),
        }
        Ok(Self { sources, current: position.unwrap_or(0) })
    }

    pub fn next(&mut self) -> Result<Scene> {
        self.current = (self.current + 1) % self.sources.len();
        self.sources[self.current].build()
    }
}
