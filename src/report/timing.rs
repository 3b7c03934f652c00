//! The players' times, added to any result.

use serde::Serialize;

use super::{Document, Format, Report, Table};
use crate::players::Timing;
use crate::text::count;

#[derive(Serialize)]
pub struct Timed<'a, R> {
    /// If there is none, only the times are shown.
    #[serde(flatten)]
    pub report: Option<&'a R>,
    pub timing: Vec<Timing>,
}

impl<R: Report> Report for Timed<'_, R> {
    /// The formats that have a place for the times.
    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Markdown];

    fn document(&self) -> Document {
        let mut document = self.report.map(R::document).unwrap_or_default();
        document.table(table(&self.timing));
        document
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
