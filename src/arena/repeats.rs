//! Notices when a match only repeats itself, since repeats are no evidence.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Round, Rounds};
use crate::game::Verdict;

/// Beyond this many openings, those with the lowest ids stand for all. That bounds memory, and can
/// only widen an interval.
const MOST_OPENINGS: usize = 1 << 17;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Repeats {
    /// A move was drawn by chance, or one opening led to different games.
    Varied,
    /// So far each opening has always led to the same games.
    Fixed { by_opening: BTreeMap<u64, Seen>, distinct: Rounds },
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Seen(u64, [Verdict; 2]);

impl Default for Repeats {
    fn default() -> Self {
        Self::Fixed { by_opening: BTreeMap::new(), distinct: Rounds::default() }
    }
}

impl Repeats {
    pub fn add(&mut self, round: &Round) {
        if round.games.iter().any(|game| game.by_chance) {
            *self = Self::Varied;
        } else if self.distinct().is_some() {
            self.note(round.opening_id, Seen(round.fingerprint(), round.verdicts()));
        }
    }

    pub fn merge(&mut self, other: Self) {
        match other {
            Self::Varied => *self = Self::Varied,
            Self::Fixed { by_opening, .. } => {
                by_opening.into_iter().for_each(|(id, seen)| self.note(id, seen))
            }
        }
    }

    /// One round for each opening, unless play has varied.
    pub fn distinct(&self) -> Option<Rounds> {
        match self {
            Self::Varied => None,
            Self::Fixed { distinct, .. } => Some(*distinct),
        }
    }

    fn note(&mut self, opening: u64, seen: Seen) {
        let Self::Fixed { by_opening, distinct } = self else { return };
        match by_opening.insert(opening, seen) {
            Some(before) if before == seen => {}
            Some(_) => *self = Self::Varied,
            None => {
                *distinct.cell(seen.1) += 1;
                if by_opening.len() > MOST_OPENINGS
                    && let Some((_, dropped)) = by_opening.pop_last()
                {
                    *distinct.cell(dropped.1) -= 1;
                }
            }
        }
    }
}
