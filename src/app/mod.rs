//! The window: its events, its keys and its panels.

mod best_times;
mod bindings;
mod clock;
mod commands;
mod files;
mod frame_times;
mod help;
mod keys;
mod lab;
mod mouse;
mod overlay;
mod play;
mod readings;
mod score;
mod screen;
mod steering;
#[cfg(test)]
mod tests;
mod theme;
mod visibility;
mod window;

pub(crate) use files::Folders;
pub(crate) use play::Play;

use crate::error::{Error, ErrorKind, Result};
use frame_times::FrameTimes;
use play::Watcher;
use std::panic::{self, AssertUnwindSafe};
use std::sync::atomic::AtomicBool;
use window::App;
use winit::event_loop::EventLoop;

const NO_DISPLAY: &str = "A window needs a desktop with X11 or Wayland, and its libraries \
    (Debian and Ubuntu: apt install libxkbcommon-x11-0 libxcursor1 libxi6; with no screen, also xvfb). \
    `tiltlab simulate` needs neither a display nor a GPU";

/// Plays until the user quits or `interrupted` is set.
pub(crate) fn run(play: Play, interrupted: &AtomicBool, watcher: Watcher) -> Result<FrameTimes> {
    let event_loop = event_loop()?;
    let mut app = App::new(play, interrupted, watcher);
    let ended = event_loop.run_app(&mut app);
    app.outcome.and(app.play.session.save())?;
    ended.map_err(|error| {
        Error::new(format!("the window failed: {error}")).of_kind(ErrorKind::Graphics)
    })?;
    Ok(app.frame_times)
}

fn event_loop() -> Result<EventLoop<()>> {
    // winit panics if a keyboard library is missing, and that deserves the same advice.
    let hook = panic::take_hook();
    panic::set_hook(Box::new(|_| {}));
    let opened = panic::catch_unwind(AssertUnwindSafe(EventLoop::new));
    panic::set_hook(hook);
    opened.ok().and_then(std::result::Result::ok).ok_or_else(|| {
        Error::new(format!("cannot open a window. {NO_DISPLAY}"))
            .with_hint(NO_DISPLAY)
            .of_kind(ErrorKind::Graphics)
    })
}
