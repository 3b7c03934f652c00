//! Monte Carlo tree search: UCT that proves wins and losses.

use std::hint::select_unpredictable;
use std::ops::Range;

use rand::Rng as _;

use super::Evaluate;
use super::budget::Budget;
use crate::control::Control;
use crate::error::Result;
use crate::game::{Move, MoveSet, Status, Verdict};
use crate::rng::{Rng, below};

/// Keeps a node's `half_points` within a `u32`.
pub const MAX_PLAYOUTS: u64 = 1_000_000_000;
/// A tree of this size stops growing. It is fixed so that the machine cannot change a game.
const MAX_NODES: usize = 1 << 23;
const ROOT: usize = 0;

/// A position, seen by the side that moved into it.
#[derive(Clone, Copy)]
pub struct Node {
    pub mv: Move,
    pub visits: u32,
    /// A win or a loss, once that is certain.
    pub proof: Option<Verdict>,
    half_points: u32,
    /// The two terms of the node's upper confidence bound: its mean score, and 1 / sqrt(visits).
    mean: f32,
    uncertainty: f32,
    /// The node's children are consecutive nodes from here. The tried ones come first.
    first_child: u32,
    children: u16,
    tried: u16,
}

impl Node {
    fn new(mv: Move) -> Self {
        let (proof, mean, uncertainty) = (None, 0.0, 0.0);
        Self {
            mv,
            visits: 0,
            proof,
            half_points: 0,
            mean,
            uncertainty,
            first_child: 0,
            children: 0,
            tried: 0,
        }
    }

    fn child_range(&self) -> Range<usize> {
        self.first_child as usize..self.first_child as usize + usize::from(self.children)
    }
}

/// The tree of one decision. Only its allocations outlive it.
pub struct Mcts {
    /// How much a move's uncertainty weighs against its mean score, which is from 0 to 1.
    exploration: f32,
    /// `exploration` times sqrt(ln(visits)), precomputed for small numbers of visits.
    weights: Vec<f32>,
    nodes: Vec<Node>,
    /// The nodes of this simulation, each with the seat that moved into it.
    path: Vec<(usize, usize)>,
}

impl Mcts {
    pub const DEFAULT_EXPLORATION: f32 = 1.0;

    pub fn new(exploration: f32) -> Self {
        let weights = (0..4096).map(|visits| weight(exploration, visits)).collect();
        Self { exploration, weights, nodes: Vec::new(), path: Vec::new() }
    }

    /// Searches an unfinished game until the budget is spent or there is nothing left to decide.
    /// Returns the number of simulations.
    pub fn search<G: Evaluate>(
        &mut self,
        game: &G,
        state: &G::State,
        budget: Budget,
        rng: &mut Rng,
        control: &Control,
    ) -> Result<u64> {
        let meter = budget.start();
        self.nodes.clear();
        self.nodes.push(Node::new(Move(0)));
        self.expand(ROOT, game, state);
        let mut next_memory_check = 0;
        for simulations in 1..MAX_PLAYOUTS {
            self.simulate(game, state.clone(), rng);
            let root = &self.nodes[ROOT];
            if root.proof.is_some() || root.children == 1 || meter.is_spent(simulations) {
                return Ok(simulations);
            }
            control.proceed()?;
            if self.nodes.len() > next_memory_check {
                next_memory_check = self.nodes.len() + (1 << 12);
                let bytes = size_of_val(&self.nodes[..]) * control.threads();
                control.check_memory(bytes as u64, "a search tree for each thread")?;
            }
        }
        Ok(MAX_PLAYOUTS - 1)
    }

    /// The moves that the last search considered.
    pub fn root_moves(&self) -> &[Node] {
        &self.nodes[self.nodes[ROOT].child_range()]
    }

    /// A proven win, or else the most visited moves that are not proven lost.
    pub fn best_moves(&self) -> MoveSet {
        let rank = |node: &Node| (node.proof.unwrap_or(Verdict::Draw), node.visits);
        let top = self.root_moves().iter().map(rank).max();
        self.root_moves().iter().filter(|node| Some(rank(node)) == top).map(|n| n.mv).collect()
    }

    /// One iteration: selection, expansion, a random playout and backpropagation.
    fn simulate<G: Evaluate>(&mut self, game: &G, mut state: G::State, rng: &mut Rng) {
        self.path.clear();
        self.path.push((ROOT, 1 - game.mover(&state)));
        let mut node = ROOT;
        let outcome = loop {
            node = self.select(node, rng);
            self.path.push((node, game.mover(&state)));
            game.play(&mut state, self.nodes[node].mv);
            if self.nodes[node].children > 0 {
                continue;
            } else if let Status::Over(outcome) = game.status(&state) {
                outcome.winner().into_iter().for_each(|winner| self.prove(winner));
                break outcome;
            } else if self.nodes[node].visits == 0 || self.nodes.len() + 256 > MAX_NODES {
                break game.rollout(state, rng);
            }
            self.expand(node, game, &state);
        };
        self.back_up(outcome.verdict(0));
    }

    fn expand<G: Evaluate>(&mut self, node: usize, game: &G, state: &G::State) {
        let first_child = self.nodes.len();
        match game.urgent_move(state) {
            Some(mv) => self.nodes.push(Node::new(mv)),
            None => self.nodes.extend(game.legal(state).into_iter().map(Node::new)),
        }
        self.nodes[node].first_child = first_child as u32;
        self.nodes[node].children = (self.nodes.len() - first_child) as u16;
    }

    /// An untried child at random, or else the one with the highest upper confidence bound.
    #[inline(always)]
    fn select(&mut self, node: usize, rng: &mut Rng) -> usize {
        let parent @ Node { children, tried, visits, .. } = self.nodes[node];
        let first = parent.first_child as usize;
        if tried < children {
            let next = first + usize::from(tried);
            let drawn = next + below(rng.next_u32(), (children - tried).into()) as usize;
            self.nodes.swap(next, drawn);
            self.nodes[node].tried += 1;
            return next;
        } else if children == 1 {
            return first;
        }
        let known = self.weights.get(visits as usize).copied();
        let weight = known.unwrap_or_else(|| weight(self.exploration, visits));
        let mut best = (f32::NEG_INFINITY, first);
        for (index, child) in (first..).zip(&self.nodes[parent.child_range()]) {
            let ucb = child.mean + weight * child.uncertainty;
            best = select_unpredictable(ucb > best.0, (ucb, index), best);
        }
        best.1
    }

    /// Carries the result of a finished game up the path as far as it is certain.
    fn prove(&mut self, winner: usize) {
        let mut next_mover = winner;
        for &(node, seat) in self.path.iter().rev() {
            let is_lost = |child: &Node| child.proof == Some(Verdict::Loss);
            let children = &self.nodes[self.nodes[node].child_range()];
            if next_mover != winner && !children.iter().all(is_lost) {
                return;
            }
            self.nodes[node].proof =
                Some(if seat == winner { Verdict::Win } else { Verdict::Loss });
            next_mover = seat;
        }
    }

    #[inline]
    fn back_up(&mut self, for_first_seat: Verdict) {
        let half_points = [for_first_seat as u32, 2 - for_first_seat as u32];
        for &(node, seat) in self.path.iter().rev() {
            let node = &mut self.nodes[node];
            node.visits += 1;
            node.half_points += half_points[seat & 1];
            let share = 1.0 / node.visits as f32;
            (node.mean, node.uncertainty) = match node.proof {
                // A proven node is never selected again: a loss scores lowest, and a win settles
                // its parent.
                Some(_) => (-1.0, 0.0),
                None => (node.half_points as f32 * 0.5 * share, share.sqrt()),
            };
        }
    }
}

fn weight(exploration: f32, visits: u32) -> f32 {
    exploration * libm::logf(visits as f32).sqrt()
}
