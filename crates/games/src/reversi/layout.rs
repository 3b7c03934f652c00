//! Where a board of each size lies in the 64-bit bitboard.

use std::fmt;

use tttbench_core::error::{Result, refuse};
use tttbench_core::game::{Move, MoveSet};
use tttbench_core::text::quoted;

use super::discs::Discs;

const FIRST_COLUMN: u64 = 0x0101_0101_0101_0101;
const LAST_COLUMN: u64 = FIRST_COLUMN << 7;

/// The squares of a board of one size.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout {
    /// Squares along a side.
    pub size: u32,
    /// Squares in all, which is also the widest margin.
    pub area: i32,
    pub squares: u64,
    pub corners: u64,
    /// For each line direction of the kernels, the squares that end such a line.
    pub line_ends: [u64; 4],
}

impl Layout {
    /// `size` is 4, 6 or 8.
    pub const fn new(size: u32) -> Self {
        let inset = (8 - size) / 2;
        let top = ((1 << size) - 1) << (9 * inset);
        let left = FIRST_COLUMN >> (8 * (8 - size)) << (9 * inset);
        let rows = top | top << (8 * (size - 1));
        let columns = left | left << (size - 1);
        Self {
            size,
            area: (size * size) as i32,
            squares: left * ((1 << size) - 1),
            corners: rows & columns,
            line_ends: [columns, rows, rows | columns, rows | columns],
        }
    }

    /// Reads what follows `reversi:` in a game's name.
    pub fn parse(size: &str) -> Result<Self> {
        match size.trim() {
            "" | "8" => Ok(Self::new(8)),
            "6" => Ok(Self::new(6)),
            "4" => Ok(Self::new(4)),
            size => refuse!("Reversi is played on boards of size 4, 6 or 8, not {}", quoted(size)),
        }
    }

    /// The square that a move takes. Moves count this board's own squares in reading order.
    #[inline(always)]
    pub fn square(&self, mv: Move) -> u32 {
        let index = u32::from(mv.0);
        if self.size == 8 {
            return index;
        }
        self.squares.trailing_zeros() + index / self.size * 8 + index % self.size
    }

    pub fn move_at(&self, square: u32) -> Move {
        Move((self.squares & ((1 << square) - 1)).count_ones() as u16)
    }

    /// The moves that take a set of squares.
    #[inline]
    pub fn move_set(&self, squares: u64) -> MoveSet {
        let rows = (squares >> self.squares.trailing_zeros()).to_le_bytes();
        let closed_up = || rows.iter().rev().fold(0, |set, &row| set << self.size | u64::from(row));
        MoveSet::of_bits(if self.size == 8 { squares } else { closed_up() })
    }

    /// The outermost squares.
    #[inline(always)]
    pub fn rim(&self) -> u64 {
        self.line_ends[3]
    }

    #[inline(always)]
    pub fn empty(&self, discs: Discs) -> u64 {
        self.squares & !(discs.own | discs.other)
    }

    /// The mover's final margin if the game ends here. Empty squares go to the winner.
    #[inline(always)]
    pub fn margin(&self, discs: Discs) -> i32 {
        let (own, other) = (discs.own.count_ones() as i32, discs.other.count_ones() as i32);
        own - other + (own - other).signum() * (self.area - own - other)
    }
}

impl fmt::Display for Layout {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        if self.size == 8 { write!(out, "reversi") } else { write!(out, "reversi:{}", self.size) }
    }
}

/// A set together with the squares that touch it by a side or a corner.
#[inline(always)]
pub const fn with_neighbours(set: u64) -> u64 {
    let wide = set | (set & !LAST_COLUMN) << 1 | (set & !FIRST_COLUMN) >> 1;
    wide | wide << 8 | wide >> 8
}
