//! How long a program has for one move.

use std::time::Duration;

use tttbench_core::players::TimeLeft;

use super::process::{Failure, Process, TIMEOUT};
use crate::spec::Settings;

pub struct Limit {
    /// The time that the program is advised to take.
    pub advice: Duration,
    pub allowed: Duration,
    pub clock: Option<TimeLeft>,
    /// The time that its answer took.
    pub taken: Duration,
    /// Whether the clock is what ends the wait, and not the time for a move.
    is_by_clock: bool,
    is_flagged: bool,
}

impl Limit {
    /// Under a clock, the time for a move binds only if the user gave it.
    pub fn new(settings: &Settings, clock: Option<TimeLeft>) -> Self {
        let move_time = match clock.is_none() || settings.given.move_time {
            true => settings.move_time,
            false => Duration::MAX,
        };
        let for_move = move_time.saturating_add(settings.time_margin);
        let by_clock =
            clock.map_or(Duration::MAX, |clock| Duration::from_millis(clock.limit_ms.into()));
        Self {
            advice: clock.map_or(move_time, |clock| clock.share().min(move_time)),
            allowed: for_move.min(by_clock),
            clock,
            taken: Duration::ZERO,
            is_by_clock: by_clock <= for_move,
            is_flagged: false,
        }
    }

    /// Waits for the line that answers the request for a move. Only this wait is charged.
    pub fn answer<T>(
        &mut self,
        process: &mut Process,
        read: impl FnMut(&str) -> Option<T>,
    ) -> Result<T, Failure> {
        let answer = process.answer(self.allowed.saturating_sub(self.taken), read);
        let (answer, taken) = answer.inspect_err(|failure| self.note(failure))?;
        self.taken += taken;
        Ok(answer)
    }

    /// Notes how the wait for the move has failed.
    pub fn note(&mut self, failure: &Failure) {
        self.is_flagged =
            self.is_by_clock && matches!(failure, Failure::Program { reason: TIMEOUT, .. });
    }

    /// Whether this failure is only that the clock ran out.
    pub fn has_run_out(&self, failure: &Failure) -> bool {
        self.is_flagged && matches!(failure, Failure::Program { reason: TIMEOUT, .. })
    }
}
