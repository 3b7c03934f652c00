//! A multiset of tiles.

use std::ops::{Add, RangeInclusive, Sub};

use tttbench_core::game::MAX_SEATS;
use tttbench_core::game::{Move, MoveSet};

/// The numbers on the tiles. A call is the [`Move`] of the same number.
pub const NUMBERS: RangeInclusive<u8> = 1..=7;

/// The move that calls each number.
pub fn every_call() -> impl Iterator<Item = Move> {
    NUMBERS.map(|number| Move(number.into()))
}

/// How many tiles there are of each number: byte `n` counts the number `n`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Tiles(u64);

impl Tiles {
    pub const NONE: Self = Self(0);
    /// One 1, two 2s, and so on up to seven 7s.
    pub const ALL: Self = Self(0x0706_0504_0302_0100);

    #[inline]
    pub fn of(number: Move, copies: u8) -> Self {
        Self(u64::from(copies) << (8 * number.0))
    }

    #[inline]
    pub fn count(self, number: Move) -> u8 {
        (self.0 >> (8 * number.0)) as u8
    }

    #[inline]
    pub fn len(self) -> u8 {
        // The product's top byte is the sum of all the bytes.
        (self.0.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u8
    }

    #[inline]
    pub fn is_empty(self) -> bool {
        self == Self::NONE
    }

    /// The numbers of which there is a tile.
    #[inline]
    pub fn kinds(self) -> MoveSet {
        MoveSet::of_bits(self.numbers_with(|count| count > 0).into())
    }

    /// Bit `n` tells whether the count of the number `n` is wanted.
    #[inline]
    pub fn numbers_with(self, is_wanted: impl Fn(u8) -> bool) -> u8 {
        every_call().map(|number| u8::from(is_wanted(self.count(number))) << number.0).sum()
    }

    /// Every tile's number, in rising order.
    pub fn numbers(self) -> impl Iterator<Item = u8> {
        NUMBERS.flat_map(move |number| {
            std::iter::repeat_n(number, self.count(Move(number.into())).into())
        })
    }
}

impl Add for Tiles {
    type Output = Self;

    #[inline]
    fn add(self, more: Self) -> Self {
        Self(self.0 + more.0)
    }
}

/// Takes away tiles, all of which must be there.
impl Sub for Tiles {
    type Output = Self;

    #[inline]
    fn sub(self, part: Self) -> Self {
        Self(self.0 - part.0)
    }
}

impl FromIterator<u8> for Tiles {
    #[inline]
    fn from_iter<I: IntoIterator<Item = u8>>(numbers: I) -> Self {
        numbers
            .into_iter()
            .map(|number| Self::of(Move(number.into()), 1))
            .fold(Self::NONE, Add::add)
    }
}

/// Where all the tiles lie, but for those face down, which are the rest.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Deal {
    pub hands: [Tiles; MAX_SEATS],
    pub face_up: Tiles,
}
