//! Where the window keeps things, and how it writes them without losing any.

use crate::app::{Folders, Play};
use crate::error::{Error, ErrorKind, Result};
use std::fs::File;
use std::io::{self, Write};
use std::path::{Path, PathBuf};

impl Folders {
    pub fn of_the_user() -> Self {
        let own = |folder: PathBuf| folder.join("tiltlab");
        Self {
            data: dirs::data_dir().map(own),
            config: dirs::config_dir().map(own),
            output: PathBuf::new(),
        }
    }
}

impl Play {
    /// For the end. It keeps what was built and never saved in the data folder, and returns what to say of each.
    pub(in crate::app) fn rescue_unsaved(&self) -> Vec<String> {
        let Some(folder) = self.folders.data.as_ref().map(|data| data.join("unsaved")) else {
            return Vec::new();
        };
        let rescue = |source: &crate::SceneSource| {
            std::fs::create_dir_all(&folder).map_err(|error| cannot_write(&folder, error))?;
            let stem = Path::new(source.name()).file_stem().unwrap_or_default().to_string_lossy();
            let path = write_fresh(&folder, &stem, "toml", source.text().as_bytes())?;
            Ok(format!("what you built was not saved, so it is kept in {}", path.display()))
        };
        self.scenes
            .unsaved()
            .map(|source| rescue(source).unwrap_or_else(|error: Error| error.to_string()))
            .collect()
    }
}

fn cannot_write(path: &Path, error: io::Error) -> Error {
    Error::in_file(path.display(), format_args!("cannot write it: {error}")).of_kind(ErrorKind::Io)
}

/// All at once, or not at all.
pub(in crate::app) fn replace(path: &Path, text: &str) -> Result<()> {
    let write = || -> io::Result<()> {
        let folder = path.parent().unwrap_or(path);
        std::fs::create_dir_all(folder)?;
        let mut draft = tempfile::NamedTempFile::new_in(folder)?;
        draft.write_all(text.as_bytes())?;
        draft.as_file().sync_all()?;
        draft.persist(path).map(drop).map_err(Into::into)
    };
    write().map_err(|error| cannot_write(path, error))
}

/// Writes `STEM-1.ENDING`, or the first of its successors that does not exist, and returns its path.
pub(in crate::app) fn write_fresh(
    folder: &Path,
    stem: &str,
    ending: &str,
    bytes: &[u8],
) -> Result<PathBuf> {
    let mut number = 1u64;
    loop {
        let path = folder.join(format!("{stem}-{number}.{ending}"));
        match File::create_new(&path) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => number += 1,
            Err(error) => return Err(cannot_write(&path, error)),
            Ok(mut file) => {
                let written =
                    file.write_all(bytes).inspect_err(|_| drop(std::fs::remove_file(&path)));
                return written.map_err(|error| cannot_write(&path, error)).map(|()| path);
            }
        }
    }
}
