//! Which mark people call the first player. Internally, and in all data, that mark is always `o`.
//!
//! The choice belongs to the thread, since nearly everything that reads or writes text needs it.

use std::borrow::Cow;
use std::cell::Cell;
use std::str::FromStr;

use serde::Serializer;

use super::one_of;
use crate::error::{Error, Result};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Marks {
    #[default]
    Ox,
    Xo,
}

thread_local! {
    static CURRENT: Cell<Marks> = const { Cell::new(Marks::Ox) };
}

/// Placeholders for `o` and `x` in a message. Users' text cannot hold them, since its control
/// characters are escaped.
const TAGS: [char; 2] = ['\u{1}', '\u{2}'];

impl Marks {
    pub fn current() -> Self {
        CURRENT.get()
    }

    /// Makes these the marks of this thread.
    pub fn adopt(self) {
        CURRENT.set(self);
    }

    pub fn during<T>(self, work: impl FnOnce() -> T) -> T {
        let before = CURRENT.replace(self);
        let result = work();
        before.adopt();
        result
    }
}

impl FromStr for Marks {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        one_of(typed, "order of marks", &[Self::Ox, Self::Xo], |marks| ["ox", "xo"][marks as usize])
    }
}

/// A side's name or a board, as people see it. The function is its own inverse.
pub fn shown(text: &str) -> Cow<'_, str> {
    match Marks::current() == Marks::Xo && is_marks(text) {
        true => text.chars().map(swapped).collect(),
        false => text.into(),
    }
}

/// The two seats' marks, as people see them.
pub fn shown_pair(marks: [char; 2]) -> [char; 2] {
    if Marks::current() == Marks::Xo && marks == ['o', 'x'] { ['x', 'o'] } else { marks }
}

/// Shows one of our own sentences, in which every lone `o` and `x` is a mark.
pub fn shown_sentence(sentence: &str) -> String {
    let word = |piece| match str::trim_end_matches(piece, [' ', ',', ';']) {
        mark @ ("o" | "x") => shown(mark).into_owned() + &piece[1..],
        _ => piece.to_owned(),
    };
    sentence.split_inclusive(' ').map(word).collect()
}

/// A side's name or a board, for a message that goes to both people and programs.
pub fn tagged(text: &str) -> String {
    let tag = |mark| "ox".find(mark).filter(|_| is_marks(text)).map_or(mark, |seat| TAGS[seat]);
    text.chars().map(tag).collect()
}

/// Replaces the placeholders that [`tagged`] put in a message by the current marks.
pub fn untagged(message: &str) -> String {
    let marks = shown_pair(['o', 'x']);
    let untag = |c| TAGS.iter().position(|&tag| tag == c).map_or(c, |seat| marks[seat]);
    message.chars().map(untag).collect()
}

pub fn serialize_untagged<S: Serializer>(message: &str, out: S) -> Result<S::Ok, S::Error> {
    out.serialize_str(&untagged(message))
}

fn swapped(mark: char) -> char {
    match mark {
        'o' => 'x',
        'x' => 'o',
        other => other,
    }
}

/// Whether `text` has only marks. A board that names its mover does not count, since `x` moves
/// first in such games anyway.
fn is_marks(text: &str) -> bool {
    text.chars().all(|c| "ox./".contains(c))
}
