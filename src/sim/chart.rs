//! Turns a drawing by plotters into a file.

use crate::error::{Error, Result};
use plotters::coord::Shift;
use plotters::prelude::*;

pub(super) const FONT: &str = "sans-serif";

pub(super) type Drawn = std::result::Result<(), Box<dyn std::error::Error>>;

pub(crate) trait Chart {
    fn draw<B: DrawingBackend<ErrorType: 'static>>(&self, area: &DrawingArea<B, Shift>) -> Drawn;

    fn to_png(&self, [width, height]: [u32; 2]) -> Result<Vec<u8>> {
        let (mut pixels, mut file) = (vec![0; 3 * width as usize * height as usize], Vec::new());
        draw_on(BitMapBackend::with_buffer(&mut pixels, (width, height)), self)?;
        let mut encoder = png::Encoder::new(&mut file, width, height);
        encoder.set_color(png::ColorType::Rgb);
        encoder
            .write_header()
            .and_then(|mut png| png.write_image_data(&pixels))
            .map_err(failure)?;
        Ok(file)
    }

    fn to_svg(&self, [width, height]: [u32; 2]) -> Result<Vec<u8>> {
        let mut text = String::new();
        draw_on(SVGBackend::with_string(&mut text, (width, height)), self)?;
        Ok(text.into_bytes())
    }
}

fn draw_on(
    backend: impl DrawingBackend<ErrorType: 'static>,
    chart: &(impl Chart + ?Sized),
) -> Result<()> {
    let _ =
        plotters::style::register_font(FONT, FontStyle::Normal, epaint_default_fonts::UBUNTU_LIGHT);
    let area = backend.into_drawing_area();
    area.fill(&WHITE).map_err(failure)?;
    chart.draw(&area).map_err(failure)?;
    area.present().map_err(failure)
}

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("cannot draw the plot: {cause}"))
}
