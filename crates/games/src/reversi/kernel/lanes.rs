//! The algorithms, written once over four lanes that each instruction set supplies.

use super::rays::{INNER, RAYS, STEPS, TURNED};
use crate::reversi::discs::Discs;
use crate::reversi::layout::Layout;
use std::ops::{Add, BitAnd, BitOr, BitXor, Not, Shl, Shr};

/// Four words, one for each line direction, with operators that act on each.
pub trait Lanes:
    Copy
    + BitAnd<Output = Self>
    + BitOr<Output = Self>
    + BitXor<Output = Self>
    + Not<Output = Self>
    + Add<Output = Self>
    + Shl<Output = Self>
    + Shr<Output = Self>
{
    fn words(self) -> [u64; 4];
    /// The bits set in any lane.
    fn union(self) -> u64;
    /// All ones in the lanes that are zero.
    fn where_zero(self) -> Self;
    /// All ones in the lanes greater than `other`'s. The top bits must be clear.
    fn where_above(self, other: Self) -> Self;
    /// For each lane, a bit for each row that has nothing set.
    fn blank_rows(self) -> [u8; 4];
}

/// An instruction set. A value proves that the processor has it.
pub trait Kernel: Copy + Send + Sync {
    type Lanes: Lanes;

    /// Runs `work`, which must be `#[inline(always)]`, compiled for this instruction set.
    fn enter<R>(self, work: impl FnOnce() -> R) -> R;
    fn lanes(self, words: [u64; 4]) -> Self::Lanes;
    /// Sets at least the squares of each lane's line up to its highest bit, and none above.
    fn up_to_highest(self, lanes: Self::Lanes) -> Self::Lanes;

    /// The square of a set that has `skip` others before it.
    #[inline(always)]
    fn nth_square(self, set: u64, skip: u32) -> u32 {
        (0..skip).fold(set, |rest, _| rest & (rest - 1)).trailing_zeros()
    }

    #[inline(always)]
    fn splat(self, word: u64) -> Self::Lanes {
        self.lanes([word; 4])
    }

    /// The squares where the mover can play.
    #[inline(always)]
    fn moves(self, layout: &Layout, discs: Discs) -> u64 {
        let step = self.lanes(STEPS);
        let (up, down) = self.runs(discs.own, discs.other);
        (up << step | down >> step).union() & layout.empty(discs)
    }

    /// The unbroken runs of `through` that start beside `from`, towards high and low bits.
    #[inline(always)]
    fn runs(self, from: u64, through: u64) -> (Self::Lanes, Self::Lanes) {
        let step = self.lanes(STEPS);
        let stride = step + step;
        let from = self.splat(from);
        let through = self.splat(through) & self.lanes(INNER);
        let pairs_up = through & through << step;
        let pairs_down = pairs_up >> step;
        let mut up = through & from << step;
        let mut down = through & from >> step;
        up = up | through & up << step;
        down = down | through & down >> step;
        for _ in 0..2 {
            up = up | pairs_up & up << stride;
            down = down | pairs_down & down >> stride;
        }
        (up, down)
    }

    /// The discs that a move on the empty `square` turns: none if it is illegal.
    #[inline(always)]
    fn flips(self, discs: Discs, square: u32) -> u64 {
        let rays = &RAYS[square as usize % 64];
        let (own, other) = (self.splat(discs.own), self.splat(discs.other));

        // Subtracting one changes the bits up to the nearest square that ends the run.
        let ray = self.lanes(rays.up);
        let ends = ray & !other;
        let reached = (ends ^ (ends + self.splat(u64::MAX))) & ray;
        let up = reached & other & !(reached & own).where_zero();

        // Downwards the nearest end is the highest, and it is the mover's if the mover's ends make
        // the larger number.
        let ray = self.lanes(rays.down);
        let ends = ray & !other;
        let closed = (ends & own).where_above(ends & !own);
        let down = ray & !self.up_to_highest(ends) & closed;

        (up | down).union()
    }

    /// The position after a legal move.
    #[inline(always)]
    fn play(self, discs: Discs, square: u32) -> Discs {
        discs.after(square, self.flips(discs, square))
    }

    /// As [`Self::play`] for a set of one square, or of none for a pass. It takes more steps, but
    /// reads no table, so that a loop over many positions can be vectorised.
    #[inline(always)]
    fn play_by_runs(self, discs: Discs, placed: u64) -> Discs {
        let (step, own) = (self.lanes(STEPS), self.splat(discs.own));
        let (up, down) = self.runs(placed, discs.other);
        let closed_up = up & !(up << step & own).where_zero();
        let closed_down = down & !(down >> step & own).where_zero();
        let flips = (closed_up | closed_down).union();
        Discs { own: discs.other ^ flips, other: discs.own ^ flips ^ placed }
    }

    /// How many discs a move on the only empty `square` turns. A square without one of the
    /// mover's `own` discs is the opponent's, or lies off the board where nothing closes a run.
    #[inline(always)]
    fn last_flips(self, own: u64, square: u32) -> i32 {
        let square = square as usize % 64;
        let (column, row) = (square % 8, square / 8);
        let lines = self.lanes(RAYS[square].up) | self.lanes(RAYS[square].down);
        let [_, crossing @ ..] = (lines & self.splat(own)).blank_rows();
        let mut turned = TURNED[column][usize::from(!(own >> (8 * row)) as u8)];
        for line in crossing {
            turned += TURNED[row][usize::from(line)];
        }
        turned.into()
    }

    /// Those of `side`'s discs that no play can turn. It may miss some.
    #[inline(always)]
    fn stable(self, layout: &Layout, side: u64, empty: u64) -> u64 {
        let step = self.lanes(STEPS);
        let (up, down) = self.runs(empty, u64::MAX);
        let exposed = (up | down) & !self.lanes(layout.line_ends);
        let mut stable = side & !exposed.union();
        loop {
            let anchors = self.splat(stable);
            let grown = side & !(exposed & !(anchors << step | anchors >> step)).union();
            if grown == stable {
                return stable;
            }
            stable = grown;
        }
    }
}
