//! How each kind of result is laid out.

mod elo;
mod matches;
mod roster;
mod tree_stats;
