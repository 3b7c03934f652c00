//! The transposition table, shared by all threads.
//!
//! A hash is the key times an odd number, so no two keys have the same. Its high bits choose a
//! bucket and the entry holds all the rest, so a hit is never a mistake. An entry is one atomic
//! word:
//!
//! ```text
//! | rest of the hash | 0 ... 0 | effort: 5 | upper: 7 | lower: 7 |
//! ```

use std::hint::select_unpredictable;

use tttbench_core::error::Result;
use tttbench_core::search::pages::Pages;
use tttbench_core::vector::prefetch;

use super::node::INFINITY;
use crate::connect4::Bits;

const BOUND_BITS: u32 = 7;
const EFFORT_BITS: u32 = 5;
const DATA_BITS: u32 = 2 * BOUND_BITS + EFFORT_BITS;
const MULTIPLIER: u128 = 0xf39c_c060_5ced_c834_9e37_79b9_7f4a_7c15;

/// What is known of a score.
#[derive(Clone, Copy)]
pub struct Bounds {
    pub lower: i32,
    pub upper: i32,
}

impl Bounds {
    /// The bound that tells whether the score is at least `target`, if one does.
    #[inline(always)]
    pub fn settling(self, target: i32) -> Option<i32> {
        (self.lower >= target).then_some(self.lower).or((self.upper < target).then_some(self.upper))
    }
}

/// The first entry of a bucket is the costlier one, and the second the newer.
pub struct TranspositionTable<B: Bits> {
    buckets: Pages<[B::Atomic; 2]>,
    index_bits: u32,
    multiplier: B,
}

impl<B: Bits> TranspositionTable<B> {
    pub const BUCKET_BYTES: u64 = size_of::<[B::Atomic; 2]>() as u64;

    /// With fewer index bits, the rest of a hash would not fit an entry.
    pub fn fewest_index_bits(key_bits: u32) -> u32 {
        (key_bits + DATA_BITS).saturating_sub(B::BITS).max(1)
    }

    pub fn new(key_bits: u32, index_bits: u32) -> Result<Self> {
        let multiplier = B::truncated(MULTIPLIER) << (B::BITS - key_bits);
        Ok(Self { buckets: Pages::zeroed(1 << index_bits)?, index_bits, multiplier })
    }

    pub fn index_bits(&self) -> u32 {
        self.index_bits
    }

    /// A larger table with the same entries.
    pub fn grown(&self, index_bits: u32) -> Result<Self> {
        let grown = Self { buckets: Pages::zeroed(1 << index_bits)?, index_bits, ..*self };
        for (index, bucket) in (0..).zip(&*self.buckets) {
            for entry in bucket.iter().map(B::load).filter(|entry| entry.any()) {
                let rest = entry >> DATA_BITS << DATA_BITS;
                let high = B::truncated(index) << (B::BITS - self.index_bits);
                grown.put(high | rest >> self.index_bits, entry ^ rest);
            }
        }
        Ok(grown)
    }

    #[inline(always)]
    pub fn hash(&self, key: B) -> B {
        key.wrapping_mul(self.multiplier)
    }

    #[inline(always)]
    fn bucket(&self, hash: B) -> &[B::Atomic; 2] {
        &self.buckets[(hash >> (B::BITS - self.index_bits)).into() as usize]
    }

    #[inline(always)]
    fn holds(&self, entry: B, hash: B) -> bool {
        !((entry ^ hash << self.index_bits) >> DATA_BITS).any()
    }

    #[inline(always)]
    pub fn prefetch(&self, hash: B) {
        prefetch(self.bucket(hash));
    }

    /// An entry of zeros says nothing, so a miss needs no case of its own.
    #[inline(always)]
    pub fn probe(&self, hash: B) -> Bounds {
        let [first, second] = self.bucket(hash).each_ref().map(B::load);
        let second = second.when(self.holds(second, hash));
        let entry = select_unpredictable(self.holds(first, hash), first, second);
        let bound = |shift| field(entry, shift, BOUND_BITS) as i32;
        Bounds { lower: bound(0) - INFINITY, upper: INFINITY - bound(BOUND_BITS) }
    }

    /// Stores bounds that took `nodes` nodes to find.
    #[inline(always)]
    pub fn store(&self, hash: B, Bounds { lower, upper }: Bounds, nodes: u64) {
        let effort = (nodes | 1).ilog2().min((1 << EFFORT_BITS) - 1);
        let bounds = ((INFINITY - upper) << BOUND_BITS | (lower + INFINITY)) as u32;
        self.put(hash, B::truncated((effort << (2 * BOUND_BITS) | bounds).into()));
    }

    #[inline(always)]
    fn put(&self, hash: B, data: B) {
        let effort = |entry| field(entry, 2 * BOUND_BITS, EFFORT_BITS);
        let ([first, second], entry) = (self.bucket(hash), hash << self.index_bits | data);
        let old = B::load(first);
        if self.holds(old, hash) {
            entry.store(first);
        } else {
            let is_costlier = effort(entry) >= effort(old);
            select_unpredictable(is_costlier, entry, old).store(first);
            select_unpredictable(is_costlier, old, entry).store(second);
        }
    }
}

#[inline(always)]
fn field<B: Bits>(entry: B, shift: u32, bits: u32) -> u32 {
    entry.into() as u32 >> shift & ((1 << bits) - 1)
}
