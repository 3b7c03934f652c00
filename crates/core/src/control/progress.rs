//! How far a job has come.

use super::lock;
use std::sync::Mutex;
use std::sync::atomic::AtomicU64;
use std::sync::atomic::Ordering::Relaxed;

/// How far a job has come. The job counts, and whoever shows a bar polls.
#[derive(Default)]
pub struct Progress {
    task: Mutex<Option<Task>>,
    done: AtomicU64,
}

/// The unit being counted, and the total if it is known.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Task {
    pub unit: &'static str,
    pub total: Option<u64>,
}

impl Progress {
    pub fn begin(&self, unit: &'static str, total: Option<u64>) {
        self.done.store(0, Relaxed);
        *lock(&self.task) = Some(Task { unit, total });
    }

    pub fn advance(&self, steps: u64) {
        self.done.fetch_add(steps, Relaxed);
    }

    /// The task at hand, and how much of it is done.
    pub fn read(&self) -> Option<(Task, u64)> {
        lock(&self.task).map(|task| (task, self.done.load(Relaxed)))
    }
}
