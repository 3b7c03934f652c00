//! What is counted of a tree.

use serde::Serialize;

use crate::game::{Status, Verdict};

/// Finished games by their winner.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Games {
    pub total: u128,
    pub first: u128,
    pub second: u128,
    pub draw: u128,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Counts {
    /// Move sequences.
    pub nodes: u128,
    pub games: Games,
    pub positions: u64,
    /// Positions in which the game is over.
    pub terminal: u64,
    /// Positions up to symmetry.
    pub classes: u64,
    /// The nodes that had to be made, since the table knew the rest.
    pub visited: u64,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Level {
    pub depth: usize,
    #[serde(flatten)]
    pub counts: Counts,
}

impl Counts {
    /// The counts of one class, which has `positions` members and `paths` leading into it.
    #[inline]
    pub fn of(status: Status, paths: u128, positions: u64) -> Self {
        let mut counts = Self { nodes: paths, positions, classes: 1, ..Self::default() };
        if let Status::Over(outcome) = status {
            counts.terminal = positions;
            counts.games.total = paths;
            match outcome.verdict(0) {
                Verdict::Win => counts.games.first = paths,
                Verdict::Loss => counts.games.second = paths,
                Verdict::Draw => counts.games.draw = paths,
            }
        }
        counts
    }

    #[inline]
    pub fn plus(self, other: Self) -> Self {
        Self {
            nodes: self.nodes + other.nodes,
            games: Games {
                total: self.games.total + other.games.total,
                first: self.games.first + other.games.first,
                second: self.games.second + other.games.second,
                draw: self.games.draw + other.games.draw,
            },
            positions: self.positions + other.positions,
            terminal: self.terminal + other.terminal,
            classes: self.classes + other.classes,
            visited: self.visited + other.visited,
        }
    }
}
