//! Playing rounds in parallel and counting them.

mod compiled;
mod match_setup;
mod openings;
mod plain;
mod plan;
mod random;
mod ranks;
pub mod record;
mod repeats;
mod round;
mod runner;
mod schedule;
mod session;
mod setup;
mod stepped;
mod stored;
mod stored_data;
mod tables;
mod tally;
mod times;
mod trace;
mod versions;
mod whole_game;

pub use openings::{OpeningSpec, Openings, variety};

pub use match_setup::{MatchSetup, OpeningText};
pub use plan::Plan;
pub use ranks::{Placings, Ranks};
pub use repeats::bytes_for_openings;
pub use round::{Pairing, Round, Rounds};
pub use session::{Played, play};
pub use setup::GameSetup;
pub use stored_data::{BotTimes, Disqualified, OpeningSet, Profile, RunKind, Shard};
pub use tally::Tally;
pub use trace::Trace;

pub use plan::MAX_PLAYERS;
pub use runner::{Batch, Detail, RoundRunner};
pub use tally::MAX_ROUNDS;
