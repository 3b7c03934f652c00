//! The positions of one depth, and how all threads make the next from them.
//!
//! Positions are kept in parts, by their `parent_group`. All the parents of a child are in one
//! part, so a part's children can be merged in a table of its own, which is small enough to stay in
//! the cache.

use std::hash::BuildHasher;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

use rayon::prelude::*;
use rustc_hash::{FxBuildHasher, FxHashMap};

use super::counter::{TreeCounter, WHAT};
use crate::control::lock;
use crate::error::Result;
use crate::game::{Game, PerfectInfo};

const MEMBERS_PER_PART: usize = 512;

/// A state, and the paths that lead to it or to the states that it stands for.
type Member<G> = (<G as Game>::State, u128);

pub struct Layer<G: PerfectInfo> {
    parts: Vec<Vec<Member<G>>>,
}

impl<G: PerfectInfo> Layer<G> {
    pub const BYTES_PER_MEMBER: u64 = size_of::<Member<G>>() as u64;

    pub fn of(root: G::State) -> Self {
        Self { parts: vec![vec![(root, 1)]] }
    }

    pub fn len(&self) -> u64 {
        self.parts.iter().map(|part| part.len() as u64).sum()
    }

    pub fn bytes(&self) -> u64 {
        self.parts.iter().map(|part| part.capacity() as u64).sum::<u64>() * Self::BYTES_PER_MEMBER
    }

    pub fn members(&self) -> impl ParallelIterator<Item = &Member<G>> {
        self.parts.par_iter().flatten_iter()
    }

    pub fn states(&self) -> impl Iterator<Item = &G::State> {
        self.parts.iter().flatten().map(|(state, _)| state)
    }

    /// The next depth. `held` is the memory that the caller has in use.
    pub fn expand(self, counter: &TreeCounter<G>, held: u64) -> Result<Self> {
        let parts =
            (0..=self.len() as usize / MEMBERS_PER_PART).map(|_| Mutex::default()).collect();
        let next = NextLayer { counter, parts, bytes: AtomicU64::new(held + self.bytes()) };
        self.parts.into_par_iter().try_for_each(|part| next.add_children(part))?;
        Ok(Self { parts: next.parts.iter().map(|part| std::mem::take(&mut *lock(part))).collect() })
    }
}

/// A layer in the making.
struct NextLayer<'a, G: PerfectInfo> {
    counter: &'a TreeCounter<'a, G>,
    parts: Vec<Mutex<Vec<Member<G>>>>,
    /// The memory in use, with the parents that are not yet done.
    bytes: AtomicU64,
}

impl<G: PerfectInfo> NextLayer<'_, G> {
    fn add_children(&self, parents: Vec<Member<G>>) -> Result<()> {
        let TreeCounter { game, control, .. } = self.counter;
        let (mut children, mut table_bytes) = (FxHashMap::default(), 0);
        for (state, paths) in &parents {
            control.proceed()?;
            let moves = game.legal(state);
            if children.len() + moves.len() > children.capacity() {
                let more = moves.len().max(parents.len()).max(children.len());
                // A table has up to twice the slots that were asked for.
                table_bytes +=
                    self.charge(2 * (children.len() + more) * size_of::<(G::Key, Member<G>)>())?;
                children.reserve(more);
            }
            for mv in moves {
                let child = game.after(state, mv);
                children.entry(self.counter.visit_key(&child)).or_insert((child, 0)).1 += paths;
            }
        }
        children.into_values().try_for_each(|child| self.add(child))?;
        let parent_bytes = parents.capacity() as u64 * Layer::<G>::BYTES_PER_MEMBER;
        self.bytes.fetch_sub(table_bytes + parent_bytes, Relaxed);
        control.progress().advance(parents.len() as u64);
        Ok(())
    }

    fn add(&self, child: Member<G>) -> Result<()> {
        let group = FxBuildHasher.hash_one(self.counter.game.parent_group(&child.0));
        let mut part = lock(&self.parts[group as usize % self.parts.len()]);
        if part.len() == part.capacity() {
            let more = part.len() / 2 + 16;
            self.charge(more * size_of::<Member<G>>())?;
            part.reserve_exact(more);
        }
        part.push(child);
        Ok(())
    }

    /// Counts `bytes` as in use, if the cap allows.
    fn charge(&self, bytes: usize) -> Result<u64> {
        let bytes = bytes as u64;
        self.counter.control.check_memory(self.bytes.fetch_add(bytes, Relaxed) + bytes, WHAT)?;
        Ok(bytes)
    }
}
