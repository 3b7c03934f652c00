//! The search that decides whether a position's margin is above or below a bar.
//!
//! Final margins are even and a bar is odd, so they never tie. A result above the bar is a lower
//! bound on the margin, and a result below it is an upper bound.

use super::ordering::{Child, Children};
use super::root::{BELIEVED_FROM, PROOF};
use super::split::Split;
use super::table::{Entry, NO_LOWER, NO_UPPER, TranspositionTable};
use crate::control::Control;
use crate::games::reversi::evaluation::features::Evaluation;
use crate::games::reversi::{Discs, Kernel, Layout, compiled};

/// Below every margin.
pub const NO_MOVE: i32 = -66;

// The more empty squares there are, the more a search can spend on saving work below it.
/// From this many, moves are sorted and results go into the table.
pub const SORTED_FROM: u32 = 7;
/// From this many, all moves are looked up before any is searched.
const CHILDREN_LOOKED_UP_FROM: u32 = 11;
/// From this many, the evaluation has a say in the order.
const EVALUATED_FROM: u32 = 12;
/// From this many, idle threads may join in.
const SHARED_FROM: u32 = 13;

/// The search was stopped, or another thread made it needless.
#[derive(Debug)]
pub struct Abandoned;

/// A bound on a position's margin and the move that gave it.
#[derive(Clone, Copy)]
pub struct Best {
    pub margin: i32,
    pub square: u32,
}

impl Best {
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
pub struct Search<'a, K> {
    pub evaluation: Evaluation<'a, K>,
    pub table: &'a TranspositionTable,
    pub control: &'a Control,
    /// [`PROOF`], or the number of a rehearsal.
    pub rigour: u8,
    /// How many more threads may join in.
    pub helpers: usize,
    /// The nearest position above whose moves are shared among threads.
    pub split: Option<&'a Split<'a>>,
    /// The positions made by playing a move, whether to search them or to order the moves.
    pub nodes: u64,
    /// Whether the nodes are the job's progress. In a match, rounds are.
    pub shows_progress: bool,
    /// The search is abandoned after about this many nodes.
    pub most_nodes: u64,
}

impl<'a, K: Kernel> Search<'a, K> {
    pub fn new(
        evaluation: Evaluation<'a, K>,
        table: &'a TranspositionTable,
        control: &'a Control,
    ) -> Self {
        Self {
            evaluation,
            table,
            control,
            rigour: PROOF,
            helpers: 0,
            split: None,
            nodes: 0,
            shows_progress: false,
            most_nodes: u64::MAX,
        }
    }

    #[inline(always)]
    pub fn empties(&self, discs: Discs) -> u32 {
        self.layout().empty(discs).count_ones()
    }

    #[inline(always)]
    pub fn kernel(&self) -> K {
        self.evaluation.kernel
    }

    #[inline(always)]
    pub fn layout(&self) -> &Layout {
        &self.evaluation.layout
    }

    #[inline(always)]
    pub fn moves(&self, discs: Discs) -> u64 {
        self.kernel().moves(self.layout(), discs)
    }

    /// Bounds the margin of a position whose legal `moves` are known.
    #[inline(always)]
    pub fn bound(&mut self, discs: Discs, moves: u64, bar: i32) -> Result<i32, Abandoned> {
        if self.empties(discs) < SORTED_FROM {
            Ok(self.by_parity(discs, bar))
        } else {
            self.with_table(discs, moves, bar)
        }
    }

    fn with_table(&mut self, discs: Discs, moves: u64, bar: i32) -> Result<i32, Abandoned> {
        compiled!(self.kernel(), {
            if let Some(ceiling) = self.stability_cutoff(discs, bar) {
                return Ok(ceiling);
            }
            if moves == 0 {
                return match self.moves(discs.passed()) {
                    0 => Ok(self.layout().margin(discs)),
                    replies => Ok(-self.with_table(discs.passed(), replies, -bar)?),
                };
            }
            let bucket = self.table.bucket(discs);
            let known = bucket.get(discs);
            match known.filter(|entry| entry.rigour >= self.rigour) {
                Some(entry) if i32::from(entry.lower) > bar => return Ok(entry.lower.into()),
                Some(entry) if i32::from(entry.upper) < bar => return Ok(entry.upper.into()),
                _ => {}
            }
            if let Some(believed) = self.believed_bound(discs, bar) {
                return Ok(believed);
            }
            let nodes_before = self.nodes;
            let best = self.best_move(discs, moves, bar, known.map(|entry| entry.square.into()))?;
            let nodes = self.nodes - nodes_before;
            if self.shows_progress && self.empties(discs) == SHARED_FROM {
                self.control.progress().advance(nodes);
            }
            bucket.put(discs, self.entry(discs, best, bar, nodes));
            Ok(best.margin)
        })
    }

    #[inline(always)]
    fn entry(&self, discs: Discs, best: Best, bar: i32, nodes: u64) -> Entry {
        let margin = best.margin as i8;
        let (lower, upper) =
            if best.margin > bar { (margin, NO_UPPER) } else { (NO_LOWER, margin) };
        let rigour = if self.empties(discs) < BELIEVED_FROM { PROOF } else { self.rigour };
        Entry { lower, upper, square: best.square as u8, effort: (nodes + 2).ilog2() as u8, rigour }
    }

    /// Tries the `moves`, `hint` first, until one clears the bar.
    #[inline(always)]
    pub fn best_move(
        &mut self,
        discs: Discs,
        mut moves: u64,
        bar: i32,
        hint: Option<u32>,
    ) -> Result<Best, Abandoned> {
        let empties = self.empties(discs);
        if empties >= EVALUATED_FROM
            && (self.control.is_stopped()
                || self.nodes > self.most_nodes
                || self.split.is_some_and(Split::is_settled))
        {
            return Err(Abandoned);
        }
        let mut best = Best::NONE;
        if let Some(square) = hint {
            let child = self.child(discs, square);
            self.try_child(&child, bar, &mut best)?;
            if best.margin > bar {
                return Ok(best);
            }
            moves ^= 1 << square;
        }
        let mut children = Children::new();
        self.list_children(discs, moves, &mut children);
        if empties >= CHILDREN_LOOKED_UP_FROM
            && let Some(proven) = self.cutoff_among(&children, bar)
        {
            return Ok(proven);
        }
        if empties >= EVALUATED_FROM && children.len() > 1 {
            self.rank_by_evaluation(&mut children, empties, bar);
        }
        while best.margin < bar {
            if empties >= SHARED_FROM
                && self.helpers > 0
                && best.margin != NO_MOVE
                && children.len() > 1
            {
                return self.share(children, bar, best);
            }
            let Some(child) = children.take_best() else { break };
            self.try_child(&child, bar, &mut best)?;
        }
        Ok(best)
    }

    #[inline(always)]
    pub fn try_child(&mut self, child: &Child, bar: i32, best: &mut Best) -> Result<(), Abandoned> {
        best.raise(-self.bound(child.discs, child.replies, -bar)?, child.square);
        Ok(())
    }

    /// A move that is already known to clear the bar, by the table or by stable discs.
    #[inline(always)]
    fn cutoff_among(&self, children: &Children, bar: i32) -> Option<Best> {
        for child in children.iter() {
            let known = self.table.bucket(child.discs).get(child.discs);
            let known = known.filter(|entry| entry.rigour >= self.rigour);
            let ceiling =
                self.stability_cutoff(child.discs, -bar).or(known.map(|entry| entry.upper.into()));
            if let Some(ceiling) = ceiling
                && -ceiling > bar
            {
                return Some(Best { margin: -ceiling, square: child.square });
            }
        }
        None
    }

    /// The most that the mover can get, if the opponent's stable discs put that below the bar.
    #[inline(always)]
    pub fn stability_cutoff(&self, discs: Discs, bar: i32) -> Option<i32> {
        let layout = self.layout();
        let empty = layout.empty(discs);
        // Some of the opponent's discs will prove unstable, so it needs a few to spare.
        if layout.area - 2 * discs.other.count_ones() as i32 + 4 + empty.count_ones() as i32 > bar {
            return None;
        }
        let stable = self.kernel().stable(layout, discs.other, empty);
        let ceiling = layout.area - 2 * stable.count_ones() as i32;
        (ceiling < bar).then_some(ceiling)
    }
}
