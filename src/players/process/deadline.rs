//! The moment at which an answer is late.

use std::time::{Duration, Instant};

#[derive(Clone, Copy)]
pub struct Deadline {
    at: Instant,
    pub(super) allowed: Duration,
    /// The pipes are read once more after the moment has passed, so that a stall on our side costs
    /// the process nothing; and only once, so that a flood cannot put the end off.
    pub(super) is_spent: bool,
}

impl Deadline {
    pub fn after(allowed: Duration) -> Self {
        Self { at: Instant::now() + allowed, allowed, is_spent: false }
    }

    pub(super) fn remaining(self) -> Duration {
        self.at.saturating_duration_since(Instant::now())
    }
}
