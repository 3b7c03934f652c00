//! What can be computed about players whose answers depend on the position alone.

mod duel;
mod interview;
mod own_games;
mod repertoire;
mod survey;
mod worst_case;

pub use duel::{Duel, duel_atlas};
pub use repertoire::{Change, Repertoire};
pub use survey::{Scope, Survey};
pub use worst_case::WorstCase;
