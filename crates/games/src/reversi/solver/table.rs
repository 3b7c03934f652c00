//! The transposition table, shared by all threads.
//!
//! Entries hold whole positions, so a hit is never a mistake. Each bucket has a version that is
//! odd while a thread writes. A reader that sees it change reports a miss, and a second writer
//! drops its entry; neither waits.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use tttbench_core::error::Result;
use tttbench_core::search::pages::{Pages, Zeroable};

use crate::reversi::Discs;

const WAYS: usize = 3;

pub const NO_LOWER: i8 = -64;
pub const NO_UPPER: i8 = 64;

/// Bounds on a position's margin, and the move to try first.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Entry {
    pub lower: i8,
    pub upper: i8,
    pub square: u8,
    /// The logarithm of the nodes that it took to find. The cheapest entry is replaced first.
    pub effort: u8,
    /// The level of the search that found the bounds, below 4. A more exact search cannot use them.
    pub selectivity: u8,
}

impl Entry {
    #[inline(always)]
    fn pack(self) -> u32 {
        u32::from_le_bytes([
            self.lower as u8,
            self.upper as u8,
            self.square,
            self.effort << 2 | self.selectivity,
        ])
    }

    #[inline(always)]
    fn unpack(word: u32) -> Self {
        let [lower, upper, square, rest] = word.to_le_bytes();
        Self {
            lower: lower as i8,
            upper: upper as i8,
            square,
            effort: rest >> 2,
            selectivity: rest % 4,
        }
    }

    /// This entry with what an `earlier` one for the same position adds.
    #[inline(always)]
    fn merged(mut self, earlier: Self) -> Self {
        // Only a move that failed high is known to be good.
        if self.lower == NO_LOWER {
            self.square = earlier.square;
        }
        if self.selectivity == earlier.selectivity {
            self.lower = self.lower.max(earlier.lower);
            self.upper = self.upper.min(earlier.upper);
            self.effort = self.effort.max(earlier.effort);
        }
        self
    }
}

/// One cache line. Unused ways hold the board without discs, which nobody looks up.
#[repr(align(64))]
pub struct Bucket {
    version: AtomicU32,
    entries: [AtomicU32; WAYS],
    own: [AtomicU64; WAYS],
    other: [AtomicU64; WAYS],
}

// SAFETY: a bucket holds nothing but atomic integers.
#[allow(unsafe_code)]
unsafe impl Zeroable for Bucket {}

impl Bucket {
    #[inline(always)]
    fn way_of(&self, discs: Discs) -> Option<usize> {
        (0..WAYS).find(|&way| {
            (self.own[way].load(Relaxed) ^ discs.own)
                | (self.other[way].load(Relaxed) ^ discs.other)
                == 0
        })
    }

    #[inline(always)]
    fn entry(&self, way: usize) -> Entry {
        Entry::unpack(self.entries[way].load(Relaxed))
    }

    #[inline(always)]
    pub fn get(&self, discs: Discs) -> Option<Entry> {
        let version = self.version.load(Acquire);
        let entry = self.entry(self.way_of(discs)?);
        fence(Acquire);
        (version.is_multiple_of(2) && self.version.load(Relaxed) == version).then_some(entry)
    }

    /// Adds to what is known about a position.
    #[inline(always)]
    pub fn put(&self, discs: Discs, mut entry: Entry) {
        let version = self.version.fetch_or(1, Acquire);
        if !version.is_multiple_of(2) {
            return;
        }
        fence(Release);
        let way = if let Some(way) = self.way_of(discs) {
            entry = entry.merged(self.entry(way));
            way
        } else {
            (0..WAYS).min_by_key(|&way| self.entry(way).effort).unwrap_or(0)
        };
        self.own[way].store(discs.own, Relaxed);
        self.other[way].store(discs.other, Relaxed);
        self.entries[way].store(entry.pack(), Relaxed);
        self.version.store(version.wrapping_add(2), Release);
    }
}

pub struct TranspositionTable {
    buckets: Pages<Bucket>,
}

impl TranspositionTable {
    /// A table of at most `bytes`, but never less than one bucket.
    pub fn new(bytes: usize) -> Result<Self> {
        Ok(Self { buckets: Pages::zeroed((bytes / size_of::<Bucket>()).max(1))? })
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.buckets)
    }

    #[inline(always)]
    pub fn bucket(&self, discs: Discs) -> &Bucket {
        let mixed = u128::from(discs.own ^ 0x9e37_79b9_7f4a_7c15)
            * u128::from(discs.other ^ 0xbf58_476d_1ce4_e5b9);
        let hash = mixed as u64 ^ (mixed >> 64) as u64;
        &self.buckets[((u128::from(hash) * self.buckets.len() as u128) >> 64) as usize]
    }
}
