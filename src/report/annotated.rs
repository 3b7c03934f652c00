//! What is known about the players, added to any result: their times, and notes on what was
//! observed.

use serde::Serialize;
use tttbench_core::players::Timing;
use tttbench_core::text::count;

use super::page::Page;
use super::{Document, Format, Report, Table};

#[derive(Serialize)]
pub struct Annotated<'a, R> {
    /// If `None`, only the times and notes are shown.
    #[serde(flatten)]
    pub report: Option<&'a R>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<Vec<Timing>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
}

impl<R: Report> Annotated<'_, R> {
    fn add_to(&self, mut document: Document) -> Document {
        document.facts("note", &self.notes);
        self.timing.iter().for_each(|timing| document.table(table(timing)));
        document
    }
}

impl<R: Report> Report for Annotated<'_, R> {
    /// The formats that have a place for the times and notes.
    const FORMATS: &'static [Format] =
        &[Format::Text, Format::Json, Format::Markdown, Format::Html];

    fn document(&self) -> Document {
        self.add_to(self.report.map(R::document).unwrap_or_default())
    }

    fn page(&self) -> Page {
        let mut page = self.report.map(R::page).unwrap_or_default();
        page.blocks(self.add_to(Document::default()).blocks);
        page
    }
}

fn table(timing: &[Timing]) -> Table {
    let mut table =
        Table::new(["time for a move", "moves", "median", "99th percentile", "longest"]);
    for Timing { player, moves, median_ms, p99_ms, longest_ms } in timing {
        let times = [median_ms, p99_ms, longest_ms].map(|&ms| time(ms));
        table.row([player, &count(*moves)]).and(times);
    }
    table
}

fn time(ms: f64) -> String {
    match ms {
        ..0.001 => format!("{:.0} ns", ms * 1e6),
        ..1.0 => format!("{:.1} µs", ms * 1e3),
        ..1000.0 => format!("{ms:.1} ms"),
        _ => format!("{:.2} s", ms / 1e3),
    }
}
