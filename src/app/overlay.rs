//! Lays out the window: the lab, the picture beside it, and the cards over the picture.

use super::bindings::Command;
use super::mouse::to_glam;
use super::play::Play;
use super::theme::{ACCENT, BRIGHT};
use super::{help, lab, mouse, readings};
use crate::render::paint_labels;
use crate::view::DrawList;
use egui::{Align2, Color32, Rect, RichText, Ui, vec2};
use glam::Vec2;

const MARGIN: f32 = 12.0;

/// Returns the picture, placed within the whole window.
pub(super) fn show(ui: &mut Ui, play: &mut Play) -> DrawList {
    let window = ui.max_rect();
    if play.lab.is_open {
        lab::show(ui, play);
    }
    let area = ui.available_rect_before_wrap();
    mouse::handle(ui, area, play);
    let size = to_glam(area.size()).max(Vec2::ONE);
    let mut list = play.draw(size);
    list.reframe(
        list.clip_from_stage,
        to_glam(window.center() - area.center()) * Vec2::new(2.0, -2.0) / size,
        to_glam(window.size()).max(Vec2::ONE) / size,
    );
    paint_labels(ui.painter(), area, &list.labels);

    let has_readings = area.width() > 400.0;
    card(ui, area, Align2::LEFT_TOP, |ui| {
        ui.set_max_width(
            (area.width() - if has_readings { 290.0 } else { 50.0 }).clamp(60.0, 520.0),
        );
        title(ui, play, area.width() > 700.0 || !play.lab.is_open);
    });
    if has_readings {
        card(ui, area, Align2::RIGHT_TOP, |ui| readings::show(ui, play, area.width() < 1100.0));
    }
    if let Some((seconds, is_record)) = play.score.finish {
        card(ui, area, Align2::CENTER_CENTER, |ui| finish(ui, play, seconds, is_record));
    }
    // The lab lists the keys itself, and needs the room.
    if !play.lab.is_open {
        card(ui, area, Align2::CENTER_BOTTOM, |ui| {
            help::show(ui, play, area.width() - 4.0 * MARGIN)
        });
    }
    list
}

fn card(ui: &Ui, picture: Rect, align: Align2, contents: impl FnOnce(&mut Ui)) {
    let place = align.pos_in_rect(&picture.shrink(MARGIN));
    let area = egui::Area::new(egui::Id::unique(align))
        .pivot(align)
        .fixed_pos(place)
        .interactable(false)
        .fade_in(false);
    let frame = egui::Frame::new()
        .fill(Color32::from_rgba_unmultiplied(10, 14, 22, 180))
        .corner_radius(8)
        .inner_margin(vec2(12.0, 8.0));
    area.show(ui.ctx(), |ui| frame.show(ui, contents));
}

fn title(ui: &mut Ui, play: &Play, has_room: bool) {
    let (scene, key) = (play.session.simulation().scene(), |command| play.bindings.name(command));
    let name = std::path::Path::new(scene.name()).file_name().unwrap_or_default().to_string_lossy();
    ui.label(RichText::new(name).size(20.0).color(BRIGHT));
    if has_room && !scene.description().is_empty() {
        ui.label(scene.description());
    }
    let status = if let Some(fault) = &play.fault {
        Some(format!("{fault}\n{} starts again.", key(Command::Restart)))
    } else if play.paused {
        Some(format!(
            "Paused. {} plays on, and {} takes one step.",
            key(Command::Pause),
            key(Command::Step)
        ))
    } else if let Some(share) = play.clock.lagging() {
        Some(format!("This machine cannot keep up, so time runs at {:.0}%.", 100.0 * share))
    } else if play.session.is_replaying() {
        let way = if scene.motor_keys.is_empty() { "Tilt" } else { "Play" };
        Some(format!("Replaying. {way} to take over."))
    } else {
        (play.clock.speed < 1.0).then(|| format!("Slow motion: {}x", play.clock.speed))
    };
    for line in play.notice.as_ref().map(|(notice, _)| notice).into_iter().chain(&status) {
        ui.label(RichText::new(line).color(ACCENT));
    }
}

fn finish(ui: &mut Ui, play: &Play, seconds: f64, is_record: bool) {
    ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
    ui.label(RichText::new(format!("Finished in {seconds:.2} s")).size(28.0).color(BRIGHT));
    if is_record {
        ui.label(RichText::new("Your best time!").size(18.0).color(ACCENT));
    }
    ui.label(format!(
        "{} plays again, and {} opens the next scene.",
        play.bindings.name(Command::Restart),
        play.bindings.name(Command::NextScene)
    ));
}
