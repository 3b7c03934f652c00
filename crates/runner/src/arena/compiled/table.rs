//! Both players' policies as one lookup for each ply.
//!
//! A position is the run of slots that its moves take, each move as many as its weight. A slot
//! holds the position that the move leads to:
//!
//! ```text
//! position = first slot << 16 | number of slots
//! next     = slots[first slot + (draw * number of slots >> 32)]
//! ```
//!
//! Positions of one ply with equal runs share them, which keeps the late plies small. A finished
//! game has one slot in each further ply, and the last ply's slots hold the games' endings.

use std::ops::Range;
use std::sync::OnceLock;

use rustc_hash::FxHashMap;
use tttbench_core::game::{Outcome, Status};
use tttbench_core::rng::below;
use tttbench_core::search::graph::{Edge, Graph};

/// Each ply takes whole pages of this many slots, which vector code can search in registers.
pub const PAGE: usize = 32;

/// As many as 16 bits can name, so that no lookup needs a bounds check.
pub type Slots = [u32; 1 << 16];

pub struct CompiledPolicies {
    pub start: u32,
    pub plies: Vec<Ply>,
    pub slots: Box<Slots>,
    /// Made only where the scalar code runs.
    pub halves: OnceLock<Halves>,
}

pub struct Ply {
    pub pages: Range<usize>,
    /// Whether any position has a choice.
    pub draws: bool,
}

/// The slot of the move that a draw picks.
#[inline(always)]
pub fn choose(position: u32, draw: u32) -> u32 {
    (position >> 16) + below(draw, position & 0xffff)
}

/// The position in a slot.
#[inline(always)]
pub fn look_up(slots: &Slots, slot: u32) -> u32 {
    slots[usize::from(slot as u16)]
}

/// Replaces each slot by the position in it. Never inlined into vector code, where it would become
/// gather instructions: on many processors those are slower than plain loads.
#[inline(never)]
pub fn look_up_all(slots: &Slots, chosen: &mut [[u32; 16]]) {
    for lanes in chosen {
        lanes.iter_mut().for_each(|slot| *slot = look_up(slots, *slot));
    }
}

/// Positions by node.
type Positions = FxHashMap<usize, u32>;

impl CompiledPolicies {
    /// Gives up if there are too many slots, or `ending` has no code for some outcome.
    pub fn compile(graph: &Graph, ending: &dyn Fn(Outcome) -> Option<u32>) -> Option<Self> {
        let mut layers = layers(graph);
        let code = |node| match graph.status(node) {
            Status::Over(outcome) => Some((node, ending(outcome)?)),
            Status::Turn(_) => None,
        };
        let mut next: Positions = layers.pop()?.into_iter().map(code).collect::<Option<_>>()?;
        let slots = vec![0; 1 << 16].into_boxed_slice().try_into().ok()?;
        let mut table = Self { start: 0, plies: Vec::new(), slots, halves: OnceLock::new() };
        for layer in layers.iter().rev() {
            next = table.prepend_ply(graph, layer, &next)?;
        }
        Some(Self { start: next[&graph.root()], ..table })
    }

    /// Lays out one layer, given the positions of the next, and returns this layer's positions.
    fn prepend_ply(
        &mut self,
        graph: &Graph,
        layer: &[usize],
        next: &Positions,
    ) -> Option<Positions> {
        let first_page = self.plies.first().map_or(0, |later| later.pages.end);
        let (mut end, mut draws) = (first_page * PAGE, false);
        let (mut runs, mut positions) =
            (FxHashMap::<Vec<u32>, u32>::default(), Positions::default());
        for &node in layer {
            let mut run = Vec::new();
            for (child, weight) in successors(graph, node) {
                run.extend(std::iter::repeat_n(next[&child], u16::try_from(weight).ok()?.into()));
            }
            draws |= run.len() > 1;
            let position = match runs.get(&run) {
                Some(&shared) => shared,
                None => {
                    let position = (end as u32) << 16 | u32::from(u16::try_from(run.len()).ok()?);
                    self.slots.get_mut(end..end + run.len())?.copy_from_slice(&run);
                    end += run.len();
                    *runs.entry(run).or_insert(position)
                }
            };
            positions.insert(node, position);
        }
        self.plies.insert(0, Ply { pages: first_page..end.div_ceil(PAGE), draws });
        Some(positions)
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

/// The slot that holds the start, past the table's own.
pub const START: usize = 1 << 16;

/// Room for any sum of two halves, so that no lookup needs a bounds check.
pub const ROOM: usize = 1 << 17;

/// A table's positions split into 16-bit halves, since loading each half is quicker than shifting
/// and masking.
pub struct Halves(Box<[[u16; 2]; ROOM]>);

impl Halves {
    pub fn of(table: &CompiledPolicies) -> Self {
        let cut = |position: u32| [(position >> 16) as u16, position as u16];
        let used = table.plies.first().map_or(0, |ply| ply.pages.end * PAGE);
        let mut halves = vec![[0; 2]; ROOM];
        halves.iter_mut().zip(&table.slots[..used]).for_each(|(slot, &whole)| *slot = cut(whole));
        halves[START] = cut(table.start);
        Self(halves.try_into().expect("it was made this long"))
    }

    /// The slot that a draw picks from the position in `slot`.
    #[inline(always)]
    pub fn step(&self, slot: usize, draw: u32) -> usize {
        let [first, number] = &self.0[slot % ROOM];
        usize::from(*first) + below(draw, (*number).into()) as usize
    }

    /// The ending in a slot of the last ply.
    #[inline(always)]
    pub fn ending(&self, slot: usize) -> u32 {
        self.0[slot % ROOM][1].into()
    }
}
