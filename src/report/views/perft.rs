//! Perft counts, without separators, so that they can be compared with another program's.

use tttbench_core::text::marks::Wording;

use crate::commands::perft::Perft;
use crate::report::{Document, Report, Table};

impl Report for Perft {
    fn document(&self, _: Wording) -> Document {
        let mut document = Document::default();
        match self.moves {
            Some(_) => document.table(self.sheet()),
            None => document.text(self.count.to_string()),
        }
        document
    }

    fn sheet(&self) -> Table {
        let mut table = Table::new(["move", "count"]);
        for branch in self.moves.iter().flatten() {
            table.row([&branch.name, &branch.count.to_string()]);
        }
        table.row(["total", &self.count.to_string()]);
        table
    }
}
