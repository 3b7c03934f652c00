//! The win/lose/draw tables of a match.

use tttbench_core::stats::{Fraction, Interval};
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{counted, percent};
use tttbench_runner::arena::OpeningSet;

use super::elo;
use crate::commands::TimeLosses;
use crate::commands::matches::{MatchReport, Sides};
use crate::commands::measure::{Measure, short_fraction};
use crate::report::{Document, Report, Table, or_blank};

/// The width of the columns in the tutorial series' tables, which readers compare with ours.
const COLUMN_WIDTH: usize = 7;

impl Report for MatchReport {
    fn document(&self, wording: Wording) -> Document {
        let mut document = Document::new(self.players.join(" VS "));
        let (name, amounts) = self.amounts(short_fraction);
        let lengths = amounts.rows().into_iter().flatten().map(String::len);
        let width = lengths.fold(COLUMN_WIDTH, usize::max);
        document.table(self.table(name, &amounts, width, wording));
        document.table(self.table(
            "ratio",
            &self.ratio.map(|&ratio| percent(ratio)),
            width,
            wording,
        ));
        self.add_strength(&mut document);
        self.add_run(&mut document, wording);
        self.ending.add_facts(&mut document, self.rounds.unwrap_or(0), wording);
        document
    }

    fn sheet(&self) -> Table {
        let mut sheet = Table::new(["player", "opponent", "side", "win", "lose", "draw"]);
        sheet.and(["win_ratio", "lose_ratio", "draw_ratio", "seed", "partial"]);
        let (_, amounts) = self.amounts(ToString::to_string);
        for (row, side) in ["first", "second", "total"].into_iter().enumerate() {
            sheet.row(&self.players).and([side]);
            sheet.and(amounts.rows()[row]).and(self.ratio.rows()[row]);
            sheet.and([or_blank(self.seed), self.ending.partial.to_string()]);
        }
        // The mean is over both sides, so it stands in the last row.
        let lead = self.disc_difference.map(|lead| lead.to_string());
        sheet.add_column("disc_difference", [None, None, lead]);
        for (name, player) in ["time_losses", "opponent_time_losses"].into_iter().zip(&self.players)
        {
            let count = TimeLosses::of_player(self.ending.time_losses.as_ref(), player);
            sheet.add_column(name, [None, None, count.map(|count| count.to_string())]);
        }
        sheet
    }
}

impl MatchReport {
    /// The counts, or the fractions of an exact match, and their table's name.
    pub(super) fn amounts(&self, show: fn(&Fraction) -> String) -> (&'static str, Sides<String>) {
        match (&self.fraction, &self.count) {
            (Some(fraction), _) => ("exact", fraction.map(show)),
            (None, count) => ("count", count.clone().unwrap_or_default().map(u64::to_string)),
        }
    }

    fn table(&self, name: &str, cells: &Sides<String>, width: usize, wording: Wording) -> Table {
        let mut table =
            Table { fixed_width: Some(width), ..Table::new([name, "win", "lose", "draw"]) };
        for (label, row) in self.sides.iter().chain([&"total".to_owned()]).zip(cells.rows()) {
            table.row([wording.shown(label)]).and(row);
        }
        table
    }

    fn add_strength(&self, document: &mut Document) {
        let Some(measures) = &self.measures else { return };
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
        document.fact("score", score);
        document.fact("Elo", elo);
        document.facts("discs", self.disc_difference.map(|lead| disc_lead(lead) + " a game"));
    }

    fn add_run(&self, document: &mut Document, wording: Wording) {
        let (rounds, samples) = (self.rounds.unwrap_or(0), self.samples.unwrap_or(0));
        document.facts("seed", self.seed);
        document.facts(
            "start",
            self.openings.as_ref().map(|openings| start(openings, rounds, wording)),
        );
        if samples < rounds {
            let games = counted(2 * samples, "distinct game");
            let note = format!("only {games}: neither player varies, so repeats add no confidence");
            document.fact("note", note);
        }
        let questions = self.questions.unwrap_or(0);
        document.facts("asked", self.evidence.and_then(|evidence| evidence.describe(questions)));
    }
}

fn start(openings: &OpeningSet, rounds: u64, wording: Wording) -> String {
    let reused = ", each used again, so the interval speaks of these openings alone";
    match *openings {
        OpeningSet::File { count, .. } if count < rounds => counted(count, "opening") + reused,
        OpeningSet::File { count, .. } => counted(count, "opening"),
        OpeningSet::Single { ref board } => {
            OpeningSet::Single { board: wording.shown(board).into() }.to_string()
        }
        _ => openings.to_string(),
    }
}

/// A mean disc difference. Adding 0 turns a rounded -0 into +0.
pub(super) fn disc_lead(lead: f64) -> String {
    format!("{:+.1}", (lead * 10.0).round() / 10.0 + 0.0)
}
