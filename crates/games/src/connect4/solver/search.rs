//! One thread's null-window search.

use std::hint::select_unpredictable;
use std::sync::atomic::Ordering::Relaxed;

use tttbench_core::control::Control;
use tttbench_core::search::Aborted;

use super::children::Columns;
use super::node::{INFINITY, Node};
use super::table::{Bounds, TranspositionTable};
use super::team::Team;
use crate::connect4::Bits;

/// With fewer empty cells, searching again is quicker than the table.
const TABLE_FROM: i32 = 9;
/// With fewer empty cells, a subtree is too small to share among threads.
const SHARED_FROM: i32 = 20;
/// With more stones, a position's mirror image is too rarely met to be worth working out.
const MIRRORED_UP_TO: i32 = 14;
const NODES_PER_POLL: u64 = 256;
/// Subtracted from a move's priority to put it after all others.
const POSTPONED: i32 = 1 << 24;

pub struct Search<'a, B: Bits, const N: usize> {
    columns: &'a Columns<B, N>,
    table: &'a TranspositionTable<B>,
    team: &'a Team,
    control: &'a Control,
    shows_progress: bool,
    shared_from: i32,
    mirrored_from: i32,
    nodes: u64,
    /// How many of `nodes` have been added to the team's count.
    reported: u64,
    /// The shared positions on the way here, each with its target.
    path: Vec<(B, i32)>,
}

impl<'a, B: Bits, const N: usize> Search<'a, B, N> {
    pub fn new(
        columns: &'a Columns<B, N>,
        table: &'a TranspositionTable<B>,
        team: &'a Team,
        control: &'a Control,
        shows_progress: bool,
    ) -> Self {
        let shared_from = if team.has_helpers() { SHARED_FROM } else { i32::MAX };
        let mirrored_from = (columns.layout.width * columns.layout.height) as i32 - MIRRORED_UP_TO;
        let (nodes, reported, path) = (0, 0, Vec::new());
        #[rustfmt::skip]
        return Self {
            columns, table, team, control, shows_progress, shared_from, mirrored_from, nodes, reported, path,
        };
    }

    /// Searches until the team has its result, has spent its nodes or is stopped.
    pub fn run(mut self, root: &Node<B>, target: i32) {
        while !self.team.is_done() && !self.control.is_stopped() {
            if let Ok(bound) = self.bound(root, target) {
                self.team.result.get_or_init(|| bound);
            }
        }
        self.report();
    }

    /// A bound on the node's score: a lower one if it is `target` or more, and else an upper one.
    fn bound(&mut self, node: &Node<B>, target: i32) -> Result<i32, Aborted> {
        self.nodes += 1;
        if self.nodes - self.reported >= NODES_PER_POLL {
            self.poll()?;
        }
        let mut children = self.columns.children(node);
        let lower = children.lower.iter().copied().fold(-INFINITY, i32::max);
        if lower >= target {
            return Ok(lower);
        }
        // A bit for each move that may reach the target, and the best that the others can give.
        let (mut open, mut best) = (0u32, -INFINITY);
        for (lane, &upper) in children.upper.iter().enumerate() {
            open |= u32::from(upper >= target) << lane;
            best = best.max(select_unpredictable(upper < target, upper, -INFINITY));
        }

        let uses_table = node.empties >= TABLE_FROM;
        let mut hashes = [B::NONE; N];
        for lane in lanes(if uses_table { open } else { 0 }) {
            hashes[lane] = self.hash(children.keys[lane], node.empties);
            self.table.prefetch(hashes[lane]);
        }
        // The order is worked out while the entries are being prefetched.
        let has_choice = open & open.wrapping_sub(1) != 0;
        let mut order = if has_choice { self.columns.promise(node) } else { [0; N] };
        for lane in lanes(if uses_table { open } else { 0 }) {
            let Bounds { lower, upper } = self.table.probe(hashes[lane]);
            if lower >= target {
                return Ok(lower);
            }
            (children.lower[lane], children.upper[lane]) = (lower, upper);
            open ^= u32::from(upper < target) << lane;
            best = best.max(select_unpredictable(upper < target, upper, -INFINITY));
        }

        let (is_shared, all) = (node.empties >= self.shared_from, open);
        while open != 0 {
            let lane = most_promising(&order, open);
            let (child, hash) = (self.columns.child(node, &children, lane), hashes[lane]);
            if is_shared && open != all && order[lane] > -POSTPONED / 2 && self.team.is_busy(hash) {
                order[lane] -= POSTPONED;
                continue;
            }
            let known = Bounds { lower: children.lower[lane], upper: children.upper[lane] };
            let score = match () {
                () if is_shared => self.shared_score(&child, hash, target)?,
                () if uses_table => self.stored_score(&child, hash, known, target)?,
                () => -self.bound(&child, 1 - target)?,
            };
            if score >= target {
                return Ok(score);
            }
            (open, best) = (open ^ 1 << lane, best.max(score));
        }
        Ok(best)
    }

    #[inline(always)]
    fn hash(&self, key: B, empties: i32) -> B {
        let layout = &self.columns.layout;
        self.table.hash(if empties > self.mirrored_from {
            key.min(layout.mirrored(key))
        } else {
            key
        })
    }

    /// Searches `child`, and stores and returns a bound for the side that moved there.
    #[inline(always)]
    fn stored_score(
        &mut self,
        child: &Node<B>,
        hash: B,
        known: Bounds,
        target: i32,
    ) -> Result<i32, Aborted> {
        let before = self.nodes;
        let score = -self.bound(child, 1 - target)?;
        let lower = select_unpredictable(score >= target, score, known.lower);
        let upper = select_unpredictable(score >= target, known.upper, score);
        self.table.store(hash, Bounds { lower, upper }, self.nodes - before);
        Ok(score)
    }

    /// As `stored_score`, but it stops early if another thread settles the child.
    fn shared_score(&mut self, child: &Node<B>, hash: B, target: i32) -> Result<i32, Aborted> {
        let known = self.table.probe(hash);
        if let Some(score) = known.settling(target) {
            return Ok(score);
        }
        self.team.set_busy(hash, true);
        self.path.push((hash, target));
        let score = self.stored_score(child, hash, known, target);
        self.path.pop();
        self.team.set_busy(hash, false);
        score.or_else(|Aborted| self.table.probe(hash).settling(target).ok_or(Aborted))
    }

    /// Aborts if the work is over, or if another thread has settled a position on the way here.
    #[cold]
    fn poll(&mut self) -> Result<(), Aborted> {
        self.report();
        let is_settled = |&(hash, target): &_| self.table.probe(hash).settling(target).is_some();
        match self.team.is_done() || self.control.is_stopped() || self.path.iter().any(is_settled) {
            true => Err(Aborted),
            false => Ok(()),
        }
    }

    fn report(&mut self) {
        let new = self.nodes - std::mem::replace(&mut self.reported, self.nodes);
        self.team.nodes.fetch_add(new, Relaxed);
        if self.shows_progress {
            self.control.progress().advance(new);
        }
    }
}

#[inline(always)]
fn lanes(mut set: u32) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let lane = (set != 0).then(|| set.trailing_zeros() as usize);
        set &= set.wrapping_sub(1);
        lane
    })
}

/// The open lane that is first in the order.
#[inline(always)]
fn most_promising<const N: usize>(order: &[i32; N], open: u32) -> usize {
    let mut best = i32::MIN;
    for (lane, &promise) in (0..).zip(order) {
        best = best.max(select_unpredictable(open >> lane & 1 == 1, promise * 32 + lane, i32::MIN));
    }
    (best & 31) as usize
}
