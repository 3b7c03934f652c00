//! A board as it is shown, without its rules.

use std::fmt;

use super::{Move, MoveSet, MoveWord};

/// The longest side of a board. Its squares must fit a `Move`.
pub const MAX_SIDE: usize = 15;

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
        self.cells.chunks(self.width).map(|row| self.text_of(row)).collect()
    }

    pub fn pieces(&self, seat: usize) -> usize {
        self.cells.iter().filter(|&&cell| cell == Some(seat)).count()
    }

    pub fn empty_squares(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_none()).count()
    }

    /// The seat that holds a whole line.
    pub fn holder(&self, line: MoveSet) -> Option<usize> {
        let mut cells = line.into_iter().map(|square| self.cells[square.index()]);
        let seat = cells.next()??;
        cells.all(|cell| cell == Some(seat)).then_some(seat)
    }

    /// The squares of those lines that are complete.
    pub fn completed(&self, lines: &[MoveSet]) -> MoveSet {
        let complete = lines.iter().filter(|&&line| self.holder(line).is_some());
        complete.fold(MoveSet::EMPTY, |all, &line| all | line)
    }

    /// The rows run together.
    pub fn line(&self) -> String {
        self.text_of(&self.cells)
    }

    fn text_of(&self, cells: &[Option<usize>]) -> String {
        cells.iter().map(|cell| cell.map_or('.', |seat| self.marks[seat])).collect()
    }

    /// The board with its coordinates. A note stands in place of its square's mark, and the
    /// highlighted squares are in brackets.
    pub fn draw(&self, notes: &[(Move, String)], highlights: MoveSet) -> Vec<String> {
        let rows = self.rows();
        let margin = rows.len().to_string().len();
        let width = notes.iter().map(|(_, note)| note.chars().count()).fold(1, usize::max);
        let cell = |square: Move, mark: char| {
            let note = notes.iter().find(|note| note.0 == square);
            let text = note.map_or_else(|| mark.to_string(), |note| note.1.clone());
            let text =
                if highlights.contains(square) { format!("[{text}]") } else { format!("{text} ") };
            format!("{text:>0$}", width + 2)
        };
        let letters = ('a'..).take(self.width).map(|letter| format!(" {letter:>width$} "));
        let mut lines = vec![format!("{:margin$} {}", "", String::from_iter(letters))];
        for (y, row) in rows.iter().enumerate() {
            let squares = (y * self.width..).map(|square| Move(square as u8));
            let cells = squares.zip(row.chars()).map(|(square, mark)| cell(square, mark));
            lines.push(format!("{:>margin$} {}", y + 1, String::from_iter(cells)));
        }
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.draw(&[], MoveSet::EMPTY).join("\n"))
    }
}

/// A square as its column's letter and its row's number, with row 1 on top.
pub fn square_name(square: Move, width: usize) -> MoveWord {
    let (column, row) = ((square.index() % width) as u8, (square.index() / width + 1) as u8);
    let mut name = MoveWord::new();
    name.push(char::from(b'a' + column));
    if row >= 10 {
        name.push(char::from(b'0' + row / 10));
    }
    name.push(char::from(b'0' + row % 10));
    name
}
