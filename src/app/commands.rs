//! What the keys and the lab's buttons do.

use super::bindings::Command;
use super::clock::SPEEDS;
use super::files;
use super::play::Play;
use crate::sim::session::Action;
use crate::view::Viewpoint;
use glam::DVec2;
use std::path::Path;
use winit::keyboard::KeyCode;

/// The item after `current` in a ring.
fn after<T: Copy + PartialEq>(ring: &[T], current: T) -> T {
    ring[ring.iter().position(|item| *item == current).map_or(0, |index| (index + 1) % ring.len())]
}

impl Play {
    /// `late` is the seconds since the last frame.
    pub(super) fn press(&mut self, key: KeyCode, repeat: bool, late: f64) {
        if let Some(index) = self.lab.rebinding.take() {
            let bound =
                if key == KeyCode::Escape { Ok(()) } else { self.bindings.bind(index, key) };
            return self.report(bound);
        }
        if self.scene_takes(&format!("{key:?}")) {
            if !repeat {
                self.scene_keys.press(key, self.clock.after(late));
            }
            return;
        }
        match self.bindings.command(key) {
            Some(Command::Step) => self.obey(Command::Step),
            _ if repeat => {}
            Some(Command::Tilt(edge)) => self.steering.keys.press(
                key,
                edge,
                key == KeyCode::KeyW && self.can_tap_w(),
                self.clock.after(late),
            ),
            Some(command) => self.obey(command),
            None => {}
        }
    }

    pub(super) fn release(&mut self, key: KeyCode, late: f64) {
        self.scene_keys.release(key, self.clock.after(late));
        if self.steering.keys.release(key, self.clock.after(late)) {
            self.obey(Command::Wireframe);
        }
    }

    pub(super) fn lose_focus(&mut self) {
        self.steering.keys.clear();
        self.scene_keys.clear();
    }

    pub(super) fn can_tap_w(&self) -> bool {
        self.session.simulation().scene().keys.tap_w
            && self.bindings.tilts(KeyCode::KeyW)
            && !self.scene_takes("KeyW")
    }

    pub(super) fn obey(&mut self, command: Command) {
        match command {
            Command::Tilt(_) => {}
            Command::Wireframe => self.view.wireframe ^= true,
            Command::Debug => self.view.debug ^= true,
            Command::Camera => {
                self.view.camera.look_from(after(&Viewpoint::ALL, self.view.camera.viewpoint()))
            }
            Command::Poke => {
                if let Some(body) = self.view.selected(self.session.world()) {
                    self.act(Action::Poke {
                        body: body.name().to_owned(),
                        away: self.view.camera.world_from_screen(DVec2::NEG_Y).into(),
                    });
                }
            }
            Command::Autopilot => {
                self.act(Action::Autopilot(!self.session.simulation().is_piloted()))
            }
            Command::Level => self.act(Action::Aim([0.0; 2])),
            Command::Restart => self.act(Action::Restart),
            Command::Pause => self.paused ^= true,
            Command::Step => self.single_steps += u32::from(self.paused),
            Command::SlowMotion => self.clock.speed = after(&SPEEDS, self.clock.speed),
            Command::NextScene => self.open_scene(self.scenes.next()),
            Command::Screenshot => self.wants_screenshot = true,
            Command::Lab => (self.lab.is_open, self.lab.rebinding) = (!self.lab.is_open, None),
            Command::Help => self.shows_help ^= true,
            Command::Quit => self.quitting = true,
        }
    }

    /// If it cannot be read, the last scene runs on.
    pub(super) fn open_scene(&mut self, index: usize) {
        let opened = self.scenes.open(index, |source| self.session.open(source));
        if opened.is_ok() {
            self.view.catch_up(&self.session);
            self.score.reset(self.session.simulation());
            self.jump();
            (self.paused, self.notice) = (false, None);
        }
        self.report(opened);
    }

    pub(super) fn open_file(&mut self, path: &Path) {
        let (index, openings) = (self.scenes.add(path), self.session.openings);
        self.open_scene(index);
        if let Some(assumed) =
            self.session.source().assumed.as_ref().filter(|_| self.session.openings != openings)
        {
            self.tell(format!("This model: {assumed}."));
        }
    }

    /// The same scene from its changed files, seen from where it was.
    pub(super) fn reload(&mut self) {
        let (old, paused, was_piloted) =
            (self.view.clone(), self.paused, self.session.simulation().is_piloted());
        let settings = self.session.simulation().scene().view;
        self.open_scene(self.scenes.current());
        if self.session.simulation().scene().view == settings {
            self.view.look_as(&old);
        }
        if was_piloted && !self.session.simulation().is_piloted() {
            self.act(Action::Autopilot(true));
        }
        self.paused = paused;
        if self.notice.is_none() {
            self.tell("The scene is as its file has it.".to_owned());
        }
    }

    /// Writes a new file that is named after the scene, and says so.
    pub(super) fn save_file(
        &mut self,
        ending: &str,
        write: impl FnOnce(&mut std::fs::File) -> std::io::Result<()>,
    ) {
        let source = self.session.source();
        let stem = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy();
        // A scene goes beside the one that it came from, where it finds its meshes.
        let folder = self.folders.output.join(if ending == "toml" {
            source.files.folder()
        } else {
            Default::default()
        });
        match files::write_fresh(&folder, &stem, ending, write) {
            Ok(path) => self.tell(format!("Saved {}", path.display())),
            Err(error) => self.report(Err(error)),
        }
    }
}
