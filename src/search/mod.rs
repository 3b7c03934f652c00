//! Looking ahead in games with nothing hidden.

pub mod alphabeta;
pub mod census;
pub mod graph;
pub mod mnk;
pub mod oracle;
pub mod perft;
pub mod reversi;
pub mod solve;
pub mod truth;

use crate::game::Open;

/// A game whose positions can be judged without looking ahead.
pub trait Evaluate: Open {
    /// What a position, finished or not, is worth to its mover. Mirror images are worth the same.
    fn evaluate(&self, state: &Self::State) -> i32;
    /// How many plies the searching players look ahead unless told.
    fn default_depth(&self) -> u32;
}
