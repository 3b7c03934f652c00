//! A short alpha-beta search over the patterns, which tells the solver what to try first.

use arrayvec::ArrayVec;

use super::{DISC, Node, Patterns, UNBOUNDED};
use crate::reversi::{Kernel, Squares, compiled};

/// The squares that are most often good come first: the corners and the middle, then the edges, and
/// then the corners' neighbours.
const REGIONS: [u64; 3] = [0x8100_3c3c_3c3c_0081, 0x3c3c_c3c3_c3c3_3c3c, 0x42c3_0000_0000_c342];

impl<K: Kernel> Patterns<'_, K> {
    /// The estimate `depth` moves ahead, or a bound on it if that is outside the window.
    #[inline(always)]
    pub fn look_ahead(&self, node: &Node, depth: u32, window: [i32; 2], nodes: &mut u64) -> i32 {
        if depth == 0 { self.estimate(node) } else { self.best_reply(node, depth, window, nodes) }
    }

    fn best_reply(&self, node: &Node, depth: u32, [alpha, beta]: [i32; 2], nodes: &mut u64) -> i32 {
        compiled!(self.kernel, {
            let (moves, mut best) = (self.moves(node.discs), -UNBOUNDED);
            if moves == 0 && self.moves(node.discs.passed()) == 0 {
                return DISC * self.layout.margin(node.discs);
            } else if moves == 0 {
                return -self.best_reply(&self.passed(node), depth, [-beta, -alpha], nodes);
            } else if depth == 1 {
                for region in REGIONS {
                    for square in Squares(moves & region) {
                        *nodes += 1;
                        best = best.max(-self.estimate(&self.child(node, square)));
                        if best >= beta {
                            return best;
                        }
                    }
                }
                return best;
            }
            *nodes += u64::from(moves.count_ones());
            let mut order = ArrayVec::<(i32, u32), 64>::new();
            for square in Squares(moves) {
                order.push((self.estimate(&self.child(node, square)), square));
            }
            order.sort_unstable();
            for &(_, square) in &order {
                let (child, window) = (self.child(node, square), [-beta, -alpha.max(best)]);
                best = best.max(-self.best_reply(&child, depth - 1, window, nodes));
                if best >= beta {
                    break;
                }
            }
            best
        })
    }
}
