//! How much time may go into asking a player what it has been asked before.

use std::time::Duration;

/// The fixed time of a stage is at most this constant divided by the time of the player's first
/// move, in seconds: 5 s for a move of 50 ms, and 1 s for one of 250 ms.
const FIXED_TIME_SCALE: f64 = 0.25;
const MIN_FIXED_TIME: Duration = Duration::from_millis(500);
/// Enough to replay every game of a perfect tic-tac-toe player.
const MAX_REPEATS: u64 = 120_000;
/// The divisor of a slow player's time, if it is watched and has used nothing but the position.
const WATCHED_DIVISOR: u32 = 8;

/// Each stage of the checks may spend a fixed time on repeats, and a quarter of what the necessary
/// questions have taken. A slow player is thus asked again less often.
#[derive(Default)]
pub struct RepeatBudget {
    necessary: Duration,
    /// The quickest answer to the first question.
    opening: Option<Duration>,
    max_fixed_time: Duration,
    /// The stage's fixed time, which follows from the last two.
    fixed: Duration,
    spent: Duration,
    repeats: u64,
    /// Whether any repeat was left out to save time.
    pub ran_out_of_time: bool,
}

impl RepeatBudget {
    /// The caps on a stage's fixed time: for the stage that a proof rests on, and for any other.
    pub const FOR_A_PROOF: Duration = Duration::from_secs(20);
    pub const FOR_A_CHECK: Duration = Duration::from_secs(5);

    pub fn begin_stage(&mut self, max_fixed_time: Duration) {
        *self = Self { max_fixed_time, spent: Duration::ZERO, repeats: 0, ..*self };
        self.set_fixed_time();
    }

    /// No question gets over half of what is left, so that quicker ones still get their turn.
    pub fn allows(&mut self, expected: Duration, is_blind: bool) -> bool {
        let with =
            |divisor| self.fixed.max(MIN_FIXED_TIME / divisor) + self.necessary / 4 / divisor;
        let allowed = if is_blind { with(WATCHED_DIVISOR) } else { with(1) };
        let has_time = self.spent + 2 * expected <= allowed;
        self.ran_out_of_time |= !has_time;
        has_time && self.repeats < MAX_REPEATS
    }

    pub fn charge(&mut self, time: Duration, is_repeat: bool, is_opening: bool) {
        *(if is_repeat { &mut self.spent } else { &mut self.necessary }) += time;
        self.repeats += u64::from(is_repeat);
        if is_opening && self.opening.is_none_or(|quickest| time < quickest) {
            self.opening = Some(time);
            self.set_fixed_time();
        }
    }

    fn set_fixed_time(&mut self) {
        let by_speed = FIXED_TIME_SCALE / self.opening.unwrap_or(Duration::MAX).as_secs_f64();
        self.fixed = Duration::from_secs_f64(by_speed.min(self.max_fixed_time.as_secs_f64()));
    }
}
