//! Reads a text file however it was saved.

use crate::error::{Error, ErrorKind, Result};
use crate::limits;
use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE, WINDOWS_1252};
use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

/// The file's text with `\n` line ends, from UTF-8, UTF-16 or Latin-1.
pub(crate) fn read(path: &Path) -> Result<String> {
    Ok(decode(&read_bytes(path)?))
}

/// Any input file, if it is within the limit on size.
pub(super) fn read_bytes(path: &Path) -> Result<Vec<u8>> {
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
    Ok(bytes)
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
    match bytes {
        // Detectors take unmarked UTF-16 that is full of numbers for binary, or swap its bytes.
        [1..=255, 0, ..] => UTF_16LE,
        [0, 1..=255, ..] => UTF_16BE,
        // There is nothing to guess, and the detector takes 40 ms to load.
        _ if bytes.is_ascii() => UTF_8,
        _ => detect(bytes).unwrap_or(WINDOWS_1252),
    }
}

fn detect(bytes: &[u8]) -> Option<&'static Encoding> {
    let options = chardet::DetectOptions {
        // Given more choice, a detector takes a lone Latin-1 name for Czech or Chinese.
        include_encodings: Some(vec!["utf-8".to_owned(), "cp1252".to_owned()]),
        max_bytes: usize::MAX,
        ..Default::default()
    };
    // The line end keeps a title such as "BMI088" from passing for the start of a BMP picture.
    let guess = chardet::detect_with(&[b"\n", bytes].concat(), &options).ok()?;
    Encoding::for_label(guess.encoding?.as_bytes())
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

    #[test]
    fn a_lone_name_survives_wherever_it_stands() {
        let far_down = format!("{}usemtl NAME\n", "v 0.5 1.5 2.5\n".repeat(30_000));
        for file in ["[[ball]]\nname = 'NAME'\n", "mtllib NAME", "BMI088 log\nNAME\n", &far_down] {
            for name in ["Würfel", "pièce", "café", "Ø", "µm", "«é»", "ÀÉÎÕÜ", "Größe", "£5"]
            {
                let text = file.replace("NAME", name);
                let latin_1: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
                let utf_16: Vec<u8> = text.encode_utf16().flat_map(u16::to_le_bytes).collect();
                let padded = [text.as_bytes(), &[0; 99]].concat();
                for bytes in [text.as_bytes(), &latin_1, &utf_16, &padded] {
                    assert!(decode(bytes) == text, "{name} in {file:.20}, {} bytes", bytes.len());
                }
            }
        }
    }
}
