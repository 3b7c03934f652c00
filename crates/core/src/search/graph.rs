//! The positions that can arise under some choice of moves, as a graph without the states.

use crate::game::{Move, Status, Verdict};
use crate::rng::Stream;

/// Nodes are numbered children first, so one pass in order folds values back to the root.
#[derive(Default)]
pub struct Graph {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

struct Node {
    status: Status,
    edges_end: usize,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct Edge {
    pub mv: Move,
    pub child: usize,
    pub weight: u64,
}

impl Graph {
    /// Adds a node whose children are already there, and returns its number.
    pub fn push(&mut self, status: Status, edges: impl IntoIterator<Item = Edge>) -> usize {
        self.edges.extend(edges);
        self.nodes.push(Node { status, edges_end: self.edges.len() });
        self.root()
    }

    pub fn root(&self) -> usize {
        self.nodes.len() - 1
    }

    /// Every node, children first.
    pub fn nodes(&self) -> std::ops::Range<usize> {
        0..self.nodes.len()
    }

    pub fn status(&self, node: usize) -> Status {
        self.nodes[node].status
    }

    /// The moves out of a node, in reading order.
    pub fn edges(&self, node: usize) -> &[Edge] {
        let start = node.checked_sub(1).map_or(0, |previous| self.nodes[previous].edges_end);
        &self.edges[start..self.nodes[node].edges_end]
    }

    pub fn edge_count(&self) -> usize {
        self.edges.len()
    }

    /// Each node's result for the first seat, when both seats take their best edges.
    pub fn verdicts(&self) -> Vec<Verdict> {
        self.fold(|node, known| {
            let children = self.edges(node).iter().map(|edge| known[edge.child]);
            match self.status(node) {
                Status::Over(outcome) => outcome.verdict(0),
                Status::Turn(0) => children.fold(Verdict::Loss, Verdict::max),
                Status::Turn(_) => children.fold(Verdict::Win, Verdict::min),
            }
        })
    }

    /// A value for every node, each worked out from the values of the nodes before it.
    pub fn fold<T>(&self, mut value: impl FnMut(usize, &[T]) -> T) -> Vec<T> {
        let mut values = Vec::with_capacity(self.nodes.len());
        for node in self.nodes() {
            values.push(value(node, &values));
        }
        values
    }
}

/// For each node, its parents and their moves to it.
pub struct Routes(Vec<Vec<(usize, Move)>>);

impl Routes {
    pub fn new(graph: &Graph) -> Self {
        let mut parents = vec![Vec::new(); graph.nodes().len()];
        for node in graph.nodes() {
            for edge in graph.edges(node) {
                parents[edge.child].push((node, edge.mv));
            }
        }
        Self(parents)
    }

    /// How many different moves lead to a node.
    pub fn last_moves(&self, node: usize) -> usize {
        self.0[node].len()
    }

    /// Moves from the root to `node`. Consecutive variants end in each last move in turn, and
    /// differ at random before it.
    pub fn to(&self, mut node: usize, variant: usize) -> Vec<Move> {
        let (mut moves, mut choice) = (Vec::new(), variant);
        let choices = Stream(node as u64).branch(variant as u64);
        while let parents @ [_, ..] = &self.0[node][..] {
            let (parent, mv) = parents[choice % parents.len()];
            moves.push(mv);
            (node, choice) = (parent, choices.draw(moves.len() as u64) as usize);
        }
        moves.reverse();
        moves
    }
}
