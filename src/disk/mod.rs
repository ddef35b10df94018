//! Where input files are: in the file system or, in a browser, among those that the page was given.

#[cfg(any(target_family = "wasm", test))]
mod memory;
#[cfg(not(target_family = "wasm"))]
mod system;

#[cfg(target_family = "wasm")]
pub(crate) use memory::*;
#[cfg(not(target_family = "wasm"))]
pub(crate) use system::*;

use crate::error::{Error, ErrorKind};
use crate::limits;
use std::path::Path;

pub(crate) fn too_large(path: &Path) -> Error {
    let message = format!("the file is larger than the limit of {}", limits::FILE_SIZE);
    Error::in_file(path.display(), message).of_kind(ErrorKind::Limit)
}
