//! What a side is sure of if it only ever answers on top of the opponent's stone (Allis, 1988).
//!
//! In a column with an even number of empty cells, the follower thus gets every second one. Columns
//! with an odd number go in pairs: when the opponent takes the playable cell of one, the follower
//! takes the playable cell of the other, and both are even. If the opponent then gets no line, it
//! cannot win.

use std::hint::select_unpredictable;

use super::node::{INFINITY, Moved};
use crate::connect4::{Bits, Layout};

/// A lower bound on the score of the side that has just moved; `-INFINITY` if following up may
/// lose.
#[inline(always)]
pub fn min_score<B: Bits>(layout: &Layout<B>, position: &Moved<B>) -> i32 {
    let Moved { own, theirs, empty, playable, own_threats, empties, .. } = *position;
    // One odd column is left without a partner. A threat on the opponent's rows mends that: its
    // column in effect ends there, and so changes its parity.
    let is_odd = empties % 2 == 1;
    let odd_threat = (own_threats & !playable & !layout.follower_rows).when(is_odd).lowest();
    let claimed = (layout.follower_rows ^ layout.columns_of(odd_threat)) & empty & !playable;

    let wins = own_threats & claimed;
    let played = layout.up_to(wins);
    let is_safe =
        (!is_odd | odd_threat.any()) & !layout.has_line(theirs | empty & played & !claimed);

    // The opponent fills all else first, and then must play under one of the threats.
    let lowest_wins = wins & played;
    let spared = (empty & !played | lowest_wins | lowest_wins >> 1).count();
    let score = (spared >> 1).max(layout.has_line(own | claimed).into());
    select_unpredictable(is_safe, score, -INFINITY)
}
