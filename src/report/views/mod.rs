//! How each kind of result is laid out.

mod analyze;
mod bench;
mod comparison;
mod elo;
mod judge;
mod matches;
mod perft;
mod roster;
mod solve;
mod solve_file;
mod tree;
mod tree_stats;
