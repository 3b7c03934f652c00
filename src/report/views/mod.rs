//! How each kind of result is laid out.

mod analyze;
mod audit;
mod bench;
mod check;
mod comparison;
mod elo;
mod explore;
mod judge;
mod judge_ranked;
mod match_outcome;
mod matches;
mod pages;
mod perft;
mod play;
mod players;
mod policy;
mod ranked;
mod solve;
mod solve_file;
mod tournament;
mod tree;
mod tree_stats;
