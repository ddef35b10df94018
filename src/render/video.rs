//! Pipes pictures to ffmpeg, which writes an MP4.

use super::Picture;
use crate::error::{Error, ErrorKind, Result};
use std::fs::File;
use std::io::{self, Read, Seek, Write};
use std::process::{Child, Command, Stdio};
use tempfile::TempPath;

pub(crate) struct Video {
    ffmpeg: Child,
    /// ffmpeg goes back in an MP4 to finish it, so it cannot write to a stream.
    file: TempPath,
    complaints: File,
}

fn failure(cause: impl std::fmt::Display) -> Error {
    Error::new(format!("ffmpeg could not write the video: {cause}")).of_kind(ErrorKind::Io)
}

impl Video {
    pub const FRAMES_A_SECOND: u16 = 30;

    pub fn new([width, height]: [u64; 2]) -> Result<Self> {
        let file = tempfile::NamedTempFile::new().map_err(failure)?.into_temp_path();
        let complaints = tempfile::tempfile().map_err(failure)?;
        let input = format!(
            "-f rawvideo -pix_fmt rgb24 -s {width}x{height} -r {} -i -",
            Self::FRAMES_A_SECOND
        );
        // Slide programs play only this pixel format, and it needs even sides.
        let output =
            "-vf pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -movflags +faststart -f mp4 -y";
        let started = Command::new("ffmpeg")
            .args(["-loglevel error", &input, output].join(" ").split(' '))
            .arg(&file)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(complaints.try_clone().map_err(failure)?)
            .spawn();
        match started {
            Ok(ffmpeg) => Ok(Self { ffmpeg, file, complaints }),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(Error::new(
                "an MP4 needs the program ffmpeg, which is not on the PATH; install it, or write a .gif",
            )
            .of_kind(ErrorKind::Io)),
            Err(error) => Err(failure(error)),
        }
    }

    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        match self.ffmpeg.stdin.as_mut().map(|pipe| pipe.write_all(picture.pixels.as_flattened())) {
            Some(Err(error)) => self.wait().and(Err(failure(error))),
            _ => Ok(()),
        }
    }

    /// Returns the file.
    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.wait()?;
        std::fs::read(&self.file).map_err(failure)
    }

    fn wait(&mut self) -> Result<()> {
        let (status, mut said) = (self.ffmpeg.wait().map_err(failure)?, String::new());
        let _ = self.complaints.rewind().and_then(|()| self.complaints.read_to_string(&mut said));
        match status.success() {
            true => Ok(()),
            false => Err(failure(said.lines().next().map_or(status.to_string(), str::to_owned))),
        }
    }
}

impl Drop for Video {
    fn drop(&mut self) {
        let _ = (self.ffmpeg.kill(), self.ffmpeg.wait());
    }
}
