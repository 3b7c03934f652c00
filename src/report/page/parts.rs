//! The parts of a page that are not charts.

use askama::Template;

use super::board::SvgBoard;
use crate::commands::measure::GateVerdict;
use crate::report::{Block, Table};

/// A block of the document that every format shows.
#[derive(Template)]
#[template(path = "block.html", config = "src/report/web/askama.toml")]
pub struct DocumentBlock {
    pub block: Block,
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
pub struct VerdictBanner<'a> {
    pub verdict: GateVerdict,
    pub title: &'a str,
    pub message: &'a str,
}

/// A table that stays closed until it is asked for.
#[derive(Template)]
#[template(path = "folded.html", config = "src/report/web/askama.toml")]
pub struct CollapsedTable {
    pub title: &'static str,
    pub table: Table,
}
