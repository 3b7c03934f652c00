//! The totals of a game tree, and its table by depth.

use crate::commands::tree::stats::TreeStats;
use crate::game::Winner;
use crate::report::page::Page;
use crate::report::{Document, Format, Report, Table};
use crate::search::tree_counter::Counts;
use crate::text::{count, percent};

impl Report for TreeStats {
    const FORMATS: &'static [Format] = Format::WITH_PAGE;

    fn page(&self) -> Page {
        super::pages::tree_stats::page(self)
    }

    fn document(&self) -> Document {
        let from = self.board.as_ref().map_or_else(String::new, |board| format!(" from {board}"));
        let mut document = Document::new(format!("Game tree of {}{from}", self.header.game));
        let (total, games) = (self.total, self.total.games);
        let [first, second] = self.sides.map(|side| format!("{side} wins"));
        document.fact("nodes", count(total.nodes));

        let [all, won, lost, drawn] =
            [games.total, games.first, games.second, games.draw].map(count);
        document.fact("games", format!("{all} ({first} {won}, {second} {lost}, drawn {drawn})"));

        let (positions, finished) = (count(total.positions), count(total.terminal));
        let unfinished = count(total.positions - total.terminal);
        document.fact("positions", format!("{positions} ({finished} finished, {unfinished} not)"));
        document.fact("classes", format!("{} (positions up to symmetry)", count(total.classes)));
        document.fact("value", format!("{} with perfect play", self.value.phrase(self.sides)));

        let saved = match 1.0 - total.visited as f64 / total.nodes as f64 {
            0.9995.. => "over 99.9%".to_owned(),
            share => percent(share),
        };
        let visited = count(total.visited);
        let were = if total.visited == 1 { "was" } else { "were" };
        document.fact("table", format!("saved {saved} of the nodes: {visited} {were} visited"));
        document.table(self.by_depth([&first, &second, "drawn"], count));
        document
    }

    fn sheet(&self) -> Table {
        self.by_depth(["first", "second", "draw"], |n| n.to_string())
    }
}

impl TreeStats {
    fn by_depth(&self, results: [&str; 3], show: fn(u128) -> String) -> Table {
        let header = ["depth", "nodes", "positions", "classes", "games"];
        let mut table = Table::new(header.into_iter().chain(results)).with_word_columns([]);
        for level in &self.by_depth {
            let Counts { nodes, positions, classes, games, .. } = level.counts;
            table.row([level.depth as u128, nodes, positions.into(), classes.into()].map(show));
            table.and([games.total, games.first, games.second, games.draw].map(show));
        }
        table
    }
}

impl Winner {
    /// `o wins`, `x wins` or `draw`.
    pub(super) fn phrase(self, [first, second]: [&str; 2]) -> String {
        match self {
            Self::First => format!("{first} wins"),
            Self::Second => format!("{second} wins"),
            Self::Draw => "draw".to_owned(),
        }
    }
}
