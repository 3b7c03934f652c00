//! The evaluation of `expert` and of the solver's move order: trained tables of patterns.

mod indices;
mod lookahead;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod train;

use super::evaluation::{self, Evaluation};
use super::{Discs, Kernel, Layout};
pub use indices::DISC;
use indices::Indices;

/// Beyond every estimate.
pub const UNBOUNDED: i32 = 65 * DISC;

/// The weights of one phase after another. `train.rs` writes the file.
static WEIGHTS: &[u8] = include_bytes!("weights.bin");

/// A position with the indices of its patterns.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Node {
    pub discs: Discs,
    indices: Indices,
}

/// The evaluation on one board with one kernel.
#[derive(Clone, Copy)]
pub struct Patterns<'a, K> {
    pub kernel: K,
    pub layout: Layout,
    weights: &'a [u8],
}

impl<K: Kernel> Patterns<'_, K> {
    pub fn new(kernel: K, layout: Layout) -> Self {
        Self { kernel, layout, weights: WEIGHTS }
    }

    #[inline(always)]
    pub fn moves(&self, discs: Discs) -> u64 {
        self.kernel.moves(&self.layout, discs)
    }

    #[inline(always)]
    pub fn node(&self, discs: Discs) -> Node {
        Node { discs, indices: Indices::of(self.kernel, discs) }
    }

    #[inline(always)]
    pub fn child(&self, node: &Node, square: u32) -> Node {
        self.after(node, square, self.kernel.flips(node.discs, square))
    }

    /// The position after the mover takes `square` and turns `flips`.
    #[inline(always)]
    pub fn after(&self, node: &Node, square: u32, flips: u64) -> Node {
        let indices = node.indices.after(self.kernel, square, flips);
        Node { discs: node.discs.after(square, flips), indices }
    }

    #[inline(always)]
    pub fn passed(&self, node: &Node) -> Node {
        Node { discs: node.discs.passed(), indices: node.indices.passed(self.kernel) }
    }

    /// The mover's likely margin in [`DISC`]s. It is exact for a finished game.
    #[inline(always)]
    pub fn estimate(&self, node: &Node) -> i32 {
        match self.counts(node.discs) {
            [0, 0, _] => DISC * self.layout.margin(node.discs),
            counts if self.layout.size == 8 => node.indices.estimate(self.weights, counts),
            _ => self.on_small_board(node.discs),
        }
    }

    /// The tables fit only 8x8.
    #[cold]
    fn on_small_board(&self, discs: Discs) -> i32 {
        let evaluation = Evaluation::new(self.kernel, self.layout);
        super::compiled!(self.kernel, evaluation.estimate(discs)) * DISC / evaluation::DISC
    }

    /// Each side's moves, and the empty squares.
    #[inline(always)]
    fn counts(&self, discs: Discs) -> [u32; 3] {
        let (own, other) = (self.moves(discs), self.moves(discs.passed()));
        [own.count_ones(), other.count_ones(), self.layout.empty(discs).count_ones()]
    }
}
