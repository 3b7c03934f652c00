//! The totals of a game tree, and its table by depth.

use crate::api::tree_stats::{TreeStats, Winner};
use crate::report::{Document, Format, Report, Table};
use crate::text::{count, percent};

impl Report for TreeStats {
    const FORMATS: &'static [Format] = &[Format::Text, Format::Json, Format::Csv, Format::Markdown];

    fn document(&self) -> Document {
        let [first, second] = self.sides;
        let games = self.games;
        let value = match self.value {
            Winner::First => format!("{first} wins"),
            Winner::Second => format!("{second} wins"),
            Winner::Draw => "draw".to_owned(),
        };
        let saved = percent(1.0 - self.visited as f64 / self.nodes as f64);
        let mut document = Document::new(format!("Game tree of {}", self.header.game));
        document.facts([
            ("nodes", count(self.nodes)),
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
                    count(self.positions),
                    count(self.terminal),
                    count(self.positions - self.terminal)
                ),
            ),
            ("classes", format!("{} (positions up to symmetry)", count(self.classes))),
            ("value", format!("{value} with perfect play")),
            ("table", format!("saved {saved} of the nodes: {} were visited", count(self.visited))),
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
            let games = level.games;
            table.row(
                [
                    level.depth as u128,
                    level.nodes,
                    level.positions.into(),
                    level.classes.into(),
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
