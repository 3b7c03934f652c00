//! The list of players, a line each.

use tttbench_core::text::marks::Wording;

use crate::commands::players::PlayerList;
use crate::report::{Document, Report, Table};

impl Report for PlayerList {
    fn document(&self, _: Wording) -> Document {
        let mut table = Table::new(["name", "also", "plays"]).with_word_columns(0..3);
        for player in &self.players {
            let options =
                player.options.iter().map(|option| format!("{}={}", option.name, option.default));
            let mut plays = player.summary.to_owned();
            if !player.options.is_empty() {
                plays += &format!(" [{}]", Vec::from_iter(options).join(","));
            }
            table.row([player.name, &player.aliases.join(" "), &plays]);
        }
        let mut document = Document::default();
        document.table(table);
        document
    }
}
