//! How each kind of result is laid out.

mod analyze;
mod audit;
mod bench;
mod check;
mod comparison;
mod elo;
mod encounter;
mod explore;
mod judge;
mod judge_ranked;
mod matches;
mod pages;
mod perft;
mod play;
mod policy;
mod roster;
mod solve;
mod solve_file;
mod table;
mod tournament;
mod tree;
mod tree_stats;
