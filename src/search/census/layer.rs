//! The positions of one depth, and how all threads make the next from them.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::{WHAT, Walk};
use crate::control::lock;
use crate::error::Result;
use crate::game::{Game, Open};
use crate::search::perft::Count;

/// So many tables that threads seldom want the same one, and that each grows by little at a time.
const SHARDS: usize = 256;
/// The children that a thread gathers for a table before it takes the lock.
const BATCH: usize = 32;

/// A state, and the paths that lead to it or to the states that it stands for.
type Member<G> = (<G as Game>::State, u128);
type Entry<G> = (<G as Open>::Key, Member<G>);

pub struct Layer<G: Count> {
    parts: Vec<Vec<Member<G>>>,
}

impl<G: Count> Layer<G> {
    /// What one member takes in a table that is as full as tables get.
    pub const BYTES_PER_ENTRY: u64 = (size_of::<Entry<G>>() as u64 + 1) * 8 / 7;

    pub fn of(root: G::State) -> Self {
        Self { parts: vec![vec![(root, 1)]] }
    }

    pub fn len(&self) -> u64 {
        self.parts.iter().map(|part| part.len() as u64).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.len() * size_of::<Member<G>>() as u64
    }

    pub fn members(&self) -> impl ParallelIterator<Item = &Member<G>> {
        self.parts.par_iter().flatten_iter()
    }

    pub fn states(&self) -> impl Iterator<Item = &G::State> {
        self.parts.iter().flatten().map(|(state, _)| state)
    }

    /// The next depth. `held` is the memory that the caller has in use.
    pub fn expand(self, walk: &Walk<G>, held: u64) -> Result<Self> {
        let tables = (0..SHARDS).map(|_| Mutex::default()).collect();
        let next = Next { walk, tables, bytes: AtomicU64::new(held + self.bytes()) };
        let empty = || vec![Vec::new(); SHARDS];
        self.parts
            .into_par_iter()
            .try_for_each_init(empty, |batches, part| next.add_children(part, batches))?;
        let members = |table: Mutex<_>| {
            Vec::from_iter(FxHashMap::into_values(std::mem::take(&mut *lock(&table))))
        };
        Ok(Self { parts: next.tables.into_par_iter().map(members).collect() })
    }
}

/// A layer in the making.
struct Next<'a, G: Count> {
    walk: &'a Walk<'a, G>,
    tables: Vec<Mutex<FxHashMap<G::Key, Member<G>>>>,
    /// The memory in use, with the parents that are not yet done.
    bytes: AtomicU64,
}

impl<G: Count> Next<'_, G> {
    fn add_children(&self, parents: Vec<Member<G>>, batches: &mut [Vec<Entry<G>>]) -> Result<()> {
        let Walk { game, control, .. } = self.walk;
        for (state, paths) in &parents {
            for mv in game.legal(state) {
                let child = game.after(state, mv);
                let key = self.walk.identity(&child);
                // The tables use the hash's lowest and highest bits themselves.
                let shard = (FxBuildHasher.hash_one(key) >> 32) as usize % SHARDS;
                batches[shard].push((key, (child, *paths)));
                if batches[shard].len() == BATCH {
                    self.flush(shard, &mut batches[shard])?;
                }
            }
        }
        for (shard, batch) in batches.iter_mut().enumerate().filter(|(_, batch)| !batch.is_empty())
        {
            self.flush(shard, batch)?;
        }
        self.bytes.fetch_sub(size_of_val(&parents[..]) as u64, Relaxed);
        control.progress().advance(parents.len() as u64);
        Ok(())
    }

    fn flush(&self, shard: usize, batch: &mut Vec<Entry<G>>) -> Result<()> {
        let mut table = lock(&self.tables[shard]);
        let before = table.capacity();
        for (key, (state, paths)) in batch.drain(..) {
            table.entry(key).or_insert((state, 0)).1 += paths;
        }
        let grown = (table.capacity() - before) as u64 * Layer::<G>::BYTES_PER_ENTRY;
        if grown > 0 {
            self.walk.control.afford(self.bytes.fetch_add(grown, Relaxed) + grown, WHAT)?;
        }
        self.walk.control.proceed()
    }
}
