//! A short alpha-beta search over the evaluation, which tells the solver what to try first.

use arrayvec::ArrayVec;

use super::{DISC, Evaluation, UNBOUNDED};
use crate::games::reversi::{Discs, Kernel, Squares, compiled};

impl<K: Kernel> Evaluation<'_, K> {
    /// The estimate `depth` moves ahead, or a bound on it if that is outside `alpha..beta`.
    #[inline(always)]
    pub fn look_ahead(
        &self,
        discs: Discs,
        depth: u32,
        alpha: i32,
        beta: i32,
        nodes: &mut u64,
    ) -> i32 {
        if depth == 0 {
            self.estimate(discs)
        } else {
            self.best_reply(discs, depth, alpha, beta, nodes)
        }
    }

    fn best_reply(&self, discs: Discs, depth: u32, alpha: i32, beta: i32, nodes: &mut u64) -> i32 {
        compiled!(self.kernel, {
            let (kernel, layout) = (self.kernel, &self.layout);
            let moves = kernel.moves(layout, discs);
            if moves == 0 {
                if kernel.moves(layout, discs.passed()) == 0 {
                    return DISC * layout.margin(discs);
                }
                return -self.best_reply(discs.passed(), depth, -beta, -alpha, nodes);
            }
            let mut best = -UNBOUNDED;
            if depth == 1 {
                for square in Squares(moves) {
                    *nodes += 1;
                    best = best.max(-self.estimate(kernel.play(discs, square)));
                    if best >= beta {
                        break;
                    }
                }
                return best;
            }
            *nodes += u64::from(moves.count_ones());
            let mut children = ArrayVec::<(i32, Discs), 64>::new();
            for square in Squares(moves) {
                let child = kernel.play(discs, square);
                let replies = kernel.moves(layout, child);
                let sort_key = if depth > 2 {
                    self.look_ahead(child, 0, 0, 0, nodes)
                } else {
                    (replies.count_ones() + 2 * (replies & layout.corners).count_ones()) as i32
                };
                children.push((sort_key, child));
            }
            children.sort_unstable_by_key(|&(sort_key, _)| sort_key);
            for &(_, child) in &children {
                best = best.max(-self.look_ahead(child, depth - 1, -beta, -alpha.max(best), nodes));
                if best >= beta {
                    break;
                }
            }
            best
        })
    }
}
