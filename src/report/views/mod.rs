//! How each kind of result is laid out.

mod analyze;
mod audit;
mod bench;
mod case;
mod check;
mod class;
mod class_cells;
mod class_page;
mod curve;
mod differences;
mod elo;
mod explore;
mod faults;
mod feedback;
mod judge;
mod match_outcome;
mod matches;
mod perft;
#[cfg(feature = "cli")]
mod play;
mod players;
mod policy;
mod ranked;
mod reference_players;
mod review;
mod rules;
mod sampled_audit;
mod shares;
mod solve;
mod student_message;
mod tactics;
mod tournament;
mod tree;
mod tree_stats;
mod value_head;

pub use feedback::feedback;
