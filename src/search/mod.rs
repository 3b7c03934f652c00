//! Looking ahead in games with nothing hidden.

pub mod atlas;
pub mod budget;
pub mod census;
pub mod chances;
mod evaluate;
pub mod graph;
pub mod mcts;
pub mod minimax;
pub mod mnk;
pub mod montecarlo;
pub mod oracle;
pub mod perft;
pub mod reversi;
pub mod routes;
mod sample;
pub mod solve;
#[cfg(test)]
pub mod testing;
pub mod textbook;
pub mod truth;

pub use evaluate::{Evaluate, Score, Simulate};
