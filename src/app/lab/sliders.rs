//! Sliders that each ask for a `--set`.

use egui::{Slider, SliderClamping, Ui};
use std::ops::RangeInclusive;

/// The settings that the sliders have asked for in this frame.
pub(super) struct Sliders<'a> {
    pub ui: &'a mut Ui,
    pub settings: Vec<String>,
}

impl Sliders<'_> {
    /// Returns the new value, if it was moved. A range above zero is logarithmic.
    pub fn add(
        &mut self,
        label: &str,
        unit: &str,
        old: f64,
        range: RangeInclusive<f64>,
    ) -> Option<f64> {
        let (mut value, logarithmic) = (old, *range.start() > 0.0);
        let slider = Slider::new(&mut value, range)
            .text(label)
            .suffix(unit)
            .logarithmic(logarithmic)
            .clamping(SliderClamping::Never);
        let slider = slider
            .update_while_editing(false)
            .custom_parser(|text| text.trim().replace(',', ".").parse().ok());
        let response = self.ui.add(slider.custom_formatter(|value, _| short(value)));
        // A drag gives the very number that is shown, so that a sum by hand agrees.
        let value = if response.is_pointer_button_down_on() {
            short(value).parse().unwrap_or(value)
        } else {
            value
        };
        response.changed().then_some(value).filter(|&value| value != old && value.is_finite())
    }

    pub fn set(
        &mut self,
        key: &str,
        label: &str,
        unit: &str,
        old: f64,
        range: RangeInclusive<f64>,
    ) {
        let value = self.add(label, unit, old, range);
        self.settings.extend(value.map(|value| format!("{key}={value}")));
    }
}

/// To three significant digits, with no trailing zeros.
pub(super) fn short(value: f64) -> String {
    format!("{value:.2e}").parse::<f64>().map_or_else(
        |_| String::new(),
        |value| if value.abs() < 1e-9 { 0.0 } else { value }.to_string(),
    )
}
