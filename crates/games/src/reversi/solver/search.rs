//! The null-window search: is a position's margin above or below a threshold?
//!
//! Final margins are even and a threshold is odd, so they never tie. The search is fail-soft: a
//! result above the threshold is a lower bound on the margin, and one below it an upper bound.

use tttbench_core::control::Control;
use tttbench_core::search::Aborted;
use tttbench_core::search::budget::Meter;

use super::shared::{BestMove, EndgameSearch, NO_MOVE};
use super::shared::{Child, Children, EXACT, PROBCUT_FROM, SplitPoint};
use super::table::{Entry, NO_LOWER, NO_UPPER, TranspositionTable};
use crate::reversi::patterns::Patterns;
use crate::reversi::{Discs, Kernel, Layout, compiled};

// The more empty squares there are, the more a search can spend on saving work below it.
/// From this many empty squares, moves are sorted and results go into the table.
pub const SORTED_FROM: u32 = 7;
/// From this many empty squares, all moves are looked up before any is searched.
const TRANSPOSITION_CUTOFF_FROM: u32 = 11;
/// From this many empty squares, moves are also ordered by a shallow search.
const EVALUATED_FROM: u32 = 12;
/// From this many empty squares, idle threads may join in.
const PARALLEL_FROM: u32 = 13;

impl<'a, K: Kernel> EndgameSearch<'a, K> {
    pub fn new(
        patterns: Patterns<'a, K>,
        table: &'a TranspositionTable,
        control: &'a Control,
    ) -> Self {
        Self {
            patterns,
            table,
            control,
            selectivity: EXACT,
            helpers: 0,
            split: None,
            nodes: 0,
            shows_progress: false,
            max_nodes: u64::MAX,
            time: Meter::ENDLESS,
        }
    }

    #[inline(always)]
    pub fn empties(&self, discs: Discs) -> u32 {
        self.layout().empty(discs).count_ones()
    }

    #[inline(always)]
    pub fn kernel(&self) -> K {
        self.patterns.kernel
    }

    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        &self.patterns.layout
    }

    #[inline(always)]
    pub fn moves(&self, discs: Discs) -> u64 {
        self.kernel().moves(self.layout(), discs)
    }

    /// Bounds the margin of a position whose legal `moves` are known.
    #[inline(always)]
    pub fn null_window(
        &mut self,
        discs: Discs,
        moves: u64,
        threshold: i32,
    ) -> Result<i32, Aborted> {
        if self.empties(discs) < SORTED_FROM {
            Ok(self.by_parity(discs, threshold))
        } else {
            self.with_table(discs, moves, threshold)
        }
    }

    fn with_table(&mut self, discs: Discs, moves: u64, threshold: i32) -> Result<i32, Aborted> {
        compiled!(self.kernel(), {
            if let Some(ceiling) = self.stability_cutoff(discs, threshold) {
                return Ok(ceiling);
            }
            if moves == 0 {
                return match self.moves(discs.passed()) {
                    0 => Ok(self.layout().margin(discs)),
                    replies => Ok(-self.with_table(discs.passed(), replies, -threshold)?),
                };
            }
            let bucket = self.table.bucket(discs);
            let known = bucket.get(discs);
            match known.filter(|entry| entry.selectivity >= self.selectivity) {
                Some(entry) if i32::from(entry.lower) > threshold => return Ok(entry.lower.into()),
                Some(entry) if i32::from(entry.upper) < threshold => return Ok(entry.upper.into()),
                _ => {}
            }
            if let Some(bound) = self.probcut(discs, threshold) {
                return Ok(bound);
            }
            let nodes_before = self.nodes;
            let best =
                self.best_move(discs, moves, threshold, known.map(|entry| entry.square.into()))?;
            let nodes = self.nodes - nodes_before;
            if self.shows_progress && self.empties(discs) == PARALLEL_FROM {
                self.control.progress().advance(nodes);
            }
            bucket.put(discs, self.entry(discs, best, threshold, nodes));
            Ok(best.margin)
        })
    }

    #[inline(always)]
    fn entry(&self, discs: Discs, best: BestMove, threshold: i32, nodes: u64) -> Entry {
        let margin = best.margin as i8;
        let (lower, upper) =
            if best.margin > threshold { (margin, NO_UPPER) } else { (NO_LOWER, margin) };
        let selectivity = if self.empties(discs) < PROBCUT_FROM { EXACT } else { self.selectivity };
        Entry {
            lower,
            upper,
            square: best.square as u8,
            effort: (nodes + 2).ilog2() as u8,
            selectivity,
        }
    }

    /// Tries the `moves`, `hash_move` first, until one fails high.
    #[inline(always)]
    pub fn best_move(
        &mut self,
        discs: Discs,
        mut moves: u64,
        threshold: i32,
        hash_move: Option<u32>,
    ) -> Result<BestMove, Aborted> {
        let empties = self.empties(discs);
        if empties >= EVALUATED_FROM
            && (self.control.is_stopped()
                || self.nodes > self.max_nodes
                || self.time.is_late()
                || self.split.is_some_and(SplitPoint::is_cut_off))
        {
            return Err(Aborted);
        }
        let mut best = BestMove::NONE;
        if let Some(square) = hash_move {
            let child = self.child(discs, square);
            self.try_child(&child, threshold, &mut best)?;
            if best.margin > threshold {
                return Ok(best);
            }
            moves ^= 1 << square;
        }
        let mut children = Children::new();
        self.list_children(discs, moves, &mut children);
        if empties >= TRANSPOSITION_CUTOFF_FROM
            && let Some(proven) = self.transposition_cutoff(&children, threshold)
        {
            return Ok(proven);
        }
        if empties >= EVALUATED_FROM && children.len() > 1 {
            self.rank_by_evaluation(discs, &mut children, empties, threshold);
        }
        while best.margin < threshold {
            if empties >= PARALLEL_FROM
                && self.helpers > 0
                && best.margin != NO_MOVE
                && children.len() > 1
            {
                return self.search_in_parallel(children, threshold, best);
            }
            let Some(child) = children.take_best() else { break };
            self.try_child(&child, threshold, &mut best)?;
        }
        Ok(best)
    }

    #[inline(always)]
    pub fn try_child(
        &mut self,
        child: &Child,
        threshold: i32,
        best: &mut BestMove,
    ) -> Result<(), Aborted> {
        best.raise(-self.null_window(child.discs, child.replies, -threshold)?, child.square);
        Ok(())
    }

    /// Enhanced transposition cutoff: a move that the table or stable discs show to fail high.
    #[inline(always)]
    fn transposition_cutoff(&self, children: &Children, threshold: i32) -> Option<BestMove> {
        for child in children.iter() {
            let known = self.table.bucket(child.discs).get(child.discs);
            let known = known.filter(|entry| entry.selectivity >= self.selectivity);
            let ceiling = self
                .stability_cutoff(child.discs, -threshold)
                .or(known.map(|entry| entry.upper.into()));
            if let Some(ceiling) = ceiling
                && -ceiling > threshold
            {
                return Some(BestMove { margin: -ceiling, square: child.square });
            }
        }
        None
    }

    /// The most that the mover can get, if stable discs put that below the threshold.
    #[inline(always)]
    pub fn stability_cutoff(&self, discs: Discs, threshold: i32) -> Option<i32> {
        let layout = self.layout();
        let empty = layout.empty(discs);
        // Some of the opponent's discs will prove unstable, so a cutoff needs a few discs to spare.
        if layout.area - 2 * discs.other.count_ones() as i32 + 4 + empty.count_ones() as i32
            > threshold
        {
            return None;
        }
        let stable = self.kernel().stable(layout, discs.other, empty);
        let ceiling = layout.area - 2 * stable.count_ones() as i32;
        (ceiling < threshold).then_some(ceiling)
    }
}
