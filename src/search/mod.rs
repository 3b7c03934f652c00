//! Looking ahead in games with nothing hidden.

pub mod budget;
pub mod chances;
mod evaluate;
pub mod graph;
pub mod mcts;
pub mod minimax;
pub mod state_graph;
pub mod tree_counter;
pub mod value_cache;

pub mod montecarlo;
pub mod oracle;
pub mod perft;
pub mod routes;
mod sample;
pub mod solve;
#[cfg(test)]
pub mod testing;
pub mod textbook;

pub use evaluate::{Evaluate, Score};
