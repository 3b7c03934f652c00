//! Playing rounds in parallel and counting them.

mod compiled;
mod openings;
mod plain;
mod plan;
mod random;
mod ranks;
pub mod record;
mod repeats;
mod round;
mod schedule;
mod session;
mod setup;
mod stepped;
mod stored;
mod tables;
mod tally;
mod times;
mod trace;
mod versions;
mod whole_game;

use std::ops::{Range, RangeInclusive};

pub use openings::{OpeningSpec, Openings, variety};

pub use plan::Plan;
pub use ranks::{Placings, Ranks};
pub use repeats::bytes_for_openings;
pub use round::{Pairing, Round};
pub use session::{Played, play};
pub use setup::{GameSetup, MatchSetup, OpeningText};
pub use stored::{BotTimes, Disqualified, OpeningSet, Profile, RunKind, Shard};
pub use tally::{Rounds, Tally};
pub use trace::Trace;

use tttbench_core::error::Result;

pub const MAX_ROUNDS: u64 = 1_000_000_000_000;
pub const MAX_PLAYERS: usize = 256;

/// How much of each round the caller needs.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Detail {
    Totals,
    /// Every game with its moves.
    Games,
}

/// A pairing that is ready to play. A round's games depend on its number alone.
pub trait RoundRunner: Sync {
    /// Plays the rounds in order. After an error the batch holds those that were finished.
    fn play(&self, rounds: Range<u64>, batch: &mut Batch) -> Result<()>;
    /// The most rounds that one batch should hold.
    fn largest_batch(&self) -> u64;

    fn batch_sizes(&self) -> RangeInclusive<u64> {
        1..=self.largest_batch()
    }
}

/// Consecutive rounds.
#[derive(Default)]
pub struct Batch {
    pub tally: Tally,
    /// Empty unless the games were asked for.
    pub rounds: Vec<Round>,
}
