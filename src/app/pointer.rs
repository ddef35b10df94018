//! What the mouse and fingers do to the picture.

use super::play::Play;
use egui::{PointerButton, Rect, Sense, Ui};
use glam::Vec2;

pub(super) fn to_glam(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

/// Otherwise it orbits.
pub(super) fn a_finger_tilts(play: &Play) -> bool {
    play.session.world().board().is_some() && play.steering.phone.is_none()
}

pub(super) fn handle(ui: &mut Ui, area: Rect, play: &mut Play) {
    let picture = ui.interact(area, ui.scope_id().with("picture"), Sense::click_and_drag());
    let (touches, pinch) = ui.input(|input| (input.any_touches(), input.multi_touch()));
    let pinch = pinch.filter(|pinch| area.contains(pinch.start_pos));
    // The finger that stays longer after a pinch must not tilt.
    play.steering.is_pinching = pinch.is_some() || (play.steering.is_pinching && touches);
    if let Some(pointer) = picture.interact_pointer_pos().filter(|_| picture.clicked()) {
        play.view.pick(play.session.world(), to_glam(pointer - area.min), to_glam(area.size()));
    }
    // In its first frame a drag's delta also holds the way that the pointer came before the press.
    let drag = if picture.drag_started() { Vec2::ZERO } else { to_glam(picture.drag_delta()) };
    let primary_tilts = match touches {
        true => a_finger_tilts(play),
        false => play.session.simulation().scene().keys.drag_tilts,
    };
    let tilting_button =
        if primary_tilts { PointerButton::Primary } else { PointerButton::Secondary };
    let camera = &mut play.view.camera;
    if play.steering.is_pinching {
        play.steering.drag = None;
        camera.orbit(pinch.map_or(Vec2::ZERO, |pinch| to_glam(pinch.translation_delta)));
    } else if picture.dragged_by(tilting_button) {
        *play.steering.drag.get_or_insert_default() += drag.as_dvec2();
    } else {
        play.steering.drag = None;
        camera.orbit(drag);
    }
    // The hint has done its work, and covers part of a small screen.
    if touches && picture.drag_started() {
        play.shows_help = false;
    }
    if picture.double_clicked() {
        camera.reset();
    }
    if picture.hovered() || pinch.is_some() {
        camera.zoom(
            ui.input(|input| input.smooth_scroll_delta.y / 40.0 + 10.0 * input.zoom_delta().ln()),
        );
    }
}
