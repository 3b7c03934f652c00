//! The ways to reach each node of a graph.

use super::graph::Graph;
use crate::game::Move;
use crate::rng::Stream;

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
