//! Estimates the final margin of a position from mobility, corners, stability and more.

use super::weights::WEIGHTS;
use crate::reversi::{Discs, Kernel, Layout, with_neighbours};

/// The units of an estimate that make one disc.
pub const DISC: i32 = 64;
/// Positions within this many empty squares of each other share their weights.
pub const STAGE_LENGTH: u32 = 4;
pub const STAGES: usize = 15;
/// How many features each side has.
pub const FEATURES: usize = 14;

/// For each stage, the weights of the mover's features and of its opponent's.
pub type Weights = [[[i16; FEATURES]; 2]; STAGES];

/// The evaluation on one board with one kernel.
#[derive(Clone, Copy)]
pub struct Evaluation<'a, K> {
    pub kernel: K,
    pub layout: Layout,
    pub weights: &'a Weights,
}

impl<K: Kernel> Evaluation<'_, K> {
    pub fn new(kernel: K, layout: Layout) -> Self {
        Self { kernel, layout, weights: &WEIGHTS }
    }

    /// The mover's likely margin in [`DISC`]s. It is exact for a finished game.
    #[inline(always)]
    pub fn estimate(&self, discs: Discs) -> i32 {
        let Some(features) = self.features(discs) else {
            return DISC * self.layout.margin(discs);
        };
        let weights = &self.weights[stage(self.layout.empty(discs).count_ones())];
        let mut sum = 0;
        for (&feature, &weight) in features.as_flattened().iter().zip(weights.as_flattened()) {
            sum += feature as i32 * i32::from(weight);
        }
        let widest = DISC * self.layout.area - 1;
        sum.clamp(-widest, widest)
    }

    /// The features of the mover and of its opponent, unless the game is over.
    #[inline(always)]
    pub fn features(&self, discs: Discs) -> Option<[[u32; FEATURES]; 2]> {
        let own_moves = self.kernel.moves(&self.layout, discs);
        let other_moves = self.kernel.moves(&self.layout, discs.passed());
        if own_moves | other_moves == 0 {
            return None;
        }
        let empty = self.layout.empty(discs);
        let last_to_move = empty.count_ones() % 2;
        Some([
            self.side(discs.own, own_moves, other_moves, empty, last_to_move),
            self.side(discs.other, other_moves, own_moves, empty, 1 - last_to_move),
        ])
    }

    #[inline(always)]
    fn side(
        &self,
        discs: u64,
        moves: u64,
        replies: u64,
        empty: u64,
        last_to_move: u32,
    ) -> [u32; FEATURES] {
        let layout = &self.layout;
        let by_open_corner = with_neighbours(layout.corners & empty) & !layout.corners;
        let safe_moves = (moves & !by_open_corner).count_ones();
        [
            last_to_move,
            moves.count_ones(),
            safe_moves,
            // The first few moves matter most.
            safe_moves.min(3),
            (moves & !replies).count_ones(),
            (moves & layout.corners).count_ones(),
            discs.count_ones(),
            (discs & layout.corners).count_ones(),
            (discs & layout.rim()).count_ones(),
            (discs & by_open_corner & layout.rim()).count_ones(),
            (discs & by_open_corner & !layout.rim()).count_ones(),
            (discs & with_neighbours(empty)).count_ones(),
            (empty & with_neighbours(discs)).count_ones(),
            self.kernel.stable(layout, discs, empty).count_ones(),
        ]
    }
}

/// The stage of a position with at least one empty square.
#[inline(always)]
pub fn stage(empties: u32) -> usize {
    (((empties - 1) / STAGE_LENGTH) as usize).min(STAGES - 1)
}
