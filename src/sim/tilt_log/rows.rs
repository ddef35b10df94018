//! Reads the rows under a log's header.

use super::cells::{cells, first_record, reader};
use super::decimal_marks::DecimalMarks;
use super::header::{COLUMNS, Header, find_header, positions};
use crate::error::{Error, Result, excerpt};
use glam::DVec2;

const OPEN_QUOTE: &str =
    "a quote opens in this row and takes in the lines below it; close it, or remove it";

/// Seconds and radians.
pub(super) fn read(file: &str, text: &str) -> Result<Vec<(f64, DVec2)>> {
    let header = find_header(file, text)?;
    let skipped: usize = text.split_inclusive('\n').take(header.line).map(str::len).sum();
    let body = &text[skipped..];
    let mut rows: Vec<(f64, DVec2)> = Vec::new();
    let mut marks = DecimalMarks::default();
    let mut reader = reader(header.delimiter).from_reader(body.as_bytes());
    let (mut record, mut next_line, mut end) = (csv::StringRecord::new(), header.line + 1, 0);
    while reader.read_record(&mut record).map_err(|error| Error::in_file(file, error))? {
        let start = std::mem::replace(&mut end, reader.position().byte() as usize);
        // The reader passes over empty lines.
        let written = body[start..end].trim_start_matches('\n');
        let line = next_line + (end - start - written.len());
        next_line = line + written.matches('\n').count();

        let cells = cells(&record, header.delimiter);
        let are_units =
            || header.positions.iter().all(|&at| cells.get(at).is_some_and(|cell| is_unit(cell)));
        let is_no_row = is_comment(&cells)
            || (rows.is_empty() && are_units())
            || cells.iter().all(|cell| cell.is_empty())
            || positions(&cells) == Some(header.positions);
        let row = (!is_no_row)
            .then(|| read_row(&cells, &header, &mut marks, rows.last().map(|row| row.0)));
        if swallows_rows(written, &header, matches!(row, Some(Ok(_)))) {
            return Err(Error::on_line(file, line, OPEN_QUOTE));
        }
        rows.extend(row.transpose().map_err(|message| Error::on_line(file, line, message))?);
    }
    if rows.is_empty() {
        return Err(Error::on_line(
            file,
            header.line,
            "no rows follow this header; add one such as 0,0,0",
        ));
    }
    Ok(rows)
}

/// A note in quotes may run over several lines. But its quote must close, and not by chance in a later row.
fn swallows_rows(record: &str, header: &Header, gave_a_row: bool) -> bool {
    let is_a_row = |line: &&str| {
        [true, false].into_iter().any(|quoting| {
            first_record(reader(header.delimiter).quoting(quoting), line).is_some_and(|record| {
                read_row(
                    &cells(&record, header.delimiter),
                    header,
                    &mut DecimalMarks::default(),
                    None,
                )
                .is_ok()
            })
        })
    };
    record.trim_end().contains('\n')
        && (record.matches('"').count() % 2 == 1
            || record.lines().filter(is_a_row).nth(gave_a_row.into()).is_some())
}

/// `#DIV/0!` and `###` are a spreadsheet's broken cells, which must not pass for comments.
fn is_comment(cells: &[&str]) -> bool {
    let Some(rest) = cells.first().and_then(|cell| cell.strip_prefix('#')) else { return false };
    let shouts = rest.starts_with(|c: char| c.is_uppercase() || c == '#')
        && !rest.contains(char::is_lowercase);
    !(shouts && cells[1..].iter().any(|cell| cell.ends_with(|c: char| c.is_ascii_digit())))
}

/// Loggers often put a row of units under the header.
fn is_unit(cell: &str) -> bool {
    ["s", "sec", "seconds", "deg", "degrees", "°", "-"]
        .contains(&cell.trim_matches(['[', ']', '(', ')']))
}

fn read_row(
    cells: &[&str],
    header: &Header,
    marks: &mut DecimalMarks,
    last_time: Option<f64>,
) -> Result<(f64, DVec2), String> {
    if cells.iter().skip(header.width).any(|cell| !cell.is_empty()) {
        return Err(
            "this row has more cells than the header; with decimal commas, put ; between cells"
                .into(),
        );
    }
    let mut numbers = [0.0; 3];
    for ((number, column), position) in numbers.iter_mut().zip(COLUMNS).zip(header.positions) {
        *number = match cells.get(position).copied().unwrap_or_default() {
            "" => return Err(format!("`{column}` is empty; fill it in, or remove the row")),
            cell => marks
                .read(cell)
                .map_err(|fix| format!("`{column}` is \"{}\"; {fix}", excerpt(cell)))?,
        };
    }
    let [time, along_x, along_z] = numbers;
    match last_time {
        Some(last) if time < last => {
            Err(format!("t goes back from {last} to {time}; sort the rows by t"))
        }
        _ => Ok((time, DVec2::new(along_x.to_radians(), along_z.to_radians()))),
    }
}
