//! Moves and boards as people write them.
//!
//! `syntax` and `columns` turn text into moves without knowing the rules, `replay` checks those
//! against the rules, and `detect` finds the notation in which they make a legal game.

mod board;
mod claim;
mod columns;
mod detect;
pub mod game_files;
mod grid;
mod list;
mod names;
mod replay;
mod request;
mod start;
mod syntax;

use std::fmt;
use std::str::FromStr;

pub use board::{board_text, is_board, read_board, read_typed_board};
pub use claim::{Claim, Standing, split_claim};
pub use detect::{default_notation, read_games, read_move, read_written, written_notation};
pub use list::{GAME_COLUMNS, GameLines};
pub use request::{RequestFields, Situation, move_words};
pub use start::{StartSpec, read_each, read_listed, read_start, read_starts};

pub use syntax::{Size, is_separator, words};

use crate::error::{Error, Result, refuse};
use crate::game::rule_source::{Encoded, OwnRules};
use crate::game::{Move, MoveSet, PerfectInfo, Picture, Squares};
use crate::text::one_of;

/// How a game's moves and boards are written.
pub trait Notated: PerfectInfo {
    /// What other programs' files call this game, if they have it.
    fn file_rules(&self) -> Option<game_files::Rules> {
        None
    }

    /// The rules, if they are written outside tttbench.
    fn own_rules(&self) -> Option<&OwnRules> {
        None
    }

    /// Moves that lead to a state from the start. A game without a grid has to give them, since no
    /// board can stand for its states.
    fn route(&self, _state: &Self::State) -> Option<Vec<Move>> {
        None
    }

    /// The states that these routes lead to as a network's input, if the rules say how.
    fn encode(&self, _routes: &[Vec<Move>]) -> Option<Encoded> {
        None
    }

    /// Whether the pieces are discs: they are counted, and only some free squares are legal.
    fn has_discs(&self) -> bool {
        false
    }

    /// Whether a board is followed by the side to move, since its marks do not show it.
    fn board_names_mover(&self) -> bool {
        false
    }

    /// Whether the game's records give the first seat's points as the result.
    fn records_scores(&self) -> bool {
        false
    }

    /// Other ways to write a seat's mark, in lower case.
    fn other_marks(&self) -> &'static [(char, usize)] {
        &[]
    }

    /// The state in which the seats hold these squares, or why no game can reach it.
    /// `mover` is given exactly when boards name it. With gravity, no piece floats.
    fn state_from_cells(
        &self,
        _cells: &[Option<usize>],
        _mover: Option<usize>,
    ) -> Result<Self::State> {
        refuse!("{} cannot start from a board; give the moves that lead there", self.name())
    }

    /// As [`Self::state_from_cells`], for a game whose written boards say more than their cells.
    fn state_from_picture(&self, picture: &Picture, mover: Option<usize>) -> Result<Self::State> {
        self.state_from_cells(&picture.cells, mover)
    }

    /// Why a pass or a free square cannot be played, to follow the move's name.
    fn why_illegal(&self, _state: &Self::State, _mv: Move) -> String {
        "is not legal".to_owned()
    }

    /// The sets of squares that win the game, if some do.
    fn winning_lines(&self) -> &[Squares] {
        &[]
    }

    /// Legal moves, among them all on whose squares `seat` would complete a line. A large board is
    /// quicker if it leaves out the others.
    fn may_complete_a_line(&self, state: &Self::State, _seat: usize) -> MoveSet {
        self.legal(state)
    }

    /// The squares on which one more piece would make a winning line an overline, if those do not
    /// win.
    fn flanks(&self, _line: Squares) -> Squares {
        Squares::EMPTY
    }

    /// Whether a winning line does not count for the seat that holds `held`.
    fn is_too_long(&self, line: Squares, held: Squares) -> bool {
        !(self.flanks(line) & held).is_empty()
    }

    /// The cells of the lines that have won.
    fn winning_cells(&self, picture: &Picture) -> Squares {
        let wins = |&&line: &&Squares| {
            picture.holder(line).is_some_and(|seat| !self.is_too_long(line, picture.held(seat)))
        };
        self.winning_lines().iter().filter(wins).fold(Squares::EMPTY, |all, &line| all | line)
    }

    /// The first seat's points in a finished game, if records give them.
    fn recorded_score(&self, _state: &Self::State) -> Option<u32> {
        None
    }
}

/// A way to write a list of moves.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Notation {
    /// `a1 a2`, or `1a 2a`.
    Square,
    /// Column and row from 0.
    Xy,
    /// Squares counted from 0 in reading order.
    Index,
    /// Squares counted from 1.
    Number,
    /// For each square, when it was played.
    Order,
    /// Column and row from the centre, as in Gomocup's openings.
    Offset,
}

impl Notation {
    /// The notations that are tried when none is named.
    const ALL: [Self; 5] = [Self::Square, Self::Xy, Self::Index, Self::Number, Self::Order];

    pub fn name(self) -> &'static str {
        ["square", "xy", "index", "number", "order", "offset"][self as usize]
    }
}

impl fmt::Display for Notation {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(self.name())
    }
}

impl FromStr for Notation {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        one_of(typed, "notation", &[&Self::ALL[..], &[Self::Offset]].concat(), Self::name)
    }
}

/// Moves as output always writes them: `a1 b2 c3`.
pub fn moves_text<G: PerfectInfo>(game: &G, moves: impl IntoIterator<Item = Move>) -> String {
    Vec::from_iter(moves.into_iter().map(|mv| game.move_name(mv))).join(" ")
}
