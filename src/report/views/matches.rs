//! The win/lose/draw tables of a match.

use super::elo;
use crate::arena::OpeningSet;
use crate::commands::matches::{MatchReport, Sides};
use crate::commands::measure::{Measure, short_fraction};
use crate::report::{Document, Table};
use crate::stats::Interval;
use crate::text::{counted, percent};

/// The width of the columns in the tutorial series' tables, which readers compare with ours.
const COLUMN_WIDTH: usize = 7;

impl MatchReport {
    pub(super) fn document(&self) -> Document {
        let mut document = Document::new(self.players.join(" VS "));
        let (name, amounts) = self.amounts(short_fraction);
        let width = amounts
            .rows()
            .as_flattened()
            .iter()
            .map(|cell| cell.len())
            .fold(COLUMN_WIDTH, usize::max);
        document.table(self.table(name, &amounts, width));
        document.table(self.table("ratio", &self.ratio.map(|&ratio| percent(ratio)), width));
        document.facts(
            [self.strength_facts(), self.run_facts(), self.ending.facts(self.rounds.unwrap_or(0))]
                .concat(),
        );
        document
    }

    pub(super) fn sheet(&self) -> Table {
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
        let (_, amounts) = self.amounts(ToString::to_string);
        for (row, side) in ["first", "second", "total"].into_iter().enumerate() {
            let mut cells = self.players.to_vec();
            cells.push(side.to_owned());
            cells.extend(amounts.rows()[row].map(String::clone));
            cells.extend(self.ratio.rows()[row].map(f64::to_string));
            cells.extend([
                self.seed.map(|seed| seed.to_string()).unwrap_or_default(),
                self.ending.partial.to_string(),
            ]);
            sheet.row(cells);
        }
        // The mean is over both sides, so it stands in the last row.
        sheet.add_column(
            "disc_difference",
            [None, None, self.disc_difference.map(|lead| lead.to_string())],
        );
        sheet
    }
}

/// A mean disc difference. Adding 0 turns a rounded -0 into +0.
pub(super) fn disc_lead(lead: f64) -> String {
    format!("{:+.1}", (lead * 10.0).round() / 10.0 + 0.0)
}

type Facts = Vec<(String, String)>;

fn fact(name: &str, value: String) -> (String, String) {
    (name.to_owned(), value)
}

impl MatchReport {
    /// The counts, or the fractions of an exact match, and their table's name.
    pub(super) fn amounts(
        &self,
        show: fn(&crate::stats::Fraction) -> String,
    ) -> (&'static str, Sides<String>) {
        match (&self.fraction, &self.count) {
            (Some(fraction), _) => ("exact", fraction.map(show)),
            (None, count) => ("count", count.clone().unwrap_or_default().map(u64::to_string)),
        }
    }

    fn table(&self, name: &str, cells: &Sides<String>, width: usize) -> Table {
        let mut table =
            Table { fixed_width: Some(width), ..Table::new([name, "win", "lose", "draw"]) };
        for (label, row) in self.sides.iter().chain([&"total".to_owned()]).zip(cells.rows()) {
            table.row(std::iter::once(label).chain(row));
        }
        table
    }

    fn strength_facts(&self) -> Facts {
        let Some(measures) = &self.measures else { return Facts::new() };
        let Interval { mean, low, high, .. } = measures.score.interval();
        let [mean, low, high] = [mean, low, high].map(percent);
        let (score, elo) = match &measures.score {
            Measure::Sampled(_) => {
                (format!("{mean} (95% interval: {low} to {high})"), elo::describe(self.elo))
            }
            Measure::Exact(score) => {
                let elo = self.elo.estimate.map_or("unbounded".to_owned(), elo::signed);
                (format!("{mean} (exactly {})", short_fraction(score)), elo)
            }
        };
        let discs =
            self.disc_difference.map(|lead| fact("discs", format!("{} a game", disc_lead(lead))));
        [fact("score", score), fact("Elo", elo)].into_iter().chain(discs).collect()
    }

    fn run_facts(&self) -> Facts {
        let mut facts = Facts::from_iter(self.seed.map(|seed| fact("seed", seed.to_string())));
        let (rounds, samples) = (self.rounds.unwrap_or(0), self.samples.unwrap_or(0));

        facts.extend(self.openings.as_ref().map(|openings| {
            fact(
                "start",
                match *openings {
                    OpeningSet::File { count, .. } if count < rounds => {
                        format!(
                            "{}, each used again, so the interval speaks of these openings alone",
                            counted(count, "opening")
                        )
                    }
                    OpeningSet::File { count, .. } => counted(count, "opening"),
                    _ => openings.to_string(),
                },
            )
        }));
        if samples < rounds {
            let games = counted(2 * samples, "distinct game");
            facts.push(fact(
                "note",
                format!("only {games}: neither player varies, so repeats add no confidence"),
            ));
        }
        let asked =
            self.evidence.and_then(|evidence| evidence.describe(self.questions.unwrap_or(0)));
        facts.extend(asked.map(|asked| fact("asked", asked)));
        facts
    }
}
