//! The arrows, the five rolling steps and the friction in use.

use super::{figure, heading};
use crate::app::play::Play;
use crate::app::theme::{ACCENT, BRIGHT, rgb};
use crate::physics::{BallState, Body, ContactReport};
use crate::view::{Arrow, Viewpoint, state_color};
use egui::{Align, Layout, RichText, Ui};

pub(super) fn show(ui: &mut Ui, play: &mut Play) {
    let marks = &mut play.lab.marks;
    egui::Grid::new("arrows").min_col_width(70.0).spacing([6.0, 2.0]).show(ui, |ui| {
        for row in Arrow::ALL.chunks(4) {
            for &arrow in row {
                ui.checkbox(
                    &mut marks.arrows[arrow as usize],
                    RichText::new(arrow.label()).color(rgb(arrow.color())),
                );
            }
            ui.end_row();
        }
    });
    ui.horizontal(|ui| {
        ui.checkbox(&mut marks.trace, "trace");
        ui.checkbox(&mut marks.trail, "trail:");
        for state in [BallState::Rolling, BallState::Slipping, BallState::Airborne] {
            ui.label(RichText::new(state.name()).color(rgb(state_color(Some(state)))));
        }
    });
    ui.horizontal(|ui| {
        ui.label("Camera");
        for (viewpoint, name) in Viewpoint::ALL.into_iter().zip(["whole", "follow", "above"]) {
            if ui.selectable_label(play.view.camera.viewpoint() == viewpoint, name).clicked() {
                play.view.camera.look_from(viewpoint);
            }
        }
    });
    ui.separator();
    let world = play.session.world();
    let Some(body) = play.view.selected(world) else {
        return drop(ui.label("This scene has nothing that moves freely."));
    };
    let grip = world.grip(body);
    friction(ui, grip);
    heading(ui, "The five rolling steps");
    rolling_steps(ui, body, grip);
}

fn friction(ui: &mut Ui, grip: Option<ContactReport>) {
    let (used, limit) =
        grip.map_or((0.0, 0.0), |grip| (grip.friction.length(), grip.friction_limit));
    let share = if limit > 0.0 { used / limit } else { 0.0 };
    heading(ui, &format!("Friction in use: {:.0}%", 100.0 * share));
    let fill = rgb(state_color(Some(if share > 0.999 {
        BallState::Slipping
    } else {
        BallState::Rolling
    })));
    ui.add(egui::ProgressBar::new(share as f32).desired_height(8.0).corner_radius(2).fill(fill));
    let load = grip.map_or(0.0, |grip| grip.load);
    ui.small(format!(
        "{} N of at most μ N = {} N, with load N = {} N",
        figure(used),
        figure(limit),
        figure(load)
    ));
}

fn rolling_steps(ui: &mut Ui, body: &Body, grip: Option<ContactReport>) {
    let values = grip.and_then(|grip| grip.steps).map(|steps| {
        [
            steps.inertia,
            steps.torque.length(),
            steps.spin_rate.length(),
            steps.velocity.length(),
            steps.distance,
        ]
    });
    let steps = [
        ("Inertia about the contact", "Ic = I + m r²", "kg m²"),
        ("Torque about the contact", "τ = m g r (up × n) - m r (n × b)", "N m"),
        ("The spin changes", "dω/dt = τ / Ic", "rad/s²"),
        ("The centre moves", "v = ω × r n + Ω × c", "m/s"),
        ("It stays on the surface", "distance = r", "m"),
    ];
    for (index, (name, equation, unit)) in steps.into_iter().enumerate() {
        ui.horizontal(|ui| {
            ui.label(format!("{}. {name}", index + 1));
            let value =
                values.map_or(String::new(), |values| format!("{} {unit}", figure(values[index])));
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.label(RichText::new(value).color(BRIGHT))
            });
        });
        ui.label(RichText::new(format!("  {equation}")).monospace().color(ACCENT));
    }
    ui.add_space(3.0);
    ui.small(match (values, body.state()) {
        (Some(_), _) => "n is the normal and c the contact. Ω and b come from the board's own motion, and are 0 on a still plane.",
        (_, None) => "These are for a ball. Click on one.",
        (_, Some(BallState::Airborne)) => "In the air there is no contact to turn about.",
        _ if body.path() == Some(crate::Path::Solver) => "It is in a crowd or has several contacts, so the solver moves it.",
        _ => "It slips, so friction is at its limit and turns it about its centre.",
    });
}
