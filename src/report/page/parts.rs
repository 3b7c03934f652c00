//! The parts of a page that are words and numbers.

use askama::Template;

use super::board::Board;
use crate::commands::measure::Ruling;
use crate::report::{Block, Table};

/// What the other formats show too.
#[derive(Template)]
#[template(path = "block.html", config = "src/report/web/askama.toml")]
pub struct Plain {
    pub block: Block,
}

/// The few numbers that a reader came for.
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
pub struct Stamp<'a> {
    pub verdict: Ruling,
    pub title: &'a str,
    pub message: &'a str,
}

/// A table that stays closed until it is asked for.
#[derive(Template)]
#[template(path = "folded.html", config = "src/report/web/askama.toml")]
pub struct Folded {
    pub title: &'static str,
    pub table: Table,
}
