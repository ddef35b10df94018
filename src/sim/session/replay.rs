//! Replay files: a header, and then one line of JSON for each action, with the step that it came before.

use super::action::Action;
use super::spacing::Spacing;
use crate::error::{Error, ErrorKind, Place, Result};
use crate::scene::{SceneSource, text};
use crate::sim::Simulation;
use crate::sim::keyframe::Keyframe;
use serde::{Deserialize, Serialize};
use std::collections::VecDeque;
use std::fs::File;
use std::io::{self, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Format 1 is the same without keyframes.
const FORMAT: u32 = 2;
/// The file is brought up to date this often, on the wall clock and on the scene's.
const SAVE_EVERY: Duration = Duration::from_millis(400);

#[derive(Serialize, Deserialize)]
struct Header {
    tiltlab_replay: u32,
    #[serde(default)]
    written_by: String,
}

#[derive(Debug)]
pub(crate) struct Replay {
    pub(super) file: String,
    pub(super) written_by: String,
    pub(super) has_keyframes: bool,
    pub(crate) source: SceneSource,
    /// Each with its line.
    pub(super) entries: VecDeque<(u64, Action, usize)>,
}

impl Replay {
    pub fn open(path: &Path) -> Result<Self> {
        let (file, text) = (path.display().to_string(), text::read(path)?);
        let mut lines =
            (1..).zip(text.lines()).filter(|(_, line)| !line.trim().is_empty()).peekable();
        let header = lines.next().and_then(|(_, line)| serde_json::from_str::<Header>(line).ok());
        let Header { tiltlab_replay, written_by } = header.ok_or_else(|| {
            Error::on_line(&file, 1, "this is no replay; make one with `tiltlab run --record FILE`")
        })?;
        if tiltlab_replay > FORMAT {
            return Err(Error::on_line(
                &file,
                1,
                format_args!(
                    "this replay has format {tiltlab_replay}, and this tiltlab reads format {FORMAT}; update tiltlab"
                ),
            ));
        }
        let mut entries: VecDeque<(u64, Action, usize)> = VecDeque::new();
        while let Some((number, line)) = lines.next() {
            match serde_json::from_str::<(u64, Action)>(line) {
                Ok((step, action))
                    if entries.back().is_none_or(|last| last.0 <= step)
                        && step as f64 <= crate::limits::STEPS =>
                {
                    if let Action::Keyframe(keyframe) = &action {
                        check_order(&entries, step)
                            .and_then(|()| keyframe.check())
                            .map_err(|error| error.within(Place::file(&file, Some(number))))?;
                    }
                    entries.push_back((step, action, number))
                }
                // The program was killed as it wrote this line.
                Err(error) if error.is_eof() && lines.peek().is_none() => {}
                _ => {
                    return Err(Error::on_line(
                        &file,
                        number,
                        "this line is damaged; to play what comes before it, delete it and the rest",
                    ));
                }
            }
        }
        match entries.pop_front() {
            Some((0, Action::Open(package), line)) => Ok(Self {
                source: package
                    .unpack()
                    .map_err(|error| error.within(Place::file(&file, Some(line))))?,
                file,
                written_by,
                has_keyframes: entries.iter().any(|entry| matches!(entry.1, Action::Keyframe(_))),
                entries,
            }),
            _ => Err(Error::on_line(&file, 2, "the replay has no scene; record it again")),
        }
    }

    pub(super) fn rewinds(&self) -> bool {
        self.entries.iter().any(|(_, action, _)| matches!(action, Action::Rewind(_)))
    }
}

/// A keyframe is what a step left, so it comes before whatever was done next.
fn check_order(earlier: &VecDeque<(u64, Action, usize)>, step: u64) -> Result<()> {
    let mut same_step = earlier.iter().rev().take_while(|entry| entry.0 == step);
    match same_step.all(|entry| matches!(entry.1, Action::Check(_))) {
        true => Ok(()),
        false => Err(Error::new(
            "this keyframe does not come straight after a step; to play without it, delete the line",
        )),
    }
}

/// Writes a replay as it happens. The file is not touched until the first step.
#[derive(Debug)]
pub(super) struct Recorder {
    path: PathBuf,
    file: Option<BufWriter<File>>,
    unwritten: Vec<(u64, Action)>,
    /// When it was last saved, on the two clocks.
    saved: (Instant, f64),
    spacing: Spacing,
    /// The last step, its seconds and its state, in case it is the last of all. By then a rewind or a restart may have replaced the scene.
    last_step: Option<(u64, f64, Keyframe)>,
}

impl Recorder {
    pub fn new(path: PathBuf) -> Self {
        Self {
            path,
            file: None,
            unwritten: Vec::new(),
            saved: (Instant::now(), f64::NEG_INFINITY),
            spacing: Spacing::default(),
            last_step: None,
        }
    }

    pub fn note(&mut self, step: u64, action: Action) {
        // Only where a scrub along the timeline ends matters.
        self.unwritten.pop_if(|last| {
            last.0 == step && matches!((&last.1, &action), (Action::Rewind(_), Action::Rewind(_)))
        });
        self.unwritten.push((step, action));
    }

    pub fn note_step(&mut self, step: u64, seconds_played: f64, simulation: &Simulation) {
        let state = Keyframe::of(simulation);
        // A game can be won and begun again within a second.
        let is_due = simulation.ended_an_attempt()
            || self.spacing.is_due(seconds_played, state.body_count());
        self.last_step = Some((step, seconds_played, state));
        if is_due {
            self.note_last_step();
        }
    }

    pub fn note_last_step(&mut self) {
        if let Some((step, seconds_played, state)) = self.last_step.take() {
            self.note_keyframe(step, seconds_played, Arc::new(state));
        }
    }

    pub fn note_keyframe(&mut self, step: u64, seconds_played: f64, keyframe: Arc<Keyframe>) {
        self.last_step = None;
        // One that a reader would refuse must not spoil the file.
        if keyframe.check().is_ok() && self.spacing.admit(seconds_played, keyframe.body_count()) {
            let before_actions = self.unwritten.partition_point(|entry| entry.0 < step);
            self.unwritten.insert(before_actions, (step, Action::Keyframe(keyframe)));
        }
    }

    pub fn is_due(&self, seconds_played: f64) -> bool {
        self.saved.0.elapsed() > SAVE_EVERY
            || seconds_played - self.saved.1 > SAVE_EVERY.as_secs_f64()
    }

    pub fn has_news(&self, seconds_played: f64) -> bool {
        seconds_played > self.saved.1
            || self.unwritten.iter().any(|entry| matches!(entry.1, Action::Keyframe(_)))
    }

    pub fn save(&mut self, seconds_played: f64) -> Result<()> {
        self.saved = (Instant::now(), seconds_played);
        self.write().map_err(|error| {
            Error::in_file(self.path.display(), format_args!("cannot write it: {error}"))
                .of_kind(ErrorKind::Io)
        })
    }

    fn write(&mut self) -> io::Result<()> {
        let file = match &mut self.file {
            Some(file) => file,
            none => {
                let file = none.insert(BufWriter::new(File::create(&self.path)?));
                serde_json::to_writer(
                    &mut *file,
                    &Header {
                        tiltlab_replay: FORMAT,
                        written_by: env!("CARGO_PKG_VERSION").to_owned(),
                    },
                )?;
                writeln!(file)?;
                file
            }
        };
        for entry in self.unwritten.drain(..) {
            serde_json::to_writer(&mut *file, &entry)?;
            writeln!(file)?;
        }
        file.flush()
    }
}
