//! Tests of the core crate's algorithms, which need a real game.

mod mcts;
mod minimax;
mod notation;
pub mod positions;
mod replies;
