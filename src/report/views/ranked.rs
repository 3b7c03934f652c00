//! The standings of a table of players, and their wins by seat.

use tttbench_core::game::MAX_MOVES_PER_SEAT;
use tttbench_core::text::marks::Wording;
use tttbench_core::text::{count, counted, percent};

use super::shares::{share_intervals, share_row};
use crate::commands::TimeLosses;
use crate::commands::matches::{RankedReport, RankedStanding};
use crate::report::page::{Bar, Page, StackedBars};
use crate::report::{Document, Table, or_blank};

/// Far more calls in a game than the random player needs.
const MANY_CALLS: f64 = 100.0;

pub(super) const RANKS: [&str; 5] = ["1st", "2nd", "3rd", "4th", "5th"];

impl RankedReport {
    pub(super) fn document(&self, wording: Wording) -> Document {
        let (games, rounds) = (counted(self.games, "game"), counted(self.rounds, "round"));
        let mut document = Document::new(format!("{}: {games} in {rounds}", self.header.game));
        document.table(self.standings_table());
        document.table(self.seats_table());
        document.fact("seed", self.seed);
        for row in self.standings.iter().filter(|row| row.mean_calls > Some(MANY_CALLS)) {
            let cause = format!("{} seems to repeat numbers that it has missed", row.player);
            let note = format!("{cause}; it drops out after {MAX_MOVES_PER_SEAT} calls");
            document.fact("note", note);
        }
        self.ending.add_facts(&mut document, self.rounds, wording);
        document
    }

    pub(super) fn sheet(&self) -> Table {
        let numbered = |name| (1..=self.sides.len()).map(move |number| format!("{name}_{number}"));
        let mut sheet =
            Table::new(["player", "win_ratio", "low", "high", "mean_rank", "mean_calls"]);
        sheet.and(numbered("rank")).and(numbered("wins_from_seat")).and(["seed", "partial"]);
        for row in &self.standings {
            let [low, high] = [0, 1].map(|end| row.win_interval.map(|ends| ends[end]));
            let figures = [row.win_ratio, low, high, row.mean_rank, row.mean_calls];
            sheet.row([&row.player]).and(figures.map(or_blank)).and(&row.ranks);
            sheet.and(&row.wins_by_seat).and([self.seed]).and([self.ending.partial]);
        }
        let on_time = |player| TimeLosses::of_player(self.ending.time_losses.as_ref(), player);
        sheet.add_column(
            "time_losses",
            self.standings.iter().map(|row| Some(on_time(&row.player)?.to_string())),
        );
        sheet
    }

    fn standings_table(&self) -> Table {
        let mut table = Table::new(["player", "wins", "95% interval", "mean rank", "mean calls"]);
        table.and(&RANKS[..self.sides.len()]);
        for row in &self.standings {
            let figures = [
                row.win_ratio.map(percent),
                row.win_interval.map(|ends| ends.map(percent).join(" to ")),
                row.mean_rank.map(|mean| format!("{mean:.2}")),
                row.mean_calls.map(|mean| format!("{mean:.2}")),
            ];
            let figures = figures.map(|figure| figure.unwrap_or_else(|| "-".to_owned()));
            table.row([&row.player]).and(figures).and(row.ranks.iter().map(|&games| count(games)));
        }
        table
    }

    /// Each player sits once in each seat in every round.
    fn seats_table(&self) -> Table {
        let mut table = Table::new(["wins from".to_owned()].iter().chain(&self.sides));
        let players =
            self.standings.iter().map(|row| (&*row.player, &row.wins_by_seat, self.rounds));
        for (name, wins, games) in players.chain([("all", &self.wins_by_seat, self.games)]) {
            let shares = wins.iter().map(|&wins| percent(wins as f64 / games.max(1) as f64));
            table.row([name]).and(shares);
        }
        table
    }
}

pub fn charts(page: &mut Page, report: &RankedReport) {
    if report.games == 0 {
        return;
    }
    let even = 1.0 / report.sides.len() as f64;
    let note = format!("Shares of the games, with 95% intervals. {} is even.", percent(even));
    let wins =
        |row: &RankedStanding| Some(share_row(&row.player, row.win_ratio?, row.win_interval?));
    let rows = report.standings.iter().filter_map(wins).collect();
    page.add(share_intervals("Wins", note, even, rows));
    page.add(ranks(report));
}

fn ranks(report: &RankedReport) -> StackedBars {
    let tones: &[&str] = match report.sides.len() {
        2 => &["good", "bad"],
        3 => &["good", "even", "bad"],
        4 => &["good", "fair", "poor", "bad"],
        _ => &["good", "fair", "even", "poor", "bad"],
    };
    let bar = |row: &RankedStanding| Bar {
        label: row.player.clone(),
        shares: row.ranks.iter().map(|&games| games as f64 / report.games as f64).collect(),
    };
    StackedBars {
        title: "Ranks".to_owned(),
        kinds: RANKS.map(String::from).into_iter().zip(tones.iter().copied()).collect(),
        bars: report.standings.iter().map(bar).collect(),
    }
}
