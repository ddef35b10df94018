//! What each key does. Keys are bound by their place on the keyboard.

use super::keys::Edge;
use winit::keyboard::KeyCode;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Command {
    Tilt(Edge),
    Wireframe,
    Debug,
    Poke,
    Autopilot,
    Level,
    Restart,
    Pause,
    Step,
    NextScene,
    Help,
    Quit,
}

pub(super) fn command(key: KeyCode) -> Option<Command> {
    Some(match key {
        KeyCode::KeyW | KeyCode::ArrowUp => Command::Tilt(Edge::Far),
        KeyCode::KeyA | KeyCode::ArrowLeft => Command::Tilt(Edge::Left),
        KeyCode::KeyS | KeyCode::ArrowDown => Command::Tilt(Edge::Near),
        KeyCode::KeyD | KeyCode::ArrowRight => Command::Tilt(Edge::Right),
        KeyCode::KeyF => Command::Wireframe,
        KeyCode::KeyG => Command::Debug,
        KeyCode::Space => Command::Poke,
        KeyCode::KeyO => Command::Autopilot,
        KeyCode::KeyL => Command::Level,
        KeyCode::KeyR => Command::Restart,
        KeyCode::KeyP => Command::Pause,
        KeyCode::Period => Command::Step,
        KeyCode::KeyN => Command::NextScene,
        KeyCode::KeyH => Command::Help,
        KeyCode::Escape => Command::Quit,
        _ => return None,
    })
}
