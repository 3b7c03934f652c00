//! How each kind of result is laid out.

mod comparison;
mod elo;
mod matches;
mod perft;
mod roster;
mod solve;
mod solve_file;
mod tree;
mod tree_stats;
