//! How a page names squares and moves: as tttbench does, or as a student's own code does.

use tttbench_core::game::{Move, MoveSet, Picture};
use tttbench_core::text::listed;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coordinates {
    #[default]
    Default,
    RowColumn,
    ColumnRow,
    /// A column's number or a square's, from 0.
    Actions,
}

impl Coordinates {
    /// The move that fills a cell.
    pub fn name(self, picture: &Picture, cell: Move) -> String {
        let (x, y) = (cell.index() % picture.width, cell.index() / picture.width);
        match self {
            _ if !picture.has_grid() => picture.cell_name(cell.index()).to_string(),
            _ if cell.index() >= picture.cells.len() => "pass".to_owned(),
            _ if picture.has_gravity => self.column_labels(picture).swap_remove(x),
            Self::Default => picture.cell_name(cell.index()).to_string(),
            // No line may break at this space.
            Self::RowColumn => format!("({y},\u{a0}{x})"),
            Self::ColumnRow => format!("({x},\u{a0}{y})"),
            Self::Actions => cell.index().to_string(),
        }
    }

    /// Any of these moves, for a sentence.
    pub fn choice(self, picture: &Picture, cells: &MoveSet) -> String {
        const MAX_NAMED: usize = 6;
        if cells.len() > MAX_NAMED {
            return format!("any of {} moves", cells.len());
        }
        let mut cells = Vec::from_iter(cells);
        cells
            .sort_by_key(|cell| if picture.has_gravity { cell.index() % picture.width } else { 0 });
        let names = listed(cells.into_iter().map(|cell| self.name(picture, cell)), "or");
        if picture.has_gravity { format!("column {names}") } else { names }
    }

    pub fn column_labels(self, picture: &Picture) -> Vec<String> {
        match self {
            Self::Default => picture.column_labels(),
            _ => (0..picture.width).map(|x| x.to_string()).collect(),
        }
    }

    pub fn row_labels(self, picture: &Picture) -> Vec<String> {
        let step = if self == Self::Actions { picture.width } else { 1 };
        match self == Self::Default || picture.has_gravity {
            true => picture.row_labels(),
            false => (0..picture.height()).map(|y| (y * step).to_string()).collect(),
        }
    }

    pub fn explanation(self, picture: &Picture) -> &'static str {
        match self {
            _ if !picture.has_grid() => "A move is written as its name.",
            Self::Default if picture.has_gravity => "A move is a column, counted from 1.",
            Self::Default => "A move is a column's letter and a row's number.",
            _ if picture.has_gravity => "A move is a column, counted from 0, as in your code.",
            Self::RowColumn => "A move is (row, column), counted from 0, as in your code.",
            Self::ColumnRow => "A move is (x, y), counted from 0, as in your code.",
            Self::Actions => {
                "A move is its action, as in your code: the row's number plus the column's."
            }
        }
    }
}
