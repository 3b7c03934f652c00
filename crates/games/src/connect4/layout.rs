//! Where each cell is in a word, and the sets of cells that the rules speak of.
//!
//! Columns follow one another from the bottom up. A spare bit above each keeps lines from wrapping
//! round, and catches the carry of an addition. On 7x6:
//!
//! ```text
//! 6 13 20 27 34 41 48   spare
//! 5 12 19 26 33 40 47
//! .  .  .  .  .  .  .
//! 1  8 15 22 29 36 43
//! 0  7 14 21 28 35 42
//! ```

use tttbench_core::vector::Vectors;

use super::{Bits, Shape};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Layout<B> {
    pub width: u32,
    pub height: u32,
    pub in_a_row: u32,
    pub bottom: B,
    /// Every cell, without the spare bits.
    pub cells: B,
    /// The top row, and every second one below it: the even rows, if the height is even.
    pub follower_rows: B,
}

impl<B: Bits> Layout<B> {
    #[inline(always)]
    pub fn new(Shape { width, height, k: in_a_row }: Shape) -> Self {
        let bottom = (0..width).fold(0, |row, column| row | 1u128 << (column * (height + 1)));
        let column = (1u128 << height) - 1;
        let alternate = (u128::MAX / 3) << (1 - height % 2) & column;
        let [bottom, cells, follower_rows] =
            [1, column, alternate].map(|cells| B::truncated(bottom * cells));
        Self { width, height, in_a_row, bottom, cells, follower_rows }
    }

    /// Does `work`, which must be inlined, in code that is compiled for `vectors`. On the standard
    /// board every mask is a constant there. With four in a row, no loop over a line is left to
    /// keep the compiler from using vectors.
    #[inline(always)]
    pub fn compiled<T>(&self, vectors: Vectors, work: impl FnOnce(&Self) -> T) -> T {
        match (B::BITS, self.width, self.height, self.in_a_row) {
            (64, 7, 6, 4) => vectors.run(
                #[inline(always)]
                || work(&Self::new(Shape::STANDARD)),
            ),
            (64, _, _, 4) => vectors.run(
                #[inline(always)]
                || work(&Self { in_a_row: 4, ..*self }),
            ),
            _ => work(self),
        }
    }

    /// How many bits a position's key has.
    pub fn key_bits(&self) -> u32 {
        self.width * (self.height + 1)
    }

    #[inline(always)]
    pub fn column(&self, column: u32) -> B {
        B::truncated((1 << self.height) - 1) << (column * (self.height + 1))
    }

    /// The lowest free cell of each column that has one.
    #[inline(always)]
    pub fn playable(&self, stones: B) -> B {
        (stones + self.bottom) & self.cells
    }

    /// The playable cells after which the opponent, who has these `threats`, cannot win at once.
    #[inline(always)]
    pub fn safe_moves(&self, stones: B, threats: B) -> B {
        let playable = self.playable(stones);
        let blocks = playable & threats;
        (blocks.when(blocks == blocks.lowest()) | playable.when(!blocks.any())) & !(threats >> 1)
    }

    /// The rows that the mover gets if both sides fill the board by answering in the same column:
    /// on 7x6 the odd ones for `o`, and the even ones for `x`.
    #[inline(always)]
    pub fn movers_rows(&self, empties: i32) -> B {
        self.follower_rows ^ self.cells.when(empties % 2 == 0)
    }

    /// A number that tells positions apart: one side's stones, under a marker on each column.
    #[inline(always)]
    pub fn key(&self, own: B, stones: B) -> B {
        own | (stones + self.bottom)
    }

    /// The columns in reverse order, with their spare bits.
    #[inline(always)]
    pub fn mirrored(&self, bits: B) -> B {
        let (stride, mut image) = (self.height + 1, B::NONE);
        for column in 0..self.width {
            image = image << stride | bits >> (column * stride) & B::truncated((1 << stride) - 1);
        }
        image
    }

    /// In each column, the cells up to and including the lowest of `limits`; all, if it has none.
    #[inline(always)]
    pub fn up_to(&self, limits: B) -> B {
        let capped = limits | self.bottom << self.height;
        (capped ^ (capped - self.bottom)) & self.cells
    }

    /// The whole columns that hold one of `cells`.
    #[inline(always)]
    pub fn columns_of(&self, cells: B) -> B {
        let carries = (cells + self.cells) & !self.cells;
        carries - (carries >> self.height)
    }

    /// The distance in bits to the next cell of a line: up, across, and along both diagonals.
    #[inline(always)]
    pub fn steps(&self) -> [u32; 4] {
        [1, self.height + 1, self.height, self.height + 2]
    }

    /// The first cell of each line in one direction that lies wholly in `cells`.
    #[inline(always)]
    pub fn line_starts(&self, cells: B, step: u32) -> B {
        if self.in_a_row == 4 {
            let pairs = cells & cells >> step;
            return pairs & pairs >> (2 * step);
        }
        (1..self.in_a_row).fold(cells, |starts, _| starts & starts >> step)
    }

    /// All the cells of the lines that begin at `starts`.
    #[inline(always)]
    pub fn line_cells(&self, starts: B, step: u32) -> B {
        if self.in_a_row == 4 {
            let pairs = starts | starts << step;
            return pairs | pairs << (2 * step);
        }
        (1..self.in_a_row).fold(starts, |cells, _| cells | cells << step)
    }

    #[inline(always)]
    pub fn has_line(&self, cells: B) -> bool {
        let mut starts = B::NONE;
        for step in self.steps() {
            starts = starts | self.line_starts(cells, step);
        }
        starts.any()
    }

    /// How many lines that are not vertical lie in `cells`.
    #[inline(always)]
    pub fn lines_across(&self, cells: B) -> i32 {
        let [_, level, falling, rising] = self.steps();
        self.line_starts(cells, level).count()
            + self.line_starts(cells, falling).count()
            + self.line_starts(cells, rising).count()
    }

    /// The cells of `empty` that would complete a line of `own`, playable or not.
    #[inline(always)]
    pub fn threats(&self, own: B, empty: B) -> B {
        if self.in_a_row != 4 {
            return self.threats_of_any_length(own) & empty;
        }
        let mut threats = own << 1 & own << 2 & own << 3;
        for step in [self.height, self.height + 1, self.height + 2] {
            let (before, after) = (own << step, own >> step);
            threats = threats
                | before & own << (2 * step) & (own << (3 * step) | after)
                | after & own >> (2 * step) & (own >> (3 * step) | before);
        }
        threats & empty
    }

    /// The cells of `empty` in a line, not vertical, that `own` needs at most two more stones for.
    #[inline(always)]
    pub fn near_threats(&self, own: B, empty: B) -> B {
        let mut cells = B::NONE;
        for step in [self.height, self.height + 1, self.height + 2] {
            let starts = self.line_starts(own | empty, step) & self.lacking_two(own, step);
            cells = cells | self.line_cells(starts, step);
        }
        cells & empty
    }

    /// The first cells of the lines in which at most two cells are not in `own`.
    #[inline(always)]
    fn lacking_two(&self, own: B, step: u32) -> B {
        if self.in_a_row == 4 {
            let (both, either) = (own & own >> step, own | own >> step);
            return both | both >> (2 * step) | either & either >> (2 * step);
        }
        let (mut none, mut one, mut two) = (own, self.cells, self.cells);
        for _ in 1..self.in_a_row {
            two = two >> step & own | one >> step;
            one = one >> step & own | none >> step;
            none = none >> step & own;
        }
        two
    }

    fn threats_of_any_length(&self, own: B) -> B {
        let mut threats = B::NONE;
        for step in self.steps() {
            // The first cells of runs that are whole, and of those that lack at most one stone.
            let (mut whole, mut nearly) = (own, self.cells);
            for _ in 1..self.in_a_row {
                nearly = nearly >> step & own | whole >> step & self.cells;
                whole = whole >> step & own;
            }
            threats = threats | self.line_cells(nearly, step);
        }
        threats
    }
}
