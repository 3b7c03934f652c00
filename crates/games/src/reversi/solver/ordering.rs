//! The order in which the solver tries moves. A good one leaves most of the tree unsearched.

use super::last_squares::odd_quadrants;
use super::search::SORTED_FROM;
use super::shared::EndgameSearch;
use super::shared::{Child, Children};
use crate::reversi::patterns::{DISC, UNBOUNDED};
use crate::reversi::{Discs, Kernel, Squares, compiled};

// What counts for or against trying a move early.
const REPLY: i32 = 64;
const ODD_QUADRANT: i32 = 35;
const CORNER: i32 = 48;
const ESTIMATED_DISC: i32 = 24;
/// This many discs from the threshold, a position's result is hardly in doubt.
const CLEAR_LEAD: i32 = 10;

impl<K: Kernel> EndgameSearch<'_, K> {
    #[inline(always)]
    pub fn child(&mut self, discs: Discs, square: u32) -> Child {
        self.nodes += 1;
        let discs = self.kernel().play(discs, square);
        Child { discs, replies: self.moves(discs), square, cost: 0 }
    }

    /// Lists the moves, fastest first: few replies mean a small tree, and often a good move.
    #[inline(always)]
    pub fn list_children(&mut self, discs: Discs, moves: u64, children: &mut Children) {
        let layout = *self.layout();
        let empty = layout.empty(discs);
        let odd = odd_quadrants(empty);
        for square in Squares(moves) {
            let mut child = self.child(discs, square);
            if empty.count_ones() > SORTED_FROM {
                tttbench_core::vector::prefetch(self.table.bucket(child.discs));
            }
            let among = |set: u64| (set >> square & 1) as i32;
            let replies =
                child.replies.count_ones() + (child.replies & layout.corners).count_ones();
            child.cost =
                REPLY * replies as i32 - ODD_QUADRANT * among(odd) - CORNER * among(layout.corners);
            children.0.push(child);
        }
    }

    /// Adds a shallow search's value to each move's cost. With more empty squares it looks deeper.
    pub fn rank_by_evaluation(
        &mut self,
        discs: Discs,
        children: &mut Children,
        empties: u32,
        threshold: i32,
    ) {
        compiled!(self.kernel(), {
            let node = self.patterns.node(discs);
            let mut depth = empties.saturating_sub(16).min(16) / 2;
            if depth > 0 && self.patterns.estimate(&node) > DISC * (threshold + CLEAR_LEAD) {
                depth = depth.saturating_sub(2);
            }
            // Moves far below the threshold need not be told apart.
            let window = [-UNBOUNDED, DISC * (CLEAR_LEAD - threshold)];
            for child in &mut children.0 {
                let after = self.patterns.after(&node, child.square, discs.other ^ child.discs.own);
                let estimate = self.patterns.look_ahead(&after, depth, window, &mut self.nodes);
                child.cost += estimate * ESTIMATED_DISC / DISC;
            }
        })
    }
}
