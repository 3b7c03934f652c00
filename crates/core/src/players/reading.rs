//! How a Python player was understood, where its name leaves its style or its board open.
//!
//! The adapter's `board/reading.py` and `board/terms.py` write these.

use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Reading {
    pub style: String,
    /// A name for the player that leaves nothing open.
    pub spec: String,
    /// The `Board(...)` that declares its board.
    pub board: Option<String>,
    /// It follows the player's name.
    #[serde(skip_serializing)]
    pub sentence: String,
    #[serde(skip_serializing)]
    pub terms: Option<Terms>,
}

/// A program's own marks and coordinates. Marks are Python source.
#[derive(Clone, Debug, Deserialize)]
pub struct Terms {
    pub numbering: Option<Numbering>,
    /// The first side's and the second's or, with `has_one_mark`, the player's and its opponent's.
    pub marks: [String; 2],
    pub has_one_mark: bool,
    /// The board, with each cell's number between two null characters.
    pub template: Option<String>,
    /// What each cell holds while it is empty.
    pub empties: Vec<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
pub struct Numbering {
    pub form: MoveForm,
    /// The number of the top row, and the step from there to the next.
    pub rows: [i16; 2],
    /// The same, from the left column.
    pub columns: [i16; 2],
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum MoveForm {
    /// The row's number plus the column's.
    Index,
    #[serde(rename = "row,column")]
    RowColumn,
    #[serde(rename = "x,y")]
    ColumnRow,
    Column,
    /// The column's letter and the row's number.
    Square,
}
