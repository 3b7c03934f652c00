//! The state of a search, which its parts share.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::table::TranspositionTable;
use crate::reversi::Discs;
use crate::reversi::patterns::Patterns;
use arrayvec::ArrayVec;
use tttbench_core::control::{Control, lock};
use tttbench_core::search::budget::Meter;
use tttbench_core::search::selective::best_place;

/// Below every margin.
pub const NO_MOVE: i32 = -66;

/// A bound on a position's margin and the move that gave it.
#[derive(Clone, Copy)]
pub struct BestMove {
    pub margin: i32,
    pub square: u32,
}

impl BestMove {
    pub const NONE: Self = Self { margin: NO_MOVE, square: 0 };

    #[inline(always)]
    pub fn raise(&mut self, margin: i32, square: u32) {
        if margin > self.margin {
            *self = Self { margin, square };
        }
    }
}

/// One thread's part in a search.
#[derive(Clone, Copy)]
pub struct EndgameSearch<'a, K> {
    pub patterns: Patterns<'a, K>,
    pub table: &'a TranspositionTable,
    pub control: &'a Control,
    /// [`EXACT`], or the level of a selective search.
    pub selectivity: u8,
    /// How many more threads may join in.
    pub helpers: usize,
    /// The nearest ancestor whose moves are shared among threads.
    pub split: Option<&'a SplitPoint<'a>>,
    /// The positions made by playing a move, whether to search them or to order the moves.
    pub nodes: u64,
    /// Whether the nodes are the job's progress. In a match, rounds are.
    pub shows_progress: bool,
    /// The search is abandoned after about this many nodes, or once this time is up.
    pub max_nodes: u64,
    pub time: Meter,
}

/// A position whose moves several threads are trying.
pub struct SplitPoint<'a> {
    pub parent: Option<&'a SplitPoint<'a>>,
    pub has_cutoff: AtomicBool,
    pub work: Mutex<Work>,
}

pub struct Work {
    pub untried: Children,
    pub best: BestMove,
    /// Some move's search was not finished.
    pub incomplete: bool,
    pub nodes: u64,
}

impl SplitPoint<'_> {
    /// Whether a move has failed high here or further up, which ends all work below.
    pub fn is_cut_off(&self) -> bool {
        self.has_cutoff.load(Relaxed) || self.parent.is_some_and(SplitPoint::is_cut_off)
    }

    pub fn next_move(&self) -> Option<Child> {
        lock(&self.work).untried.take_best()
    }
}

/// A move and the position that it leads to.
#[derive(Clone, Copy)]
pub struct Child {
    pub discs: Discs,
    pub replies: u64,
    pub square: u32,
    /// The lowest is tried first.
    pub cost: i32,
}

/// The moves of a position that are yet to be tried.
pub struct Children(pub ArrayVec<Child, 64>);

impl Children {
    #[inline(always)]
    pub fn new() -> Self {
        Self(ArrayVec::new())
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Child> {
        self.0.iter()
    }

    /// The first move usually settles a position, so sorting them all would be wasted.
    #[inline(always)]
    pub fn take_best(&mut self) -> Option<Child> {
        let cheapest = best_place(&self.0, |child| child.cost, i32::MAX, |own, least| own < least);
        self.0.swap_pop(cheapest)
    }
}

/// For each selective search, how many discs from the threshold an estimate must be to prune.
pub const PROBCUT_MARGINS: [i32; 2] = [10, 18];

/// The selectivity level that prunes nothing by estimate. Level 0 prunes the most.
pub const EXACT: u8 = PROBCUT_MARGINS.len() as u8;

/// With fewer empty squares, even a selective search is exact.
pub const PROBCUT_FROM: u32 = 10;
