//! Undo and redo.

use crate::app::play::Play;
use crate::scene::SceneSource;
use crate::sim::session::Action;

#[derive(Default)]
pub(in crate::app) struct History {
    /// The scene's text before each change, and after each that has been undone.
    past: Vec<String>,
    future: Vec<String>,
    /// The key that was set last. A slider sets one again and again, and that is one change.
    sliding: Option<String>,
    /// The steps of this run at which a body was picked up.
    handlings: Vec<u64>,
}

impl History {
    pub fn can_undo(&self) -> bool {
        !(self.past.is_empty() && self.handlings.is_empty())
    }

    pub fn can_redo(&self) -> bool {
        !self.future.is_empty()
    }

    pub fn note(&mut self, before: String) {
        self.past.push(before);
        (self.future, self.sliding, self.handlings) = Default::default();
    }

    pub fn note_setting(&mut self, before: &SceneSource, setting: &str) {
        let key = setting.split('=').next().map(str::to_owned);
        if self.sliding != key {
            before.text_with_settings().into_iter().for_each(|text| self.note(text));
            self.sliding = key;
        }
    }

    pub fn note_handling(&mut self, step: u64) {
        self.handlings.push(step);
    }

    /// The run has gone back to this step.
    pub fn forget_from(&mut self, step: u64) {
        self.handlings.retain(|&handled| handled < step);
    }
}

impl Play {
    pub(in crate::app) fn undo(&mut self) {
        self.drop_grasp();
        match self.workshop.history.handlings.pop() {
            Some(step) => self.act(Action::Seek(step)),
            None => self.travel("undo", |history| (&mut history.past, &mut history.future)),
        }
    }

    pub(in crate::app) fn redo(&mut self) {
        self.drop_grasp();
        self.travel("redo", |history| (&mut history.future, &mut history.past));
    }

    /// `ends` gives the pile to take a text from, and the one to put the present text on.
    fn travel(
        &mut self,
        job: &str,
        ends: fn(&mut History) -> (&mut Vec<String>, &mut Vec<String>),
    ) {
        let Some(text) = ends(&mut self.workshop.history).0.last().cloned() else {
            return self.tell(format!("There is nothing to {job}."));
        };
        let left = self
            .session
            .source()
            .text_with_settings()
            .and_then(|now| self.rewrite(text).map(|()| now));
        let outcome = left.map(|now| {
            let (from, to) = ends(&mut self.workshop.history);
            from.pop();
            to.push(now);
            self.workshop.history.sliding = None;
            self.scenes.keep_built(self.session.source());
        });
        self.report(outcome);
    }
}
