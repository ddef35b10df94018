//! A recorded or planned tilt, as a rig or a spreadsheet writes it.

use crate::error::{Error, Result, excerpt};
use crate::scene::text;
use glam::DVec2;
use std::path::Path;

const COLUMNS: [&str; 3] = ["t", "tilt_x_deg", "tilt_z_deg"];
const DELIMITERS: [u8; 5] = *b",;\t| ";
/// How far down the header may be.
const MOST_TITLE_LINES: usize = 1000;

/// The servo's target against time: linear between rows, and held before the first and after the last.
#[derive(Clone, Debug, PartialEq)]
pub struct TiltLog {
    /// Seconds and radians, in order of time.
    rows: Vec<(f64, DVec2)>,
}

struct Header {
    line: usize,
    delimiter: u8,
    /// Where each of [`COLUMNS`] is.
    positions: [usize; 3],
    width: usize,
}

impl TiltLog {
    /// Reads a CSV file with the columns `t`, `tilt_x_deg` and `tilt_z_deg`.
    pub fn open(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        Self::parse(&path.display().to_string(), &text::read(path)?)
    }

    /// The target at `time`, in radians.
    pub fn at(&self, time: f64) -> DVec2 {
        let next = self.rows.partition_point(|&(t, _)| t <= time);
        let (t0, before) = self.rows[next.saturating_sub(1)];
        match self.rows.get(next) {
            Some(&(t1, after)) if next > 0 => before + (after - before) * ((time - t0) / (t1 - t0)),
            _ => before,
        }
    }

    pub(crate) fn rows(&self) -> Vec<[f64; 3]> {
        self.rows.iter().map(|(time, tilt)| [*time, tilt.x, tilt.y]).collect()
    }

    pub(crate) fn from_rows(rows: &[[f64; 3]]) -> Result<Self> {
        match !rows.is_empty() && rows.is_sorted_by_key(|row| row[0]) {
            true => Ok(Self {
                rows: rows
                    .iter()
                    .map(|&[time, along_x, along_z]| (time, DVec2::new(along_x, along_z)))
                    .collect(),
            }),
            false => Err(Error::new("a tilt log needs rows, in order of time")),
        }
    }

    pub(crate) fn first_time(&self) -> f64 {
        self.rows[0].0
    }

    pub(crate) fn steepest(&self) -> f64 {
        self.rows.iter().map(|(_, tilt)| tilt.length()).fold(0.0, f64::max)
    }

    fn parse(file: &str, text: &str) -> Result<Self> {
        let header = find_header(file, text)?;
        let skipped: usize = text.split_inclusive('\n').take(header.line).map(str::len).sum();
        let body = &text[skipped..];
        let mut rows: Vec<(f64, DVec2)> = Vec::new();
        let mut marks = DecimalMarks::default();
        let (mut line, mut counted) = (header.line + 1, 0);
        for record in reader(body, header.delimiter).records() {
            let record = record.map_err(|error| Error::in_file(file, error))?;
            // A record's position is where the last one ended, which may be some empty lines up.
            let ended = record.position().map_or(counted, |position| position.byte() as usize);
            let start = body.len() - body[ended..].trim_start_matches('\n').len();
            line += body[counted..start].matches('\n').count();
            counted = start;

            let cells = cells(&record, header.delimiter);
            if is_comment(&cells)
                || (rows.is_empty()
                    && header
                        .positions
                        .iter()
                        .all(|&at| cells.get(at).is_some_and(|cell| is_unit(cell))))
                || cells.iter().all(|cell| cell.is_empty())
                || positions(&cells) == Some(header.positions)
            {
                continue;
            }
            let row = read_row(&cells, &header, &mut marks, rows.last().map(|row| row.0));
            rows.push(row.map_err(|message| Error::on_line(file, line, message))?);
        }
        if rows.is_empty() {
            return Err(Error::on_line(
                file,
                header.line,
                "no rows follow this header; add one such as 0,0,0",
            ));
        }
        Ok(Self { rows })
    }
}

fn reader(text: &str, delimiter: u8) -> csv::Reader<&[u8]> {
    csv::ReaderBuilder::new()
        .delimiter(delimiter)
        .has_headers(false)
        .flexible(true)
        .from_reader(text.as_bytes())
}

fn cells(record: &csv::StringRecord, delimiter: u8) -> Vec<&str> {
    let cells = record.iter().map(|cell| cell.trim().trim_matches(['"', '\'']).trim());
    // Columns that are lined up with spaces have runs of them.
    cells.filter(|cell| delimiter != b' ' || !cell.is_empty()).collect()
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

fn is_named(cell: &str, column: &str) -> bool {
    let name = cell.trim_start_matches('#').trim().replace([' ', '-', '\u{a0}'], "_");
    name.eq_ignore_ascii_case(column)
}

fn positions(cells: &[&str]) -> Option<[usize; 3]> {
    let find = |column| cells.iter().position(|cell| is_named(cell, column));
    Some([find(COLUMNS[0])?, find(COLUMNS[1])?, find(COLUMNS[2])?])
}

fn find_header(file: &str, text: &str) -> Result<Header> {
    // The line that comes closest, and what it lacks.
    let mut closest = (1, COLUMNS.to_vec());
    for (line, content) in (1..=MOST_TITLE_LINES).zip(text.lines()) {
        for delimiter in DELIMITERS {
            // NumPy writes its header as a comment.
            let titles = content.trim_start_matches('#');
            let Some(Ok(record)) = reader(titles, delimiter).records().next() else { continue };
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

/// Remembers whether a file writes 1.5 or 1,5. In a file with both, 1.234 could mean two things.
#[derive(Default)]
struct DecimalMarks {
    seen: Option<char>,
    doubtful: Option<char>,
}

impl DecimalMarks {
    fn read(&mut self, cell: &str) -> Result<f64, &'static str> {
        let mut plain = cell.trim_end_matches('°').replace(['−', '–'], "-");
        if let Some(at) = plain.rfind(['.', ',']) {
            let (mark, other) = if plain[at..].starts_with('.') { ('.', ',') } else { (',', '.') };
            let whole = plain[..at].trim_start_matches(['-', '+']);
            let could_be_thousands =
                plain.len() - at == 4 && (1..=3).contains(&whole.len()) && !whole.starts_with('0');
            *if could_be_thousands { &mut self.doubtful } else { &mut self.seen } = Some(mark);
            if self.seen.zip(self.doubtful).is_some_and(|(seen, doubtful)| seen != doubtful) {
                return Err(
                    "the file mixes points and commas; save it without thousands separators",
                );
            }
            plain = plain.replace(other, "").replace(mark, ".");
        }
        plain.parse().ok().filter(|number: &f64| number.abs() < 1e15).ok_or("write a plain number")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parse(text: &str) -> Result<TiltLog> {
        TiltLog::parse("log.csv", &text::decode(text.as_bytes()))
    }

    #[test]
    fn is_linear_between_rows_and_held_outside_them() {
        let log = parse("t,tilt_x_deg,tilt_z_deg\n1,2,0\n3,4,-8\n3,0,0\n").unwrap();
        let degrees = |time| log.at(time).map(f64::to_degrees);
        assert!(degrees(0.0).abs_diff_eq(DVec2::new(2.0, 0.0), 1e-12));
        assert!(degrees(2.5).abs_diff_eq(DVec2::new(3.5, -6.0), 1e-12));
        assert_eq!(degrees(9.0), DVec2::ZERO);
    }

    #[test]
    fn a_spreadsheets_log_equals_a_plain_one() {
        let plain = parse("t,tilt_x_deg,tilt_z_deg\n0,0,0\n1000.5,1.5,-2.5").unwrap();
        for text in [
            "\u{feff}Run 2;;\r\n;;\r\n T ; Tilt_Z_deg ; Tilt_X_deg \r\n0;0;0\r\n\r\n1.000,5;-2,5;1,5\r\n;;\r\n",
            "note\tt\ttilt_x_deg\ttilt_z_deg\n\"two\nlines\"\t0\t0\t0\n\t1000.5\t1.5\t−2.5\n",
            "\"t\",\"tilt_x_deg\",\"tilt_z_deg\"\r0,0,0,\r\"1000,5\",\"1,5\",\"-2,5\"\r",
            "# t tilt_x_deg tilt_z_deg\n0   0   0\n# paused\n1.0005e3  1.5 -2.5\n",
        ] {
            assert_eq!(parse(text), Ok(plain.clone()), "{text}");
        }
    }

    #[test]
    fn a_fault_gets_its_line_and_a_fix() {
        for (rows, expected) in [
            ("0,0,0\n\n\n2,0,0\n1,0,0", "log.csv:6: t goes back"),
            ("0,0,0\n\n1,nan,0", "log.csv:4: `tilt_x_deg` is \"nan\""),
            ("0,0", "log.csv:2: `tilt_z_deg` is empty"),
            ("0,5,1,5,2,5", "log.csv:2: this row has more cells"),
            ("0.5,0,0\n\"1,200\",0,0", "log.csv:3: `t` is \"1,200\"; the file mixes"),
            ("", "log.csv:1: no rows"),
        ] {
            let error = parse(&format!("t,tilt_x_deg,tilt_z_deg\n{rows}")).unwrap_err().to_string();
            assert!(error.starts_with(expected), "{error}");
        }
        let error = parse("title\ntime,tilt_x_deg,tilt_z_deg\n0,0,0").unwrap_err().to_string();
        assert!(error.starts_with("log.csv:2: the header lacks `t`"), "{error}");
    }
}
