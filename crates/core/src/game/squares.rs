//! Squares of a grid, as a bitboard that is quick to copy.

use std::array::from_fn;
use std::ops::{BitAnd, BitOr, Shr, Sub};

use super::Move;
use crate::rng::below;
use crate::vector::chosen_bit;

/// The words that hold any grid. A hot loop on a smaller one is quicker with fewer.
pub const MAX_WORDS: usize = 7;

/// A set of squares: square `s` is bit `s % 64` of word `s / 64`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Squares<const WORDS: usize = MAX_WORDS>(pub [u64; WORDS]);

impl<const WORDS: usize> Squares<WORDS> {
    pub const EMPTY: Self = Self([0; WORDS]);
    pub const CAPACITY: usize = 64 * WORDS;

    #[inline]
    pub const fn of_word(word: u64) -> Self {
        let mut set = Self::EMPTY;
        set.0[0] = word;
        set
    }

    /// The same set in another number of words, without the squares that do not fit.
    #[inline]
    pub fn resized<const OTHER: usize>(self) -> Squares<OTHER> {
        Squares(from_fn(|i| self.0.get(i).copied().unwrap_or(0)))
    }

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

    /// Most games fit one word, which is far quicker to work on.
    #[inline(always)]
    fn fits_one_word(self) -> bool {
        self.0[1..].iter().fold(0, |any, word| any | word) == 0
    }

    #[inline]
    pub fn len(self) -> usize {
        match self.fits_one_word() {
            true => self.0[0].count_ones() as usize,
            false => self.0.iter().map(|word| word.count_ones() as usize).sum(),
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
        match self.fits_one_word() {
            true => self.0[0] & self.0[0].wrapping_sub(1) != 0,
            false => !self.is_single(),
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
        match (self.fits_one_word(), self.0[0]) {
            (true, 0) => None,
            (true, word) => Some(Move(chosen_bit(word, move |count| below(draw, count)) as u16)),
            (false, _) => Some(self.pick_of_many(draw)),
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

impl<const WORDS: usize> Default for Squares<WORDS> {
    fn default() -> Self {
        Self::EMPTY
    }
}

macro_rules! word_by_word {
    ($operator:ident, $method:ident, |$a:ident, $b:ident| $word:expr) => {
        impl<const WORDS: usize> $operator for Squares<WORDS> {
            type Output = Self;

            #[inline]
            fn $method(self, other: Self) -> Self {
                let combine = |$a: u64, $b: u64| $word;
                Self(from_fn(|i| combine(self.0[i], other.0[i])))
            }
        }
    };
}
word_by_word!(BitAnd, bitand, |a, b| a & b);
word_by_word!(BitOr, bitor, |a, b| a | b);
word_by_word!(Sub, sub, |a, b| a & !b);

/// Subtracts `by`, which is under 64, from each square, and drops those that would fall below 0.
impl<const WORDS: usize> Shr<usize> for Squares<WORDS> {
    type Output = Self;

    #[inline]
    fn shr(self, by: usize) -> Self {
        let word = |i| u128::from(self.0.get(i).copied().unwrap_or(0u64));
        Self(from_fn(|i| ((word(i + 1) << 64 | word(i)) >> (by % 64)) as u64))
    }
}

impl<const WORDS: usize> FromIterator<Move> for Squares<WORDS> {
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        let mut set = Self::EMPTY;
        moves.into_iter().for_each(|mv| set.insert(mv));
        set
    }
}

impl<const WORDS: usize> IntoIterator for Squares<WORDS> {
    type Item = Move;
    type IntoIter = SquareIter<WORDS>;

    #[inline]
    fn into_iter(self) -> SquareIter<WORDS> {
        SquareIter { words: self.0, offset: 0 }
    }
}

/// A set's squares in reading order.
#[derive(Clone)]
pub struct SquareIter<const WORDS: usize> {
    /// Shifted down as words are used up, which keeps them in registers.
    words: [u64; WORDS],
    offset: u16,
}

impl<const WORDS: usize> Iterator for SquareIter<WORDS> {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        while self.words[0] == 0 {
            if Squares(self.words).fits_one_word() {
                return None;
            }
            self.words = from_fn(|i| self.words.get(i + 1).copied().unwrap_or(0));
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
        let set: Squares = [399, 3, 64, 200].map(Move).into_iter().collect();
        assert_eq!(Vec::from_iter(set), [3, 64, 200, 399].map(Move));
        assert_eq!(set.len(), 4);
    }

    proptest::proptest! {
        #[test]
        fn a_draw_picks_the_square_that_counting_would(words: [u64; 7], used in 0..=7usize, draw: u32) {
            let set: Squares = Squares(from_fn(|i| if i < used { words[i] } else { 0 }));
            let counted = set.into_iter().nth(below(draw, set.len() as u32) as usize);
            proptest::prop_assert_eq!(set.pick(draw), counted);
        }
    }
}
