//! A move, and its name.

use std::collections::BTreeSet;
use std::sync::{LazyLock, Mutex};

use crate::control::lock;

/// A move in any game. It is also the type of a cell, numbered in reading order, and in most board
/// games a move has the number of its cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Move(pub u16);

impl Move {
    #[inline]
    pub fn index(self) -> usize {
        self.0.into()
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
        Vec::from_iter((0..16).map(|row| (0..16).map(|column| spell(column, row)).collect()))
    });
    fn spell(column: usize, row: usize) -> String {
        format!("{}{}", char::from(b'a' + column as u8), row + 1)
    }
    let (column, row) = (square.index() % width, square.index() / width);
    let small = SMALL.get(row).and_then(|names| names.get(column));
    small.map_or_else(|| intern(&spell(column, row)), String::as_str)
}
