//! The discs on a board, as two bitboards.
//!
//! A square is a bit, in reading order. Smaller boards lie in the middle of the word, so the
//! start, the quadrants and the mirror images are the same for every size.
//!
//! ```text
//!  0  1  2  3  4  5  6  7
//!  8  9 10 11 12 13 14 15      6x6 runs from 9 to 54
//! 16 17 18 19 20 21 22 23      4x4 runs from 18 to 45
//!           ...
//! 56 57 58 59 60 61 62 63
//! ```

/// The discs of the side to move and of its opponent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct Discs {
    pub own: u64,
    pub other: u64,
}

impl Discs {
    /// The four discs that a game starts with, Black to move.
    pub const START: Self = Self { own: 1 << 28 | 1 << 35, other: 1 << 27 | 1 << 36 };

    /// The same discs with the other side to move.
    #[inline(always)]
    pub fn passed(self) -> Self {
        Self { own: self.other, other: self.own }
    }

    /// The position after the mover takes `square` and turns `flips`.
    #[inline(always)]
    pub fn after(self, square: u32, flips: u64) -> Self {
        Self { own: self.other ^ flips, other: self.own ^ flips ^ 1 << square }
    }

    /// The eight mirror images, these discs first.
    #[inline]
    pub fn images(self) -> [Self; 8] {
        let [a, b] = [self, self.map(transpose)];
        let [c, d] = [a, b].map(|discs| discs.map(mirror_columns));
        let [e, f, g, h] = [a, b, c, d].map(|discs| discs.map(u64::swap_bytes));
        [a, b, c, d, e, f, g, h]
    }

    #[inline]
    fn map(self, image: impl Fn(u64) -> u64) -> Self {
        Self { own: image(self.own), other: image(self.other) }
    }
}

#[inline]
fn mirror_columns(set: u64) -> u64 {
    set.reverse_bits().swap_bytes()
}

/// Mirrors in the a1-h8 diagonal, by swapping ever smaller blocks across it.
#[inline]
fn transpose(mut set: u64) -> u64 {
    for (distance, block) in
        [(28, 0x0000_0000_f0f0_f0f0), (14, 0x0000_cccc_0000_cccc), (7, 0x00aa_00aa_00aa_00aa)]
    {
        let differing = (set ^ set >> distance) & block;
        set ^= differing | differing << distance;
    }
    set
}

/// The squares of a set, in reading order.
#[derive(Clone, Copy)]
pub struct Squares(pub u64);

impl Iterator for Squares {
    type Item = u32;

    #[inline(always)]
    fn next(&mut self) -> Option<u32> {
        if self.0 == 0 {
            return None;
        }
        let square = self.0.trailing_zeros();
        self.0 &= self.0 - 1;
        Some(square)
    }

    fn size_hint(&self) -> (usize, Option<usize>) {
        let left = self.0.count_ones() as usize;
        (left, Some(left))
    }
}
