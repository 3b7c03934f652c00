//! The rows of a table, split into cells.

use std::cmp::Reverse;
use std::io::{self, Cursor, Read};

use csv::StringRecord;

use super::Line;
use super::lines::{COMMENT_SIGNS, LONGEST_LINE, refuse_formula_error};
use crate::error::{Error, Result, refuse};
use crate::text::plain;

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many lines of title may stand above the header.
const MAX_TITLE_LINES: usize = 100;

/// A line that may name a table's columns.
pub struct Header {
    pub line: Line,
    pub separator: u8,
    /// Normalised by [`plain`], and in lower case.
    pub names: Vec<String>,
}

impl Header {
    /// The line as each separator would split it.
    pub fn readings(line: &Line) -> impl Iterator<Item = Self> {
        SEPARATORS.into_iter().filter_map(|separator| {
            let names = split_cells(line, separator)?.iter().map(name).collect();
            Some(Self { line: line.clone(), separator, names })
        })
    }

    /// Splits the line by the separator that yields the most of `names`, and then the most columns.
    /// `None` if no split yields any.
    pub fn naming(line: &Line, names: &[&str]) -> Option<Self> {
        // Splitting a line in every way is slow, and most lines are not headers.
        let text = name(&line.text);
        names.iter().find(|name| text.contains(**name))?;
        let named = |header: &Self| names.iter().filter(|name| header.has(name)).count();
        // A table may call its first column #.
        let readings = Self::readings(line)
            .filter(|header| named(header) > 0 && (!line.is_comment() || header.names[0] == "#"));
        readings.min_by_key(|header| Reverse((named(header), header.names.len())))
    }

    /// The index of the one column with this name.
    pub fn place(&self, name: &str) -> Result<Option<usize>> {
        let mut places = (0..self.names.len()).filter(|&place| self.names[place] == name);
        match (places.next(), places.next()) {
            (_, Some(_)) => refuse!("{}: two columns are named {name}", self.line),
            (place, None) => Ok(place),
        }
    }

    pub fn has(&self, name: &str) -> bool {
        self.names.iter().any(|own| own == name)
    }

    /// The cells at `places` of a line above the header, if it has as many as a row.
    pub fn cells_above(&self, line: &Line, places: &[usize]) -> Option<Vec<String>> {
        let row = split_cells(line, self.separator).filter(|row| row.len() == self.names.len())?;
        Some(places.iter().map(|&place| row[place].trim().to_owned()).collect())
    }

    /// Calls `each` with the cells at `places` of every row that has something there.
    pub fn read_rows(
        &self,
        lines: impl Iterator<Item = Result<Line>>,
        places: &[usize],
        mut each: impl FnMut(&Line, &[&str]) -> Result<()>,
    ) -> Result<()> {
        let is_comment = &|line: &Line| line.is_comment() && !self.is_labelled_row(line, places);
        let feeder = LineFeeder {
            lines,
            is_comment,
            unread: Cursor::default(),
            row: None,
            has_ended: false,
        };
        let (mut reader, mut row) = (csv_reader(feeder, self.separator), StringRecord::new());
        let mut follows_header = true;
        while reader.read_record(&mut row).map_err(|cause| Error::input(cause.to_string()))? {
            let feeder = reader.get_mut();
            let Some((line, _)) = feeder.row.take() else { continue };
            if feeder.has_ended {
                return Err(unclosed_quote(&line));
            } else if row.iter().skip(self.names.len()).any(|cell| !cell.trim().is_empty()) {
                let separator = char::from(self.separator);
                refuse!(
                    "{line}: more cells than the header has; a cell with {separator:?} in it needs quotation marks"
                );
            }
            let cell = |&place: &usize| row.get(place).unwrap_or_default().trim();
            let cells = Vec::from_iter(places.iter().map(cell));
            for cell in &cells {
                refuse_formula_error(cell).map_err(|error| error.within(&line))?;
            }
            let is_total = ["total", "sum"].contains(&&*name(&row[0])) && !places.contains(&0);
            if is_total && cells[0].parse::<u64>().is_ok() {
                refuse!("{line}: this row is a spreadsheet's total, and no entry; delete it");
            }
            let is_rule = follows_header && self.is_rule(&row);
            // Files that were joined have the header again.
            follows_header =
                places.iter().zip(&cells).all(|(&place, cell)| name(cell) == self.names[place]);
            let is_comment = places.contains(&0) && row[0].starts_with(COMMENT_SIGNS);
            let is_empty = cells.iter().all(|cell| cell.is_empty());
            if !(is_rule || follows_header || is_comment || is_empty) {
                each(&line, &cells)?;
            }
        }
        Ok(())
    }

    /// Whether a line that starts like a comment is a row with a label such as `#1`, in a first
    /// column that is not read.
    fn is_labelled_row(&self, line: &Line, places: &[usize]) -> bool {
        let is_spaced = line.text.trim_start().chars().nth(1) == Some(' ');
        let last = places.iter().max().copied().unwrap_or(0);
        let is_full = split_cells(line, self.separator).is_some_and(|row| row.len() > last);
        !places.contains(&0) && !is_spaced && is_full
    }

    /// The cells of those lines that are whole rows, by column.
    pub fn columns(&self, lines: &[Line]) -> Vec<Vec<String>> {
        let places = Vec::from_iter(0..self.names.len());
        let lines = lines.iter().filter(|line| !line.is_comment());
        let rows = lines.filter_map(|line| self.cells_above(line, &places));
        let rows = Vec::from_iter(
            rows.filter(|row| row.iter().any(|cell| cell.contains(|c| !"-: ".contains(c)))),
        );
        places.iter().map(|&place| rows.iter().map(|row| row[place].clone()).collect()).collect()
    }

    /// Whether a row is like the rule under a header in Markdown. Further down, dashes are a board.
    fn is_rule(&self, row: &StringRecord) -> bool {
        let mut cells = row.iter().zip(&self.names).filter(|(_, name)| !name.is_empty());
        self.separator == b'|'
            && cells.all(|(cell, _)| cell.contains('-') && cell.chars().all(|c| "-: ".contains(c)))
    }
}

/// The cells of a line that stands under no header, as each separator would split it.
pub fn possible_rows(line: &Line) -> impl Iterator<Item = Vec<String>> {
    let rows = SEPARATORS.into_iter().filter_map(|separator| split_cells(line, separator));
    rows.map(|row| row.iter().map(|cell| cell.trim().to_owned()).collect())
}

/// The lines in which a header is looked for. Comments do not count towards the limit.
pub fn take_head(lines: &mut impl Iterator<Item = Result<Line>>) -> Result<Vec<Line>> {
    let (mut head, mut counted, mut bytes) = (Vec::new(), 0, 0);
    while counted < MAX_TITLE_LINES
        && let Some(line) = lines.next().transpose()?
    {
        refuse_formula_error(&line.text).map_err(|error| error.within(&line))?;
        bytes += line.text.len();
        // A long preamble is not held in memory.
        if !line.is_comment() || counted > 0 || bytes < LONGEST_LINE {
            counted += usize::from(!line.is_comment() || bytes >= LONGEST_LINE);
            head.push(line);
        }
    }
    Ok(head)
}

fn split_cells(line: &Line, separator: u8) -> Option<StringRecord> {
    csv_reader(line.text.as_bytes(), separator).records().next()?.ok()
}

fn name(cell: &str) -> String {
    plain(cell).trim_matches('"').to_lowercase()
}

fn unclosed_quote(line: &Line) -> Error {
    Error::input("a quotation mark opens a cell, and none closes it").within(line)
}

fn csv_reader<R: Read>(source: R, separator: u8) -> csv::Reader<R> {
    let mut builder = csv::ReaderBuilder::new();
    builder.has_headers(false).flexible(true).delimiter(separator).from_reader(source)
}

/// Hands the CSV reader one line at a time, so that the line of each row is known.
struct LineFeeder<'a, I> {
    lines: I,
    /// Asked only of a line that would start a row, since any other is inside a cell.
    is_comment: &'a dyn Fn(&Line) -> bool,
    unread: Cursor<String>,
    /// The first line of the row at hand, and the row's bytes so far.
    row: Option<(Line, usize)>,
    has_ended: bool,
}

impl<I: Iterator<Item = Result<Line>>> Read for LineFeeder<'_, I> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        while self.unread.position() == self.unread.get_ref().len() as u64 {
            let Some(line) = self.lines.next().transpose().map_err(io::Error::other)? else {
                self.has_ended = true;
                return Ok(0);
            };
            if self.row.is_none() && (self.is_comment)(&line) {
                refuse_formula_error(&line.text)
                    .map_err(|error| io::Error::other(error.within(&line)))?;
                continue;
            }
            let length = line.text.len();
            self.unread = Cursor::new(format!("{}\n", line.text));
            let (first, bytes) = self.row.get_or_insert((line, 0));
            *bytes += length;
            if *bytes > LONGEST_LINE {
                return Err(io::Error::other(unclosed_quote(first)));
            }
        }
        self.unread.read(buffer)
    }
}
