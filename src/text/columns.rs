//! Named columns of a table, as spreadsheets and data frames save it.

use std::io::{self, Cursor, Read};
use std::path::Path;

use super::{Line, Lines, listed, plain};
use crate::error::{Error, Result, refuse};

const SEPARATORS: [u8; 4] = *b",;\t|";
/// How many lines of title may stand above the header.
const MOST_TITLE_LINES: usize = 100;

/// Calls `each` with the cells of the columns `names` in every row that is not empty. Its errors
/// are given the file and line.
pub fn read_columns<const N: usize>(
    path: &Path,
    names: [&str; N],
    mut each: impl FnMut(&Line, [&str; N]) -> Result<()>,
) -> Result<()> {
    let mut lines = Lines::open(path)?.verbatim();
    let Some((line, header)) = find_header(&mut lines, names)? else {
        refuse!("{}: no line names the columns {}", path.display(), listed(names, "and"));
    };
    let mut reader = csv_reader(Feed { lines, line, unread: Cursor::default() }, header.separator);
    let mut row = csv::StringRecord::new();
    while reader.read_record(&mut row).map_err(|cause| Error::input(cause.to_string()))? {
        let line = &reader.get_ref().line;
        let cells = header.places.map(|place| row.get(place).unwrap_or_default().trim());
        if row.iter().skip(header.width).any(|cell| !cell.trim().is_empty()) {
            let separator = char::from(header.separator);
            refuse!(
                "{line}: more cells than the header has; a cell with {separator:?} in it needs quotation marks"
            );
        }
        let repeats_header = cells.iter().zip(names).all(|(cell, name)| is_named(cell, name));
        if cells != [""; N] && !repeats_header {
            each(line, cells).map_err(|error| error.within(line))?;
        }
    }
    Ok(())
}

struct Header<const N: usize> {
    separator: u8,
    places: [usize; N],
    width: usize,
}

fn find_header<const N: usize>(
    lines: &mut Lines,
    names: [&str; N],
) -> Result<Option<(Line, Header<N>)>> {
    for line in lines.take(MOST_TITLE_LINES) {
        let line = line?;
        for separator in SEPARATORS {
            let Some(Ok(cells)) = csv_reader(line.text.as_bytes(), separator).records().next()
            else {
                continue;
            };
            let places = names.map(|name| {
                Vec::from_iter((0..cells.len()).filter(|&place| is_named(&cells[place], name)))
            });
            if places.iter().any(Vec::is_empty) {
                continue;
            } else if let Some(repeated) = places.iter().position(|places| places.len() > 1) {
                refuse!("{line}: two columns are named {}", names[repeated]);
            }
            return Ok(Some((
                line,
                Header { separator, places: places.map(|places| places[0]), width: cells.len() },
            )));
        }
    }
    Ok(None)
}

fn is_named(cell: &str, name: &str) -> bool {
    plain(cell).trim_matches('"').eq_ignore_ascii_case(name)
}

fn csv_reader<R: Read>(source: R, separator: u8) -> csv::Reader<R> {
    csv::ReaderBuilder::new()
        .has_headers(false)
        .flexible(true)
        .delimiter(separator)
        .from_reader(source)
}

/// Hands the CSV reader one line at a time, so that the line it has reached is known.
struct Feed {
    lines: Lines,
    line: Line,
    unread: Cursor<String>,
}

impl Read for Feed {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.unread.position() == self.unread.get_ref().len() as u64
            && let Some(line) = self.lines.next()
        {
            self.line = line.map_err(io::Error::other)?;
            self.unread = Cursor::new(format!("{}\n", self.line.text));
        }
        self.unread.read(buffer)
    }
}
