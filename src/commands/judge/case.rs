//! One game that is to be judged or reviewed.

use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::game::Start;
use tttbench_core::notation::{Claim, Standing};

/// A game to judge.
pub struct Case {
    pub line: Option<u64>,
    pub end: Start<AnyGame>,
    pub claim: Option<Claim>,
    pub recording: Option<Recording>,
}

/// What else a record, or another program's file, says of a game.
pub struct Recording {
    /// Where the moves begin.
    pub start: AnyState,
    /// Who sat in each seat.
    pub players: Option<[String; 2]>,
    /// The first moves, which the players did not choose.
    pub opening_plies: usize,
    /// How the game ended, if by a forfeit.
    pub forfeited: Option<Forfeited>,
    /// The game's result, if it was stopped for any reason before the board decided it.
    pub early_result: Option<Standing>,
}

#[derive(Clone, Copy)]
pub struct Forfeited {
    pub result: Standing,
    /// Whether the only cause was that a clock ran out.
    pub is_on_time: bool,
}
