//! The options that name a position.

use tttbench_core::notation::{Notation, StartSpec};

use super::options::{options, takes};

options! {
    pub struct PositionOptions in "Position" {
        /// Start after these moves, such as "a1 b2", or 4453 in Connect Four
        moves: Option<String> = takes("LIST").dashed(),
        /// Start from this board, such as "o../.x./..."
        position: Option<String> = takes("BOARD").dashed().conflicts(&["moves"]),
        /// How moves are written: square, xy, index, number, order or offset [default: whichever fits; in
        /// Connect Four, number]
        pub notation: Option<Notation> = takes("NAME"),
    }
}

impl PositionOptions {
    pub fn start(&self) -> StartSpec {
        match (&self.moves, &self.position) {
            (Some(moves), _) => StartSpec::Moves(moves.clone(), self.notation),
            (None, Some(board)) => StartSpec::Board(board.clone()),
            (None, None) => StartSpec::Initial,
        }
    }
}
