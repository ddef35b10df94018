//! Reads a text file however it was saved.

use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The file's text with `\n` line ends, from UTF-8, UTF-16 or Latin-1.
pub(crate) fn read(path: &Path) -> Result<String> {
    let fail = |message: &dyn std::fmt::Display| {
        Error::in_file(path.display(), message).of_kind(ErrorKind::Io)
    };
    let unreadable = |error: io::Error| match error.kind() {
        io::ErrorKind::NotFound => fail(&"there is no such file; check its name and folder"),
        io::ErrorKind::IsADirectory => fail(&"this is a folder; name a file in it"),
        _ => fail(&format_args!("cannot read it: {error}")),
    };
    let too_large =
        || fail(&"the file is larger than the limit of 1 GiB").of_kind(ErrorKind::Limit);
    let file = File::open(path).map_err(unreadable)?;
    if file.metadata().map_err(unreadable)?.len() > limits::FILE_BYTES {
        return Err(too_large());
    }
    // A pipe has no length to check beforehand.
    let mut bytes = Vec::new();
    file.take(limits::FILE_BYTES + 1).read_to_end(&mut bytes).map_err(unreadable)?;
    if bytes.len() as u64 > limits::FILE_BYTES {
        return Err(too_large());
    }
    Ok(decode(&bytes))
}

pub(crate) fn decode(bytes: &[u8]) -> String {
    let (text, ..) = guess_encoding(bytes).decode(bytes);
    // Old editors end a file with Ctrl-Z, and some tools write the byte-order mark twice.
    let text = text.trim_start_matches('\u{feff}').trim_end_matches(['\u{1a}', '\0']);
    if text.contains('\r') {
        text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n")
    } else {
        text.to_owned()
    }
}

/// For a file without a byte-order mark. A mark overrules this.
fn guess_encoding(bytes: &[u8]) -> &'static Encoding {
    let start = &bytes[..bytes.len().min(400)];
    let zeros = |parity| start.iter().skip(parity).step_by(2).filter(|&&byte| byte == 0).count();
    let mostly_zero = |parity| 4 * zeros(parity) > start.len() && zeros(1 - parity) == 0;
    if mostly_zero(1) {
        UTF_16LE
    } else if mostly_zero(0) {
        UTF_16BE
    } else if std::str::from_utf8(bytes).is_ok() {
        UTF_8
    } else {
        WINDOWS_1252
    }
}

#[cfg(test)]
mod tests {
    use super::decode;

    #[test]
    fn every_common_encoding_and_line_end_gives_the_same_text() {
        let clean = "# Würfel\nv 1\n";
        let utf16 = |mark: &str, bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
            format!("{mark}{clean}").encode_utf16().flat_map(bytes).collect()
        };
        for bytes in [
            "\u{feff}# Würfel\r\nv 1\r\n".into(),
            b"# W\xfcrfel\rv 1\r\x1a".to_vec(),
            utf16("\u{feff}", u16::to_le_bytes),
            utf16("\u{feff}", u16::to_be_bytes),
            utf16("", u16::to_le_bytes),
            utf16("", u16::to_be_bytes),
        ] {
            assert_eq!(decode(&bytes), clean);
        }
    }
}
