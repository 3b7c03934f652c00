//! Retrograde analysis: values are worked back from the finished games, so positions may repeat.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use rustc_hash::FxHashMap;

use super::solver::Value;
use crate::error::Result;
use crate::game::{PerfectInfo, Verdict};

struct Node {
    /// Each node with a move to this one, and whether that move keeps the turn.
    parents: Vec<(usize, bool)>,
    /// The moves that are not yet known to lose.
    moves_left: usize,
    value: Option<Value>,
}

/// The values of `root` and of the positions that can follow it, by their canonical keys. Play that
/// never ends is a draw. `known` gives those that need no analysis, and must know finished games.
/// `proceed` hears how many bytes are in use before each new position, and can stop the work.
pub fn analyse<G: PerfectInfo>(
    game: &G,
    root: &G::State,
    known: impl Fn(&G::State) -> Option<Value>,
    mut proceed: impl FnMut(usize) -> Result<()>,
) -> Result<Vec<(G::Key, Value)>> {
    let new_node = || Node { parents: Vec::new(), moves_left: 0, value: None };
    let mut numbers = FxHashMap::from_iter([(game.canonical_key(root), 0)]);
    let (mut nodes, mut unvisited, mut edges) = (vec![new_node()], vec![(0, root.clone())], 0);
    // The values of moves, the shortest first: a win is then the soonest, and a loss the latest.
    let mut valued = BinaryHeap::new();
    let by_length = |node, value: Value| Reverse((value.plies, node, value.verdict));

    while let Some((node, state)) = unvisited.pop() {
        // Twice the size, for the spare room of vectors and for what keys and states point to.
        let node_bytes = size_of::<(Node, G::Key, G::State)>() + size_of::<(G::Key, Value)>();
        proceed(2 * (nodes.len() * node_bytes + edges * size_of::<(usize, bool)>()))?;
        for mv in game.legal(&state) {
            let next = game.after(&state, mv);
            let keeps_turn = game.keeps_turn(&state, &next);
            nodes[node].moves_left += 1;
            edges += 1;
            if let Some(value) = known(&next) {
                valued.push(by_length(node, value.for_previous_mover(keeps_turn)));
                continue;
            }
            let child = *numbers.entry(game.canonical_key(&next)).or_insert_with(|| {
                unvisited.push((nodes.len(), next));
                nodes.push(new_node());
                nodes.len() - 1
            });
            nodes[child].parents.push((node, keeps_turn));
        }
    }

    while let Some(Reverse((plies, node, verdict))) = valued.pop() {
        let node = &mut nodes[node];
        node.moves_left -= usize::from(verdict == Verdict::Loss);
        if node.value.is_none() && (verdict == Verdict::Win || node.moves_left == 0) {
            let value = *node.value.insert(Value { verdict, plies });
            let for_parent = |&(parent, keeps)| by_length(parent, value.for_previous_mover(keeps));
            valued.extend(node.parents.iter().map(for_parent));
        }
    }
    let drawn = Value { verdict: Verdict::Draw, plies: 0 };
    Ok(numbers.into_iter().map(|(key, node)| (key, nodes[node].value.unwrap_or(drawn))).collect())
}
