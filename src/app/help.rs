//! The keys, at the foot of the picture.

use super::bindings::Command;
use super::keys::Edge;
use super::play::Play;
use super::theme::{BRIGHT, SOFT};
use egui::{Sense, Ui};

/// Stars mark the names of keys.
fn lines(play: &Play) -> Vec<Vec<String>> {
    let (simulation, keys) = (play.session.simulation(), &play.session.simulation().scene().keys);
    let entry = |command, job: &str| format!("*{}*: {job}", play.bindings.name(command));
    if !play.shows_help {
        return vec![vec![entry(Command::Help, "help")]];
    }
    let edges = [Edge::Far, Edge::Left, Edge::Near, Edge::Right]
        .map(|edge| play.bindings.name(Command::Tilt(edge)));
    let edges = edges.join(if edges.iter().all(|name| name.len() == 1) { "" } else { " " });
    let tilting = if simulation.follows_a_log() {
        "the tilt log drives the board".to_owned()
    } else {
        format!("*{edges}* or *arrows*: tilt")
    };
    let wireframe = if play.can_tap_w() {
        "*tap W*: wireframe, *hold W*: tilt".to_owned()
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
        "*drag*: tilt, *right drag*: orbit"
    } else {
        "*drag*: orbit, *wheel*: zoom"
    };
    let rest = [
        (Command::Autopilot, "autopilot"),
        (Command::Pause, "pause"),
        (Command::NextScene, "next scene"),
        (Command::Lab, "the lab"),
        (Command::Help, "hide help"),
    ];
    let second = [drag.to_owned()]
        .into_iter()
        .chain(rest.map(|(command, job)| entry(command, job)))
        .chain(["*Esc*: quit".to_owned()]);
    vec![first, second.collect()]
}

pub(super) fn show(ui: &mut Ui, play: &Play, width: f32) {
    let unbroken = |line: &Vec<String>| {
        line.iter().map(|entry| entry.replace(' ', "\u{a0}")).collect::<Vec<_>>().join("     ")
    };
    let text = lines(play).iter().map(unbroken).collect::<Vec<_>>().join("\n");
    let mut job = egui::text::LayoutJob { halign: egui::Align::Center, ..Default::default() };
    for (part, color) in text.split('*').zip([SOFT, BRIGHT].into_iter().cycle()) {
        let format = egui::TextFormat::simple(egui::FontId::proportional(14.0), color);
        job.append(part, 0.0, egui::TextFormat { line_height: Some(20.0), ..format });
    }
    job.wrap.max_width = width.max(40.0);
    let galley = ui.painter().layout_job(job);
    let (area, _) = ui.allocate_exact_size(galley.size(), Sense::hover());
    ui.painter().galley(area.center_top(), galley, SOFT);
}
