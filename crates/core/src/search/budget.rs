//! How much work a search may do.

use std::time::{Duration, Instant};

/// The default budget of the Monte Carlo players.
pub const DEFAULT_PLAYOUTS: u64 = 1000;

#[derive(Clone, Copy, Debug)]
pub enum Budget {
    /// Nodes or playouts.
    Steps(u64),
    Time(Duration),
    /// Whichever ends first.
    Both(u64, Duration),
}

/// A budget that is being spent.
#[derive(Clone, Copy)]
pub struct Meter {
    max_steps: u64,
    deadline: Option<Instant>,
}

impl Budget {
    pub fn start(self) -> Meter {
        match self {
            Self::Steps(max_steps) => Meter { max_steps, ..Meter::ENDLESS },
            Self::Time(time) => Meter { deadline: Some(Instant::now() + time), ..Meter::ENDLESS },
            Self::Both(max_steps, time) => Meter { max_steps, ..Self::Time(time).start() },
        }
    }
}

impl Meter {
    pub const ENDLESS: Self = Self { max_steps: u64::MAX, deadline: None };

    /// A meter without a step limit, which is spent after `share` of the remaining time.
    pub fn share_of_time(self, share: f64) -> Self {
        let now = Instant::now();
        let sooner = |end: Instant| now + end.saturating_duration_since(now).mul_f64(share);
        Self { deadline: self.deadline.map(sooner), ..Self::ENDLESS }
    }

    /// Whether the time is up, whatever the steps.
    pub fn is_late(&self) -> bool {
        self.deadline.is_some_and(|end| Instant::now() >= end)
    }

    /// Always reads the clock, for a search that asks only now and then.
    pub fn is_spent_now(&self, steps: u64) -> bool {
        steps >= self.max_steps || self.is_late()
    }

    /// To be asked after every step, since only some steps read the clock.
    #[inline]
    pub fn is_spent(&self, steps: u64) -> bool {
        const STEPS_PER_READING: u64 = 16;
        let is_late = |end| steps.is_multiple_of(STEPS_PER_READING) && Instant::now() >= end;
        steps >= self.max_steps || self.deadline.is_some_and(is_late)
    }
}
