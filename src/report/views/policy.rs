//! A policy table.

use tttbench_core::players::table::COLUMNS;
use tttbench_core::text::counted;
use tttbench_core::text::marks::Wording;

use crate::commands::policy::PolicyReport;
use crate::report::{Document, Format, Report, Table};

impl Report for PolicyReport {
    const FORMATS: &'static [Format] = &[Format::Csv, Format::Json, Format::Text, Format::Markdown];

    fn document(&self, wording: Wording) -> Document {
        let mut document = Document::default();
        document.table(self.table(wording));
        document.facts("asked", self.evidence.and_then(|it| it.describe(self.questions)));
        document
    }

    fn brief(&self, _: Wording) -> Document {
        let positions = counted(self.positions.len() as u64, "position");
        let mut brief = Document::new(format!("A policy table of {positions}"));
        brief.facts("asked", self.evidence.and_then(|it| it.describe(self.questions)));
        brief
    }

    fn sheet(&self) -> Table {
        self.table(Wording::default())
    }
}

impl PolicyReport {
    fn table(&self, wording: Wording) -> Table {
        let mut table = Table::new(COLUMNS).with_word_columns([0, 1]);
        for row in &self.positions {
            table.row([&*wording.shown(&row.board), &row.moves]);
        }
        table
    }
}
