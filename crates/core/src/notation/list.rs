//! A file with a game or a position on each line, and what spreadsheets do to one.

use super::board::with_plain_marks;
use super::claim::is_result_word;
use super::grid::join_rows;
use super::syntax::{EMPTY_MARKS, is_move_word, is_number, is_separator, words};
use crate::control::Control;
use crate::error::{Result, refuse};
use crate::io::{ARROW, Line, Lines, List};
use crate::text::quoted;

/// The names of a column of games or positions.
pub const GAME_COLUMNS: &[&str] = &[
    "moves",
    "transcript",
    "history",
    "sequence",
    "opening",
    "openings",
    "board",
    "boards",
    "position",
    "positions",
    "game",
    "games",
];

const MONTHS: [&str; 12] =
    ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"];

/// The lines of a file of games, held within the memory cap.
pub struct GameLines<'a> {
    lines: Vec<Line>,
    bytes: usize,
    bytes_per_move: usize,
    control: &'a Control,
}

impl<'a> GameLines<'a> {
    /// Roughly the memory that a game takes once it has been read and used, apart from its moves.
    const BYTES_PER_GAME: usize = 600;

    pub fn new(bytes_per_move: usize, control: &'a Control) -> Self {
        Self { lines: Vec::new(), bytes: 0, bytes_per_move, control }
    }

    /// The lines that are not comments.
    pub fn all(mut self, lines: Lines) -> Result<Vec<Line>> {
        lines.without_comments().try_for_each(|line| self.push(line?)).map(|()| self.lines)
    }

    /// The entries of a list.
    pub fn of_list(
        mut self,
        list: &List,
        lines: impl Iterator<Item = Result<Line>>,
    ) -> Result<Vec<Line>> {
        let control = self.control;
        list.read(lines, &is_game, &|message| control.warn(message), |line| {
            // What a spreadsheet changes has one of these signs.
            if !line.text.bytes().any(|byte| matches!(byte, b'.' | b'-' | b'+')) {
                return self.push(line);
            }
            let cells = line.text.split(ARROW);
            cells.clone().try_for_each(refuse_converted).map_err(|error| error.within(&line))?;
            self.push(line.with(&Vec::from_iter(cells.map(with_whole_numbers)).join(ARROW)))
        })?;
        Ok(join_rows(self.lines))
    }

    fn push(&mut self, line: Line) -> Result<()> {
        let max_moves = line.text.chars().filter(|c| c.is_numeric()).count();
        self.bytes += Self::BYTES_PER_GAME + line.text.len() + self.bytes_per_move * max_moves;
        self.control.proceed()?;
        self.control.check_memory(self.bytes as u64, "the games of the file")?;
        self.lines.push(line);
        Ok(())
    }
}

/// Whether a text is a game or a position on some board, legal or not, rather than a title: it is
/// mostly moves, rows of marks and results.
fn is_game(text: &str) -> bool {
    let text = with_plain_marks(text);
    let words = words(&text).flat_map(|word| word.split([':', '=', '>', '+']));
    let is_marks = |word: &str| word.chars().all(|c| "ox*".contains(c) || EMPTY_MARKS.contains(&c));
    let (fitting, others): (Vec<_>, Vec<_>) = words
        .filter(|word| !word.is_empty())
        .partition(|word| is_move_word(word) || is_marks(word) || is_result_word(word));
    fitting.len() > 2 * others.len()
}

/// A data frame writes `4` as `4.0` in a column that has a gap.
fn with_whole_numbers(text: &str) -> String {
    let mut whole = String::with_capacity(text.len());
    for piece in text.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        whole += word.strip_suffix(".0").filter(|number| is_number(number)).unwrap_or(word);
        whole += &piece[word.len()..];
    }
    whole
}

/// Refuses a cell that a spreadsheet took for something else, since its text is lost.
fn refuse_converted(text: &str) -> Result<()> {
    let is_date = |word: &str| {
        let is_month = |part: &str| MONTHS.iter().any(|month| month.eq_ignore_ascii_case(part));
        word.split_once('-')
            .is_some_and(|(a, b)| (is_month(a) && is_number(b)) || (is_number(a) && is_month(b)))
    };
    let is_rounded = |word: &str| {
        let parts = word.split_once("E+").or_else(|| word.split_once("e+"));
        parts.is_some() && word.parse::<f64>().is_ok()
    };
    for word in words(text).filter(|word| word.contains(['-', '+'])) {
        let what = match word {
            _ if is_date(word) => "a date",
            _ if is_rounded(word) => "a rounded number",
            _ => continue,
        };
        refuse!(
            "a spreadsheet has made {what}, {}, of a cell; format its column as text",
            quoted(word)
        );
    }
    Ok(())
}
