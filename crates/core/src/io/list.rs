//! A list with an entry on each line. A spreadsheet or a data frame saves it as a table's column.

use super::Line;
use super::entry_column::entry_column;
use super::lines::refuse_formula_error;
use super::row_numbers::{counts_up, have_row_numbers, without_row_number};
use super::rows::{Header, take_head};
use crate::error::Result;
use crate::text::{listed, plain, quoted};

/// The names that a list's columns may have, the likeliest first.
pub struct List {
    pub entry: &'static [&'static str],
    pub second_column: SecondColumn,
}

/// A second column, by its names.
#[derive(Clone, Copy)]
pub enum SecondColumn {
    Nothing,
    /// More of the entry, which is joined to it by a comma.
    More(&'static [&'static str]),
    /// One cell, which is joined to the entry by [`ARROW`] so that it cannot pass for part of it.
    Outcome(&'static [&'static str]),
}

pub const ARROW: &str = "=>";

impl SecondColumn {
    fn names(self) -> &'static [&'static str] {
        match self {
            Self::Nothing => &[],
            Self::More(names) | Self::Outcome(names) => names,
        }
    }

    fn join(self, cells: &[String]) -> String {
        match (self, cells) {
            (Self::Outcome(_), [entry, cell]) if !cell.is_empty() => {
                format!("{entry}{ARROW}{cell}")
            }
            _ => cells.join(",").trim_end_matches(',').to_owned(),
        }
    }
}

/// How the first lines say that the entries are laid out.
enum ListLayout {
    Lines,
    /// Each line starts with its row's number.
    NumberedLines,
    /// Each line ends in an outcome after this separator, which the entry may hold too.
    Pairs(char),
    /// The entries are in these columns.
    Table(Header, Vec<usize>),
}

impl List {
    /// Calls `each` with every entry, free of comments and of what a table put around it. A text
    /// that `is_entry` accepts is never taken for a header or a title.
    pub fn read(
        &self,
        mut lines: impl Iterator<Item = Result<Line>>,
        is_entry: &dyn Fn(&str) -> bool,
        warn: &dyn Fn(&str),
        mut each: impl FnMut(Line) -> Result<()>,
    ) -> Result<()> {
        let mut head = take_head(&mut lines)?;
        head.retain(|line| !is_separator_hint(&line.text));
        let (layout, header_lines) = self.layout(&head, is_entry, warn)?;
        if let [above @ .., header] = &head[..header_lines] {
            for line in above.iter().filter(|line| !line.is_comment()) {
                match self.entry_above(line, &layout, is_entry, warn) {
                    Some(entry) => each(entry)?,
                    None if only_cell_is(line, str::is_empty) => {}
                    None => warn_of_title(line, warn),
                }
            }
            if matches!(layout, ListLayout::Lines | ListLayout::NumberedLines) {
                self.skip_heading(&only_cell(header.clone())?, warn);
            }
        }
        let mut lines = head.into_iter().skip(header_lines).map(Ok).chain(lines.map(|line| {
            let line = line?;
            refuse_formula_error(&line.text).map_err(|error| error.within(&line)).map(|()| line)
        }));
        let mut take = |line: Line| {
            if self.is_heading(&line.text) && !is_entry(&line.text) {
                self.skip_heading(&line, warn);
            } else if !["", "[", "]"].contains(&&*line.text) {
                each(line)?;
            }
            Ok(())
        };
        match layout {
            ListLayout::Lines => lines.try_for_each(|line| take(only_cell(line?)?)),
            ListLayout::NumberedLines => lines.try_for_each(|line| {
                let line = line?;
                take(only_cell(line.with(without_row_number(&line.text)))?)
            }),
            ListLayout::Pairs(separator) => lines.try_for_each(|line| {
                let line = line?.bare()?;
                let is_in_quotes = |&(_, outcome): &(&str, &str)| outcome.matches('"').count() == 1;
                let pair = line.text.rsplit_once(separator).filter(|pair| !is_in_quotes(pair));
                let cells = <[&str; 2]>::from(pair.unwrap_or((&line.text, "")));
                let [entry, outcome] = cells.map(|cell| only_cell(line.with(cell)));
                take(line.with(&self.second_column.join(&[entry?.text, outcome?.text])))
            }),
            ListLayout::Table(header, places) => {
                header.read_rows(lines, &places, |line, cells| take(self.joined(line, cells)?))
            }
        }
    }

    fn joined(&self, line: &Line, cells: &[impl AsRef<str>]) -> Result<Line> {
        let cells = cells.iter().map(|cell| Ok(line.with(cell.as_ref()).bare()?.text));
        Ok(line.with(&self.second_column.join(&cells.collect::<Result<Vec<_>>>()?)))
    }

    /// The entry on a line above the header, where sorting or joining files may have put it.
    fn entry_above(
        &self,
        line: &Line,
        layout: &ListLayout,
        is_entry: &dyn Fn(&str) -> bool,
        warn: &dyn Fn(&str),
    ) -> Option<Line> {
        let whole = only_cell(line.clone()).ok().filter(|whole| is_entry(&whole.text));
        let ListLayout::Table(header, places) = layout else { return whole };
        let cells = header.cells_above(line, places).filter(|cells| is_entry(&cells[0]));
        let Some(row) = cells.and_then(|cells| self.joined(line, &cells).ok()) else {
            return whole;
        };
        if whole.is_some_and(|whole| whole.text != row.text) {
            let (header, row) = (header.line.number, quoted(&row.text));
            warn(&format!(
                "{line}: read as {row}, by the header on line {header}; if the whole line is one \
                 entry, put it in quotation marks"
            ));
        }
        Some(row)
    }

    /// A heading that is more than the names of columns may be an entry with a typo in it.
    fn skip_heading(&self, heading: &Line, warn: &dyn Fn(&str)) {
        let names = || self.entry.iter().chain(self.second_column.names());
        let is_name = |word: &str| names().any(|name| name.eq_ignore_ascii_case(word));
        let text = plain(&heading.text).replace(ARROW, " ");
        if !text.split(is_gap).all(|word| word.is_empty() || is_name(word)) {
            warn_of_title(heading, warn);
        }
    }

    /// The layout, and how many lines come before the entries.
    fn layout(
        &self,
        head: &[Line],
        is_entry: &dyn Fn(&str) -> bool,
        warn: &dyn Fn(&str),
    ) -> Result<(ListLayout, usize)> {
        let comments = head.iter().take_while(|line| line.is_comment()).count();
        let uncommented = Vec::from_iter(head.iter().filter(|line| !line.is_comment()).cloned());
        if let Some(header) = numbered_header(&uncommented, warn) {
            let places = (0..header.names.len()).filter(|&place| !header.names[place].is_empty());
            let places = places.collect();
            return Ok((ListLayout::Table(header, places), comments + 1));
        }
        for (above, line) in head.iter().enumerate() {
            if let Some(header) = Header::naming(line, self.entry)
                && !only_cell_is(line, is_entry)
                && let Some(table) = self.table(header, &head[above + 1..], is_entry, warn)?
            {
                return Ok((table, above + 1));
            }
        }
        let is_heading = |text: &str| self.is_heading(text) && !is_entry(text);
        let heading = head.iter().position(|line| only_cell_is(line, is_heading));
        let header_lines = heading.map_or(0, |above| above + 1);
        let is_numbered = have_row_numbers(&head[header_lines..])?;
        Ok((if is_numbered { ListLayout::NumberedLines } else { ListLayout::Lines }, header_lines))
    }

    /// The table under a header, if it has columns that are no part of the list.
    fn table(
        &self,
        header: Header,
        rows: &[Line],
        is_entry: &dyn Fn(&str) -> bool,
        warn: &dyn Fn(&str),
    ) -> Result<Option<ListLayout>> {
        let find = |names: &[&str]| names.iter().find_map(|name| header.place(name).transpose());
        let places = find(self.entry).into_iter().chain(find(self.second_column.names()));
        let mut places = places.collect::<Result<Vec<_>>>()?;
        let outcomes = self.second_column.names();
        places[0] = entry_column(&header, rows, places[0], outcomes, is_entry)?;
        let named = header.names.iter().filter(|name| !name.is_empty()).count();
        if named == places.len() && places.iter().copied().eq(0..named) {
            let has_outcomes = named == 2 && matches!(self.second_column, SecondColumn::Outcome(_));
            let is_padded = header.names.len() > named;
            return Ok(has_outcomes.then(|| match is_padded {
                true => ListLayout::Table(header, places),
                false => ListLayout::Pairs(header.separator.into()),
            }));
        } else if named > 1 && places.len() == 1 && !self.second_column.names().is_empty() {
            let (beside, entry) =
                (listed(self.second_column.names(), "or"), &header.names[places[0]]);
            let line = &header.line;
            warn(&format!("{line}: no column is named {beside}, so only {entry} is read"));
        }
        Ok(Some(ListLayout::Table(header, places)))
    }

    /// Whether a line is only words, and one of them names the entries.
    fn is_heading(&self, text: &str) -> bool {
        if text.starts_with(|c: char| c.is_ascii_digit()) {
            return false;
        }
        let text = plain(text).replace(ARROW, " ");
        let is_name = |word: &str| self.entry.iter().any(|name| name.eq_ignore_ascii_case(word));
        text.chars().all(|c| c.is_alphabetic() || is_gap(c)) && text.split(is_gap).any(is_name)
    }
}

fn is_gap(c: char) -> bool {
    c.is_whitespace() || ",;|\"_>".contains(c)
}

fn warn_of_title(line: &Line, warn: &dyn Fn(&str)) {
    warn(&format!("{line}: {} is left out, as a title", quoted(line.text.trim())));
}

/// The line by which a file tells Excel its separator.
fn is_separator_hint(text: &str) -> bool {
    text.len() == "sep=;".len() && text.starts_with("sep=")
}

/// The header of a table with a column for each move: `move1,move2`, or a data frame's `,0,1`.
fn numbered_header(head: &[Line], warn: &dyn Fn(&str)) -> Option<Header> {
    let (first, rest) = head.split_first().filter(|(_, rest)| !rest.is_empty())?;
    let header = Header::readings(first).find(|header| {
        let names = header.names.iter().skip(usize::from(header.names[0].is_empty()));
        let numbers =
            names.map(|name| name.trim_start_matches("move").trim_matches([' ', '_']).parse().ok());
        counts_up(&Vec::from_iter(numbers))
    })?;
    let is_numeric = |line: &Line| {
        line.text.trim_start_matches(['"', ' ']).starts_with(|c: char| c.is_numeric() || c == '.')
    };
    let commas = |line: &Line| line.text.matches(',').count();
    // Bare numbers could be a game too, unless the lines under them are of another kind.
    match &*header.names[0] {
        "" if header.names[1] != "1" => return Some(header),
        name if name.starts_with("move") => return Some(header),
        "0" if !rest.iter().any(is_numeric) => {
            warn(&format!("{first}: this line is read as a data frame's header, not as an entry"));
            return Some(header);
        }
        "0" if rest[0].text != "1" && rest.iter().all(|line| commas(line) == commas(first)) => {
            warn(&format!(
                "{first}: this line is read as a game; delete it if it is a data frame's header"
            ));
        }
        _ => {}
    }
    None
}

fn only_cell_is(line: &Line, test: impl Fn(&str) -> bool) -> bool {
    only_cell(line.clone()).is_ok_and(|cell| test(&cell.text))
}

/// A line without the empty cells that a spreadsheet pads it with, and without the quotation marks
/// around it if it is one cell.
fn only_cell(line: Line) -> Result<Line> {
    let line = line.bare()?;
    let text = line.text.trim_end_matches([',', ';', '\t', ' ']);
    let inner = text.strip_prefix('"').and_then(|text| text.strip_suffix('"'));
    match inner.filter(|inner| !inner.replace("\"\"", "").contains('"')) {
        Some(inner) => line.with(&inner.replace("\"\"", "\"")).bare(),
        None if text.len() == line.text.len() => Ok(line),
        None => Ok(line.with(text)),
    }
}
