//! Moves and sets of them.

use std::ops::{BitAnd, BitOr, Shr, Sub};

use crate::rng::below;
use crate::vector::chosen_bit;

/// A move in any game. It is also the type of a cell, numbered in reading order, and in most board
/// games a move has the number of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub u8);

impl Move {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// A move as it is written. It needs no allocation, since a request to a bot names every move.
pub type MoveWord = arrayvec::ArrayString<4>;

/// A set of moves or squares: move `m` is bit `m % 64` of word `m / 64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveSet(pub [u64; 4]);

impl MoveSet {
    pub const EMPTY: Self = Self([0; 4]);

    #[inline]
    pub fn only(mv: Move) -> Self {
        let mut set = Self::EMPTY;
        set.insert(mv);
        set
    }

    #[inline]
    pub fn insert(&mut self, mv: Move) {
        self.0[mv.index() / 64] |= 1 << (mv.0 % 64);
    }

    #[inline]
    pub fn contains(self, mv: Move) -> bool {
        self.0[mv.index() / 64] >> (mv.0 % 64) & 1 == 1
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self.0.iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        // Most games fit one word, and portable code counts bits slowly.
        match self.0 {
            [word, 0, 0, 0] => word.count_ones() as usize,
            words => words.iter().map(|word| word.count_ones() as usize).sum(),
        }
    }

    /// Whether there is exactly one move, which is quicker to tell than how many.
    #[inline]
    pub fn is_single(self) -> bool {
        let beyond_first = self.0.iter().fold(0, |any, word| any | word & word.wrapping_sub(1));
        (beyond_first == 0) & (self.0.iter().filter(|&&word| word != 0).count() == 1)
    }

    #[inline]
    pub fn has_several(self) -> bool {
        match self.0 {
            [word, 0, 0, 0] => word & word.wrapping_sub(1) != 0,
            _ => !self.is_single(),
        }
    }

    /// The first move in reading order.
    #[inline]
    pub fn first(self) -> Option<Move> {
        self.into_iter().next()
    }

    /// Picks a move uniformly with the random number `draw`. `None` if the set is empty.
    #[inline(always)]
    pub fn pick(self, draw: u32) -> Option<Move> {
        match self.0 {
            [0, 0, 0, 0] => None,
            [word, 0, 0, 0] => Some(Move(chosen_bit(word, move |count| below(draw, count)) as u8)),
            _ => Some(self.pick_of_many(draw)),
        }
    }

    fn pick_of_many(self, draw: u32) -> Move {
        let counts = self.0.map(u64::count_ones);
        let (mut skip, mut word) = (below(draw, counts.iter().sum()), 0);
        while skip >= counts[word] {
            (skip, word) = (skip - counts[word], word + 1);
        }
        Move(64 * word as u8 + chosen_bit(self.0[word], move |_| skip) as u8)
    }

    /// The moves that tie for the highest score.
    pub fn best_by<S: Ord>(self, mut score: impl FnMut(Move) -> S) -> Self {
        let (mut best, mut top) = (Self::EMPTY, None);
        for mv in self {
            let score = Some(score(mv));
            if score > top {
                (best, top) = (Self::only(mv), score);
            } else if score == top {
                best.insert(mv);
            }
        }
        best
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl $operator for MoveSet {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine = |$a: u64, $b: u64| $word;
                Self(std::array::from_fn(|i| combine(self.0[i], other.0[i])))
            }
        }
    };
}
word_by_word!(BitAnd, bitand, |a, b| a & b);
word_by_word!(BitOr, bitor, |a, b| a | b);
word_by_word!(Sub, sub, |a, b| a & !b);

/// Subtracts `by`, which is under 64, from each move, and drops those that would fall below 0.
impl Shr<usize> for MoveSet {
    type Output = Self;

    #[inline]
    fn shr(self, by: usize) -> Self {
        let word = |i| u128::from(self.0.get(i).copied().unwrap_or(0u64));
        Self(std::array::from_fn(|i| ((word(i + 1) << 64 | word(i)) >> (by % 64)) as u64))
    }
}

impl FromIterator<Move> for MoveSet {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut set = Self::EMPTY;
        moves.into_iter().for_each(|mv| set.insert(mv));
        set
    }
}

impl IntoIterator for MoveSet {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        Moves { words: self.0, offset: 0 }
    }
}

/// A set's moves in reading order.
#[derive(Clone)]
pub struct Moves {
    /// Shifted down as words are used up, which keeps them in registers.
    words: [u64; 4],
    offset: u8,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        while let [0, b, c, d] = self.words {
            if b | c | d == 0 {
                return None;
            }
            self.words = [b, c, d, 0];
            self.offset += 64;
        }
        let bit = self.words[0].trailing_zeros() as u8;
        self.words[0] &= self.words[0] - 1;
        Some(Move(self.offset + bit))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = MoveSet(self.words).len();
        (left, Some(left))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn moves_come_in_reading_order_across_words() {
        let set: MoveSet = [255, 3, 64, 200].map(Move).into_iter().collect();
        assert_eq!(Vec::from_iter(set), [3, 64, 200, 255].map(Move));
        assert_eq!(set.len(), 4);
    }

    proptest::proptest! {
        #[test]
        fn a_draw_picks_the_move_that_counting_would(words: [u64; 4], used in 0..=4usize, draw: u32) {
            let set = MoveSet(std::array::from_fn(|i| if i < used { words[i] } else { 0 }));
            let counted = set.into_iter().nth(below(draw, set.len() as u32) as usize);
            proptest::prop_assert_eq!(set.pick(draw), counted);
        }
    }

    #[test]
    fn best_by_keeps_every_tie() {
        let set: MoveSet = (0..9).map(Move).collect();
        assert_eq!(Vec::from_iter(set.best_by(|mv| mv.0 % 3)), [2, 5, 8].map(Move));
    }
}
