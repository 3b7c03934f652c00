//! The standings of a table of players, and their wins by seat.

use crate::commands::matches::{RankedReport, RankedStanding};
use crate::game::MOST_MOVES_PER_SEAT;
use crate::report::{Document, Table};
use crate::text::{count, counted, percent};

/// Far more than the random player needs.
const MANY_CALLS: f64 = 100.0;

pub(super) const RANKS: [&str; 5] = ["1st", "2nd", "3rd", "4th", "5th"];

impl RankedReport {
    pub(super) fn document(&self) -> Document {
        let (games, rounds) = (counted(self.games, "game"), counted(self.rounds, "round"));
        let mut document = Document::new(format!("{}: {games} in {rounds}", self.header.game));
        document.table(self.standings_table());
        document.table(self.seats_table());
        let seed = ("seed".to_owned(), self.seed.to_string());
        let stuck = self.standings.iter().filter(|row| row.mean_calls > Some(MANY_CALLS));
        let notes = stuck.map(|RankedStanding { player, .. }| {
            let habit = "seems to repeat numbers that it has missed";
            (
                "note".to_owned(),
                format!("{player} {habit}; it drops out after {MOST_MOVES_PER_SEAT} calls"),
            )
        });
        document.facts([seed].into_iter().chain(notes).chain(self.ending.facts(self.rounds)));
        document
    }

    pub(super) fn sheet(&self) -> Table {
        let numbered = |name| (1..=self.sides.len()).map(move |number| format!("{name}_{number}"));
        let figures = ["player", "win_ratio", "low", "high", "mean_rank", "mean_calls"];
        let header = figures.map(String::from).into_iter().chain(numbered("rank"));
        let run = ["seed", "partial"].map(String::from);
        let mut sheet = Table::new(header.chain(numbered("wins_from_seat")).chain(run));
        for row in &self.standings {
            let [low, high] = [0, 1].map(|end| row.win_interval.map(|ends| ends[end]));
            let figures = [row.win_ratio, low, high, row.mean_rank, row.mean_calls];
            let mut cells = vec![row.player.clone()];
            cells.extend(figures.map(|figure| figure.map(|f| f.to_string()).unwrap_or_default()));
            cells.extend(row.ranks.iter().chain(&row.wins_by_seat).map(u64::to_string));
            cells.extend([self.seed.to_string(), self.ending.partial.to_string()]);
            sheet.row(cells);
        }
        sheet
    }

    fn standings_table(&self) -> Table {
        let header = ["player", "wins", "95% interval", "mean rank", "mean calls"];
        let mut table = Table::new(header.iter().chain(&RANKS[..self.sides.len()]));
        for RankedStanding {
            player, win_ratio, win_interval, mean_rank, mean_calls, ranks, ..
        } in &self.standings
        {
            let figures = [
                win_ratio.map(percent),
                win_interval.map(|[low, high]| format!("{} to {}", percent(low), percent(high))),
                mean_rank.map(|mean| format!("{mean:.2}")),
                mean_calls.map(|mean| format!("{mean:.2}")),
            ];
            let mut cells = vec![player.clone()];
            cells.extend(figures.map(|figure| figure.unwrap_or_else(|| "-".to_owned())));
            cells.extend(ranks.iter().map(|&games| count(games)));
            table.row(cells);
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
            table.row([name.to_owned()].into_iter().chain(shares));
        }
        table
    }
}
