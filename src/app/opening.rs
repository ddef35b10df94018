//! Opens scenes, models, replays and tilt logs while the window runs.

use super::play::Play;
use crate::error::Result;
use crate::sim::TiltLog;
use crate::sim::session::{Action, Replay};
use std::path::Path;

const KINDS: &str = "\nIt was read as a scene. Models end in .obj, .stl, .3mf, .gltf or .glb, tilt logs in .csv, and replays in .replay.";

/// What a file holds, by the end of its name. Of files that come together, the first kind is opened.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum FileKind {
    Replay,
    Scene,
    Model,
    TiltLog,
    /// Such as a model's colours. By itself it is tried as a scene.
    Other,
}

impl FileKind {
    pub fn of(path: &Path) -> Self {
        match path.extension().unwrap_or_default().to_string_lossy().to_lowercase().as_str() {
            "replay" | "jsonl" | "json" => Self::Replay,
            "toml" => Self::Scene,
            "csv" | "tsv" => Self::TiltLog,
            _ if crate::scene::is_model(path) => Self::Model,
            _ => Self::Other,
        }
    }
}

impl Play {
    /// If it cannot be read, the last scene runs on.
    pub(super) fn open_scene(&mut self, index: usize) {
        let left = self.scenes.unsaved_name().filter(|_| index != self.scenes.current());
        let opened = self.scenes.open(index, |source| self.session.open(source));
        self.settle_in(opened);
        if let Some(name) = left.filter(|_| self.notice.is_none()) {
            self.tell(format!("What you built is kept as {name}, on the lab's Scenes page."));
        }
    }

    pub(super) fn open_built_in(&mut self, name: &str) {
        let index = self.scenes.add(Path::new(name));
        self.open_scene(index);
    }

    fn settle_in(&mut self, opened: Result<()>) {
        if opened.is_ok() {
            self.view.catch_up(&self.session);
            self.begin_scene();
            (self.paused, self.notice) = (false, None);
        }
        self.report(opened);
    }

    pub(super) fn open_file(&mut self, path: &Path) {
        match FileKind::of(path) {
            FileKind::Replay => {
                let opened = self.open_replay(path);
                self.settle_in(opened);
            }
            FileKind::TiltLog => {
                let followed = self.follow_log(path);
                self.report(followed);
            }
            FileKind::Scene | FileKind::Model => self.open_scene_file(path),
            FileKind::Other => {
                let openings = self.session.openings;
                self.open_scene_file(path);
                if let Some((error, _)) =
                    self.notice.as_mut().filter(|_| self.session.openings == openings)
                {
                    *error += KINDS;
                }
            }
        }
    }

    fn open_scene_file(&mut self, path: &Path) {
        let (index, openings) = (self.scenes.add(path), self.session.openings);
        self.open_scene(index);
        if let Some(assumed) =
            self.session.source().assumed.as_ref().filter(|_| self.session.openings != openings)
        {
            self.tell(format!("{}: {assumed}.", path.file_name().unwrap_or_default().display()));
        }
    }

    fn open_replay(&mut self, path: &Path) -> Result<()> {
        let replay = Replay::open(path)?;
        let source = replay.source.clone();
        self.session.play(replay)?;
        let index = self.scenes.hold(source, "replay");
        self.scenes.open(index, |_| Ok(()))
    }

    /// From the scene's start, where the log's clock starts too.
    fn follow_log(&mut self, path: &Path) -> Result<()> {
        let (log, name) = (TiltLog::open(path)?, path.display().to_string());
        let doubts = log.doubts(&name, self.session.simulation())?;
        self.close_workshop();
        self.act(Action::Restart);
        self.act(Action::Follow(log.rows()));
        self.paused = false;
        self.tell(format!("{name} drives the board."));
        self.session.warnings.extend(doubts);
        Ok(())
    }

    /// The same scene from its changed files.
    pub(super) fn reload(&mut self) {
        self.reopen(self.scenes.current());
        if self.notice.is_none() {
            self.tell("The scene is as its text has it.".to_owned());
        }
    }

    /// Another version of the scene, seen from where it was.
    pub(super) fn reopen(&mut self, index: usize) {
        let (old, paused, was_piloted) =
            (self.view.clone(), self.paused, self.session.simulation().is_piloted());
        let settings = self.session.simulation().scene().view;
        let (workshop, text, openings) = (
            std::mem::take(&mut self.workshop),
            self.session.source().text_with_settings(),
            self.session.openings,
        );
        self.open_scene(index);
        self.workshop = workshop;
        if let Some(text) = text.ok().filter(|text| {
            openings != self.session.openings && text != self.session.source().text()
        }) {
            self.workshop.history.note(text);
        }
        if self.session.simulation().scene().view == settings {
            self.view.look_as(&old);
        }
        self.view.traces = old.traces;
        if was_piloted && !self.session.simulation().is_piloted() {
            self.act(Action::Autopilot(true));
        }
        self.paused = paused;
    }
}
