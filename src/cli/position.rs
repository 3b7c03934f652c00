//! The options that name a position.

use std::ffi::OsString;

use tttbench_core::notation::{Notation, StartSpec};

#[derive(clap::Args)]
#[command(next_help_heading = "Position")]
pub struct PositionArgs {
    /// Start after these moves, such as "a1 b2", or 4453 in Connect Four
    #[arg(long, value_name = "LIST", allow_hyphen_values = true)]
    moves: Option<String>,
    /// Start from this board, such as "o../.x./..."
    #[arg(long, value_name = "BOARD", allow_hyphen_values = true, conflicts_with = "moves")]
    position: Option<String>,
    /// How moves are written: square, xy, index, number, order or offset [default: whichever fits; in
    /// Connect Four, number]
    #[arg(long, value_name = "NAME")]
    pub notation: Option<Notation>,
}

impl PositionArgs {
    pub fn start(&self) -> StartSpec {
        match (&self.moves, &self.position) {
            (Some(moves), _) => StartSpec::Moves(moves.clone(), self.notation),
            (None, Some(board)) => StartSpec::Board(board.clone()),
            (None, None) => StartSpec::Initial,
        }
    }
}

/// A board that starts with an empty square written as `-` would be taken for an option, and
/// `-o--x----` for an output file. A dot means the same.
pub fn undash_board(argument: OsString) -> OsString {
    const FEWEST_SQUARES: usize = 6;
    let Some(rest) = argument.to_str().and_then(|text| text.strip_prefix('-')) else {
        return argument;
    };
    let squares = rest.split([' ', ';']).next().unwrap_or_default();
    let is_board =
        1 + squares.len() >= FEWEST_SQUARES && squares.chars().all(|c| "-_./*oxOX".contains(c));
    if is_board { format!(".{rest}").into() } else { argument }
}
