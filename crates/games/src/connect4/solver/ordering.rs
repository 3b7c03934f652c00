//! Which move to search first. The weights were tuned for the fewest nodes on random positions of
//! 7x6 with 13 to 20 stones.

use super::node::Moved;
use crate::connect4::{Bits, Layout};

/// For each threat that the opponent need not answer at once.
const THREAT: i32 = 300;
/// A bonus for a threat on the follower's rows.
const FOLLOWER_THREAT: i32 = 50;
const FORCING: i32 = 300;
const STACKED: i32 = 100;
const NEAR_THREAT: i32 = 21;
/// A bonus for a near threat just above a playable cell.
const LOW_NEAR_THREAT: i32 = 28;
const OPPONENT_LINE: i32 = -21;
const FOLLOWER_ROW: i32 = 25;
const TOP_ROW: i32 = 55;

/// What a column gains by its distance from the middle, in half columns.
pub fn column_bonus(off_centre: i32) -> i32 {
    if off_centre < 2 { 80 } else { 24 - 6 * off_centre }
}

#[inline(always)]
pub fn promise<B: Bits>(layout: &Layout<B>, stone: B, position: &Moved<B>) -> i32 {
    let Moved { own, theirs, empty, playable, own_threats, their_threats, .. } = *position;
    let threats = own_threats & !playable & position.reachable(layout) & !(their_threats << 1);
    let near_threats = layout.near_threats(own, empty);
    THREAT * threats.count()
        + FOLLOWER_THREAT * (threats & layout.follower_rows).count()
        + FORCING * i32::from((own_threats & playable).any())
        + STACKED * i32::from((own_threats & own_threats << 1).any())
        + NEAR_THREAT * near_threats.count()
        + LOW_NEAR_THREAT * (near_threats & playable << 1).count()
        + OPPONENT_LINE * layout.lines_across(theirs | empty)
        + FOLLOWER_ROW * i32::from((stone & layout.follower_rows).any())
        + TOP_ROW * i32::from(!(stone << 1 & layout.cells).any())
}
