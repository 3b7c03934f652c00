//! A set of any number of moves.

use std::borrow::Borrow;
use std::ops::{BitAnd, BitOr, Sub};

use super::squares::SquareIter;
use super::{Move, Squares};
use crate::rng::below;

const LOW_WORDS: usize = 4;
type LowMoves = Squares<LOW_WORDS>;

/// The first 256 moves are bits, so that most games never allocate.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct MoveSet {
    low: LowMoves,
    high: Option<Box<HighMoves>>,
}

/// The moves that do not fit the bits: at least one, in order.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
struct HighMoves(Vec<Move>);

impl MoveSet {
    pub const EMPTY: Self = Self::of_bits(0);

    /// Move `m` is in the set if bit `m` is 1.
    #[inline]
    pub const fn of_bits(bits: u64) -> Self {
        Self { low: Squares::of_word(bits), high: None }
    }

    #[inline]
    pub fn only(mv: Move) -> Self {
        Self::from_iter([mv])
    }

    /// Quicker than collecting them, for named moves that are in order already.
    pub fn of_sorted_names(moves: Vec<Move>) -> Self {
        Self { low: Squares::EMPTY, high: (!moves.is_empty()).then(|| Box::new(HighMoves(moves))) }
    }

    /// The set as a bitboard, in a game whose moves are the squares of a grid.
    #[inline]
    pub fn squares<const WORDS: usize>(&self) -> Squares<WORDS> {
        let high = if WORDS > LOW_WORDS { self.high() } else { &[] };
        self.low.resized() | high.iter().copied().collect()
    }

    #[inline]
    fn high(&self) -> &[Move] {
        self.high.as_ref().map_or(&[], |high| &high.0)
    }

    #[inline]
    pub fn insert(&mut self, mv: Move) {
        match mv.index() < LowMoves::CAPACITY {
            true => self.low.insert(mv),
            false => self.high = Some(with_high_move(self.high.take(), mv)),
        }
    }

    #[inline]
    pub fn contains(&self, mv: Move) -> bool {
        match mv.index() < LowMoves::CAPACITY {
            true => self.low.contains(mv),
            false => self.high().contains(&mv),
        }
    }

    #[inline]
    pub fn is_empty(&self) -> bool {
        self.low.is_empty() && self.high.is_none()
    }

    #[inline]
    pub fn len(&self) -> usize {
        self.low.len() + self.high().len()
    }

    /// Whether there is exactly one move, which is quicker to tell than how many.
    #[inline]
    pub fn is_single(&self) -> bool {
        if self.high.is_none() { self.low.is_single() } else { self.len() == 1 }
    }

    #[inline]
    pub fn has_several(&self) -> bool {
        if self.high.is_none() { self.low.has_several() } else { self.len() > 1 }
    }

    /// The moves in order, which on a grid is reading order.
    #[inline(always)]
    pub fn iter(&self) -> Moves {
        Moves { low: self.low.into_iter(), high: self.high.as_deref().map(high_moves) }
    }

    #[inline]
    pub fn first(&self) -> Option<Move> {
        self.low.first().or_else(|| self.high().first().copied())
    }

    /// Picks a move uniformly with the random number `draw`. `None` if the set is empty.
    #[inline(always)]
    pub fn pick(&self, draw: u32) -> Option<Move> {
        match &self.high {
            None => self.low.pick(draw),
            Some(high) => pick_of_many(self.low, high, draw),
        }
    }

    /// The moves that tie for the highest score.
    pub fn best_by<S: Ord>(&self, mut score: impl FnMut(Move) -> S) -> Self {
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

    /// The high moves of either set for which `keep` is true, given whether each set has them.
    #[cold]
    fn merge_high(&self, other: &Self, keep: fn(bool, bool) -> bool) -> Option<Box<HighMoves>> {
        let mut moves = [self.high(), other.high()].concat();
        moves.retain(|&mv| keep(self.contains(mv), other.contains(mv)));
        moves.sort();
        moves.dedup();
        (!moves.is_empty()).then(|| Box::new(HighMoves(moves)))
    }
}

#[cold]
fn with_high_move(high: Option<Box<HighMoves>>, mv: Move) -> Box<HighMoves> {
    let mut high = high.unwrap_or_default();
    if let Err(place) = high.0.binary_search(&mv) {
        high.0.insert(place, mv);
    }
    high
}

#[cold]
fn high_moves(high: &HighMoves) -> Box<std::vec::IntoIter<Move>> {
    Box::new(high.0.clone().into_iter())
}

#[cold]
fn pick_of_many(low: LowMoves, high: &HighMoves, draw: u32) -> Option<Move> {
    let skip = below(draw, (low.len() + high.0.len()) as u32);
    low.into_iter().chain(high.0.iter().copied()).nth(skip as usize)
}

macro_rules! set_operator {
    ($operator:ident, $method:ident, $keep:expr) => {
        impl<S: Borrow<MoveSet>> $operator<S> for &MoveSet {
            type Output = MoveSet;

            #[inline(always)]
            fn $method(self, other: S) -> MoveSet {
                let other = other.borrow();
                let has_high = self.high.is_some() || other.high.is_some();
                let high = if has_high { self.merge_high(other, $keep) } else { None };
                MoveSet { low: self.low.$method(other.low), high }
            }
        }

        impl<S: Borrow<MoveSet>> $operator<S> for MoveSet {
            type Output = MoveSet;

            #[inline(always)]
            fn $method(self, other: S) -> MoveSet {
                (&self).$method(other)
            }
        }
    };
}
set_operator!(BitAnd, bitand, |a, b| a && b);
set_operator!(BitOr, bitor, |a, b| a || b);
set_operator!(Sub, sub, |a, b| a && !b);

impl<const WORDS: usize> From<Squares<WORDS>> for MoveSet {
    #[inline]
    fn from(squares: Squares<WORDS>) -> Self {
        let low: LowMoves = squares.resized();
        let high = Some(squares - low.resized()).filter(|high| !high.is_empty());
        Self { low, high: high.map(|high| Box::new(HighMoves(Vec::from_iter(high)))) }
    }
}

impl FromIterator<Move> for MoveSet {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        // The first word is built apart, so that it stays in a register.
        let (mut set, mut first) = (Self::EMPTY, 0);
        for mv in moves {
            match 1u64.checked_shl(mv.0.into()) {
                Some(bit) => first |= bit,
                None => set.insert(mv),
            }
        }
        set.low.0[0] = first;
        set
    }
}

impl IntoIterator for MoveSet {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        self.iter()
    }
}

impl IntoIterator for &MoveSet {
    type Item = Move;
    type IntoIter = Moves;

    #[inline]
    fn into_iter(self) -> Moves {
        self.iter()
    }
}

#[derive(Clone)]
pub struct Moves {
    low: SquareIter<LOW_WORDS>,
    high: Option<Box<std::vec::IntoIter<Move>>>,
}

impl Iterator for Moves {
    type Item = Move;

    #[inline]
    fn next(&mut self) -> Option<Move> {
        self.low.next().or_else(|| self.high.as_mut()?.next())
    }

    #[inline]
    fn fold<T, F: FnMut(T, Move) -> T>(self, start: T, mut step: F) -> T {
        let so_far = self.low.fold(start, &mut step);
        self.high.into_iter().flatten().fold(so_far, step)
    }

    #[inline]
    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.low.size_hint().0 + self.high.as_ref().map_or(0, |high| high.len());
        (left, Some(left))
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use proptest::collection::vec;
    use proptest::prelude::*;

    use super::*;

    proptest! {
        #[test]
        fn a_set_acts_as_an_ordered_set_does(
            a in vec(240..280u16, 0..8), b in vec(240..280u16, 0..8), draw: u32,
        ) {
            let [a, b] = [a, b].map(|numbers| Vec::from_iter(numbers.into_iter().map(Move)));
            let [ours, other] = [&a, &b].map(|moves| MoveSet::from_iter(moves.clone()));
            let [a, b] = [a, b].map(BTreeSet::from_iter);
            let pairs = [(&ours & &other, &a & &b), (&ours | &other, &a | &b), (ours - other, &a - &b)];
            for (set, expected) in pairs {
                let (len, in_order) = (expected.len(), Vec::from_iter(expected));
                prop_assert_eq!(&Vec::from_iter(&set), &in_order);
                prop_assert_eq!(&set, &MoveSet::from_iter(in_order.clone()));
                prop_assert_eq!(&set, &MoveSet::from(set.squares::<5>()));
                let sizes = (set.len(), set.is_empty(), set.is_single(), set.has_several());
                prop_assert_eq!(sizes, (len, len == 0, len == 1, len > 1));
                prop_assert_eq!(set.first(), in_order.first().copied());
                prop_assert_eq!(set.pick(draw), in_order.get(below(draw, len as u32) as usize).copied());
            }
        }
    }

    #[test]
    fn best_by_keeps_every_tie() {
        let set: MoveSet = (0..9).map(Move).collect();
        assert_eq!(Vec::from_iter(set.best_by(|mv| mv.0 % 3)), [2, 5, 8].map(Move));
    }
}
