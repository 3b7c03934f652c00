//! The lines that one side can still complete. They are all that the solver knows of a position.

use super::squares::{each, only, several};

#[derive(Clone, Copy)]
pub struct OpenLine {
    pub squares: u64,
    /// How many of the squares are still free.
    pub missing: u32,
}

#[derive(Clone)]
pub struct OpenLines {
    pub(super) lines: Vec<OpenLine>,
    pub(super) free: u64,
}

impl OpenLines {
    /// The lines of `all` that lie within `own` and `free`.
    pub fn new(all: impl Iterator<Item = u64>, own: u64, free: u64) -> Self {
        let open = all.filter(|squares| squares & !(own | free) == 0);
        let lines =
            open.map(|squares| OpenLine { squares, missing: (squares & free).count_ones() });
        Self { lines: lines.collect(), free }
    }

    pub fn is_empty(&self) -> bool {
        self.lines.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = OpenLine> {
        self.lines.iter().copied()
    }

    /// The free squares of `line`.
    pub fn gaps(&self, line: OpenLine) -> u64 {
        line.squares & self.free
    }

    /// The squares, marked or free, that lie on some line.
    pub fn cover(&self) -> u64 {
        self.iter().fold(0, |cover, line| cover | line.squares)
    }

    /// The free squares that lie on some line.
    pub fn live(&self) -> u64 {
        self.cover() & self.free
    }

    /// The free squares of the lines that lack exactly `missing` marks.
    pub fn gaps_of(&self, missing: u32) -> u64 {
        let lines = self.iter().filter(|line| line.missing == missing);
        lines.fold(0, |gaps, line| gaps | line.squares) & self.free
    }

    /// The other free squares of the lines through `square` that lack two marks. If `square` is
    /// free, these are the threats that it would make; if not, the squares that would make one.
    pub fn partners(&self, square: usize) -> u64 {
        let lines =
            self.iter().filter(|line| line.missing == 2 && line.squares & only(square) != 0);
        lines.fold(0, |gaps, line| gaps | line.squares) & self.free & !only(square)
    }

    /// A square that threatens to complete two lines at once, which one move cannot stop.
    pub fn fork(&self) -> Option<usize> {
        each(self.crossings(|line| line.missing == 2))
            .find(|&square| several(self.partners(square)))
    }

    /// The lines after their owner marks `square`.
    ///
    /// A line is dropped when a shorter one needs only a subset of its free squares, since it could
    /// never be completed first.
    pub fn marked(&self, square: usize) -> Self {
        let free = self.free & !only(square);
        let mut lines = Vec::with_capacity(self.lines.len());
        let through = self.iter().filter(|line| line.squares & only(square) != 0);
        lines.extend(through.map(|line| OpenLine { missing: line.missing - 1, ..line }));
        let shortened = lines.len();
        for line in self.iter().filter(|line| line.squares & only(square) == 0) {
            let implies = |short: &OpenLine| short.squares & free & !line.squares == 0;
            if !lines[..shortened].iter().any(implies) {
                lines.push(line);
            }
        }
        Self { lines, free }
    }

    /// The lines after the other side marks `square`.
    pub fn blocked(&self, square: usize) -> Self {
        let mut lines = self.lines.clone();
        lines.retain(|line| line.squares & only(square) == 0);
        Self { lines, free: self.free & !only(square) }
    }

    /// Drops the lines that take more than `moves` to complete.
    pub fn keep_within(&mut self, moves: u32) {
        self.lines.retain(|line| line.missing <= moves);
    }

    /// The free squares that lie on two or more of the `chosen` lines.
    pub(super) fn crossings(&self, chosen: impl Fn(&OpenLine) -> bool) -> u64 {
        let (mut once, mut twice) = (0, 0);
        for line in self.iter().filter(chosen) {
            twice |= once & line.squares;
            once |= line.squares;
        }
        twice & self.free
    }
}
