//! Forfeits and losses on time, as results show them.

use serde::Serialize;
use tttbench_core::players::Forfeit;
use tttbench_core::text::{counted, printable};

/// What one player forfeited for one reason.
#[derive(Clone, Debug, Serialize)]
pub struct ForfeitCount {
    pub player: String,
    pub reason: String,
    pub count: u64,
    /// What is counted: `game`, or `position`.
    #[serde(skip)]
    pub unit: &'static str,
    /// What happened the first time.
    pub detail: String,
}

impl ForfeitCount {
    pub fn in_position(player: &str, Forfeit { reason, detail }: &Forfeit) -> Self {
        let (player, reason, detail) = (player.to_owned(), reason.clone(), detail.clone());
        Self { player, reason, count: 1, unit: "position", detail }
    }

    /// One for each player and reason, in the order of their first occurrence.
    pub fn sum(all: impl IntoIterator<Item = Self>) -> Vec<Self> {
        let mut sums: Vec<Self> = Vec::new();
        for more in all {
            match sums.iter_mut().find(|sum| sum.player == more.player && sum.reason == more.reason)
            {
                Some(sum) => sum.count += more.count,
                None => sums.push(more),
            }
        }
        sums
    }

    pub fn summary(&self) -> String {
        let [player, reason] = [&self.player, &self.reason].map(|text| printable(text));
        format!("{player} forfeited {} ({reason})", counted(self.count, self.unit))
    }

    pub fn complaint(&self) -> String {
        let link = if self.count == 1 { ":" } else { "; the first time," };
        format!("{}{link} {}", self.summary(), self.detail)
    }
}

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
