//! The selected body's motion and energy against time.

use super::{figure, heading};
use crate::app::play::Play;
use crate::app::theme::rgb;
use crate::sim::Sheet;
use crate::view::Sample;
use egui::{RichText, Ui};
use egui_plot::{Line, LineStyle, Plot};

const SECONDS_SHOWN: f64 = 8.0;
/// About one for each point of the plot's width.
const MOST_POINTS: usize = 320;

/// Its name in the legend and in the CSV, its colour, and its value if it has one.
struct Curve(&'static str, &'static str, [u8; 3], fn(&Sample) -> Option<f64>);

const RED: [u8; 3] = [255, 120, 110];
const GREEN: [u8; 3] = [120, 225, 160];
const BLUE: [u8; 3] = [130, 190, 255];
const YELLOW: [u8; 3] = [255, 220, 80];
const ORANGE: [u8; 3] = [255, 165, 70];
const VIOLET: [u8; 3] = [200, 150, 255];
/// What theory says is drawn dashed, in this colour.
const THEORY: [u8; 3] = [240, 243, 250];

const MOTION: [(&str, &str, &[Curve]); 4] = [
    (
        "position",
        "m",
        &[
            Curve("x", "x", RED, |sample| Some(sample.position.x)),
            Curve("y", "y", GREEN, |sample| Some(sample.position.y)),
            Curve("z", "z", BLUE, |sample| Some(sample.position.z)),
            Curve("closed form", "closed_form_x", THEORY, |sample| Some(sample.closed_form?.0.x)),
            Curve("", "closed_form_y", THEORY, |sample| Some(sample.closed_form?.0.y)),
            Curve("", "closed_form_z", THEORY, |sample| Some(sample.closed_form?.0.z)),
        ],
    ),
    (
        "speed",
        "m/s",
        &[
            Curve("speed", "speed", GREEN, |sample| Some(sample.speed)),
            Curve("closed form", "closed_form_speed", THEORY, |sample| Some(sample.closed_form?.1)),
        ],
    ),
    ("spin", "rad/s", &[Curve("spin", "spin", YELLOW, |sample| Some(sample.spin))]),
    ("slip", "m/s", &[Curve("slip", "slip", RED, |sample| Some(sample.slip))]),
];

const ENERGY: &[Curve] = &[
    Curve("translation", "translation", GREEN, |sample| Some(sample.energies[0])),
    Curve("rotation", "rotation", YELLOW, |sample| Some(sample.energies[1])),
    Curve("height", "height", BLUE, |sample| Some(sample.energies[2])),
    Curve("loss", "loss", RED, |sample| Some(sample.ledger.loss)),
    Curve("minus work done on it", "minus_work", VIOLET, |sample| Some(-sample.ledger.work)),
    Curve("sum", "sum", THEORY, |sample| Some(sample.total())),
    Curve("springs", "springs", ORANGE, |sample| sample.springs),
];

pub(super) fn show(ui: &mut Ui, play: &mut Play) {
    let height = ((ui.available_height() - 190.0) / 2.0).max(90.0);
    ui.horizontal(|ui| {
        for (index, (name, ..)) in MOTION.iter().enumerate() {
            ui.selectable_value(&mut play.lab.plotted, index, *name);
        }
    });
    let (now, (name, unit, curves)) = (play.session.world().time(), MOTION[play.lab.plotted]);
    let recent = play.view.trace.this_run(now, SECONDS_SHOWN);
    // Counted from the first sample ever, so that the same ones are kept from frame to frame.
    let stride = (recent.len() / MOST_POINTS + 1) as u64;
    let samples: Vec<&Sample> = recent
        .clone()
        .filter(|sample| sample.number.is_multiple_of(stride))
        .chain(recent.last())
        .collect();
    plot(ui, name, unit, curves, &samples, now, height);
    heading(ui, "Energy");
    plot(ui, "energy", "J", ENERGY, &samples, now, height);
    if ui.button("Export as CSV").clicked() {
        let samples: Vec<Sample> = play.view.trace.recent(now, f64::INFINITY).copied().collect();
        play.save_file("csv", |file| export(file, &samples));
    }
}

fn plot(
    ui: &mut Ui,
    id: &str,
    unit: &'static str,
    curves: &[Curve],
    samples: &[&Sample],
    now: f64,
    height: f32,
) {
    let still = Plot::new(id)
        .height(height)
        .allow_drag(false)
        .allow_zoom(false)
        .allow_scroll(false)
        .allow_boxed_zoom(false)
        .allow_axis_zoom_drag(false);
    let axes = still
        .include_x((now - SECONDS_SHOWN).max(0.0))
        .include_x(now.max(2.0))
        .include_y(0.0)
        .include_y(1e-6)
        .y_axis_min_width(44.0);
    let axes = axes
        .x_axis_formatter(|mark, _| format!("{} s", mark.value as f32))
        .y_axis_formatter(|mark, _| {
            if mark.value == 0.0 || mark.value.abs() > 5e-4 {
                (mark.value as f32).to_string()
            } else {
                format!("{:e}", mark.value as f32)
            }
        })
        .grid_color(crate::app::theme::FAINT)
        .set_margin_fraction(egui::vec2(0.01, 0.1));
    axes.x_grid_spacer(ticks).y_grid_spacer(ticks).show(ui, |plot| {
        for Curve(name, _, color, value) in curves {
            let runs = samples
                .chunk_by(|a, b| value(a).is_some() && value(b).is_some())
                .filter(|run| run.len() > 1);
            for run in runs {
                let line = Line::new(
                    *name,
                    run.iter()
                        .filter_map(|sample| Some([sample.time, value(sample)?]))
                        .collect::<Vec<_>>(),
                )
                .color(rgb(*color));
                plot.line(if *color == THEORY {
                    line.width(1.0).style(LineStyle::dashed_loose())
                } else {
                    line.width(3.0)
                });
            }
        }
    });
    ui.horizontal_wrapped(|ui| {
        ui.spacing_mut().item_spacing.y = 0.0;
        ui.style_mut().wrap_mode = Some(egui::TextWrapMode::Extend);
        ui.small(format!("In {unit}:"));
        for Curve(name, _, color, value) in curves.iter().filter(|curve| !curve.0.is_empty()) {
            // A lone curve has room for its value, and the sum's is the point of it.
            let text = match samples.last().and_then(|sample| value(sample)) {
                Some(value) if curves.len() <= 2 || *name == "sum" => {
                    format!("{name} {}", figure(value))
                }
                None => continue,
                _ => (*name).to_owned(),
            };
            ui.small(RichText::new(text).color(rgb(*color)));
        }
    });
}

/// Three to six round numbers, all drawn alike.
fn ticks(
    egui_plot::GridInput { bounds: (low, high), .. }: egui_plot::GridInput,
) -> Vec<egui_plot::GridMark> {
    let decade = 10f64.powf(((high - low) / 6.0).log10().floor());
    let step = [1.0, 2.0, 5.0]
        .into_iter()
        .map(|factor| factor * decade)
        .find(|step| high - low <= 6.0 * step)
        .unwrap_or(10.0 * decade);
    let values = (0..7)
        .map(|index| ((low / step).ceil() + f64::from(index)) * step + 0.0)
        .filter(|&value| value <= high);
    values.map(|value| egui_plot::GridMark { value, step_size: high - low }).collect()
}

fn export(file: &mut Vec<u8>, samples: &[Sample]) -> std::io::Result<()> {
    let curves = || MOTION.iter().flat_map(|(.., curves)| *curves).chain(ENERGY);
    let mut sheet =
        Sheet::new(file, ["t", "state"].into_iter().chain(curves().map(|curve| curve.1)))?;
    for sample in samples {
        sheet.numbers(&[sample.time])?;
        sheet.words([sample.state.map_or("", |state| state.name())])?;
        for curve in curves() {
            match curve.3(sample) {
                Some(value) => sheet.numbers(&[value])?,
                None => sheet.words([""])?,
            }
        }
        sheet.end_row()?;
    }
    sheet.finish().map(drop)
}
