//! Shares the moves of a position among threads: Young Brothers Wait.
//!
//! Moves are shared only after the first has failed low. By then the rest will probably all
//! have to be searched, so little work is wasted.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use tttbench_core::control::lock;
use tttbench_core::search::Aborted;

use super::shared::Children;
use super::shared::{BestMove, EndgameSearch};
use super::shared::{SplitPoint, Work};
use crate::reversi::{Kernel, compiled};

impl<K: Kernel> EndgameSearch<'_, K> {
    /// Tries the `untried` moves, with any idle threads, until one fails high.
    pub fn search_in_parallel(
        &mut self,
        untried: Children,
        threshold: i32,
        best: BestMove,
    ) -> Result<BestMove, Aborted> {
        let helpers = self.helpers.min(untried.len() - 1);
        let split = SplitPoint {
            parent: self.split,
            has_cutoff: AtomicBool::new(false),
            work: Mutex::new(Work { untried, best, incomplete: false, nodes: 0 }),
        };
        let below = EndgameSearch { split: Some(&split), nodes: 0, ..*self };
        below.work_with(helpers, &split, threshold);
        let work = lock(&split.work);
        self.nodes += work.nodes;
        if work.incomplete && work.best.margin < threshold { Err(Aborted) } else { Ok(work.best) }
    }

    /// A helper that no idle thread picks up runs afterwards, and finds nothing left to do.
    fn work_with(self, helpers: usize, split: &SplitPoint, threshold: i32) {
        if helpers == 0 {
            return self.work_on(split, threshold);
        }
        rayon::join(
            || self.work_on(split, threshold),
            || self.work_with(helpers - 1, split, threshold),
        );
    }

    fn work_on(mut self, split: &SplitPoint, threshold: i32) {
        compiled!(self.kernel(), {
            while !split.has_cutoff.load(Relaxed)
                && let Some(child) = split.next_move()
            {
                let result = self.null_window(child.discs, child.replies, -threshold);
                let mut work = lock(&split.work);
                work.nodes += std::mem::take(&mut self.nodes);
                let Ok(reply) = result else {
                    work.incomplete = true;
                    return;
                };
                work.best.raise(-reply, child.square);
                if -reply > threshold {
                    split.has_cutoff.store(true, Relaxed);
                }
            }
        })
    }
}
