//! A board as it is shown, without its rules.

use super::Move;

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Picture {
    pub width: usize,
    /// The seat that holds each square, in reading order.
    pub cells: Vec<Option<usize>>,
    /// How each seat's pieces are written.
    pub marks: [char; 2],
}

impl Picture {
    /// The rows from the top, such as `o.x`.
    pub fn rows(&self) -> Vec<String> {
        let mark = |cell: &Option<usize>| cell.map_or('.', |seat| self.marks[seat]);
        self.cells.chunks(self.width).map(|row| row.iter().map(mark).collect()).collect()
    }
}

/// A square as its column's letter and its row's number, with row 1 on top.
pub fn square_name(square: Move, width: usize) -> String {
    let column = char::from(b'a' + (square.index() % width) as u8);
    format!("{column}{}", square.index() / width + 1)
}
