//! Search in games of perfect information.

pub mod annotate;
pub mod annotation;
pub mod budget;
pub mod chances;
mod evaluate;
pub mod forced_win;
pub mod graph;
pub mod mcts;
pub mod minimax;
pub mod mistake;
pub mod montecarlo;
pub mod oracle;
pub mod pages;
pub mod perft;
pub mod prover;
pub mod referee;
mod retrograde;
mod sample;
pub mod selective;
pub mod solve;
mod solver;
pub mod state_graph;
pub mod tablebase;
mod tactics;
pub mod textbook;
pub mod threats;
pub mod tree_counter;

pub use evaluate::{Evaluate, Score};

/// A search was cut short: by the stop flag, by its budget, or by another thread's result.
#[derive(Debug)]
pub struct Aborted;
