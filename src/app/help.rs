//! The keys, at the foot of the picture.

use super::bindings::Command;
use super::keys::Edge;
use super::play::Play;
use super::theme::{BRIGHT, SOFT};
use egui::{Sense, Ui};

/// It goes round the names of keys, and is on no key itself.
const MARK: char = '\0';

fn hint(key: &str, job: &str) -> String {
    format!("{MARK}{key}{MARK}: {job}")
}

fn lines(play: &Play) -> Vec<Vec<String>> {
    let (simulation, keys) = (play.session.simulation(), &play.session.simulation().scene().keys);
    let entry = |command, job: &str| hint(play.bindings.name(command), job);
    if !play.shows_help {
        return vec![vec![entry(Command::Help, "help")]];
    }
    let edges = [Edge::Far, Edge::Left, Edge::Near, Edge::Right]
        .map(|edge| play.bindings.name(Command::Tilt(edge)));
    let edges = edges.join(if edges.iter().all(|name| name.len() == 1) { "" } else { " " });
    let tilting = if simulation.follows_a_log() {
        "the tilt log drives the board".to_owned()
    } else {
        format!("{MARK}{edges}{MARK} or {}", hint("arrows", "tilt"))
    };
    let wireframe = if play.can_tap_w() {
        let key = play.bindings.layout.label("KeyW");
        [hint(&format!("tap {key}"), "wireframe"), hint(&format!("hold {key}"), "tilt")].join(", ")
    } else {
        entry(Command::Wireframe, "wireframe")
    };
    let first = vec![
        tilting,
        wireframe,
        entry(Command::Level, "level"),
        entry(Command::Restart, "restart"),
        entry(Command::Poke, "poke"),
    ];
    let drag = if keys.drag_tilts {
        [hint("drag", "tilt"), hint("right drag", "orbit")]
    } else {
        [hint("drag", "orbit"), hint("wheel", "zoom")]
    };
    let rest = [
        (Command::Autopilot, "autopilot"),
        (Command::Pause, "pause"),
        (Command::NextScene, "next scene"),
        (Command::Lab, "the lab"),
        (Command::Help, "hide help"),
    ];
    let second = [drag.join(", ")]
        .into_iter()
        .chain(rest.map(|(command, job)| entry(command, job)))
        .chain([entry(Command::Quit, "quit")]);
    vec![first, second.collect()]
}

pub(super) fn show(ui: &mut Ui, play: &Play, width: f32) {
    let unbroken = |line: &Vec<String>| {
        line.iter().map(|entry| entry.replace(' ', "\u{a0}")).collect::<Vec<_>>().join("     ")
    };
    let text = lines(play).iter().map(unbroken).collect::<Vec<_>>().join("\n");
    let mut job = egui::text::LayoutJob { halign: egui::Align::Center, ..Default::default() };
    for (part, color) in text.split(MARK).zip([SOFT, BRIGHT].into_iter().cycle()) {
        let format = egui::TextFormat::simple(egui::FontId::proportional(14.0), color);
        job.append(part, 0.0, egui::TextFormat { line_height: Some(20.0), ..format });
    }
    job.wrap.max_width = width.max(40.0);
    let galley = ui.painter().layout_job(job);
    let (area, _) = ui.allocate_exact_size(galley.size(), Sense::hover());
    ui.painter().galley(area.center_top(), galley, SOFT);
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::sim::session::Session;
    use winit::keyboard::KeyCode;

    #[test]
    fn it_names_the_letters_that_are_printed_on_the_keys() {
        let help = |letters: &str| {
            let session = Session::new(crate::SceneSource::open("rolling").unwrap()).unwrap();
            let mut play = Play::new(session, Default::default());
            for (key, letter) in [KeyCode::KeyW, KeyCode::KeyA].into_iter().zip(letters.chars()) {
                play.bindings.layout.set(key, Some(letter));
            }
            lines(&play)[0][..2].join("; ").replace(MARK, "")
        };
        assert_eq!(help("zq"), "ZQSD or arrows: tilt; tap Z: wireframe, hold Z: tilt");
        assert_eq!(help("цф"), "WASD or arrows: tilt; tap W: wireframe, hold W: tilt");
    }
}
