//! What a position is worth: its threats, their parity, and the lines that may yet become threats.

use tttbench_core::game::{Move, Verdict};
use tttbench_core::search::{Evaluate, Score};

use super::{Bits, ConnectFour, Layout, State, with_layout};

/// A win, less the plies that it takes. The other terms never add up to half of it.
const WIN: i32 = 1_000_000;
/// For each line that the opponent has not blocked.
const OPEN_LINE: i32 = 3;
/// For each empty cell of a line that lacks two stones.
const NEAR_THREAT: i32 = 4;
/// For each cell that would complete a line.
const THREAT: i32 = 14;
/// A bonus for a threat on a row that its owner gets when the board fills up.
const RIGHT_PARITY: i32 = 30;
/// A bonus for a threat directly above another: blocking the lower opens the upper.
const STACKED: i32 = 60;

impl Evaluate for ConnectFour {
    type Accumulator = ();

    #[inline]
    fn evaluate(&self, state: &State, (): ()) -> i32 {
        match state.open {
            0 if state.is_won => -(WIN - i32::from(state.plies)),
            0 => 0,
            _ => with_layout!(self, |layout| layout.compiled(
                self.vectors,
                #[inline(always)]
                |layout| worth(layout, state, self.empties(state))
            )),
        }
    }

    fn score(&self, value: i32) -> Score {
        match value {
            _ if value > WIN / 2 => Score::Proven(Verdict::Win),
            _ if value < -WIN / 2 => Score::Proven(Verdict::Loss),
            _ => Score::Points(value.into()),
        }
    }

    #[inline]
    fn urgent_move(&self, state: &State) -> Option<Move> {
        let (wins, blocks) = self.wins_and_blocks(state);
        [wins, blocks].into_iter().find(|cells| cells.any()).map(|cells| self.column_of(cells))
    }
}

impl ConnectFour {
    /// The playable cells that complete a line of the mover, and those that do so for the opponent.
    #[inline]
    pub(super) fn wins_and_blocks(&self, state: &State) -> (u128, u128) {
        fn in_word<B: Bits>(layout: &Layout<B>, state: &State) -> (u128, u128) {
            let (own, stones) = state.bits::<B>();
            let playable = layout.playable(stones);
            (layout.threats(own, playable).into(), layout.threats(own ^ stones, playable).into())
        }
        with_layout!(self, |layout| in_word(layout, state))
    }
}

/// The value for the mover, in a game that is not over.
#[inline(always)]
fn worth<B: Bits>(layout: &Layout<B>, state: &State, empties: i32) -> i32 {
    let (own, stones) = state.bits::<B>();
    let (theirs, empty) = (own ^ stones, layout.cells ^ stones);
    let (own_threats, their_threats) = (layout.threats(own, empty), layout.threats(theirs, empty));
    if (own_threats & layout.playable(stones)).any() {
        return WIN - (i32::from(state.plies) + 1);
    } else if !layout.safe_moves(stones, their_threats).any() {
        return -(WIN - (i32::from(state.plies) + 2));
    }
    let own_rows = layout.movers_rows(empties);
    prospects(layout, own, empty, own_threats & !(their_threats << 1), own_rows)
        - prospects(layout, theirs, empty, their_threats & !(own_threats << 1), !own_rows)
}

/// One side's terms. `threats` leaves out any that lies directly above a threat of the opponent,
/// since the lower one comes first.
#[inline(always)]
fn prospects<B: Bits>(layout: &Layout<B>, own: B, empty: B, threats: B, own_rows: B) -> i32 {
    OPEN_LINE * layout.lines_across(own | empty)
        + NEAR_THREAT * layout.near_threats(own, empty).count()
        + THREAT * threats.count()
        + RIGHT_PARITY * (threats & own_rows).count()
        + STACKED * (threats & threats << 1).count()
}
