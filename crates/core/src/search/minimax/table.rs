//! The transposition table.

use std::hash::Hash;

use rustc_hash::FxHashMap;

use super::INFINITY;

/// What is known of a value: it lies from `low` to `high`.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub low: i32,
    pub high: i32,
}

impl Bounds {
    pub const UNKNOWN: Self = Self { low: -INFINITY, high: INFINITY };
}

/// Bounds by canonical key and remaining depth. An entry of another depth would change the
/// moves found, and with them the games.
///
/// Nothing is lost until the table is full, so node counts are those of the textbooks.
pub struct TranspositionTable<K> {
    entries: FxHashMap<(K, u32), Bounds>,
    max_entries: usize,
}

impl<K: Eq + Hash> TranspositionTable<K> {
    pub fn new(bytes: u64) -> Self {
        // A map has a power of two of slots, 7/8 of them usable, and holds its old ones as it
        // grows.
        let slots = bytes / 3 * 2 / (size_of::<((K, u32), Bounds)>() as u64 + 1);
        let max_entries = (1u64 << slots.max(1).ilog2()) / 8 * 7;
        Self { entries: FxHashMap::default(), max_entries: max_entries.max(1) as usize }
    }

    #[inline]
    pub fn get(&self, key: &(K, u32)) -> Bounds {
        self.entries.get(key).copied().unwrap_or(Bounds::UNKNOWN)
    }

    #[inline]
    pub fn insert(&mut self, key: (K, u32), bounds: Bounds) {
        if self.entries.len() >= self.max_entries {
            self.entries.clear();
        }
        self.entries.insert(key, bounds);
    }
}
