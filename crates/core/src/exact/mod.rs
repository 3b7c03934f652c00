//! Exact odds and worst cases, and tests of whether the position alone decides a bot's answer.

mod answer_log;
mod batches;
mod earlier_turns;
mod evidence;
mod histories;
mod line;
mod match_games;
mod odds;
mod own_games;
mod policy_snapshot;
mod prefetch;
mod probe;
mod query;
mod repeat_budget;
mod sides;
mod survey;
mod traversal;
mod verification;
mod worst_case;

pub use earlier_turns::{ask_fairly, until_asked_fairly};
pub use evidence::{Evidence, Method};
pub use match_games::MatchGames;
pub use odds::{ExactMatch, ExactPurpose};
pub use policy_snapshot::{Change, PolicySnapshot};
pub use query::{HOPELESS, PlayerQuery};
pub use sides::Sides;
pub use survey::{Claim, Scope, Survey};
pub use worst_case::WorstCase;
