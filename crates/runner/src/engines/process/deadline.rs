//! The time that is left for an answer.

use std::time::{Duration, Instant};

/// We look at the clock at every tick. A much longer gap means that we were stopped or starved, and
/// probably the process was too, so no gap counts for more than this.
const LONGEST_GAP: Duration = TICK.saturating_mul(3);

#[derive(Clone, Copy)]
pub struct Deadline {
    left: Duration,
    last_check: Instant,
    /// The pipes are read once more after the time is up, so that a stall on our side costs the
    /// process nothing; and only once, so that endless output cannot extend the deadline.
    pub(super) has_expired: bool,
}

impl Deadline {
    pub fn after(allowed: Duration) -> Self {
        Self::since(Instant::now(), allowed)
    }

    pub(super) fn since(start: Instant, allowed: Duration) -> Self {
        Self { left: allowed, last_check: start, has_expired: false }
    }

    /// What is left, not counting the times when we were stopped or starved.
    pub fn left(&mut self) -> Duration {
        self.next_wait();
        self.left
    }

    /// How long to wait before asking again: at most a tick, and zero once the time is up.
    pub(super) fn next_wait(&mut self) -> Duration {
        let now = Instant::now();
        self.left = self.left.saturating_sub((now - self.last_check).min(LONGEST_GAP));
        self.last_check = now;
        self.left.min(TICK)
    }
}

/// How often a wait looks at the clock, the stop flag, and whether the process is alive.
pub const TICK: Duration = Duration::from_millis(10);
