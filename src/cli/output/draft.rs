//! A file that takes its place only when it is told to.

use std::cell::Cell;
use std::fs::File;
use std::io;
#[cfg(unix)]
use std::os::unix::fs::{self as unix, MetadataExt};
use std::path::{Path, PathBuf};

/// Letters of the file's name that its draft has room for.
const LONGEST_NAME: usize = 55;

/// Dropping it removes it, and leaves the destination as it was.
pub(super) struct Draft {
    path: PathBuf,
    destination: PathBuf,
    is_protected: Cell<bool>,
}

impl Draft {
    /// It is named after the file, so that a user finds what a killed program leaves.
    pub fn create(destination: &Path) -> io::Result<(Self, File)> {
        // Opening finds a read-only file now, and not after the run.
        let old = match File::options().append(true).open(destination) {
            Ok(existing) => Some(existing.metadata()?),
            Err(error) if error.kind() == io::ErrorKind::NotFound => None,
            Err(error) => return Err(error),
        };
        let name = destination.file_name().unwrap_or_default().to_string_lossy();
        let prefix = format!("{name:.LONGEST_NAME$}.partial-");
        let (file, path) = tempfile::Builder::new()
            .prefix(&prefix)
            .make_in(destination.parent().unwrap_or(destination), |path| File::create_new(path))?
            .keep()?;
        let draft =
            Self { path, destination: destination.to_owned(), is_protected: Cell::new(false) };
        if let Some(old) = old {
            // Only an administrator may give a file away, and anyone else's draft stays their own.
            #[cfg(unix)]
            let _ = unix::fchown(&file, Some(old.uid()), Some(old.gid()));
            file.set_permissions(old.permissions())?;
        }
        Ok((draft, file))
    }

    pub fn path(&self) -> &Path {
        &self.path
    }

    /// From now on it outlasts a failure.
    pub fn protect(&self) -> &Path {
        self.is_protected.set(true);
        &self.path
    }

    pub fn put_in_place(self) -> io::Result<()> {
        std::fs::rename(self.protect(), &self.destination).map_err(|error| {
            io::Error::other(format!("{error}; what was written is in {}", self.path.display()))
        })
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if !self.is_protected.get() {
            let _ = std::fs::remove_file(&self.path);
        }
    }
}
