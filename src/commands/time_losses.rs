//! Losses on time, as results show them.

use serde::Serialize;
use tttbench_core::text::{counted, printable};

/// The games in which one player's clock ran out. They are not forfeits.
#[derive(Clone, Debug, Serialize)]
pub struct TimeLosses {
    pub player: String,
    pub count: u64,
}

impl TimeLosses {
    /// One for each player, in the order of their first occurrence.
    pub fn sum(all: impl IntoIterator<Item = (String, u64)>) -> Vec<Self> {
        let mut sums: Vec<Self> = Vec::new();
        for (player, count) in all {
            match sums.iter_mut().find(|sum| sum.player == player) {
                Some(sum) => sum.count += count,
                None => sums.push(Self { player, count }),
            }
        }
        sums
    }

    pub fn of_player(all: Option<&Vec<Self>>, player: &str) -> Option<u64> {
        Some(all?.iter().filter(|it| it.player == player).map(|it| it.count).sum())
    }

    pub fn summary(&self) -> String {
        format!("{} lost {} on time", printable(&self.player), counted(self.count, "game"))
    }
}
