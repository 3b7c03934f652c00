//! What the threads of one search share, beside the table.
//!
//! All of them search the same tree, as in ABDADA (Weill, 1996). A thread postpones a move that
//! another is searching, unless it is the first move, which usually settles the node.

use std::sync::OnceLock;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicU32, AtomicU64};

use crate::connect4::Bits;

const SLOT_BITS: u32 = 12;

pub struct Team {
    /// The bound on the root's score, from the thread that got there first.
    pub result: OnceLock<i32>,
    pub nodes: AtomicU64,
    pub max_nodes: u64,
    /// Part of the hash of each position that is being searched. A clash changes only the order.
    busy: Vec<AtomicU32>,
}

impl Team {
    pub fn new(threads: usize, max_nodes: u64) -> Self {
        let slots = if threads > 1 { 1 << SLOT_BITS } else { 0 };
        let busy = std::iter::repeat_with(AtomicU32::default).take(slots).collect();
        Self { result: OnceLock::new(), nodes: AtomicU64::new(0), max_nodes, busy }
    }

    pub fn has_helpers(&self) -> bool {
        !self.busy.is_empty()
    }

    pub fn is_done(&self) -> bool {
        self.result.get().is_some() || self.nodes.load(Relaxed) >= self.max_nodes
    }

    pub fn is_busy(&self, hash: impl Bits) -> bool {
        let (slot, tag) = self.slot(hash);
        slot.load(Relaxed) == tag
    }

    pub fn set_busy(&self, hash: impl Bits, is_busy: bool) {
        let (slot, tag) = self.slot(hash);
        slot.store(if is_busy { tag } else { 0 }, Relaxed);
    }

    fn slot<B: Bits>(&self, hash: B) -> (&AtomicU32, u32) {
        let tag = (hash >> (B::BITS - 32)).into() as u32;
        (&self.busy[(tag >> (32 - SLOT_BITS)) as usize], tag)
    }
}
