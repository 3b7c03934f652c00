//! How the code of each style of Python player names sides, moves and boards.

use tttbench_core::game::Picture;
use tttbench_core::text::marks::Wording;

use super::Coordinates;

/// A player's prefix, such as `cs50`. A prefix that is not known here gets tttbench's own terms.
#[derive(Clone, Copy)]
pub struct Style<'a>(pub &'a str);

impl Style<'_> {
    pub fn coordinates(self) -> Coordinates {
        match self.0 {
            "cs50" => Coordinates::RowColumn,
            "series" => Coordinates::ColumnRow,
            "kaggle" | "pettingzoo" | "openspiel" => Coordinates::Actions,
            _ => Coordinates::Default,
        }
    }

    pub fn side(self, name: &'static str, wording: Wording) -> &'static str {
        match (self.0, name) {
            ("cs50", _) if wording.shown(name) == "x" => "X",
            ("cs50", _) => "O",
            ("kaggle", "o") => "player 1 (red)",
            ("kaggle", _) => "player 2 (yellow)",
            _ => name,
        }
    }

    /// The board as the function gets it.
    pub fn board_in_python(self, picture: &Picture) -> Option<String> {
        let list = |cells: &[Option<usize>], words: [&str; 3]| {
            format!(
                "[{}]",
                Vec::from_iter(cells.iter().map(|cell| words[cell.unwrap_or(2)])).join(", ")
            )
        };
        match self.0 {
            "cs50" => {
                let rows = picture
                    .cells
                    .chunks(picture.width)
                    .map(|row| list(row, ["\"X\"", "\"O\"", "None"]));
                Some(format!("board = [{}]", Vec::from_iter(rows).join(", ")))
            }
            "kaggle" => {
                let mark = 1 + usize::from(picture.pieces(0) > picture.pieces(1));
                Some(format!("board = {}; mark = {mark}", list(&picture.cells, ["1", "2", "0"])))
            }
            _ => None,
        }
    }
}
