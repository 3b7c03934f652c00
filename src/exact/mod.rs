//! What can be computed about players without dice, and how to find out whether a bot is one.

mod answer_log;
mod duel;
mod duel_games;
mod evidence;
mod histories;
mod own_games;
mod probe;
mod repeat_budget;
mod repertoire;
mod spot_checks;
mod survey;
mod verification;
mod worst_case;

pub use duel::{Duel, DuelPurpose};
pub use duel_games::DuelGames;
pub use evidence::Evidence;
pub use repertoire::{Change, Repertoire};
pub use survey::{Claim, Scope, Survey};
pub use worst_case::WorstCase;
