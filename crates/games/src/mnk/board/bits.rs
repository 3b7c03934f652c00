//! The board as a bit set for each seat.
//!
//! ```text
//!    a b c
//! 1  0 1 2     A square's bit is its number in reading order.
//! 2  3 4 5     One word holds 64 squares, and four hold 15x15.
//! 3  6 7 8
//! ```

use std::array::from_fn;
use std::hint::select_unpredictable;

use tttbench_core::game::{Move, Squares};

use super::{Board, Geometry};

#[derive(Clone, Copy, Debug)]
pub struct Bits<const WORDS: usize>([[u64; WORDS]; 2]);

impl<const WORDS: usize> Bits<WORDS> {
    #[inline]
    fn set(word: impl Fn(usize) -> u64) -> Squares {
        Squares(from_fn(|i| if i < WORDS { word(i) } else { 0 }))
    }
}

impl<const WORDS: usize> Board for Bits<WORDS> {
    type Key = [[u64; WORDS]; 2];

    const EMPTY: Self = Self([[0; WORDS]; 2]);

    #[inline]
    fn place(&mut self, geometry: &Geometry, square: Move, seat: usize) -> bool {
        let bit = 1 << (square.0 % 64);
        if WORDS == 1 {
            // Indexing by the seat would move the board out of the registers.
            let [first, second] = [self.0[0][0], self.0[1][0]];
            let held = select_unpredictable(seat == 0, first, second) | bit;
            self.0[0][0] = select_unpredictable(seat == 0, held, first);
            self.0[1][0] = select_unpredictable(seat == 0, second, held);
            return has_line(geometry, held);
        }
        let held = &mut self.0[seat];
        held[square.index() / 64 % WORDS] |= bit;
        let is_held = |line: &Squares| (0..WORDS).all(|i| line.0[i] & !held[i] == 0);
        geometry.lines_through(square).iter().any(is_held)
    }

    #[inline]
    fn free(&self, geometry: &Geometry) -> Squares {
        Self::set(|i| geometry.squares.0[i] & !(self.0[0][i] | self.0[1][i]))
    }

    #[inline]
    fn marks(&self, _: &Geometry) -> [Squares; 2] {
        [Self::set(|i| self.0[0][i]), Self::set(|i| self.0[1][i])]
    }

    #[inline]
    fn key([first, second]: [Squares; 2]) -> Self::Key {
        [from_fn(|i| first.0[i]), from_fn(|i| second.0[i])]
    }
}

/// Shifts the marks onto the first squares of their lines. It takes the same steps whichever square
/// was played, so no branch is mispredicted.
#[inline]
fn has_line(geometry: &Geometry, held: u64) -> bool {
    if let Some(&known) = geometry.has_line.get(held as usize) {
        return known;
    }
    let mut runs = [held; 4];
    for _ in 1..geometry.shape.k {
        runs = from_fn(|way| runs[way] & runs[way] >> geometry.directions[way].0);
    }
    (0..4).fold(0, |any, way| any | runs[way] & geometry.directions[way].1.0[0]) != 0
}
