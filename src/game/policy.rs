//! A player's answer: the moves it chooses among.

use super::{Move, MoveSet};
use crate::rng::below;

/// Candidate moves with their chances. Matches sample it and exact results enumerate it, so the
/// two cannot drift apart. Equal distributions compare equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    moves: MoveSet,
    /// One for each move, in lowest terms; empty when all are equal.
    weights: Vec<u64>,
}

impl From<MoveSet> for Policy {
    #[inline]
    fn from(moves: MoveSet) -> Self {
        Self { moves, weights: Vec::new() }
    }
}

impl Policy {
    #[inline]
    pub fn moves(&self) -> MoveSet {
        self.moves
    }

    /// Each move with its weight, in reading order.
    pub fn weighted_moves(&self) -> impl Iterator<Item = (Move, u64)> + '_ {
        self.moves.into_iter().zip(self.weights.iter().copied().chain(std::iter::repeat(1)))
    }

    /// The first move whose running weight exceeds `draw`'s share of the total, if there is a move.
    #[inline]
    pub fn pick(&self, draw: u32) -> Option<Move> {
        if self.weights.is_empty() {
            return self.moves.into_iter().nth(below(draw, self.moves.len() as u32) as usize);
        }
        let total: u128 = self.weights.iter().map(|&weight| u128::from(weight)).sum();
        let (target, mut running) = ((u128::from(draw) * total) >> 32, 0);
        self.weighted_moves().find_map(|(mv, weight)| {
            running += u128::from(weight);
            (running > target).then_some(mv)
        })
    }
}
