//! A position as the solver sees it, and the scores that its games can end in.
//!
//! A score is for the mover. A win that leaves `n` cells empty scores `1 + n / 2`, a loss the
//! negative of that, and a draw 0.

use crate::connect4::{Bits, Layout};

/// Beyond every score.
pub const INFINITY: i32 = 64;

#[derive(Clone, Copy)]
pub struct Node<B> {
    pub own: B,
    pub stones: B,
    pub own_threats: B,
    pub their_threats: B,
    /// The playable cells that do not lose at once.
    pub moves: B,
    pub empties: i32,
}

impl<B: Bits> Node<B> {
    pub fn new(layout: &Layout<B>, own: B, stones: B) -> Self {
        let empty = layout.cells ^ stones;
        let (own_threats, their_threats) =
            (layout.threats(own, empty), layout.threats(own ^ stones, empty));
        let moves = layout.safe_moves(stones, their_threats);
        Self { own, stones, own_threats, their_threats, moves, empties: empty.count() }
    }

    pub fn after(&self, layout: &Layout<B>, stone: B) -> Self {
        Self::new(layout, self.own ^ self.stones, self.stones | stone)
    }

    /// The score of a win with the stone that is played in `plies` plies, or 0 if there is no room.
    #[inline(always)]
    pub fn win_in(&self, plies: i32) -> i32 {
        (self.empties - plies + 2).max(0) >> 1
    }

    /// The score, if one of the next two stones settles it. Only other nodes are searched.
    pub fn immediate_score(&self, layout: &Layout<B>) -> Option<i32> {
        match () {
            () if (self.own_threats & layout.playable(self.stones)).any() => Some(self.win_in(1)),
            () if !self.moves.any() => Some(-self.win_in(2)),
            () => None,
        }
    }
}

/// A position just after a move, seen by the side that made it.
#[derive(Clone, Copy)]
pub struct Moved<B> {
    pub own: B,
    pub theirs: B,
    pub empty: B,
    pub playable: B,
    pub own_threats: B,
    /// The opponent's threats, which may include the cell that was just filled.
    pub their_threats: B,
    pub empties: i32,
}

impl<B: Bits> Moved<B> {
    #[inline(always)]
    pub fn new(layout: &Layout<B>, node: &Node<B>, stone: B) -> Self {
        let (own, stones) = (node.own | stone, node.stones | stone);
        let empty = layout.cells ^ stones;
        Self {
            own,
            theirs: node.own ^ node.stones,
            empty,
            playable: layout.playable(stones),
            own_threats: layout.threats(own, empty),
            their_threats: node.their_threats,
            empties: node.empties - 1,
        }
    }

    /// The empty cells that the game can get to. It ends on a cell that wins for both sides, and on
    /// the upper of two threats that lie one above the other.
    #[inline(always)]
    pub fn reachable(&self, layout: &Layout<B>) -> B {
        let (own, theirs) = (self.own_threats, self.their_threats & self.empty);
        self.empty & layout.up_to(own & theirs | own & own << 1 | theirs & theirs << 1)
    }
}
