//! Notices when a match only repeats itself, since repeats are no evidence.

use std::collections::BTreeMap;
use std::sync::Arc;

use tttbench_core::game::Verdict;

use super::{Round, Rounds};

/// Beyond this many openings, those with the lowest ids stand for all. That bounds memory, and can
/// only widen an interval.
const MAX_OPENINGS: usize = 1 << 17;
/// The memory for one opening, in a map whose nodes are half full.
const BYTES_IN_MAP: u64 = 64;
/// The size of one opening as JSON, without indentation.
const BYTES_IN_TEXT: u64 = 70;

#[derive(Clone, Debug, PartialEq)]
pub enum Repeats {
    /// A move was drawn by chance, or one opening led to different games.
    Varied,
    /// So far each opening has always led to the same games.
    Fixed { by_opening: ByOpening, distinct: Rounds },
}

/// The fingerprint and the verdicts of an opening's round.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seen(pub u64, pub [Verdict; 2]);

/// Copies share the map, which may be large.
pub type ByOpening = Arc<BTreeMap<u64, Seen>>;

/// The memory that a pairing needs for the openings of its whole run, and to write or to merge a
/// shard that has some of them.
pub fn bytes_for_openings(in_run: u64, in_shard: u64) -> u64 {
    let [in_run, in_shard] = [in_run, in_shard].map(|count| count.min(MAX_OPENINGS as u64));
    // An eighth more, for the shards that `merge` has waiting.
    (in_run * BYTES_IN_MAP + in_shard * 2 * BYTES_IN_TEXT) * 9 / 8
}

impl Default for Repeats {
    fn default() -> Self {
        Self::Fixed { by_opening: ByOpening::default(), distinct: Rounds::default() }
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
                by_opening.iter().for_each(|(&id, &seen)| self.note(id, seen))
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

    pub fn bytes(&self) -> u64 {
        let Self::Fixed { by_opening, .. } = self else { return 0 };
        by_opening.len() as u64 * BYTES_IN_MAP
    }

    fn note(&mut self, opening: u64, seen: Seen) {
        let Self::Fixed { by_opening, distinct } = self else { return };
        let by_opening = Arc::make_mut(by_opening);
        match by_opening.insert(opening, seen) {
            Some(before) if before == seen => {}
            Some(_) => *self = Self::Varied,
            None => {
                *distinct.cell(seen.1) += 1;
                if by_opening.len() > MAX_OPENINGS
                    && let Some((_, dropped)) = by_opening.pop_last()
                {
                    *distinct.cell(dropped.1) -= 1;
                }
            }
        }
    }
}
