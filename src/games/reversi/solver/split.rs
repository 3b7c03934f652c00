//! Shares the moves of a position among threads.
//!
//! Moves are shared only after the first has fallen short. By then the rest will probably all
//! have to be searched, so little work is wasted.

use std::sync::Mutex;
use std::sync::atomic::AtomicBool;
use std::sync::atomic::Ordering::Relaxed;

use super::ordering::{Child, Children};
use super::search::{Abandoned, Best, Search};
use crate::control::lock;
use crate::games::reversi::{Kernel, compiled};

/// A position whose moves several threads are trying.
pub struct Split<'a> {
    above: Option<&'a Split<'a>>,
    cleared: AtomicBool,
    work: Mutex<Work>,
}

struct Work {
    untried: Children,
    best: Best,
    /// Some move's search was not finished.
    incomplete: bool,
    nodes: u64,
}

impl Split<'_> {
    /// Whether a move has cleared the bar here or further up, which ends all work below.
    pub fn is_settled(&self) -> bool {
        self.cleared.load(Relaxed) || self.above.is_some_and(Split::is_settled)
    }

    fn next_move(&self) -> Option<Child> {
        lock(&self.work).untried.take_best()
    }
}

impl<K: Kernel> Search<'_, K> {
    /// Tries the `untried` moves, with any idle threads, until one clears the bar.
    pub fn share(&mut self, untried: Children, bar: i32, best: Best) -> Result<Best, Abandoned> {
        let helpers = self.helpers.min(untried.len() - 1);
        let split = Split {
            above: self.split,
            cleared: AtomicBool::new(false),
            work: Mutex::new(Work { untried, best, incomplete: false, nodes: 0 }),
        };
        let below = Search { split: Some(&split), nodes: 0, ..*self };
        below.work_with(helpers, &split, bar);
        let work = lock(&split.work);
        self.nodes += work.nodes;
        if work.incomplete && work.best.margin < bar { Err(Abandoned) } else { Ok(work.best) }
    }

    /// A helper that no idle thread picks up runs afterwards, and finds nothing left to do.
    fn work_with(self, helpers: usize, split: &Split, bar: i32) {
        if helpers == 0 {
            return self.work_on(split, bar);
        }
        rayon::join(|| self.work_on(split, bar), || self.work_with(helpers - 1, split, bar));
    }

    fn work_on(mut self, split: &Split, bar: i32) {
        compiled!(self.kernel(), {
            while !split.cleared.load(Relaxed)
                && let Some(child) = split.next_move()
            {
                let result = self.bound(child.discs, child.replies, -bar);
                let mut work = lock(&split.work);
                work.nodes += std::mem::take(&mut self.nodes);
                let Ok(reply) = result else {
                    work.incomplete = true;
                    return;
                };
                work.best.raise(-reply, child.square);
                if -reply > bar {
                    split.cleared.store(true, Relaxed);
                }
            }
        })
    }
}
