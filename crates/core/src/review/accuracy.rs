//! How often a player picks one of some moves, beside how often chance would.

use serde::Serialize;

use crate::game::{MoveSet, Policy};
use crate::stats::Interval;

/// A mean chance over positions, with its 95% interval.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Share {
    pub estimate: f64,
    pub low: f64,
    pub high: f64,
    /// What a random player gets in the same positions.
    pub random: f64,
    pub positions: u64,
}

/// The share among some of the positions.
#[derive(Clone, Debug, Serialize)]
pub struct Part<T> {
    pub of: T,
    #[serde(flatten)]
    pub share: Share,
}

impl<T: Copy> Part<T> {
    /// The parts that have a share.
    pub fn all(all: impl IntoIterator<Item = T>, share: impl Fn(T) -> Option<Share>) -> Vec<Self> {
        all.into_iter().filter_map(|of| Some(Self { of, share: share(of)? })).collect()
    }
}

#[derive(Clone, Copy, Default)]
pub struct Tally {
    chances: f64,
    random: f64,
    positions: u64,
    has_doubt: bool,
}

impl Tally {
    pub fn add(&mut self, policy: &Policy, wanted: &MoveSet, legal: &MoveSet) {
        self.count(policy.chance_of(wanted), wanted.len() as f64 / legal.len() as f64);
    }

    /// Adds a position by the player's chance, and a random player's.
    pub fn count(&mut self, chance: f64, random: f64) {
        self.chances += chance;
        self.random += random;
        self.positions += 1;
        self.has_doubt |= chance < 1.0;
    }

    /// The share for positions that are a sample. `None` if there are no positions.
    pub fn sampled(self) -> Option<Share> {
        let share = self.exact()?;
        let Interval { low, high, .. } = Interval::of_chances(share.estimate, share.positions);
        Some(Share { low, high, ..share })
    }

    pub fn exact(self) -> Option<Share> {
        let Self { chances, random, positions, has_doubt } = self;
        // Rounding must not make a flawed player perfect.
        let estimate =
            (chances / positions as f64).min(if has_doubt { 1f64.next_down() } else { 1.0 });
        let random = random / positions as f64;
        (positions > 0).then_some(Share {
            estimate,
            low: estimate,
            high: estimate,
            random,
            positions,
        })
    }
}

impl Share {
    pub fn interval(&self) -> Interval {
        Interval { mean: self.estimate, low: self.low, high: self.high, superiority: None }
    }
}
