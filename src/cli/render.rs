//! `tiltlab render`

use super::Outcome;
use super::options::{self, SceneOptions};
use crate::error::Error;
use std::path::PathBuf;

#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltlab render rolling --out rolling.png
  tiltlab render bounce --at 0.4 --size 1920x1080 --solid --out bounce.png")]
pub(super) struct Arguments {
    /// The PNG file to write
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// The moment to show, in seconds
    #[arg(long, value_name = "T", default_value = "0", value_parser = options::seconds, allow_negative_numbers = true)]
    at: f64,
    /// Width and height in pixels
    #[arg(long, value_name = "WxH", default_value = "1280x720", value_parser = size)]
    size: [u64; 2],
    /// Draw lines, whatever the scene says
    #[arg(long, conflicts_with = "solid")]
    wireframe: bool,
    /// Draw lit surfaces, whatever the scene says
    #[arg(long)]
    solid: bool,
    /// Also draw collision shapes, sensors and contacts
    #[arg(long)]
    debug: bool,
    #[command(flatten)]
    scene: SceneOptions,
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
    Err(Error::new("this build cannot draw; build it with `--features gpu`").into())
}

#[cfg(feature = "gpu")]
pub(super) fn run(arguments: Arguments) -> Outcome {
    use super::output::Output;
    use super::progress::Progress;
    use crate::render::Camcorder;
    use crate::view::View;

    let Arguments { out, at, size, wireframe, solid, debug, scene } = arguments;
    if out.extension().is_some_and(|ending| !ending.eq_ignore_ascii_case("png")) {
        return Err(Error::at(out.display(), "the picture is a PNG; end its name in .png").into());
    }
    let source = scene.source()?;
    let mut simulation = scene.start(&source)?;
    let steps = options::steps("--at", at, simulation.world().rate())?;
    let mut progress = Progress::new(steps, false);
    let (mut output, label) = Output::create(Some(&out), &scene.inputs(&source))?;
    let mut camcorder = Camcorder::new(size)?;

    let mut view = View::new(simulation.scene());
    view.wireframe = wireframe || (view.wireframe && !solid);
    view.debug = debug;
    for step in 0..steps {
        simulation.step()?;
        view.follow(&simulation);
        progress.reach(step)?;
    }
    let picture = camcorder.take(view.draw(&simulation, None, camcorder.size_in_points()))?;
    label.check(picture.write_png(&mut output).and_then(|()| output.keep()))
}
