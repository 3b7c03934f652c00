//! What is known about the players, added to any result: their times, and notes on what was
//! observed.

use std::collections::BTreeMap;

use serde::Serialize;
use tttbench_core::message::Message;
use tttbench_core::players::{Reading, Timing};
use tttbench_core::text::count;
use tttbench_core::text::marks::Wording;

use super::document::{Document, Table};
use super::formats::text;

#[derive(Default, Serialize)]
pub struct Annotations {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub timing: Option<Vec<Timing>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<Message>,
    /// By the player's label. Each has a note too.
    #[serde(skip_serializing_if = "BTreeMap::is_empty")]
    pub reading: BTreeMap<String, Reading>,
}

impl Annotations {
    pub fn is_empty(&self) -> bool {
        self.timing.is_none() && self.notes.is_empty()
    }

    pub fn add_to(&self, mut document: Document, wording: Wording) -> Document {
        document.facts("note", self.notes.iter().map(|note| wording.say(note)));
        self.timing.iter().for_each(|timing| document.table(table(timing)));
        document
    }

    /// For the command line's standard error.
    pub fn text(&self) -> String {
        text::render(&self.add_to(Document::default(), Wording::default()))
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
