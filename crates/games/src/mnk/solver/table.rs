//! The transposition table of proofs, shared by all threads.
//!
//! A slot holds its whole key, so a collision costs time but never changes a result. Each
//! slot has a seqlock: its version is odd while it is written, and a reader that sees the version
//! change takes the slot for empty. No thread waits.

use std::sync::atomic::Ordering::{Acquire, Relaxed, Release};
use std::sync::atomic::{AtomicU32, AtomicU64, fence};

use tttbench_core::error::Result;
use tttbench_core::search::pages::{Pages, Zeroable};

use super::proof::Proof;

/// A position, stripped of the squares that no longer matter.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Key(pub [u64; 2]);

impl Key {
    pub fn hash(self) -> u64 {
        let mixed = self.0[0].wrapping_mul(0x9E37_79B9_7F4A_7C15).rotate_left(31) ^ self.0[1];
        mixed.wrapping_mul(0xD6E8_FEB8_6659_FD93)
    }
}

#[derive(Clone, Copy)]
pub struct Entry {
    pub key: Key,
    pub proof: Proof,
    /// The moves that the attacker was allowed; 0 marks a proof of the blocking game.
    pub moves: u8,
    /// The logarithm of the nodes that the proof took.
    pub effort: u8,
}

struct Slot {
    version: AtomicU32,
    details: AtomicU32,
    key: [AtomicU64; 2],
    zone: AtomicU64,
}

const NO_SQUARE: u8 = u8::MAX;

impl Slot {
    fn read(&self) -> Option<Entry> {
        let version = self.version.load(Acquire);
        let key = Key([self.key[0].load(Relaxed), self.key[1].load(Relaxed)]);
        let zone = self.zone.load(Relaxed);
        let [succeeds, square, moves, effort] = self.details.load(Relaxed).to_le_bytes();
        fence(Acquire);
        let whole =
            version != 0 && version.is_multiple_of(2) && version == self.version.load(Relaxed);
        let square = (square != NO_SQUARE).then_some(square.into());
        let proof = Proof { succeeds: succeeds != 0, square, zone };
        whole.then_some(Entry { key, proof, moves, effort })
    }

    fn write(&self, Entry { key, proof, moves, effort }: Entry) {
        let version = self.version.load(Relaxed) & !1;
        if self.version.compare_exchange(version, version + 1, Acquire, Relaxed).is_err() {
            return;
        }
        fence(Release);
        let square = proof.square.map_or(NO_SQUARE, |square| square as u8);
        self.details
            .store(u32::from_le_bytes([proof.succeeds.into(), square, moves, effort]), Relaxed);
        self.key[0].store(key.0[0], Relaxed);
        self.key[1].store(key.0[1], Relaxed);
        self.zone.store(proof.zone, Relaxed);
        self.version.store(version.wrapping_add(2), Release);
    }
}

/// One cache line: a slot for the costliest proof, and one for the latest.
#[repr(align(64))]
struct Bucket([Slot; 2]);

#[allow(unsafe_code)]
// SAFETY: a bucket holds nothing but atomic integers.
unsafe impl Zeroable for Bucket {}

pub struct TranspositionTable(Pages<Bucket>);

impl TranspositionTable {
    /// A table of at most `bytes`, but never of less than one bucket.
    pub fn new(bytes: u64) -> Result<Self> {
        let buckets = (bytes as usize / size_of::<Bucket>()).max(1);
        Pages::zeroed(buckets).map(Self)
    }

    pub fn bytes(&self) -> u64 {
        size_of_val(&self.0[..]) as u64
    }

    /// Moves the proofs into a table of `bytes`.
    pub fn resize(&mut self, bytes: u64) -> Result<()> {
        let old = std::mem::replace(self, Self::new(bytes)?);
        for entry in old.0.iter().flat_map(|bucket| &bucket.0).filter_map(Slot::read) {
            self.store(entry);
        }
        Ok(())
    }

    /// The proof of the entry for `key` that `is_usable` accepts.
    pub fn find(&self, key: Key, is_usable: impl Fn(&Entry) -> bool) -> Option<Proof> {
        let mut entries = self.bucket(key).0.iter().filter_map(Slot::read);
        entries.find(|entry| entry.key == key && is_usable(entry)).map(|entry| entry.proof)
    }

    pub fn store(&self, entry: Entry) {
        let [costliest, latest] = &self.bucket(entry.key).0;
        match costliest.read() {
            Some(held) if held.effort > entry.effort => latest.write(entry),
            Some(held) => {
                latest.write(held);
                costliest.write(entry);
            }
            None => costliest.write(entry),
        }
    }

    fn bucket(&self, key: Key) -> &Bucket {
        let index = (u128::from(key.hash()) * self.0.len() as u128) >> 64;
        &self.0[index as usize]
    }
}
