//! One thread's share of a search, and the loop over moves that every kind of node uses.

use std::sync::atomic::Ordering::Relaxed;
use std::sync::atomic::{AtomicBool, AtomicU64};

use tttbench_core::control::{Control, Progress};
use tttbench_core::search::Aborted;

use super::proof::Proof;
use super::squares::{ALL_SQUARES, each, only};
use super::symmetry::KeySymmetries;
use super::table::{Entry, Key, TranspositionTable};

/// Nodes between two looks at the stop flag and the budget.
const NODES_PER_CHECK: u64 = 256;
/// Enough that the moves on the paths of many threads seldom share a slot.
const CLAIM_SLOTS: usize = 1 << 12;

pub type Searched = Result<Proof, Aborted>;

/// What the threads of one iteration share.
pub struct Iteration<'a> {
    table: &'a TranspositionTable,
    pub symmetries: &'a KeySymmetries,
    /// Whether the search has run so long that more care in ordering moves pays.
    pub is_hard: bool,
    threads: usize,
    control: &'a Control,
    progress: Option<&'a Progress>,
    answered: AtomicBool,
    /// The moves being searched right now; empty when one thread works alone.
    claims: Vec<AtomicU64>,
}

impl<'a> Iteration<'a> {
    pub fn new(
        table: &'a TranspositionTable,
        symmetries: &'a KeySymmetries,
        is_hard: bool,
        threads: usize,
        control: &'a Control,
        progress: Option<&'a Progress>,
    ) -> Self {
        let slots = if threads > 1 { CLAIM_SLOTS } else { 0 };
        let claims = std::iter::repeat_with(AtomicU64::default).take(slots).collect();
        Self {
            table,
            symmetries,
            is_hard,
            threads,
            control,
            progress,
            answered: AtomicBool::new(false),
            claims,
        }
    }

    /// One thread's part: its answer, if it found one within `budget`, and the nodes that it took.
    pub fn work<T>(
        &self,
        is_first: bool,
        budget: u64,
        search: impl Fn(&mut Worker) -> Result<T, Aborted>,
    ) -> (Option<T>, u64) {
        let mut worker = Worker { iteration: self, is_first, nodes: 0, budget };
        let answer = search(&mut worker).ok();
        self.answered.fetch_or(answer.is_some(), Relaxed);
        (answer, worker.nodes)
    }
}

/// The moves of one node.
pub struct NodeMoves<'a> {
    pub key: Key,
    pub candidates: u64,
    /// Higher ranks are tried first.
    pub ranks: &'a [u32; 64],
}

pub struct Worker<'a> {
    pub iteration: &'a Iteration<'a>,
    /// True for one worker of each iteration.
    pub is_first: bool,
    pub nodes: u64,
    /// The node count at which to halt.
    budget: u64,
}

impl Worker<'_> {
    pub fn visit(&mut self) -> Result<(), Aborted> {
        self.nodes += 1;
        if !self.nodes.is_multiple_of(NODES_PER_CHECK) {
            return Ok(());
        }
        self.iteration.progress.inspect(|progress| progress.advance(NODES_PER_CHECK));
        self.proceed()
    }

    /// An error once the budget is spent, another thread has the answer, or the job is stopped.
    pub fn proceed(&self) -> Result<(), Aborted> {
        let Iteration { control, answered, .. } = self.iteration;
        let halted = self.nodes >= self.budget || answered.load(Relaxed) || control.is_stopped();
        if halted { Err(Aborted) } else { Ok(()) }
    }

    /// Runs `search` with 1/`parts` of the iteration's nodes, or this thread's budget if less.
    pub fn with_part_of_budget<T>(&mut self, parts: u64, search: impl FnOnce(&mut Self) -> T) -> T {
        let whole = self.budget;
        self.budget = whole.min(self.nodes + whole * self.iteration.threads as u64 / parts);
        let found = search(self);
        self.budget = whole;
        found
    }

    /// Stores a proof whose search began when the node count was `nodes_before`.
    pub fn store(&self, key: Key, moves: u8, proof: Proof, nodes_before: u64) {
        let effort = (self.nodes - nodes_before + 1).ilog2() as u8;
        let Iteration { table, symmetries, .. } = self.iteration;
        let (key, symmetry) = symmetries.canonical_key(key);
        table.store(Entry { key, proof: symmetries.transform(proof, symmetry), moves, effort });
    }

    /// A stored proof for this position or a mirror image, from an entry that `is_usable` accepts.
    pub fn probe(&self, key: Key, is_usable: impl Fn(&Entry) -> bool) -> Option<Proof> {
        let Iteration { table, symmetries, .. } = self.iteration;
        let (key, symmetry) = symmetries.canonical_key(key);
        table.find(key, is_usable).map(|proof| symmetries.transform_back(proof, symmetry))
    }

    /// Tries moves until one succeeds or all are refuted. `reply` searches the position after one.
    ///
    /// Also returns the squares that lie in the zone of every refutation.
    pub fn try_moves(
        &mut self,
        choice: &NodeMoves,
        mut reply: impl FnMut(&mut Self, usize) -> Searched,
    ) -> Result<(Proof, u64), Aborted> {
        let (mut unrefuted, mut zone) = (ALL_SQUARES, 0);
        let (symmetries, mut preserving) = (self.iteration.symmetries, None);
        while let Some(square) = self.pick(choice, unrefuted) {
            self.set_claim(choice.key, square, true);
            let answer = reply(self, square)?;
            self.set_claim(choice.key, square, false);
            if !answer.succeeds {
                return Ok((Proof::success(square, answer.zone), unrefuted));
            }
            let needed = answer.zone & !only(square);
            let preserving = preserving.get_or_insert_with(|| symmetries.preserving(choice.key));
            let images = preserving.iter().map(|&symmetry| symmetries.image(needed, symmetry));
            for image in images.chain([needed]) {
                unrefuted &= image;
                zone |= image;
            }
        }
        Ok((Proof::failure(zone), unrefuted))
    }

    /// The best move left. Once one move has failed, the others probably will too, so threads
    /// spread over them: a move that another thread is searching comes last.
    fn pick(&self, choice: &NodeMoves, unrefuted: u64) -> Option<usize> {
        let left = each(choice.candidates & unrefuted);
        if unrefuted == ALL_SQUARES || self.iteration.claims.is_empty() {
            return left.max_by_key(|&square| choice.ranks[square]);
        }
        left.max_by_key(|&square| (!self.is_claimed(choice.key, square), choice.ranks[square]))
    }

    fn is_claimed(&self, key: Key, square: usize) -> bool {
        self.claim(key, square).is_some_and(|(slot, tag)| slot.load(Relaxed) == tag)
    }

    fn set_claim(&self, key: Key, square: usize, held: bool) {
        if let Some((slot, tag)) = self.claim(key, square) {
            slot.store(if held { tag } else { 0 }, Relaxed);
        }
    }

    fn claim(&self, key: Key, square: usize) -> Option<(&AtomicU64, u64)> {
        let tag = key.hash();
        let slot = self.iteration.claims.get(((tag >> 32) as usize + square) % CLAIM_SLOTS)?;
        Some((slot, tag))
    }
}
