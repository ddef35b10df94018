//! What the mouse does to the picture.

use super::play::Play;
use egui::{PointerButton, Rect, Sense, Ui};
use glam::Vec2;

pub(super) fn to_glam(vector: egui::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub(super) fn handle(ui: &mut Ui, area: Rect, play: &mut Play) {
    let picture = ui.interact(area, ui.scope_id().with("picture"), Sense::click_and_drag());
    if let Some(pointer) = picture.interact_pointer_pos().filter(|_| picture.clicked()) {
        play.view.pick(play.session.world(), to_glam(pointer - area.min), to_glam(area.size()));
    }
    let camera = &mut play.view.camera;
    // In its first frame a drag's delta also holds the way that the pointer came before the press.
    let drag = if picture.drag_started() { Vec2::ZERO } else { to_glam(picture.drag_delta()) };
    let tilting_button = if play.session.simulation().scene().keys.drag_tilts {
        PointerButton::Primary
    } else {
        PointerButton::Secondary
    };
    if picture.dragged_by(tilting_button) {
        *play.steering.drag.get_or_insert_default() += drag.as_dvec2();
    } else {
        play.steering.drag = None;
        camera.orbit(drag);
    }
    if picture.double_clicked() {
        camera.reset();
    }
    if picture.hovered() {
        camera.zoom(
            ui.input(|input| input.smooth_scroll_delta.y / 40.0 + 10.0 * input.zoom_delta().ln()),
        );
    }
}
