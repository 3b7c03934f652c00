//! Finds a position's exact margin by a series of null-window searches, as MTD(f) does.
//!
//! The exact search is cheapest when its first guess is close and the table has the best moves.
//! Selective searches run first to provide both. Like ProbCut, they prune a position whose
//! evaluation is far from the threshold.

use tttbench_core::search::Aborted;

use super::shared::{BestMove, EndgameSearch};
use super::shared::{EXACT, PROBCUT_FROM, PROBCUT_MARGINS};
use crate::reversi::patterns::DISC;
use crate::reversi::{Discs, Kernel, compiled};

/// With fewer empty squares, the exact search is too short to gain from selective ones.
const SELECTIVE_FROM: u32 = 14;
/// The nodes that the search for a wipe-out may take: a second or so.
const TRIAL_NODES: u64 = 30_000_000;

impl<K: Kernel> EndgameSearch<'_, K> {
    /// The margin of an unfinished position, and a square that gets it unless the mover must pass.
    pub fn solve(&mut self, discs: Discs) -> Result<BestMove, Aborted> {
        compiled!(self.kernel(), {
            let moves = self.moves(discs);
            if moves == 0 {
                let reply = self.solve(discs.passed())?;
                return Ok(BestMove { margin: -reply.margin, ..reply });
            }
            let (mut guess, mut hash_move) =
                (self.patterns.estimate(&self.patterns.node(discs)) / DISC, None);
            if self.empties(discs) >= SELECTIVE_FROM {
                for selectivity in 0..EXACT {
                    self.selectivity = selectivity;
                    let best = self.mtdf(discs, guess, hash_move)?;
                    (guess, hash_move) = (best.margin, Some(best.square));
                }
            }
            self.selectivity = EXACT;
            self.mtdf(discs, guess, hash_move)
        })
    }

    /// Whether a short selective search finds that one side takes every square.
    ///
    /// At the largest margin it prunes little, so it costs nearly as much as the exact search. At a
    /// smaller margin it prunes too much to predict that cost.
    pub fn finds_wipe_out(&mut self, discs: Discs) -> Result<bool, Aborted> {
        compiled!(self.kernel(), {
            let discs = if self.moves(discs) == 0 { discs.passed() } else { discs };
            let (moves, threshold) = (self.moves(discs), self.layout().area - 1);
            (self.selectivity, self.max_nodes) = (0, TRIAL_NODES);
            Ok(self.best_move(discs, moves, threshold, None)?.margin > threshold
                || self.best_move(discs, moves, -threshold, None)?.margin < -threshold)
        })
    }

    /// Starts the threshold at a guess, and moves it past each new bound until the two bounds meet.
    fn mtdf(
        &mut self,
        discs: Discs,
        guess: i32,
        mut hash_move: Option<u32>,
    ) -> Result<BestMove, Aborted> {
        compiled!(self.kernel(), {
            let (moves, area) = (self.moves(discs), self.layout().area);
            let mut floor = BestMove { margin: -area, square: moves.trailing_zeros() };
            let mut ceiling = area;
            let mut threshold = ((guess - 1) | 1).max(1 - area);
            while floor.margin < ceiling {
                let best = self.best_move(discs, moves, threshold, hash_move)?;
                if best.margin > threshold {
                    (floor, hash_move, threshold) = (best, Some(best.square), best.margin + 1);
                } else {
                    (ceiling, threshold) = (best.margin, best.margin - 1);
                }
            }
            Ok(floor)
        })
    }

    /// In a selective search, the bound assumed when the estimate is far from the threshold.
    #[inline(always)]
    pub fn probcut(&self, discs: Discs, threshold: i32) -> Option<i32> {
        let needed = PROBCUT_MARGINS.get(usize::from(self.selectivity))?;
        if self.empties(discs) < PROBCUT_FROM {
            return None;
        }
        let lead = self.patterns.estimate(&self.patterns.node(discs)) - DISC * threshold;
        (lead.abs() > DISC * needed).then_some(threshold + lead.signum())
    }
}
