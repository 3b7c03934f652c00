//! A key that positions share if they differ only in stones that no longer matter.

use crate::connect4::{Bits, Layout};

/// The key of the position in which each stone of `own` that can neither make a line nor block one
/// belongs to the other side. Both sides have the same lines left there, so it has the same score.
#[inline(always)]
pub fn without_dead_stones<B: Bits>(layout: &Layout<B>, own: B, stones: B, reachable: B) -> B {
    let makers = own & in_unfinished_lines(layout, own, stones, reachable);
    let blockers = own & in_unfinished_lines(layout, stones ^ makers, stones, reachable);
    layout.key(makers | blockers, stones)
}

/// The cells of the lines that consist of `held` stones and at least one reachable cell.
#[inline(always)]
fn in_unfinished_lines<B: Bits>(layout: &Layout<B>, held: B, stones: B, reachable: B) -> B {
    let mut cells = B::NONE;
    for step in layout.steps() {
        let starts = layout.line_starts(held | reachable, step) & !layout.line_starts(stones, step);
        cells = cells | layout.line_cells(starts, step);
    }
    cells
}
