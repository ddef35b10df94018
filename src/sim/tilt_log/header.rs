//! Finds a log's header, under any title.

use super::cells::{cells, first_record, reader};
use crate::error::{Error, Result};

pub(super) const COLUMNS: [&str; 3] = ["t", "tilt_x_deg", "tilt_z_deg"];
const DELIMITERS: [u8; 5] = *b",;\t| ";
/// How far down the header may be.
const MOST_TITLE_LINES: usize = 1000;

pub(super) struct Header {
    pub line: usize,
    pub delimiter: u8,
    /// Where each of [`COLUMNS`] is.
    pub positions: [usize; 3],
    pub width: usize,
}

fn is_named(cell: &str, column: &str) -> bool {
    let name = cell.trim_start_matches('#').trim().replace([' ', '-', '\u{a0}'], "_");
    name.eq_ignore_ascii_case(column)
}

pub(super) fn positions(cells: &[&str]) -> Option<[usize; 3]> {
    let find = |column| cells.iter().position(|cell| is_named(cell, column));
    Some([find(COLUMNS[0])?, find(COLUMNS[1])?, find(COLUMNS[2])?])
}

pub(super) fn find_header(file: &str, text: &str) -> Result<Header> {
    // The line that comes closest, and what it lacks.
    let mut closest = (1, COLUMNS.to_vec());
    for (line, content) in (1..=MOST_TITLE_LINES).zip(text.lines()) {
        for delimiter in DELIMITERS {
            // NumPy writes its header as a comment.
            let titles = content.trim_start_matches('#');
            let Some(record) = first_record(&reader(delimiter), titles) else { continue };
            let cells = cells(&record, delimiter);
            let count = |column: &str| cells.iter().filter(|cell| is_named(cell, column)).count();
            let mut missing = COLUMNS.to_vec();
            missing.retain(|column| count(column) == 0);
            // A sentence in the title may well name the columns.
            let is_prose =
                delimiter == b' ' && content.starts_with('#') && cells.len() > COLUMNS.len();
            if let Some(positions) = positions(&cells).filter(|_| !is_prose) {
                return match COLUMNS.iter().find(|column| count(column) > 1) {
                    Some(twice) => Err(Error::on_line(
                        file,
                        line,
                        format_args!("two columns are called `{twice}`; rename one"),
                    )),
                    None => Ok(Header { line, delimiter, positions, width: cells.len() }),
                };
            }
            if !missing.is_empty() && missing.len() < closest.1.len() {
                closest = (line, missing);
            }
        }
    }
    let (line, missing) = closest;
    let message = format!(
        "the header lacks `{}`; a tilt log starts with {}",
        missing.join("`, `"),
        COLUMNS.join(",")
    );
    Err(Error::on_line(file, line, message))
}
