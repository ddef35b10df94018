//! `tiltlab list`

use super::Outcome;
use super::output::Outputs;
use crate::scene::SceneSource;
use std::io::Write;

pub(super) fn run() -> Outcome {
    let (mut out, label) = Outputs::new(&[]).create(None)?;
    let width = SceneSource::built_in_names().map(str::len).max().unwrap_or(0);
    for name in SceneSource::built_in_names() {
        let scene = SceneSource::built_in(name)?.build()?;
        label.check(writeln!(out, "{name:width$}  {}", scene.description()))?;
    }
    label.check(out.keep())
}
