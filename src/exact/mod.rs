//! What can be computed about players whose answers depend on the position alone.

mod duel;

pub use duel::duel_graph;
