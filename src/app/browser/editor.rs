//! The scene's text beside the picture.

use super::dom;
use crate::app::play::Play;
use crate::error::{Error, Place};
use crate::scene::SceneSource;
use std::path::{Path, PathBuf};
use web_sys::{Element, HtmlElement, HtmlTextAreaElement};

#[derive(Default)]
pub(super) struct Editor {
    /// The scene that the text came from.
    from: Option<SceneSource>,
    /// The files that the text looked for, if it did not run.
    sought: Vec<PathBuf>,
}

fn area() -> HtmlTextAreaElement {
    dom::get("text")
}

/// The box's default is its text as it was last filled in or run.
pub(super) fn has_unrun_text() -> bool {
    area().default_value().is_ok_and(|settled| settled != area().value())
}

fn settle() {
    let _ = area().set_default_value(&area().value());
}

/// Sizes the box to its text, so that the numbers and the mark scroll with it.
pub(super) fn fit() {
    let text = area().value();
    let lines = text.split('\n');
    let numbers: String = (1..=lines.clone().count()).map(|number| format!("{number}\n")).collect();
    area().set_rows(lines.clone().count() as u32 + 1);
    area().set_cols(lines.map(|line| line.chars().count()).max().unwrap_or(0) as u32 + 4);
    dom::set_text("numbers", &numbers);
}

impl Editor {
    pub fn toggle(&mut self, source: &SceneSource) {
        let panel: HtmlElement = dom::get("editor");
        panel.set_hidden(!panel.hidden());
        self.follow(source);
        if !panel.hidden() && !dom::matches("(pointer: coarse)") {
            let _ = area().focus();
        }
    }

    pub fn close(&mut self) {
        dom::get::<HtmlElement>("editor").set_hidden(true);
    }

    /// Shows this scene, unless that would lose what has been typed.
    pub fn follow(&mut self, source: &SceneSource) {
        if self.from.is_none() || !has_unrun_text() {
            self.fill(source);
        }
    }

    pub fn fill(&mut self, source: &SceneSource) {
        let text = source.text_with_settings().unwrap_or_else(|_| source.text().to_owned());
        if text != area().value() {
            area().set_value(&text);
            let _ = area().set_selection_range(0, 0);
        }
        if self.from.as_ref().is_none_or(|from| from.name() != source.name()) {
            dom::get::<Element>("sheet").scroll_to_with_x_and_y(0.0, 0.0);
        }
        settle();
        *self = Self { from: Some(source.clone()), sought: Vec::new() };
        dom::set_text("editing", &crate::error::excerpt(source.name()));
        fit();
        show_fault(None, "");
    }

    pub fn wants(&self, path: &Path) -> bool {
        self.sought.iter().any(|sought| sought.file_name() == path.file_name())
    }

    /// If the text has an error, the last scene runs on.
    pub fn run(&mut self, play: &mut Play) {
        self.follow(play.session.source());
        let Some(from) = &self.from else { return };
        let source = from.rewritten(&area().value());
        let built = source.clone().and_then(|source| source.build().map(|_| source));
        self.sought = source
            .iter()
            .filter(|_| built.is_err())
            .flat_map(|source| source.files.paths())
            .collect();
        match built {
            Ok(source) => {
                let index = play.scenes.hold(source, "edited");
                play.reopen(index);
                settle();
                show_fault(None, "");
            }
            Err(error) => show_fault(Some(&error), from.name()),
        }
    }
}

fn show_fault(error: Option<&Error>, scene: &str) {
    let line = error.and_then(|error| match error.place()? {
        Place::File { name, line } if **name == *scene => *line,
        _ => None,
    });
    let message = error.map(|error| match line {
        Some(line) => format!("Line {line}: {}", error.message()),
        None => error.to_string(),
    });
    dom::set_text("fault", &message.unwrap_or_default());
    let mark: HtmlElement = dom::get("mark");
    mark.set_hidden(line.is_none());
    if let Some(line) = line {
        let _ = mark.style().set_property("--line", &line.to_string());
        let sheet: Element = dom::get("sheet");
        sheet.scroll_to_with_x_and_y(0.0, f64::from(mark.offset_top() - sheet.client_height() / 2));
    }
}
