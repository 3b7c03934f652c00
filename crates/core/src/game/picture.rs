//! A position as it is shown, without its rules.

use std::fmt;
use std::sync::Arc;

use super::{Move, MoveSet, MoveWord, SmallBoards, Squares, square_name};
use crate::message::Message;
use crate::text::marks::Marks;
use crate::text::printable;

/// The longest side of a square board, whose squares must fit [`Squares`].
pub const MAX_SIDE: usize = 20;

/// A grid of pieces, or else some lines of text and no cells.
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    pub width: usize,
    /// The seat that holds each square, in reading order.
    pub cells: Vec<Option<usize>>,
    /// How each seat's pieces are written.
    pub marks: [char; 2],
    /// Whether pieces fall. A move is then a column, and rows count from the bottom.
    pub has_gravity: bool,
    pub small_boards: Option<SmallBoards>,
    pub text: Option<Arc<PositionText>>,
}

/// How a game without a grid shows a position.
#[derive(Debug, PartialEq)]
pub struct PositionText {
    pub lines: Vec<String>,
}

impl Picture {
    /// `cells` has the seat that holds each square, in reading order.
    pub fn of_grid(width: usize, cells: Vec<Option<usize>>, marks: [char; 2]) -> Self {
        Self { width, cells, marks, has_gravity: false, small_boards: None, text: None }
    }

    pub fn of_text(text: Arc<PositionText>) -> Self {
        Self { text: Some(text), ..Self::of_grid(1, Vec::new(), ['o', 'x']) }
    }

    pub fn has_grid(&self) -> bool {
        self.text.is_none()
    }

    /// The same picture with the marks that the user sees.
    pub fn in_marks(&self, marks: Marks) -> Self {
        Self { marks: marks.shown_pair(self.marks), ..self.clone() }
    }

    /// The picture as a part of a message.
    pub fn marked(&self) -> Message {
        Message::by_marks(&self.to_string(), &self.in_marks(Marks::Xo).to_string())
    }

    /// The rows from the top, such as `o.x`.
    pub fn rows(&self) -> Vec<String> {
        match &self.text {
            Some(text) => text.lines.clone(),
            None => self.cells.chunks(self.width).map(|row| self.text_of(row)).collect(),
        }
    }

    pub fn height(&self) -> usize {
        self.cells.len() / self.width
    }

    /// Letters, which stand above the board. With gravity they are numbers, and stand under it.
    pub fn column_labels(&self) -> Vec<String> {
        let label = |(number, letter): (usize, char)| {
            if self.has_gravity { number.to_string() } else { letter.to_string() }
        };
        (1..=self.width).zip('a'..).map(label).collect()
    }

    /// From the top. With gravity they are blank, since no move names a row.
    pub fn row_labels(&self) -> Vec<String> {
        let label = |row: usize| if self.has_gravity { String::new() } else { row.to_string() };
        (1..=self.height()).map(label).collect()
    }

    /// A cell as its column's letter and its row's number. Without a grid, `cell` is a move, and
    /// this is its name.
    pub fn cell_name(&self, cell: usize) -> MoveWord {
        if let Some(name) = Move(cell as u16).name() {
            return name;
        }
        let (x, y) = (cell % self.width, cell / self.width);
        let row = if self.has_gravity { self.height() - 1 - y } else { y };
        square_name(Move((row * self.width + x) as u16), self.width)
    }

    pub fn pieces(&self, seat: usize) -> usize {
        self.cells.iter().filter(|&&cell| cell == Some(seat)).count()
    }

    pub fn empty_squares(&self) -> usize {
        self.cells.iter().filter(|cell| cell.is_none()).count()
    }

    /// The seat that holds a whole line.
    pub fn holder(&self, line: Squares) -> Option<usize> {
        let mut cells = line.into_iter().map(|square| self.cells[square.index()]);
        let seat = cells.next()??;
        cells.all(|cell| cell == Some(seat)).then_some(seat)
    }

    pub fn held(&self, seat: usize) -> Squares {
        let cells = (0..).zip(&self.cells).filter(|(_, cell)| **cell == Some(seat));
        cells.map(|(index, _)| Move(index)).collect()
    }

    /// Where the next move goes, in a game whose written boards must say so.
    pub fn next_board(&self) -> Option<&'static str> {
        self.small_boards?.next()
    }

    /// Whether a small board ends just before this row or column.
    pub fn has_wall_before(&self, place: usize) -> bool {
        self.small_boards.is_some() && place > 0 && place.is_multiple_of(SmallBoards::SIDE)
    }

    /// The rows run together.
    pub fn line(&self) -> String {
        self.text.as_ref().map_or_else(|| self.text_of(&self.cells), |text| text.lines.join("/"))
    }

    fn text_of(&self, cells: &[Option<usize>]) -> String {
        cells.iter().map(|cell| cell.map_or('.', |seat| self.marks[seat])).collect()
    }

    /// The board with its coordinates. A note stands in place of its square's mark, and the
    /// highlighted squares are in brackets. Among small boards, `+` is where the mover may play.
    pub fn draw(&self, notes: &[(Move, String)], highlights: &MoveSet) -> Vec<String> {
        if let Some(text) = &self.text {
            return text.draw(notes, highlights);
        }
        let (columns, rows) = (self.column_labels(), self.row_labels());
        let margin = rows.last().map_or(0, String::len);
        let texts = notes.iter().map(|(_, note)| note).chain(&columns);
        let width = texts.map(|text| text.chars().count()).fold(1, usize::max);
        let cell = |square: Move, mark: char| {
            let is_offered = |it: SmallBoards| it.is_playable(SmallBoards::of(square));
            let mark =
                if mark == '.' && self.small_boards.is_some_and(is_offered) { '+' } else { mark };
            let note = notes.iter().find(|note| note.0 == square);
            let text = note.map_or_else(|| mark.to_string(), |note| note.1.clone());
            let text =
                if highlights.contains(square) { format!("[{text}]") } else { format!("{text} ") };
            format!("{text:>0$}", width + 2)
        };
        let line = |label: &str, wall: &str, cells: &mut dyn Iterator<Item = String>| {
            let walled = |(x, cell): (usize, String)| match self.has_wall_before(x) {
                true => format!("{wall}{cell}"),
                false => cell,
            };
            let cells = String::from_iter(cells.enumerate().map(walled));
            if margin == 0 { cells } else { format!("{label:>margin$} {cells}") }
        };
        let mut lines = Vec::new();
        for (y, (row, label)) in self.rows().iter().zip(&rows).enumerate() {
            let squares = (y * self.width..).map(|square| Move(square as u16));
            if self.has_wall_before(y) {
                lines.push(line("", "|", &mut columns.iter().map(|_| "-".repeat(width + 2))));
            }
            let mut cells = squares.zip(row.chars()).map(|(at, mark)| cell(at, mark));
            lines.push(line(label, "|", &mut cells));
        }
        let mut labels = columns.iter().map(|label| format!(" {label:>width$} "));
        lines.insert(if self.has_gravity { lines.len() } else { 0 }, line("", " ", &mut labels));
        lines.extend(self.small_boards.map(|boards| boards.standing(self.marks)));
        lines.iter().map(|line| line.trim_end().to_owned()).collect()
    }
}

impl PositionText {
    /// The lines, and under them the moves that have a note or are highlighted.
    fn draw(&self, notes: &[(Move, String)], highlights: &MoveSet) -> Vec<String> {
        const MAX_ROW: usize = 44;
        let marked = highlights | MoveSet::from_iter(notes.iter().map(|&(mv, _)| mv));
        let marked = marked.into_iter().map(|mv| {
            let (name, note) =
                (mv.name().unwrap_or_default(), notes.iter().find(|(noted, _)| *noted == mv));
            let text = note
                .filter(|it| !it.1.is_empty())
                .map_or(name.to_string(), |(_, note)| format!("{name} {note}"));
            if highlights.contains(mv) { format!("[{text}]") } else { text }
        });
        let mut rows = Vec::<String>::new();
        for text in marked {
            match rows.last_mut().filter(|row| row.len() + text.len() < MAX_ROW) {
                Some(row) => *row += &format!("  {text}"),
                None => rows.push(text),
            }
        }
        self.lines.iter().chain(&rows).map(|line| printable(line).trim_end().to_owned()).collect()
    }
}

impl fmt::Display for Picture {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.write_str(&self.draw(&[], &MoveSet::EMPTY).join("\n"))
    }
}
