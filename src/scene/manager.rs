//! The scenes that the window can switch between, and the files that the open one came from.

use super::SceneSource;
use crate::error::Result;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

/// A scene's file or built-in name, and the settings that it was asked for with.
#[derive(Clone, Debug)]
struct Entry {
    path: PathBuf,
    settings: Vec<String>,
}

type Stamps = Vec<Option<(SystemTime, u64)>>;

/// The user's own scenes, and then the built-in ones, in a ring.
pub(crate) struct SceneManager {
    entries: Vec<Entry>,
    current: usize,
    watched: Vec<PathBuf>,
    /// Of the watched files: when they were last read, and at the last look.
    read: Stamps,
    seen: Stamps,
}

impl SceneManager {
    /// A replay's scene has no file to watch.
    pub fn new(opened: &SceneSource, has_file: bool) -> Self {
        let entries = SceneSource::built_in_names()
            .map(|name| Entry { path: name.into(), settings: Vec::new() })
            .collect();
        let mut manager =
            Self { entries, current: 0, watched: Vec::new(), read: Vec::new(), seen: Vec::new() };
        if has_file {
            let index = manager.add(Path::new(opened.name()));
            manager.entries[index].settings = opened.settings();
            manager.watch(index, Some(opened));
        }
        manager
    }

    pub fn names(&self) -> Vec<String> {
        self.entries.iter().map(|entry| entry.path.display().to_string()).collect()
    }

    pub fn current(&self) -> usize {
        self.current
    }

    pub fn next(&self) -> usize {
        (self.current + 1) % self.entries.len()
    }

    /// Returns its place.
    pub fn add(&mut self, path: &Path) -> usize {
        self.entries.iter().position(|entry| entry.path == path).unwrap_or_else(|| {
            self.entries.insert(0, Entry { path: path.to_owned(), settings: Vec::new() });
            self.current += 1;
            0
        })
    }

    /// Reads a scene afresh, and hands it to `start`. Its files are watched from now on even if that fails,
    /// so that mending one opens it.
    pub fn open(
        &mut self,
        index: usize,
        start: impl FnOnce(SceneSource) -> Result<()>,
    ) -> Result<()> {
        let Entry { path, settings } = &self.entries[index];
        let source = SceneSource::open(path).and_then(|mut source| {
            settings.iter().try_for_each(|setting| source.set(setting)).map(|()| source)
        });
        let started = source.clone().and_then(start);
        self.watch(index, source.as_ref().ok());
        started
    }

    fn watch(&mut self, index: usize, source: Option<&SceneSource>) {
        self.current = index;
        self.watched = source.map(|source| source.files.paths()).unwrap_or_default();
        self.watched.push(self.entries[index].path.clone());
        self.read = self.stamps();
    }

    fn stamps(&self) -> Stamps {
        let stamp = |path: &PathBuf| {
            path.metadata()
                .ok()
                .filter(|data| data.is_file())
                .and_then(|data| Some((data.modified().ok()?, data.len())))
        };
        self.watched.iter().map(stamp).collect()
    }

    /// Whether a file has been saved. It must be the same at two looks, or it may be only half written.
    pub fn is_stale(&mut self) -> bool {
        let stamps = self.stamps();
        std::mem::replace(&mut self.seen, stamps) == self.seen && self.seen != self.read
    }
}
