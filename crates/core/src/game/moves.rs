//! A move, and its name.

use std::cmp::Ordering;
use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex};

use super::MAX_SIDE;
use super::named_moves::{self, FIRST_NAMED};
use crate::control::lock;
use crate::error::Result;

/// A move in any game. It is also the type of a cell, numbered in reading order, and in most board
/// games a move has the number of its cell. A game's own numbers are below 4,096.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Move(pub u16);

impl Move {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
    }

    /// The move with this name, in a game without a grid.
    pub fn named(name: &str) -> Result<Self> {
        named_moves::number(name).map(Self)
    }

    /// `None` unless it was made by [`Self::named`].
    #[inline]
    pub fn name(self) -> Option<MoveWord> {
        named_moves::named(self.0).map(|it| it.name)
    }

    /// A number for the move that is the same in every process.
    #[inline]
    pub fn id(self) -> u64 {
        named_moves::named(self.0).map_or(self.0.into(), |it| it.digest >> 1)
    }
}

impl Ord for Move {
    #[inline]
    fn cmp(&self, other: &Self) -> Ordering {
        match self.0 < FIRST_NAMED || other.0 < FIRST_NAMED {
            true => self.0.cmp(&other.0),
            false => named_moves::compare(self.0, other.0),
        }
    }
}

impl PartialOrd for Move {
    #[inline]
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

/// A move as it is written. It needs no allocation, since a request to a bot names every move.
pub type MoveWord = &'static str;

/// A name that lasts as long as the process. Each is stored once, however often it is asked for.
pub fn intern(name: &str) -> MoveWord {
    static NAMES: Mutex<BTreeSet<MoveWord>> = Mutex::new(BTreeSet::new());
    let mut names = lock(&NAMES);
    names.get(name).copied().unwrap_or_else(|| {
        let kept = name.to_owned().leak();
        names.insert(kept);
        kept
    })
}

/// A number as the name of a move.
pub fn number_name(number: usize) -> MoveWord {
    static SMALL: LazyLock<[String; 32]> =
        LazyLock::new(|| std::array::from_fn(|number| number.to_string()));
    SMALL.get(number).map_or_else(|| intern(&number.to_string()), String::as_str)
}

/// A square as its column's letter and its row's number, with row 1 on top.
pub fn square_name(square: Move, width: usize) -> MoveWord {
    static SMALL: LazyLock<Vec<Vec<String>>> = LazyLock::new(|| {
        Vec::from_iter((0..MAX_SIDE).map(|row| (0..MAX_SIDE).map(|x| spell(x, row)).collect()))
    });
    fn spell(column: usize, row: usize) -> String {
        format!("{}{}", char::from(b'a' + column as u8), row + 1)
    }
    let (column, row) = (square.index() % width, square.index() / width);
    let small = SMALL.get(row).and_then(|names| names.get(column));
    small.map_or_else(|| intern(&spell(column, row)), String::as_str)
}
