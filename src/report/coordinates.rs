//! How a page names squares and moves: as tttbench does, or as a student's own code does.

use tttbench_core::game::{Move, MoveSet, Picture};
use tttbench_core::players::{MoveForm, Numbering};
use tttbench_core::text::listed;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub enum Coordinates {
    #[default]
    Default,
    Own(Numbering),
    /// A column's number or a square's, from 0.
    Actions,
}

impl Coordinates {
    fn numbering(self, picture: &Picture) -> Option<Numbering> {
        let rows = [0, picture.width as i16];
        match self {
            Self::Default => None,
            Self::Own(numbering) => Some(numbering),
            Self::Actions => Some(Numbering { form: MoveForm::Index, rows, columns: [0, 1] }),
        }
    }

    /// The move that fills a cell.
    pub fn name(self, picture: &Picture, cell: Move) -> String {
        let (x, y) = (cell.index() % picture.width, cell.index() / picture.width);
        match self.numbering(picture) {
            _ if !picture.has_grid() => picture.cell_name(cell.index()).to_string(),
            _ if cell.index() >= picture.cells.len() => "pass".to_owned(),
            _ if picture.has_gravity => self.column_labels(picture).swap_remove(x),
            None => picture.cell_name(cell.index()).to_string(),
            Some(Numbering { form, rows, columns }) => {
                let (row, column) = (counted(rows, y), counted(columns, x));
                match form {
                    // No line may break at this space.
                    MoveForm::RowColumn => format!("({row},\u{a0}{column})"),
                    MoveForm::ColumnRow => format!("({column},\u{a0}{row})"),
                    MoveForm::Index | MoveForm::Column => (row + column).to_string(),
                    MoveForm::Square => format!("{}{row}", picture.column_labels()[x]),
                }
            }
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
        match self.numbering(picture).filter(|it| it.form != MoveForm::Square) {
            None => picture.column_labels(),
            Some(it) => (0..picture.width).map(|x| counted(it.columns, x).to_string()).collect(),
        }
    }

    pub fn row_labels(self, picture: &Picture) -> Vec<String> {
        match self.numbering(picture).filter(|_| !picture.has_gravity) {
            None => picture.row_labels(),
            Some(it) => (0..picture.height()).map(|y| counted(it.rows, y).to_string()).collect(),
        }
    }

    pub fn explanation(self, picture: &Picture) -> String {
        let numbering = self.numbering(picture);
        let base = numbering.map_or(1, |it| it.columns[0]);
        let as_in_code = |what| format!("{what}, counted from {base}, as in your code");
        let what = match numbering.map(|it| it.form) {
            _ if !picture.has_grid() => "written as its name".to_owned(),
            None if picture.has_gravity => "a column, counted from 1".to_owned(),
            None | Some(MoveForm::Square) => "a column's letter and a row's number".to_owned(),
            Some(MoveForm::Column) => as_in_code("a column"),
            _ if picture.has_gravity => as_in_code("a column"),
            Some(MoveForm::RowColumn) => as_in_code("(row, column)"),
            Some(MoveForm::ColumnRow) => as_in_code("(x, y)"),
            Some(MoveForm::Index) => {
                let name = if self == Self::Actions { "action" } else { "number" };
                format!("its {name}, as in your code: add the numbers at its row and its column")
            }
        };
        format!("A move is {what}.")
    }
}

fn counted([first, step]: [i16; 2], index: usize) -> i32 {
    i32::from(first) + i32::from(step) * index as i32
}
