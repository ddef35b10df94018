//! `tiltlab render`

use super::Outcome;
use super::options::{self, SessionOptions};
use crate::error::Error;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltlab render rolling --out rolling.png
  tiltlab render bounce --at 0.4 --size 1920x1080 --solid --out bounce.png
  tiltlab render turntable --seconds 6 --size 640x360 --arrows --trail --out turntable.gif")]
pub(super) struct Arguments {
    /// The PNG file to write or, with --seconds, the GIF
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The moment to show, in seconds
    #[arg(long, value_name = "T", default_value = "0", value_parser = options::seconds, allow_negative_numbers = true)]
    at: f64,
    /// Write a GIF of this many seconds from that moment
    #[arg(long, value_name = "T", value_parser = options::seconds, allow_negative_numbers = true)]
    seconds: Option<f64>,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u64; 2],
    /// Draw lines, whatever the scene says
    #[arg(long, conflicts_with = "solid")]
    wireframe: bool,
    /// Draw lit surfaces, whatever the scene says
    #[arg(long)]
    solid: bool,
    /// Draw labelled arrows on the first ball
    #[arg(long)]
    arrows: bool,
    /// Draw its trail, and its trace on the board
    #[arg(long)]
    trail: bool,
    /// Also draw collision shapes, sensors and contacts
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    scene: SessionOptions,
}

fn size(text: &str) -> Result<[u64; 2], &'static str> {
    let side = |text: &str| text.trim().parse().ok().filter(|&pixels| pixels > 0);
    let sides = text
        .split_once(['x', 'X', '×'])
        .and_then(|(width, height)| Some([side(width)?, side(height)?]));
    sides.ok_or("give a width and a height, such as 1280x720")
}

#[cfg(not(feature = "gpu"))]
pub(super) fn run(_: Arguments) -> Outcome {
    Err(Error::new("this build cannot draw; build it with `--features gpu`")
        .of_kind(crate::ErrorKind::Graphics)
        .into())
}

#[cfg(feature = "gpu")]
pub(super) fn run(arguments: Arguments) -> Outcome {
    use super::output::{Output, Outputs};
    use super::progress::Progress;
    use crate::render::{Animation, Camcorder, FRAMES_A_SECOND, Picture};
    use crate::view::{Marks, View};

    let Arguments { out, at, seconds, size, wireframe, solid, arrows, trail, debug, scene } =
        arguments;
    let (ending, fix) = match seconds {
        Some(_) => ("gif", "with --seconds it is a GIF; end its name in .gif"),
        None => ("png", "one picture is a PNG; end its name in .png, or give --seconds for a GIF"),
    };
    if out.extension().is_some_and(|given| !given.eq_ignore_ascii_case(ending)) {
        return Err(Error::in_file(out.display(), fix).into());
    }
    let mut session = scene.start()?;
    let (rate, mut step) = (session.world().rate(), 0);
    let mut progress =
        Progress::new(crate::sim::steps_in("--at", at + seconds.unwrap_or(0.0), rate)?, false);
    let (mut output, label) = Outputs::new(&scene.inputs(&session)).create(Some(&out))?;
    let mut camcorder = Camcorder::new(size)?;

    let mut view = View::new(session.simulation().scene());
    let mut picture_at = |time: f64| -> Outcome<Picture> {
        while !session.has_reached(Some(time)) {
            session.step()?;
            options::warn(&mut session);
            view.catch_up(&session);
            view.follow(&session);
            step += 1;
            progress.reach(step)?;
        }
        let settings = session.simulation().scene().view;
        (view.wireframe, view.debug) = (wireframe || (settings.wireframe && !solid), debug);
        let marks = Marks::new(arrows || settings.arrows, trail || settings.trail);
        Ok(camcorder.take(view.draw(
            session.simulation(),
            None,
            camcorder.size_in_points(),
            &marks,
        ))?)
    };
    let Some(seconds) = seconds else {
        return label.check(picture_at(at)?.write_png(&mut output).and_then(|()| output.keep()));
    };
    let (mut animation, frame_rate) =
        (label.check(Animation::new(output, size))?, f64::from(FRAMES_A_SECOND));
    for frame in 0..((seconds * frame_rate).round() as u64).max(1) {
        label.check(animation.add(&picture_at(at + frame as f64 / frame_rate)?))?;
    }
    label.check(animation.finish().and_then(Output::keep))
}
