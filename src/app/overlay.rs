//! What is written over the picture, and what the mouse does to it.

use super::play::Play;
use crate::physics::BallState;
use egui::{Align2, Color32, RichText, Sense, Stroke, Ui, vec2};
use glam::{DVec2, Vec2};

const BRIGHT: Color32 = Color32::from_rgb(236, 240, 247);
const SOFT: Color32 = Color32::from_rgb(166, 178, 198);
const FAINT: Color32 = Color32::from_rgb(74, 86, 108);
const ACCENT: Color32 = Color32::from_rgb(255, 170, 92);
const MARGIN: f32 = 14.0;

pub(super) fn context() -> egui::Context {
    let context = egui::Context::default();
    context.set_theme(egui::Theme::Dark);
    context.all_styles_mut(|style| {
        style.interaction.selectable_labels = false;
        style.visuals.widgets.noninteractive.fg_stroke.color = SOFT;
        style.text_styles.insert(egui::TextStyle::Body, egui::FontId::proportional(14.0));
    });
    context
}

pub(super) fn show(ui: &mut Ui, play: &mut Play) {
    steer_camera(ui, play);
    let width = ui.max_rect().width();
    corner(ui, Align2::LEFT_TOP, |ui| {
        let scene = play.simulation.scene();
        ui.set_max_width((width - 280.0).clamp(120.0, 520.0));
        ui.label(RichText::new(scene.name()).size(20.0).color(BRIGHT));
        if !scene.description().is_empty() {
            ui.label(scene.description());
        }
        if let Some(notice) = &play.notice {
            ui.label(RichText::new(notice).color(ACCENT));
        }
        if let Some(fault) = &play.fault {
            ui.label(RichText::new(format!("{fault}\nR starts again.")).color(ACCENT));
        } else if play.paused {
            ui.label(RichText::new("Paused. P plays on, and . takes one step.").color(ACCENT));
        }
    });
    if width > 420.0 {
        corner(ui, Align2::RIGHT_TOP, |ui| readings(ui, play));
    }
    if let Some((seconds, is_record)) = play.finish {
        corner(ui, Align2::CENTER_CENTER, |ui| {
            ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
            ui.label(RichText::new(format!("Finished in {seconds:.2} s")).size(28.0).color(BRIGHT));
            if is_record {
                ui.label(RichText::new("Your best time!").size(18.0).color(ACCENT));
            }
            ui.label("R plays again, and N opens the next scene.");
        });
    }
    corner(ui, Align2::CENTER_BOTTOM, |ui| help(ui, play, width));
}

fn steer_camera(ui: &mut Ui, play: &mut Play) {
    let picture =
        ui.interact(ui.max_rect(), ui.scope_id().with("picture"), Sense::click_and_drag());
    if let Some(pointer) = picture.interact_pointer_pos().filter(|_| picture.clicked()) {
        play.view.pick(
            play.simulation.world(),
            Vec2::new(pointer.x, pointer.y),
            Vec2::new(picture.rect.width(), picture.rect.height()),
        );
    }
    let camera = &mut play.view.camera;
    // In its first frame a drag's delta also holds the way that the pointer came before the press.
    let drag = if picture.drag_started() { egui::Vec2::ZERO } else { picture.drag_delta() };
    let drag = Vec2::new(drag.x, drag.y);
    let tilting_button = if play.simulation.scene().keys.drag_tilts {
        egui::PointerButton::Primary
    } else {
        egui::PointerButton::Secondary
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

fn corner(ui: &Ui, align: Align2, contents: impl FnOnce(&mut Ui)) {
    let area = egui::Area::new(egui::Id::unique(align))
        .anchor(align, -MARGIN * align.to_sign())
        .interactable(false)
        .fade_in(false);
    let card = egui::Frame::new()
        .fill(Color32::from_rgba_unmultiplied(10, 14, 22, 170))
        .corner_radius(8)
        .inner_margin(vec2(12.0, 8.0));
    area.show(ui.ctx(), |ui| card.show(ui, contents));
}

fn readings(ui: &mut Ui, play: &Play) {
    let world = play.simulation.world();
    ui.horizontal_top(|ui| {
        if let (Some(tilt), Some(limits)) = (world.tilt(), world.servo_limits()) {
            let [right, near] =
                [DVec2::X, DVec2::Y].map(|side| play.view.camera.world_from_screen(side).dot(tilt));
            dial(
                ui,
                vec2(right as f32, near as f32) / limits.tilt.max(tilt.length()).max(1e-9) as f32,
            );
        }
        egui::Grid::new("readings").spacing([0.0, 2.0]).min_col_width(52.0).show(ui, |ui| {
            let mut row = |name: &str, value: String, color: Color32| {
                ui.label(name);
                ui.label(RichText::new(format!("{value:<10}")).monospace().color(color));
                ui.end_row();
            };
            match world.tilt() {
                Some(tilt) => row("tilt", format!("{:.1}°", tilt.length().to_degrees()), BRIGHT),
                None => row("time", format!("{:.1} s", world.time()), BRIGHT),
            }
            if play.simulation.is_piloted() {
                row("driver", "autopilot".to_owned(), ACCENT);
            }
            if !play.simulation.scene().goals.is_empty() {
                row(
                    "time",
                    format!("{:.1} s", play.simulation.attempt.seconds(world.time())),
                    ACCENT,
                );
                row(
                    "best",
                    play.best.map_or("none yet".to_owned(), |best| format!("{best:.2} s")),
                    BRIGHT,
                );
            }
            if let Some(body) = play.view.selected(world) {
                if world.bodies.roster.dynamic.len() > 1 {
                    row("body", body.name().chars().take(14).collect(), BRIGHT);
                }
                row("speed", format!("{:.2} m/s", body.velocity().length()), BRIGHT);
                match body.state() {
                    Some(state) => row("state", state.name().to_owned(), state_color(state)),
                    None => row("spin", format!("{:.1} rad/s", body.spin().length()), BRIGHT),
                }
                if let Some(path) = body.path().filter(|_| play.view.debug) {
                    row("path", path.name().to_owned(), BRIGHT);
                }
            }
        });
    });
}

fn state_color(state: BallState) -> Color32 {
    match state {
        BallState::Airborne => Color32::from_rgb(130, 190, 255),
        BallState::Slipping => Color32::from_rgb(255, 120, 110),
        BallState::Rolling => Color32::from_rgb(120, 225, 160),
        BallState::Resting => BRIGHT,
    }
}

/// A dot that lies towards the low edge, and on the rim at the steepest tilt.
fn dial(ui: &mut Ui, tilt: egui::Vec2) {
    const RADIUS: f32 = 25.0;
    let (area, painter) =
        ui.allocate_painter(egui::Vec2::splat(2.0 * RADIUS + 8.0), Sense::hover());
    let (middle, stroke) = (area.rect.center(), Stroke::new(1.0, FAINT));
    painter.circle_stroke(middle, RADIUS, stroke);
    for arm in [vec2(RADIUS, 0.0), vec2(0.0, RADIUS)] {
        painter.line_segment([middle - arm, middle + arm], stroke);
    }
    painter.circle_filled(middle + RADIUS * tilt, 4.0, ACCENT);
}

fn help(ui: &mut Ui, play: &Play, width: f32) {
    let tilting = if play.simulation.follows_a_log() {
        "the tilt log drives the board"
    } else {
        "*WASD* or *arrows*: tilt"
    };
    let wireframe = if play.simulation.scene().keys.tap_w && !play.simulation.follows_a_log() {
        "*tap W*: wireframe, *hold W*: tilt"
    } else {
        "*F*: wireframe"
    };
    let lines: &[&[&str]] = match play.shows_help {
        true => &[
            &[tilting, wireframe, "*L*: level", "*R*: restart", "*Space*: poke", "*O*: autopilot"],
            &[
                if play.simulation.scene().keys.drag_tilts {
                    "*drag*: tilt, *right drag*: orbit"
                } else {
                    "*drag*: orbit"
                },
                "*wheel*: zoom",
                "*click*: select",
                "*G*: contacts",
                "*P*: pause",
                "*N*: next scene",
                "*H*: hide help",
                "*Esc*: quit",
            ],
        ],
        false => &[&["*H*: help"]],
    };
    // Stars mark the names of keys.
    let unbroken = |entry: &&str| entry.replace(' ', "\u{a0}");
    let text = lines
        .iter()
        .map(|line| line.iter().map(unbroken).collect::<Vec<_>>().join("      "))
        .collect::<Vec<_>>()
        .join("\n");
    let mut job = egui::text::LayoutJob { halign: egui::Align::Center, ..Default::default() };
    for (part, color) in text.split('*').zip([SOFT, BRIGHT].into_iter().cycle()) {
        let format = egui::TextFormat::simple(egui::FontId::proportional(14.0), color);
        job.append(part, 0.0, egui::TextFormat { line_height: Some(20.0), ..format });
    }
    job.wrap.max_width = (width - 4.0 * MARGIN).max(40.0);
    let galley = ui.painter().layout_job(job);
    let (area, _) = ui.allocate_exact_size(galley.size(), Sense::hover());
    ui.painter().galley(area.center_top(), galley, SOFT);
}
