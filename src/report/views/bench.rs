//! Speeds, with a column for each board.

use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, counted};

use crate::commands::bench::Bench;
use crate::report::{Document, Report, Table};

impl Report for Bench {
    fn document(&self, _: Wording) -> Document {
        let mut document = Document::new(format!("Speed of {} on one thread", self.header.game));
        document.table(self.table(count));
        for speed in &self.matches {
            let threads = counted(speed.threads as u64, "thread");
            let games = counted(speed.games_per_second, "random game");
            document.fact(format!("match on {threads}"), format!("{games} a second"));
        }
        document
    }

    fn sheet(&self) -> Table {
        self.table(|rate| rate.to_string())
    }
}

impl Bench {
    fn table(&self, show: fn(u64) -> String) -> Table {
        let mut table = Table::new(["player", "a second"]).with_word_columns(0..2);
        table.and(self.boards.iter().map(|board| board.board));
        for (row, speed) in self.boards[0].speeds.iter().enumerate() {
            let rates = self.boards.iter().map(|board| show(board.speeds[row].per_second));
            table.row([speed.work, speed.unit]).and(rates);
        }
        table
    }
}
