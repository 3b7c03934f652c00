//! A player's answer: the moves it chooses among.

use super::{Move, MoveSet};
use crate::rng::by_weight;

/// Candidate moves with their chances. Matches sample it and exact results enumerate it, so the
/// two cannot drift apart. Equal distributions compare equal.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Policy {
    moves: MoveSet,
    /// One for each move, in lowest terms; empty when all are equal.
    weights: Vec<u64>,
}

/// The move that a random draw picked from a policy. It fits one machine word, so that a `Result`
/// of it is returned in registers.
#[derive(Clone, Copy)]
pub struct Drawn(usize);

impl Drawn {
    const NO_MOVE: usize = 1 << 16;
    const BY_CHANCE: usize = 1 << 17;

    /// As [`Policy::drawn`] for equally likely moves, without the cost of making a policy.
    #[inline(always)]
    pub fn of(moves: &MoveSet, draw: u32) -> Self {
        Self::new(moves.pick(draw), moves.has_several())
    }

    #[inline(always)]
    fn new(mv: Option<Move>, by_chance: bool) -> Self {
        Self(mv.map_or(Self::NO_MOVE, Move::index) | (usize::from(by_chance) * Self::BY_CHANCE))
    }

    /// None if the policy had no move.
    #[inline]
    pub fn mv(self) -> Option<Move> {
        (self.0 & Self::NO_MOVE == 0).then_some(Move(self.0 as u16))
    }

    /// Whether there were several candidates.
    #[inline]
    pub fn by_chance(self) -> bool {
        self.0 & Self::BY_CHANCE != 0
    }
}

impl From<MoveSet> for Policy {
    #[inline]
    fn from(moves: MoveSet) -> Self {
        Self { moves, weights: Vec::new() }
    }
}

impl Policy {
    /// Moves in any order with their weights. Moves of weight 0 are left out, and repeats add up.
    pub fn weighted(moves: impl IntoIterator<Item = (Move, u64)>) -> Self {
        let mut moves = Vec::from_iter(moves.into_iter().filter(|&(_, weight)| weight > 0));
        moves.sort_unstable();
        let total = |same: &[(Move, u64)]| same.iter().fold(0, |sum, m| m.1.saturating_add(sum));
        let mut weights = Vec::from_iter(moves.chunk_by(|a, b| a.0 == b.0).map(total));
        let common = weights.iter().copied().fold(0, num_integer::gcd);
        weights.iter_mut().for_each(|weight| *weight /= common);
        if weights.iter().all(|&weight| weight == 1) {
            weights.clear();
        }
        Self { moves: moves.into_iter().map(|(mv, _)| mv).collect(), weights }
    }

    #[inline]
    pub fn moves(&self) -> &MoveSet {
        &self.moves
    }

    /// Each move with its weight, in reading order.
    pub fn weighted_moves(&self) -> impl Iterator<Item = (Move, u64)> + '_ {
        self.moves.iter().zip(self.weights.iter().copied().chain(std::iter::repeat(1)))
    }

    /// The chance that the move is in `wanted`. It is 1 only if that is certain.
    pub fn chance_of(&self, wanted: &MoveSet) -> f64 {
        let weight = |moves: &MoveSet| -> f64 {
            self.weighted_moves().filter(|&(mv, _)| moves.contains(mv)).map(|m| m.1 as f64).sum()
        };
        match &self.moves & wanted {
            none if none.is_empty() => 0.0,
            all if all == self.moves => 1.0,
            some => (weight(&some) / weight(&self.moves)).min(1f64.next_down()),
        }
    }

    /// The policy cut down to its likeliest moves.
    pub fn greedy(&self) -> Self {
        let top = self.weighted_moves().map(|(_, weight)| weight).max();
        Self::weighted(self.weighted_moves().filter(|&(_, weight)| Some(weight) == top))
    }

    /// The first move whose running weight exceeds `draw`'s share of the total, if there is a move.
    #[inline(always)]
    pub fn pick(&self, draw: u32) -> Option<Move> {
        if self.weights.is_empty() {
            return self.moves.pick(draw);
        }
        self.pick_by_weight(draw)
    }

    #[inline(always)]
    pub fn drawn(&self, draw: u32) -> Drawn {
        Drawn::new(self.pick(draw), self.moves.has_several())
    }

    fn pick_by_weight(&self, draw: u32) -> Option<Move> {
        self.moves.iter().nth(by_weight(self.weights.iter().copied(), draw)?)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_draw_picks_the_move_whose_share_it_falls_in() {
        let policy = Policy::weighted([(Move(7), 2), (Move(1), 6)]);
        let picks = [0, (3 << 30) - 1, 3 << 30, u32::MAX].map(|draw| policy.pick(draw));
        assert_eq!(picks, [1, 1, 7, 7].map(|square| Some(Move(square))));
    }
}
