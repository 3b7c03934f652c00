//! The parts of a page that are not charts.

use askama::Template;
use unicode_width::UnicodeWidthStr;

use super::board::SvgBoard;
use crate::commands::measure::GateVerdict;
use crate::report::{Block, Table};

/// A block of the document that every format shows.
#[derive(Template)]
#[template(path = "block.html", config = "src/report/web/askama.toml")]
pub struct DocumentBlock {
    pub block: Block,
}

/// Whether a phone shows each row as a list of named values, since the columns would not fit.
/// A table with very many columns is a matrix, which reads better if it scrolls.
fn stacks_on_a_phone(table: &Table) -> bool {
    const PHONE_WIDTH: usize = 38;
    /// Longer words wrap.
    const MAX_WORDS_WIDTH: usize = 15;
    const MAX_COLUMNS: usize = 12;
    let width = |(column, heading): (usize, &String)| {
        let cells = table.rows.iter().filter_map(|row| row.get(column));
        let mut widest = cells.map(|cell| cell.width()).max().unwrap_or(0);
        if table.word_columns.contains(&column) {
            widest = widest.min(MAX_WORDS_WIDTH);
        }
        1 + heading.split(' ').map(|word| word.width()).fold(widest, usize::max)
    };
    table.header.len() <= MAX_COLUMNS
        && table.header.iter().enumerate().map(width).sum::<usize>() > PHONE_WIDTH
}

/// The headline numbers at the top of a page.
#[derive(Template)]
#[template(path = "figures.html", config = "src/report/web/askama.toml")]
pub struct Figures {
    pub figures: Vec<Figure>,
}

pub struct Figure {
    name: String,
    value: String,
    note: String,
}

impl Figure {
    pub fn new(name: impl Into<String>, value: impl Into<String>, note: impl Into<String>) -> Self {
        Self { name: name.into(), value: value.into(), note: note.into() }
    }
}

/// A verdict with its reason.
#[derive(Template)]
#[template(path = "stamp.html", config = "src/report/web/askama.toml")]
pub struct VerdictBanner {
    pub tone: GateVerdict,
    pub word: String,
    pub title: String,
    pub message: String,
    /// Text whose spaces matter, such as a traceback.
    pub detail: String,
}

impl VerdictBanner {
    pub fn new(verdict: GateVerdict, title: &str, message: &str) -> Self {
        Self::worded(verdict, &verdict.to_string(), title, message)
    }

    /// With a word of its own in place of the verdict's name.
    pub fn worded(tone: GateVerdict, word: &str, title: &str, message: &str) -> Self {
        let [word, title, message] = [word, title, message].map(str::to_owned);
        Self { tone, word, title, message, detail: String::new() }
    }
}

#[derive(Template)]
#[template(path = "folded.html", config = "src/report/web/askama.toml")]
pub struct Folded<'a> {
    pub title: &'a str,
    pub is_open: bool,
    pub parts: Vec<String>,
}
