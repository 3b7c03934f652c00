//! The board as a bit set for each seat.
//!
//! ```text
//!    a b c
//! 1  0 1 2     A square's bit is its number in reading order.
//! 2  3 4 5     One word holds 64 squares, four hold 15x15, and seven 20x20.
//! 3  6 7 8
//! ```

use std::array::from_fn;
use std::hint::select_unpredictable;

use tttbench_core::game::{Move, Squares};

use super::{Board, Geometry};

#[derive(Clone, Copy, Debug)]
pub struct Bits<const W: usize>([[u64; W]; 2]);

impl<const W: usize> Board<W> for Bits<W> {
    const EMPTY: Self = Self([[0; W]; 2]);

    #[inline]
    fn place(&mut self, geometry: &Geometry<W>, square: Move, seat: usize) -> bool {
        let bit = 1 << (square.0 % 64);
        if W == 1 {
            // Indexing by the seat would move the board out of the registers.
            let [first, second] = [self.0[0][0], self.0[1][0]];
            let held = select_unpredictable(seat == 0, first, second) | bit;
            self.0[0][0] = select_unpredictable(seat == 0, held, first);
            self.0[1][0] = select_unpredictable(seat == 0, second, held);
            return has_line(geometry, held);
        }
        let held = &mut self.0[seat];
        held[square.index() / 64 % W] |= bit;
        let is_held = |line: &Squares<W>| (0..W).all(|i| line.0[i] & !held[i] == 0);
        geometry.lines_through(square).iter().any(is_held)
    }

    #[inline]
    fn free(&self, geometry: &Geometry<W>) -> Squares<W> {
        geometry.squares - (Squares(self.0[0]) | Squares(self.0[1]))
    }

    #[inline]
    fn marks(&self, _: &Geometry<W>) -> [Squares<W>; 2] {
        [Squares(self.0[0]), Squares(self.0[1])]
    }
}

/// Shifts the marks onto the first squares of their lines. It takes the same steps whichever square
/// was played, so no branch is mispredicted.
#[inline]
fn has_line<const W: usize>(geometry: &Geometry<W>, held: u64) -> bool {
    if let Some(&known) = geometry.has_line.get(held as usize) {
        return known;
    }
    let mut runs = [held; 4];
    for _ in 1..geometry.shape.k {
        runs = from_fn(|way| runs[way] & runs[way] >> geometry.directions[way].0);
    }
    (0..4).fold(0, |any, way| any | runs[way] & geometry.directions[way].1.0[0]) != 0
}
