//! A board as SVG, in which a square is one unit.

use askama::Template;
use serde::Serialize;
use tttbench_core::game::{Move, MoveWord, Picture, SmallBoards, Squares};
use tttbench_core::text::marks::Wording;

use crate::report::{Coordinates, Diagram};

/// From this side length on, a board with rings and crosses is drawn with Gomoku's stones.
const SMALLEST_FOR_STONES: usize = 7;
/// A note that is on more squares than this is drawn faintly, so that the other notes stand out.
const MAX_BOLD_NOTES: usize = 12;

#[derive(Template)]
#[template(path = "board.html", config = "src/report/web/askama.toml")]
pub struct SvgBoard<'a> {
    diagram: &'a Diagram,
    ground: EmptyBoard,
}

/// A page draws each once, and its boards refer to it.
#[derive(PartialEq, Eq, PartialOrd, Ord, Template)]
#[template(path = "empty_board.html", config = "src/report/web/askama.toml")]
pub struct EmptyBoard {
    /// `plain`, `rack`, `felt` or `wood`.
    look: &'static str,
    coordinates: Coordinates,
    columns: Vec<String>,
    rows: Vec<String>,
}

/// What the script of a board on which one plays needs to draw it.
#[derive(Serialize)]
pub struct Look {
    /// The look of the empty board, or `text` in a game without a grid.
    pub style: &'static str,
    /// The names of drawings on the page.
    ground: String,
    pub pieces: [String; 2],
    width: usize,
    has_gravity: bool,
    column_labels: Vec<String>,
    row_labels: Vec<String>,
    square_names: Vec<MoveWord>,
    pub sides: [String; 2],
}

impl Look {
    /// The page must hold the empty board too.
    pub fn new(picture: &Picture, sides: [&str; 2], wording: Wording) -> (Self, EmptyBoard) {
        let diagram = &Diagram::new(picture.clone(), "", wording);
        let ground = EmptyBoard::of(diagram);
        let look = Self {
            style: if picture.has_grid() { ground.look } else { "text" },
            ground: ground.id(),
            pieces: [0, 1].map(|seat| ground.piece(diagram, seat)),
            width: picture.width,
            has_gravity: picture.has_gravity,
            column_labels: picture.column_labels(),
            row_labels: picture.row_labels(),
            square_names: (0..picture.cells.len()).map(|cell| picture.cell_name(cell)).collect(),
            sides: sides.map(|side| wording.shown(side).into_owned()),
        };
        (look, ground)
    }
}

/// The names of the drawings of each seat's pieces.
fn pieces(marks: [char; 2], is_reversed: bool) -> [&'static str; 2] {
    match marks {
        _ if is_reversed => ["cross", "ring"],
        ['o', 'x'] => ["ring", "cross"],
        _ => ["black", "white"],
    }
}

impl EmptyBoard {
    pub fn of(Diagram { picture, is_reversed, coordinates, .. }: &Diagram) -> Self {
        let look = match pieces(picture.marks, *is_reversed) {
            _ if picture.has_gravity => "rack",
            ["black", _] => "felt",
            _ if picture.small_boards.is_some() => "plain",
            _ if picture.width.min(picture.height()) >= SMALLEST_FOR_STONES => "wood",
            _ => "plain",
        };
        let (columns, rows) = (coordinates.column_labels(picture), coordinates.row_labels(picture));
        Self { look, coordinates: *coordinates, columns, rows }
    }

    /// The name of the drawing of a seat's piece.
    fn piece(&self, diagram: &Diagram, seat: usize) -> String {
        let mark = pieces(diagram.picture.marks, diagram.is_reversed)[seat];
        match self.look {
            "rack" => format!("{}-{mark}", ["red", "yellow"][seat]),
            "wood" => format!("{}-{mark}", ["black", "white"][seat]),
            _ => mark.to_owned(),
        }
    }

    fn id(&self) -> String {
        format!(
            "{}-{}x{}-{}",
            self.look,
            self.columns.len(),
            self.rows.len(),
            u8::from(self.coordinates != Coordinates::Default)
        )
    }

    /// The coordinates' font size. A wide board shrinks to fit a phone, so its labels are larger,
    /// as long as two digits fit a column.
    fn label_size(&self) -> f64 {
        let has_two_digits = self.columns.iter().any(|label| label.len() > 1);
        (0.04 * self.columns.len() as f64).clamp(0.38, if has_two_digits { 0.6 } else { 0.75 })
    }

    /// The room for the labels beside the board, and above or below it.
    fn margin(&self) -> f64 {
        1.5 * self.label_size()
    }

    fn view_box(&self) -> String {
        let margin = self.margin();
        let [left, top] = if self.look == "rack" { [margin / 2.0, 0.1] } else { [margin; 2] };
        let [width, height] = [&self.columns, &self.rows].map(|it| it.len() as f64 + margin + 0.05);
        format!("-{left:.2} -{top:.2} {width:.2} {height:.2}")
    }

    /// Stones stand on the lines, and other pieces between them.
    fn lines(&self) -> String {
        let inset = if self.look == "wood" { 0.5 } else { 0.0 };
        let [right, bottom] = [&self.columns, &self.rows].map(|labels| labels.len() as f64 - inset);
        let places =
            |end: f64| (0..).map(move |at| f64::from(at) + inset).take_while(move |&at| at <= end);
        let across = places(bottom).map(|y| format!("M{inset} {y}H{right}"));
        across.chain(places(right).map(|x| format!("M{x} {inset}V{bottom}"))).collect()
    }

    fn every_cell(&self) -> String {
        points(
            (0..self.columns.len() * self.rows.len()).map(|cell| Move(cell as u16)).collect(),
            self.columns.len(),
        )
    }
}

/// A polyline with a marker at each of these points draws a piece in a few bytes. The first point is
/// repeated, since one point alone is no line.
fn points(cells: Squares, width: usize) -> String {
    let point = |cell: Move| format!("{},{} ", cell.index() % width, cell.index() / width);
    cells.first().into_iter().chain(cells).map(point).collect()
}

impl<'a> SvgBoard<'a> {
    pub fn new(diagram: &'a Diagram) -> Self {
        Self { diagram, ground: EmptyBoard::of(diagram) }
    }

    /// The name of each marker, and its points.
    fn layers(&self) -> Vec<(String, String)> {
        let Diagram { picture, highlights, .. } = self.diagram;
        // On a better move the frame says that the player plays it. On other notes it adds nothing.
        let is_clutter = |cell: &Move| {
            let note = self.diagram.notes.iter().find(|(noted, _)| noted == cell);
            note.is_some_and(|(_, note)| note != "!" && self.is_common(note))
        };
        let on_board = highlights.into_iter().filter(|cell| cell.index() < picture.cells.len());
        let framed = on_board.filter(|cell| !is_clutter(cell));
        let layers = [0, 1].map(|seat| (self.ground.piece(self.diagram, seat), picture.held(seat)));
        let layers = layers.into_iter().chain([("frame".to_owned(), framed.collect())]);
        let drawn = layers.filter(|(_, cells)| !cells.is_empty());
        drawn.map(|(name, cells)| (name, points(cells, picture.width))).collect()
    }

    /// Each small board's left and top, whether the mover may play there, and its winner's piece.
    fn small_boards(&self) -> Vec<(usize, usize, bool, Option<&'static str>)> {
        let Diagram { picture, is_reversed, .. } = self.diagram;
        let (Some(boards), side) = (picture.small_boards, SmallBoards::SIDE) else { return vec![] };
        let board = |at: usize| {
            let piece = boards.winner(at).map(|seat| pieces(picture.marks, *is_reversed)[seat]);
            (at % side * side, at / side * side, boards.is_playable(at), piece)
        };
        (0..side * side).map(board).collect()
    }

    /// The board in words, for a screen reader.
    fn label(&self) -> String {
        let picture = &self.diagram.picture;
        let standing = picture.small_boards.map(|boards| boards.standing(picture.marks));
        let next = picture.next_board().map(|next| format!("next board: {next}"));
        Vec::from_iter(picture.rows().into_iter().chain(standing).chain(next)).join(" / ")
    }

    /// What stands in place of the drawing in a game without a grid.
    fn text(&self) -> String {
        let Diagram { picture, notes, highlights, .. } = self.diagram;
        picture.draw(notes, highlights).join("\n")
    }

    fn is_common(&self, note: &str) -> bool {
        self.diagram.notes.iter().filter(|(_, other)| other == note).count() > MAX_BOLD_NOTES
    }

    /// Each note's column, row and text, whether its square has a piece, and whether it is common.
    fn notes(&self) -> impl Iterator<Item = (usize, usize, &String, bool, bool)> {
        let Picture { width, cells, .. } = &self.diagram.picture;
        self.diagram.notes.iter().filter_map(move |(cell, note)| {
            let is_taken = cells.get(cell.index())?.is_some();
            Some((cell.index() % width, cell.index() / width, note, is_taken, self.is_common(note)))
        })
    }
}
