//! The values of a position and its moves, as results give them.

use serde::Serialize;
use tttbench_core::any_game::{AnyGame, AnyState};
use tttbench_core::game::{Move, Verdict};

#[derive(Clone, Copy, Serialize)]
pub struct Valuation {
    pub value: Verdict,
    /// The final margin, or the customary score, in games that have one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub score: Option<i32>,
}

#[derive(Serialize)]
#[serde(transparent)]
pub struct NamedMove {
    pub name: String,
    #[serde(skip)]
    pub cell: Move,
}

impl NamedMove {
    pub fn new(game: &AnyGame, state: &AnyState, mv: Move) -> Self {
        Self { name: game.move_name(mv), cell: game.cell(state, mv) }
    }
}

#[derive(Serialize)]
pub struct BestLine {
    /// The length of `line`.
    pub plies: usize,
    pub line: Vec<String>,
    /// Whether the line ends in a position that it has been in before.
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    pub repeats: bool,
}

#[derive(Serialize)]
pub struct MoveValuation {
    #[serde(rename = "move")]
    pub mv: NamedMove,
    #[serde(flatten)]
    pub valuation: Valuation,
}
