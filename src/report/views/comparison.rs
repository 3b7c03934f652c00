//! The searches of one position, side by side.

use crate::commands::solve::comparison::Comparison;
use crate::report::{Document, Report, Table};
use crate::text::count;

impl Report for Comparison {
    fn document(&self) -> Document {
        let mut document = Document::new(format!("{}, {} to move", self.header.game, self.turn));
        document.table(self.table(count));
        document
    }

    fn sheet(&self) -> Table {
        self.table(|nodes| nodes.to_string())
    }
}

impl Comparison {
    fn table(&self, show: fn(u64) -> String) -> Table {
        let header = ["search", "table", "value", "threads", "nodes", "seconds"];
        let mut table = Table::new(header).with_word_columns(0..3);
        for trial in &self.searches {
            table.row([
                format!("{}{}", trial.algorithm, if trial.narrow { " (narrow)" } else { "" }),
                (if trial.table { "yes" } else { "no" }).to_owned(),
                trial.valuation.map_or("out of time".to_owned(), |valuation| valuation.brief()),
                trial.threads.to_string(),
                show(trial.nodes),
                format!("{:.6}", trial.seconds),
            ]);
        }
        table
    }
}
