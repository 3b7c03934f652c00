//! The win/lose/draw tables of a match.

use super::elo;
use crate::api::{MatchReport, Sides};
use crate::report::{Document, Format, Report, Table};
use crate::text::{counted, percent};

/// The width of the columns in the tutorial series' tables, which readers compare with ours.
const COLUMN_WIDTH: usize = 7;

impl Report for MatchReport {
    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Csv, Format::Markdown];

    fn document(&self) -> Document {
        let mut document = Document::new(self.players.join(" VS "));
        let widest =
            self.count.rows().as_flattened().iter().map(|count| count.to_string().len()).max();
        let width = widest.unwrap_or(0).max(COLUMN_WIDTH);
        document.table(self.table("count", &self.count, width, u64::to_string));
        document.table(self.table("ratio", &self.ratio, width, |&ratio| percent(ratio)));
        document.facts(self.facts());
        document
    }

    fn sheet(&self) -> Table {
        let mut sheet = Table::new([
            "player",
            "opponent",
            "side",
            "win",
            "lose",
            "draw",
            "win_ratio",
            "lose_ratio",
            "draw_ratio",
            "seed",
            "partial",
        ]);
        for (row, side) in ["first", "second", "total"].into_iter().enumerate() {
            let mut cells = self.players.to_vec();
            cells.push(side.to_owned());
            cells.extend(self.count.rows()[row].map(u64::to_string));
            cells.extend(self.ratio.rows()[row].map(f64::to_string));
            cells.extend([self.seed.to_string(), self.partial.to_string()]);
            sheet.row(cells);
        }
        sheet
    }
}

impl MatchReport {
    fn table<T>(
        &self,
        name: &str,
        sides: &Sides<T>,
        width: usize,
        show: impl Fn(&T) -> String,
    ) -> Table {
        let mut table =
            Table { fixed_width: Some(width), ..Table::new([name, "win", "lose", "draw"]) };
        for (label, row) in [self.sides[0], self.sides[1], "total"].into_iter().zip(sides.rows()) {
            table.row(std::iter::once(label.to_owned()).chain(row.map(&show)));
        }
        table
    }

    fn facts(&self) -> Vec<(&'static str, String)> {
        let mut facts = Vec::new();
        if let (Some(score), Some([low, high])) = (self.score, self.score_interval) {
            facts.push((
                "score",
                format!("{} (95% interval: {} to {})", percent(score), percent(low), percent(high)),
            ));
            facts.push(("Elo", elo::describe(self.elo)));
        }
        facts.push(("seed", self.seed.to_string()));
        if self.samples < self.rounds {
            let games = counted(2 * self.samples, "distinct game");
            facts.push((
                "note",
                format!("only {games}: neither player varies, so repeats add no confidence"),
            ));
        }
        if self.partial {
            facts.push(("partial", format!("interrupted after {}", counted(self.rounds, "round"))));
        }
        facts
    }
}
