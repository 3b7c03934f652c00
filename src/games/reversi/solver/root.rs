//! Closes in on a position's exact margin, one bar at a time.
//!
//! A proof is cheapest when its first bar is next to the margin and the table knows the best moves.
//! Rehearsals provide both: they run the same search, but skip positions that look lopsided.

use super::search::{Abandoned, Best, Search};
use crate::games::reversi::evaluation::features::DISC;
use crate::games::reversi::{Discs, Kernel, compiled};

/// For each rehearsal, how many discs beyond the bar an estimate must be to be believed.
const BELIEVED_BEYOND: [i32; 2] = [14, 24];
/// The rigour of a search that believes no estimate. Rehearsals count up to it from 0.
pub const PROOF: u8 = BELIEVED_BEYOND.len() as u8;
/// With fewer empty squares, even a rehearsal searches exactly.
pub const BELIEVED_FROM: u32 = 9;
/// With fewer empty squares, a proof is too short to be worth rehearsing.
const REHEARSED_FROM: u32 = 14;
/// What a trial may spend: a second or so.
const TRIAL_NODES: u64 = 30_000_000;

impl<K: Kernel> Search<'_, K> {
    /// The margin of an unfinished position, and a square that gets it unless the mover must pass.
    pub fn solve(&mut self, discs: Discs) -> Result<Best, Abandoned> {
        compiled!(self.kernel(), {
            let moves = self.moves(discs);
            if moves == 0 {
                let reply = self.solve(discs.passed())?;
                return Ok(Best { margin: -reply.margin, ..reply });
            }
            let (mut guess, mut hint) = (self.evaluation.estimate(discs) / DISC, None);
            if self.empties(discs) >= REHEARSED_FROM {
                for rigour in 0..PROOF {
                    self.rigour = rigour;
                    let best = self.close_in(discs, guess, hint)?;
                    (guess, hint) = (best.margin, Some(best.square));
                }
            }
            self.rigour = PROOF;
            self.close_in(discs, guess, hint)
        })
    }

    /// Whether a short rehearsal of an unfinished position finds that one side takes every square.
    ///
    /// Few estimates are so far beyond the largest margin as to be believed, so such a rehearsal
    /// is most of a proof. One for a smaller margin skips too much to say what its proof will cost.
    pub fn finds_wipe_out(&mut self, discs: Discs) -> Result<bool, Abandoned> {
        compiled!(self.kernel(), {
            let discs = if self.moves(discs) == 0 { discs.passed() } else { discs };
            let (moves, bar) = (self.moves(discs), self.layout().area - 1);
            (self.rigour, self.most_nodes) = (0, TRIAL_NODES);
            Ok(self.best_move(discs, moves, bar, None)?.margin > bar
                || self.best_move(discs, moves, -bar, None)?.margin < -bar)
        })
    }

    /// Starts the bar at a guess, and moves it past each new bound until the two bounds meet.
    fn close_in(
        &mut self,
        discs: Discs,
        guess: i32,
        mut hint: Option<u32>,
    ) -> Result<Best, Abandoned> {
        compiled!(self.kernel(), {
            let (moves, area) = (self.moves(discs), self.layout().area);
            let mut floor = Best { margin: -area, square: moves.trailing_zeros() };
            let mut ceiling = area;
            let mut bar = ((guess - 1) | 1).max(1 - area);
            while floor.margin < ceiling {
                let best = self.best_move(discs, moves, bar, hint)?;
                if best.margin > bar {
                    (floor, hint, bar) = (best, Some(best.square), best.margin + 1);
                } else {
                    (ceiling, bar) = (best.margin, best.margin - 1);
                }
            }
            Ok(floor)
        })
    }

    /// In a rehearsal, the bound that a lopsided position is believed to have.
    #[inline(always)]
    pub fn believed_bound(&self, discs: Discs, bar: i32) -> Option<i32> {
        let needed = BELIEVED_BEYOND.get(usize::from(self.rigour))?;
        if self.empties(discs) < BELIEVED_FROM {
            return None;
        }
        let lead = self.evaluation.estimate(discs) - DISC * bar;
        (lead.abs() > DISC * needed).then_some(bar + lead.signum())
    }
}
