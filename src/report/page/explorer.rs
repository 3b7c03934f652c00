//! The part of a page on which one plays and walks the tree.

use std::borrow::Cow;

use askama::Template;
use serde::Serialize;

use tttbench_core::text::marks::Wording;

use super::board::pieces;
use crate::commands::explore::Exploration;

const STYLE: &str = include_str!("../web/explorer/explorer.css");
/// Each module comes after those that it imports.
const MODULES: [&str; 7] = [
    include_str!("../web/explorer/game.js"),
    include_str!("../web/explorer/dom.js"),
    include_str!("../web/explorer/address.js"),
    include_str!("../web/explorer/board.js"),
    include_str!("../web/explorer/commentary.js"),
    include_str!("../web/explorer/tree.js"),
    include_str!("../web/explorer/main.js"),
];

#[derive(Template)]
#[template(path = "explorer/explorer.html", config = "src/report/web/askama.toml")]
pub struct Explorer<'a> {
    pub exploration: &'a Exploration,
    pub wording: Wording,
}

impl Explorer<'_> {
    /// JSON in which no label can close the element that holds it.
    fn data(&self) -> String {
        #[derive(Serialize)]
        struct Data<'a> {
            #[serde(flatten)]
            exploration: &'a Exploration,
            sides: [Cow<'a, str>; 2],
        }
        let data = Data { exploration: self.exploration, sides: [self.side(0), self.side(1)] };
        let json = serde_json::to_string(&data).expect("the keys are text or numbers");
        json.replace('<', "\\u003c").replace('>', "\\u003e")
    }

    fn side(&self, seat: usize) -> Cow<'_, str> {
        self.wording.shown(self.exploration.sides[seat])
    }

    fn pieces(&self) -> String {
        let marks = self.exploration.marks;
        pieces(marks, self.wording.marks.shown_pair(marks) != marks).join(" ")
    }

    /// The modules joined into one script, since a single file cannot import them.
    fn script(&self) -> String {
        let lines = MODULES.into_iter().flat_map(str::lines);
        Vec::from_iter(lines.filter(|line| !line.starts_with("import "))).join("\n")
    }
}
