//! What there is to see of a game in progress.

use anstyle::Style;

use crate::game::{Move, MoveSet, Picture, Squares, Status};

pub const BOLD: Style = Style::new().bold();
pub const FAINT: Style = Style::new().dimmed();

pub fn painted(style: Style, text: impl std::fmt::Display) -> String {
    format!("{style}{text}{style:#}")
}

#[derive(Clone)]
pub struct Seat {
    /// What the game calls the seat, such as `o`.
    pub name: std::borrow::Cow<'static, str>,
    pub label: String,
    pub is_human: bool,
}

pub enum Scene {
    Board(BoardScene),
    /// The lines of a game without a grid, and then its legal moves.
    Text(Vec<String>),
    Table(Box<dyn TableScene>),
}

pub struct BoardScene {
    pub picture: Picture,
    /// The square that was played last.
    pub last: Option<Move>,
    /// The squares of the lines that won the game.
    pub winning: Squares,
    pub legal: MoveSet,
    /// Whether the pieces are discs: they are counted, and only some free squares are legal.
    pub has_discs: bool,
}

/// A ranked game's scene, which draws itself on a terminal.
pub trait TableScene {
    fn draw(&self, seats: &[Seat], status: Status) -> Vec<String>;

    /// What to type, as in `a number from 1 to 7`.
    fn a_move(&self) -> &'static str;

    fn rules(&self) -> &'static str;
}
