//! The lab: a panel of pages beside the picture, and a timeline under it.

mod change;
mod joints;
mod keys;
mod plots;
mod scenes;
mod see;
mod sliders;
mod timeline;

use super::play::Play;
use super::theme::BRIGHT;
use crate::view::Marks;
use egui::{RichText, Ui};

const WIDTH: f32 = 336.0;
/// Points. In a narrower window, such as a phone's, the panel goes under the picture.
const NARROWEST_FOR_A_SIDE: f32 = 600.0;

type Page = (&'static str, fn(&mut Ui, &mut Play));

const PAGES: [Page; 5] = [
    ("See", see::show),
    ("Plots", plots::show),
    ("Change", change::show),
    ("Scenes", scenes::show),
    ("Keys", keys::show),
];

pub(super) struct Lab {
    pub is_open: bool,
    page: usize,
    pub marks: Marks,
    /// The command that waits for its new key.
    pub rebinding: Option<usize>,
    /// Which of position, speed, spin and slip is plotted over the energy.
    plotted: usize,
    swipe: sliders::Swipe,
}

impl Default for Lab {
    fn default() -> Self {
        Self {
            is_open: false,
            page: 0,
            marks: Marks::new(true, true),
            rebinding: None,
            plotted: 0,
            swipe: Default::default(),
        }
    }
}

pub(super) fn show(ui: &mut Ui, play: &mut Play) {
    let frame = egui::Frame::side_top_panel(ui.style()).inner_margin(10);
    let panel = match ui.available_width() < NARROWEST_FOR_A_SIDE {
        true => egui::Panel::bottom("lab below").exact_size(0.44 * ui.available_height()),
        false => egui::Panel::right("lab").exact_size(WIDTH),
    };
    egui::Panel::bottom("timeline")
        .frame(frame)
        .resizable(false)
        .show(ui, |ui| timeline::show(ui, play));
    panel.frame(frame).resizable(false).show(ui, |ui| {
        ui.horizontal(|ui| {
            for (index, (name, _)) in PAGES.iter().enumerate() {
                ui.selectable_value(&mut play.lab.page, index, *name);
            }
        });
        ui.separator();
        let (name, page) = PAGES[play.lab.page];
        egui::ScrollArea::vertical().id_salt(name).auto_shrink(false).show(ui, |ui| page(ui, play));
    });
}

fn heading(ui: &mut Ui, text: &str) {
    ui.add_space(5.0);
    ui.label(RichText::new(text).color(BRIGHT));
}

/// To four significant digits.
fn figure(number: f64) -> String {
    match number.abs() {
        ..1e-12 => "0".to_owned(),
        1e-3..1e4 => format!("{number:.*}", (3.0 - number.abs().log10().floor()) as usize),
        _ => format!("{number:.3e}"),
    }
}
