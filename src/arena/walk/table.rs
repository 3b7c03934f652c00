//! Both players' policies as one lookup for each ply.
//!
//! A position is the run of slots that its moves take in its ply's array, each move as many as its
//! weight. A slot holds the position that the move leads to:
//!
//! ```text
//! position = first slot << 16 | number of slots
//! next     = slots[first slot + (draw * number of slots >> 32)]
//! ```
//!
//! Positions with equal runs share them, which keeps the late plies small. A finished game has one
//! slot in each further ply, and the last ply's slots hold the games' endings.

use rustc_hash::FxHashMap;

use crate::game::{Outcome, Status};
use crate::search::graph::{Edge, Graph};

/// Every ply has at least this many slots, so vector code may load them all at once.
pub const FEWEST_SLOTS: usize = 32;

pub struct Table {
    pub start: u32,
    pub plies: Vec<Ply>,
}

pub struct Ply {
    /// Every run that the ply before names lies within these.
    slots: Vec<u32>,
    /// Whether any position has a choice.
    pub draws: bool,
}

impl Ply {
    #[inline]
    pub fn slots(&self) -> &[u32] {
        &self.slots
    }
}

impl Table {
    /// Gives up if a ply needs too many slots, or `ending` has no code for some outcome.
    pub fn compile(graph: &Graph, ending: &dyn Fn(Outcome) -> Option<u32>) -> Option<Self> {
        let mut layers = layers(graph);
        let code = |node| match graph.status(node) {
            Status::Over(outcome) => Some((node, ending(outcome)?)),
            Status::Turn(_) => None,
        };
        let mut next: FxHashMap<usize, u32> =
            layers.pop()?.into_iter().map(code).collect::<Option<_>>()?;
        let mut plies = Vec::new();
        for layer in layers.iter().rev() {
            let (ply, positions) = compile_ply(graph, layer, &next)?;
            plies.insert(0, ply);
            next = positions;
        }
        Some(Self { start: next[&graph.root()], plies })
    }
}

/// A node's children with their weights. A finished game stays where it is.
fn successors(graph: &Graph, node: usize) -> impl Iterator<Item = (usize, u64)> {
    let edges = graph.edges(node);
    let stay = edges.is_empty().then_some((node, 1));
    edges.iter().map(|&Edge { child, weight, .. }| (child, weight)).chain(stay)
}

/// The nodes that a game can be at after each number of plies, until every game is over.
fn layers(graph: &Graph) -> Vec<Vec<usize>> {
    let mut layers = vec![vec![graph.root()]];
    while let Some(last) = layers.last()
        && last.iter().any(|&node| !graph.edges(node).is_empty())
    {
        let mut next: Vec<usize> =
            last.iter().flat_map(|&node| successors(graph, node)).map(|(child, _)| child).collect();
        next.sort_unstable();
        next.dedup();
        layers.push(next);
    }
    layers
}

/// Lays out one layer, given the positions of the next. Returns its own positions too.
fn compile_ply(
    graph: &Graph,
    layer: &[usize],
    next: &FxHashMap<usize, u32>,
) -> Option<(Ply, FxHashMap<usize, u32>)> {
    let mut ply = Ply { slots: Vec::new(), draws: false };
    let mut runs: FxHashMap<Vec<u32>, u32> = FxHashMap::default();
    let mut positions = FxHashMap::default();
    for &node in layer {
        let mut run = Vec::new();
        for (child, weight) in successors(graph, node) {
            run.extend(std::iter::repeat_n(next[&child], u16::try_from(weight).ok()?.into()));
        }
        ply.draws |= run.len() > 1;
        let position = *runs.entry(run).or_insert_with_key(|run| {
            let first = ply.slots.len();
            ply.slots.extend(run);
            (first << 16 | run.len()) as u32
        });
        u16::try_from(ply.slots.len()).ok()?;
        positions.insert(node, position);
    }
    ply.slots.resize(ply.slots.len().max(FEWEST_SLOTS), 0);
    Some((ply, positions))
}
