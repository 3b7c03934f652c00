//! The totals of a game tree, and its table by depth.

use crate::commands::tree::stats::TreeStats;
use crate::game::Winner;
use crate::report::page::Page;
use crate::report::{Document, Format, Report, Table};
use crate::text::{count, percent};

impl Report for TreeStats {
    const FORMATS: &'static [Format] =
        &[Format::Text, Format::Json, Format::Csv, Format::Markdown, Format::Html];

    fn page(&self) -> Page {
        super::pages::tree_stats::page(self)
    }

    fn document(&self) -> Document {
        let [first, second] = self.sides;
        let total = self.total;
        let games = total.games;
        let value = self.value.phrase(self.sides);
        let saved = match 1.0 - total.visited as f64 / total.nodes as f64 {
            0.9995.. => "over 99.9%".to_owned(),
            share => percent(share),
        };
        let were = if total.visited == 1 { "was" } else { "were" };
        let from = self.board.as_ref().map_or_else(String::new, |board| format!(" from {board}"));
        let mut document = Document::new(format!("Game tree of {}{from}", self.header.game));
        document.facts([
            ("nodes", count(total.nodes)),
            (
                "games",
                format!(
                    "{} ({first} wins {}, {second} wins {}, drawn {})",
                    count(games.total),
                    count(games.first),
                    count(games.second),
                    count(games.draw)
                ),
            ),
            (
                "positions",
                format!(
                    "{} ({} finished, {} not)",
                    count(total.positions),
                    count(total.terminal),
                    count(total.positions - total.terminal)
                ),
            ),
            ("classes", format!("{} (positions up to symmetry)", count(total.classes))),
            ("value", format!("{value} with perfect play")),
            (
                "table",
                format!("saved {saved} of the nodes: {} {were} visited", count(total.visited)),
            ),
        ]);
        document.table(self.by_depth(
            [
                "depth",
                "nodes",
                "positions",
                "classes",
                "games",
                &format!("{first} wins"),
                &format!("{second} wins"),
                "drawn",
            ],
            count,
        ));
        document
    }

    fn sheet(&self) -> Table {
        self.by_depth(
            ["depth", "nodes", "positions", "classes", "games", "first", "second", "draw"],
            |n| n.to_string(),
        )
    }
}

impl TreeStats {
    fn by_depth(&self, header: [&str; 8], show: fn(u128) -> String) -> Table {
        let mut table = Table::new(header).with_word_columns([]);
        for level in &self.by_depth {
            let games = level.counts.games;
            table.row(
                [
                    level.depth as u128,
                    level.counts.nodes,
                    level.counts.positions.into(),
                    level.counts.classes.into(),
                    games.total,
                    games.first,
                    games.second,
                    games.draw,
                ]
                .map(show),
            );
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
