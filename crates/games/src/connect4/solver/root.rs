//! Finds a position's score and a best move by a series of null-window searches.

use std::cmp::Reverse;

use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result};
use tttbench_core::game::{Move, Verdict};
use tttbench_core::search::solve::{Aim, Resources, Solution, Solver, verdict};

use super::children::Columns;
use super::node::Node;
use super::search::Search;
use super::table::TranspositionTable;
use super::team::Team;
use crate::connect4::{Bits, ConnectFour, State};

const DEFAULT_MEMORY: u64 = 2 << 30;
/// The table starts small, where it stays in the cache, and grows as the search does.
const FIRST_INDEX_BITS: u32 = 12;
const GROWTH_BITS: u32 = 2;
const NODES_PER_BUCKET: u64 = 2;
/// A search gets helper threads only once it has taken this many nodes.
const NODES_ALONE: u64 = 5_000;
/// The searches for an early win lower their target by this step, and stop at `MIN_EARLY_WIN`,
/// below which they are no longer cheap.
const EARLY_WIN_STEP: usize = 3;
const MIN_EARLY_WIN: i32 = 6;

pub struct ConnectFourSolver<B: Bits, const N: usize> {
    columns: Columns<B, N>,
    resources: Resources,
    /// The table holds only true bounds, so keeping it between positions changes no score.
    table: Option<TranspositionTable<B>>,
    nodes: u64,
    max_nodes: u64,
    /// The nodes that do not count towards the table's size.
    earlier_nodes: u64,
}

impl<B: Bits, const N: usize> Solver<ConnectFour> for ConnectFourSolver<B, N> {
    fn solve(
        &mut self,
        _: &ConnectFour,
        state: &State,
        aim: Aim,
        control: &Control,
    ) -> Result<Solution> {
        let node = self.node(state);
        let score = self.score(&node, aim, control)?;
        // Each score covers two game lengths, and the winner makes the last move in only one of
        // them.
        let later = node.empties + 2 - 2 * score.abs();
        let plies =
            if score == 0 { node.empties } else { later - (later + i32::from(score > 0)) % 2 };
        Ok(Solution {
            score: score.signum(),
            best: self.best_move(&node, score, aim, control)?,
            plies: (aim == Aim::Distance).then_some(plies as u16),
        })
    }

    fn value(&mut self, _: &ConnectFour, state: &State, control: &Control) -> Result<Verdict> {
        self.score(&self.node(state), Aim::Value, control).map(verdict)
    }

    fn reaches(
        &mut self,
        _: &ConnectFour,
        state: &State,
        least: Verdict,
        control: &Control,
    ) -> Result<bool> {
        let (node, target) = (self.node(state), least.sign());
        if let Some(score) = node.immediate_score(&self.columns.layout) {
            return Ok(verdict(score) >= least);
        } else if least == Verdict::Loss || target <= -node.win_in(4) || target > node.win_in(3) {
            return Ok(target <= 0);
        }
        for early in early_targets(&node) {
            if (self.bound(&node, early, control)? >= early) == (early > 0) {
                return Ok(early > 0);
            }
        }
        Ok(self.bound(&node, target, control)? >= target)
    }

    fn size_table_afresh(&mut self) {
        self.earlier_nodes = self.nodes;
    }

    fn nodes(&self) -> u64 {
        self.nodes
    }

    fn stop_at(&mut self, nodes: u64) {
        self.max_nodes = nodes;
    }
}

impl<B: Bits, const N: usize> ConnectFourSolver<B, N> {
    pub fn new(game: &ConnectFour, resources: Resources) -> Self {
        let columns = Columns::new(game.shape, game.vectors);
        Self { columns, resources, table: None, nodes: 0, max_nodes: u64::MAX, earlier_nodes: 0 }
    }

    fn node(&self, state: &State) -> Node<B> {
        let (own, stones) = state.bits();
        Node::new(&self.columns.layout, own, stones)
    }

    /// The exact score or, for [`Aim::Value`], a bound on it that has the same sign.
    fn score(&mut self, node: &Node<B>, aim: Aim, control: &Control) -> Result<i32> {
        if let Some(score) = node.immediate_score(&self.columns.layout) {
            self.nodes += 1;
            return Ok(score);
        }
        let (mut lower, mut upper) = (-node.win_in(4), node.win_in(3));
        let mut early = early_targets(node);
        while lower < upper {
            let target = match () {
                () if aim == Aim::Value && (lower > 0 || upper < 0) => break,
                () if lower > 0 => lower + 1,
                () if upper < 0 => upper,
                () => early.find(|target| (lower + 1..=upper).contains(target)).unwrap_or(
                    // Following up refutes wins of the side that does not get the last cell.
                    i32::from(upper > 0 && (node.empties % 2 == 0 || lower == 0)),
                ),
            };
            match self.bound(node, target, control)? {
                bound if bound >= target => lower = bound,
                bound => upper = bound,
            }
        }
        Ok(if lower > 0 { lower } else { upper })
    }

    /// The first move in the order that gets the score. Threads and the table cannot change it.
    fn best_move(
        &mut self,
        node: &Node<B>,
        score: i32,
        aim: Aim,
        control: &Control,
    ) -> Result<Move> {
        let layout = self.columns.layout;
        let playable = layout.playable(node.stones);
        let choices = [node.own_threats, node.moves, node.their_threats, playable];
        let choices = choices.into_iter().map(|cells| cells & playable).find(|cells| cells.any());
        let stones = self.columns.cells.map(|column| column & choices.unwrap_or_default());
        let promise = self.columns.promise(node);
        let mut lanes = Vec::from_iter((0..N).filter(|&lane| stones[lane].any()));
        lanes.sort_by_key(|&lane| Reverse((promise[lane], lane)));

        let all_alike = node.immediate_score(&layout).is_some() || aim == Aim::Value && score < 0;
        let needed = if aim == Aim::Value { score.signum() } else { score };
        let (&last, others) = lanes.split_last().expect("an unfinished game has a move");
        for &lane in others {
            let child = node.after(&layout, stones[lane]);
            let reply = match child.immediate_score(&layout) {
                _ if all_alike => -needed,
                Some(score) => score,
                None => self.bound(&child, 1 - needed, control)?,
            };
            if -reply >= needed {
                return Ok(Move(lane as u16));
            }
        }
        Ok(Move(last as u16))
    }

    /// One null-window search. It restarts, keeping the table's entries, whenever it has run long
    /// enough for more threads or a larger table.
    fn bound(&mut self, node: &Node<B>, target: i32, control: &Control) -> Result<i32> {
        let (began, threads) = (self.nodes, self.resources.threads(control));
        while self.nodes < self.max_nodes {
            let is_alone = self.nodes - began < NODES_ALONE && threads > 1;
            let until = self.fit_table(control)?.min(self.max_nodes);
            let (threads, max_nodes) = match is_alone {
                true => (1, NODES_ALONE.min(until - self.nodes)),
                false => (threads, until - self.nodes),
            };
            let team = Team::new(threads, max_nodes);
            let table = self.table.as_ref().expect("it was just fitted");
            let shows_progress = self.resources == Resources::All;
            let work = || {
                Search::new(&self.columns, table, &team, control, shows_progress).run(node, target);
            };
            if threads == 1 {
                work();
            } else {
                control.broadcast(|_| work())?;
            }
            self.nodes += team.nodes.into_inner();
            control.proceed()?;
            if let Some(&bound) = team.result.get() {
                return Ok(bound);
            }
        }
        Err(Error::interrupted())
    }

    /// Sizes the table for the nodes so far, and returns the node count at which it should grow
    /// again.
    fn fit_table(&mut self, control: &Control) -> Result<u64> {
        let (key_bits, bucket) =
            (self.columns.layout.key_bits(), TranspositionTable::<B>::BUCKET_BYTES);
        let memory =
            self.resources.memory(control).min(control.named_memory().unwrap_or(DEFAULT_MEMORY));
        // While it grows, the old table is there too, and that is at most half the size.
        let most = (memory / 3 * 2 / bucket).min(usize::MAX as u64 / 4 / bucket).max(1).ilog2();
        let fewest = TranspositionTable::<B>::fewest_index_bits(key_bits);
        let bits = match &self.table {
            None => {
                let bits = FIRST_INDEX_BITS.min(most).max(fewest);
                control.check_memory(bucket << bits, "the solver's smallest table")?;
                self.table.insert(TranspositionTable::new(key_bits, bits)?).index_bits()
            }
            Some(table) => table.index_bits(),
        };
        match self.earlier_nodes + (NODES_PER_BUCKET << bits) {
            _ if bits >= most => Ok(u64::MAX),
            full if self.nodes < full => Ok(full),
            _ => {
                let grow =
                    |table: &TranspositionTable<B>| table.grown(most.min(bits + GROWTH_BITS));
                self.table = self.table.as_ref().map(grow).transpose()?;
                self.fit_table(control)
            }
        }
    }
}

/// A search for an early win of either side is shallow, and spares the deep ones if it finds one.
fn early_targets<B: Bits>(node: &Node<B>) -> impl Iterator<Item = i32> + use<B> {
    let scores = MIN_EARLY_WIN..=node.win_in(3) - EARLY_WIN_STEP as i32;
    scores.rev().step_by(EARLY_WIN_STEP).flat_map(|score| [score, 1 - score])
}
