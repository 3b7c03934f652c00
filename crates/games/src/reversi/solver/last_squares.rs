//! The end of the search, where a table or a sorted list of moves would cost more than it saves.

use super::shared::{EndgameSearch, NO_MOVE};
use crate::reversi::{Discs, Kernel, compiled, with_neighbours};

/// Each square with its neighbours. A move needs an opposing disc among them.
static AROUND: [u64; 64] = {
    let mut around = [0; 64];
    let mut square = 0;
    while square < 64 {
        around[square] = with_neighbours(1 << square);
        square += 1;
    }
    around
};

/// The quadrants with an odd number of empty squares. Who moves first there tends to move last.
#[inline(always)]
pub fn odd_quadrants(empty: u64) -> u64 {
    // Fold each quadrant onto its first square, then spread what is left back over it.
    let mut odd = empty;
    for distance in [16, 8, 2, 1] {
        odd ^= odd >> distance;
    }
    (odd & 0x0000_0011_0000_0011) * 0x0f0f_0f0f
}

/// Tries each listed square, searching on with its expression, until one fails high.
/// `$stuck` is the result when none is legal.
macro_rules! try_squares {
    ($search:ident, $discs:ident, $threshold:ident, |$child:ident| $($square:ident => $reply:expr,)* _ => $stuck:expr) => {{
        let mut best = NO_MOVE;
        $(if let Some($child) = $search.try_move($discs, $square) {
            $search.nodes += 1;
            best = best.max(-$reply);
            if best > $threshold {
                return best;
            }
        })*
        if best == NO_MOVE { $stuck } else { best }
    }};
}

impl<K: Kernel> EndgameSearch<'_, K> {
    /// Searches a position with few empty squares, trying odd quadrants first.
    #[inline(always)]
    pub fn by_parity(&mut self, discs: Discs, threshold: i32) -> i32 {
        if self.empties(discs) == 4 {
            self.last_four(discs, threshold)
        } else {
            self.in_parity_order(discs, threshold)
        }
    }

    fn in_parity_order(&mut self, discs: Discs, threshold: i32) -> i32 {
        compiled!(self.kernel(), {
            if let Some(ceiling) = self.stability_cutoff(discs, threshold) {
                return ceiling;
            }
            let moves = self.moves(discs);
            if moves == 0 {
                return self.pass(discs, threshold);
            }
            let odd = odd_quadrants(self.layout().empty(discs));
            let corners = self.layout().corners;
            let mut best = NO_MOVE;
            let mut left = moves;
            while left != 0 {
                let square = prefer(prefer(left, odd), corners).trailing_zeros();
                left ^= 1 << square;
                let child = self.kernel().play(discs, square);
                self.nodes += 1;
                best = best.max(-self.by_parity(child, -threshold));
                if best > threshold {
                    break;
                }
            }
            best
        })
    }

    fn pass(&mut self, discs: Discs, threshold: i32) -> i32 {
        compiled!(self.kernel(), {
            if self.moves(discs.passed()) == 0 {
                return self.layout().margin(discs);
            }
            -self.by_parity(discs.passed(), -threshold)
        })
    }

    #[inline(always)]
    fn last_four(&mut self, discs: Discs, threshold: i32) -> i32 {
        compiled!(self.kernel(), {
            if let Some(ceiling) = self.stability_cutoff(discs, threshold) {
                return ceiling;
            }
            let mut left = self.layout().empty(discs);
            let odd = odd_quadrants(left);
            let mut order = [0; 4];
            for square in &mut order {
                *square = prefer(left, odd).trailing_zeros();
                left ^= 1 << *square;
            }
            let [a, b, c, d] = order;
            try_squares!(self, discs, threshold, |child|
                a => self.last_three(child, -threshold, b, c, d),
                b => self.last_three(child, -threshold, a, c, d),
                c => self.last_three(child, -threshold, d, a, b),
                d => self.last_three(child, -threshold, c, a, b),
                _ => self.pass(discs, threshold)
            )
        })
    }

    #[inline(always)]
    fn last_three(&mut self, discs: Discs, threshold: i32, a: u32, b: u32, c: u32) -> i32 {
        compiled!(self.kernel(), {
            try_squares!(self, discs, threshold, |child|
                a => self.last_two(child, -threshold, b, c),
                b => self.last_two(child, -threshold, a, c),
                c => self.last_two(child, -threshold, a, b),
                _ => if self.moves(discs.passed()) == 0 {
                    self.layout().margin(discs)
                } else {
                    -self.last_three(discs.passed(), -threshold, a, b, c)
                }
            )
        })
    }

    #[inline(always)]
    fn last_two(&mut self, discs: Discs, threshold: i32, a: u32, b: u32) -> i32 {
        try_squares!(self, discs, threshold, |child|
            a => self.last_one(child, -threshold, b),
            b => self.last_one(child, -threshold, a),
            _ => -self.last_two_after_pass(discs.passed(), -threshold, a, b)
        )
    }

    #[inline(always)]
    fn last_two_after_pass(&mut self, discs: Discs, threshold: i32, a: u32, b: u32) -> i32 {
        try_squares!(self, discs, threshold, |child|
            a => self.last_one(child, -threshold, b),
            b => self.last_one(child, -threshold, a),
            _ => self.layout().margin(discs)
        )
    }

    #[inline(always)]
    fn last_one(&self, discs: Discs, threshold: i32, square: u32) -> i32 {
        // The margin if the mover got the square and nothing were turned.
        let margin = 2 * discs.own.count_ones() as i32 + 2 - self.layout().area;
        let won = self.kernel().last_flips(discs.own, square);
        if won != 0 {
            return margin + 2 * won;
        }
        // The opponent's move can only lower the margin.
        if margin < threshold {
            return margin;
        }
        let lost = self.kernel().last_flips(discs.other, square);
        if lost != 0 || margin <= 0 { margin - 2 - 2 * lost } else { margin }
    }

    #[inline(always)]
    fn try_move(&self, discs: Discs, square: u32) -> Option<Discs> {
        if AROUND[square as usize % 64] & discs.other == 0 {
            return None;
        }
        let flips = self.kernel().flips(discs, square);
        (flips != 0).then(|| discs.after(square, flips))
    }
}

/// The squares of `set` that are `preferred`, or all of it if none is.
#[inline(always)]
fn prefer(set: u64, preferred: u64) -> u64 {
    std::hint::select_unpredictable(set & preferred != 0, set & preferred, set)
}
