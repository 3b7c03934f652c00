//! What can be computed about players without dice, and how to find out whether a bot is one.

mod answer_log;
mod evidence;
mod histories;
mod match_games;
mod odds;
mod own_games;
mod policy_snapshot;
mod probe;
mod repeat_budget;
mod spot_checks;
mod survey;
mod verification;
mod worst_case;

pub use evidence::Evidence;
pub use match_games::MatchGames;
pub use odds::{ExactMatch, ExactPurpose};
pub use policy_snapshot::{Change, PolicySnapshot};
pub use survey::{Claim, Scope, Survey};
pub use worst_case::WorstCase;
