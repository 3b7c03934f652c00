//! Closes in on a position's exact margin, one bar at a time.

use super::evaluation::DISC;
use super::lookahead::UNBOUNDED;
use super::search::{Abandoned, Best, Search};
use crate::games::reversi::{Discs, Kernel, compiled};

impl<K: Kernel> Search<'_, K> {
    /// The margin of an unfinished position, and a square that gets it unless the mover must pass.
    /// The bar starts at an estimate and follows each bound until the two bounds meet.
    pub fn solve(&mut self, discs: Discs) -> Result<Best, Abandoned> {
        compiled!(self.kernel(), {
            let (moves, area) = (self.moves(discs), self.layout().area);
            if moves == 0 {
                let reply = self.solve(discs.passed())?;
                return Ok(Best { margin: -reply.margin, ..reply });
            }
            let mut bar = (self.guess(discs) | 1).clamp(1 - area, area - 1);
            let mut proven = Best { margin: -area, square: moves.trailing_zeros() };
            let (mut ceiling, mut hint) = (area, None);
            while proven.margin < ceiling {
                let best = self.best_move(discs, moves, bar, hint)?;
                if best.margin > bar {
                    (proven, hint, bar) = (best, Some(best.square), best.margin + 1);
                } else {
                    (ceiling, bar) = (best.margin, best.margin - 1);
                }
            }
            Ok(proven)
        })
    }

    #[inline(always)]
    fn guess(&mut self, discs: Discs) -> i32 {
        let depth = self.empties(discs).saturating_sub(8).min(18) / 2;
        let estimate =
            self.evaluation.look_ahead(discs, depth, -UNBOUNDED, UNBOUNDED, &mut self.nodes);
        estimate.div_euclid(DISC)
    }
}
