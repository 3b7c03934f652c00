//! What every way of playing rounds offers.

use std::ops::{Range, RangeInclusive};

use tttbench_core::error::Result;

use super::{Round, Tally};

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
