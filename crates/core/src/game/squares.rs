//! Squares of a grid, as a bitboard that is quick to copy.

use std::ops::{BitAnd, BitOr, Shr, Sub};

use super::Move;
use crate::rng::below;
use crate::vector::chosen_bit;

/// A set of squares: square `s` is bit `s % 64` of word `s / 64`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Squares(pub [u64; 4]);

impl Squares {
    pub const EMPTY: Self = Self([0; 4]);
    pub const CAPACITY: usize = 256;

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

    /// Whether there is exactly one square, which is quicker to tell than how many.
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

    /// The first square in reading order.
    #[inline]
    pub fn first(self) -> Option<Move> {
        self.into_iter().next()
    }

    /// Picks a square uniformly with the random number `draw`. `None` if the set is empty.
    #[inline(always)]
    pub fn pick(self, draw: u32) -> Option<Move> {
        match self.0 {
            [0, 0, 0, 0] => None,
            [word, 0, 0, 0] => Some(Move(chosen_bit(word, move |count| below(draw, count)) as u16)),
            _ => Some(self.pick_of_many(draw)),
        }
    }

    fn pick_of_many(self, draw: u32) -> Move {
        let counts = self.0.map(u64::count_ones);
        let (mut skip, mut word) = (below(draw, counts.iter().sum()), 0);
        while skip >= counts[word] {
            (skip, word) = (skip - counts[word], word + 1);
        }
        Move(64 * word as u16 + chosen_bit(self.0[word], move |_| skip) as u16)
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl $operator for Squares {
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

/// Subtracts `by`, which is under 64, from each square, and drops those that would fall below 0.
impl Shr<usize> for Squares {
    type Output = Self;

    #[inline]
    fn shr(self, by: usize) -> Self {
        let word = |i| u128::from(self.0.get(i).copied().unwrap_or(0u64));
        Self(std::array::from_fn(|i| ((word(i + 1) << 64 | word(i)) >> (by % 64)) as u64))
    }
}

impl FromIterator<Move> for Squares {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut set = Self::EMPTY;
        moves.into_iter().for_each(|mv| set.insert(mv));
        set
    }
}

impl IntoIterator for Squares {
    type Item = Move;
    type IntoIter = SquareIter;

    #[inline]
    fn into_iter(self) -> SquareIter {
        SquareIter { words: self.0, offset: 0 }
    }
}

/// A set's squares in reading order.
#[derive(Clone)]
pub struct SquareIter {
    /// Shifted down as words are used up, which keeps them in registers.
    words: [u64; 4],
    offset: u16,
}

impl Iterator for SquareIter {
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
        let bit = self.words[0].trailing_zeros() as u16;
        self.words[0] &= self.words[0] - 1;
        Some(Move(self.offset + bit))
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = Squares(self.words).len();
        (left, Some(left))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn squares_come_in_reading_order_across_words() {
        let set: Squares = [255, 3, 64, 200].map(Move).into_iter().collect();
        assert_eq!(Vec::from_iter(set), [3, 64, 200, 255].map(Move));
        assert_eq!(set.len(), 4);
    }

    proptest::proptest! {
        #[test]
        fn a_draw_picks_the_square_that_counting_would(words: [u64; 4], used in 0..=4usize, draw: u32) {
            let set = Squares(std::array::from_fn(|i| if i < used { words[i] } else { 0 }));
            let counted = set.into_iter().nth(below(draw, set.len() as u32) as usize);
            proptest::prop_assert_eq!(set.pick(draw), counted);
        }
    }
}
