//! Output that replaces a file only once it is whole.

use super::{Outcome, Stop};
use crate::error::{Error, ErrorKind, Result};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

pub(super) enum Output {
    /// Stdout, a pipe or a device, which cannot be replaced.
    Stream(Box<dyn Write>),
    /// Dropping the draft removes it, and leaves the destination as it was.
    File { draft: NamedTempFile, destination: PathBuf },
}

/// An output's name, for what goes wrong with it.
pub(super) struct Label(String);

impl Label {
    pub fn check<T>(&self, result: io::Result<T>) -> Outcome<T> {
        result.map_err(|error| match error.kind() {
            io::ErrorKind::BrokenPipe => Stop::PipeClosed,
            _ => Stop::Failed(self.error(&error)),
        })
    }

    fn error(&self, error: &io::Error) -> Error {
        Error::in_file(
            &self.0,
            match error.kind() {
                io::ErrorKind::NotFound => {
                    "its folder does not exist; create that first".to_owned()
                }
                io::ErrorKind::IsADirectory => "this is a folder; name a file in it".to_owned(),
                kind @ io::ErrorKind::PermissionDenied => format!("cannot write it: {kind}"),
                _ => format!("cannot write it: {error}"),
            },
        )
        .of_kind(ErrorKind::Io)
    }
}

impl Output {
    /// Stdout, if there is no `path` or it is `-`.
    pub fn create(path: Option<&Path>, inputs: &[PathBuf]) -> Result<(Self, Label)> {
        let Some(path) = path.filter(|path| *path != Path::new("-")) else {
            return Ok((Self::Stream(Box::new(io::stdout())), Label("stdout".to_owned())));
        };
        // Through a link, the file itself is replaced.
        let destination = path.canonicalize().unwrap_or_else(|_| path.to_owned());
        if inputs
            .iter()
            .any(|input| input.canonicalize().unwrap_or_else(|_| input.clone()) == destination)
        {
            return Err(Error::in_file(
                path.display(),
                "this file is also an input; write to another",
            ));
        }
        let label = Label(path.display().to_string());
        Ok((Self::open(destination).map_err(|error| label.error(&error))?, label))
    }

    fn open(destination: PathBuf) -> io::Result<Self> {
        let existing = fs::metadata(&destination).ok();
        if let Some(existing) = &existing {
            // Opening also finds a read-only file now, and not after the run.
            let file = File::options().append(true).open(&destination)?;
            if !existing.is_file() {
                return Ok(Self::Stream(Box::new(file)));
            }
        }
        let folder = destination.parent().unwrap_or(Path::new(""));
        let draft = tempfile::Builder::new()
            .prefix(".tiltlab-")
            .make_in(folder, |path| File::create_new(path))?;
        if let Some(existing) = existing {
            draft.as_file().set_permissions(existing.permissions())?;
        }
        Ok(Self::File { draft, destination })
    }

    pub fn keep(mut self) -> io::Result<()> {
        self.flush()?;
        if let Self::File { draft, destination } = self {
            draft.persist(destination)?;
        }
        Ok(())
    }

    fn writer(&mut self) -> &mut dyn Write {
        match self {
            Self::Stream(stream) => stream,
            Self::File { draft, .. } => draft.as_file_mut(),
        }
    }
}

impl Write for Output {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer().flush()
    }
}
