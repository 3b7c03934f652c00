//! How much time may go into asking a player what it has been asked before.

use std::time::Duration;

/// A player whose first move takes longer than this is slow.
const QUICK_OPENING: Duration = Duration::from_millis(10);
const FOR_SLOW_PLAYERS: Duration = Duration::from_millis(500);
/// Enough to replay every game of a perfect tic-tac-toe player.
const MOST_REPEATS: u64 = 120_000;

/// Each stage of the questioning may spend a fixed time on repeats, and a quarter of what the
/// necessary questions have taken. A slow player is thus asked again less often.
#[derive(Default)]
pub struct RepeatBudget {
    necessary: Duration,
    /// The quickest answer to the first question.
    opening: Option<Duration>,
    for_quick_players: Duration,
    spent: Duration,
    repeats: u64,
}

impl RepeatBudget {
    /// The fixed time of the stage that a proof rests on, and of any other.
    pub const FOR_A_PROOF: Duration = Duration::from_secs(20);
    pub const FOR_A_CHECK: Duration = Duration::from_secs(5);

    pub fn begin_stage(&mut self, for_quick_players: Duration) {
        *self = Self { for_quick_players, spent: Duration::ZERO, repeats: 0, ..*self };
    }

    /// No question gets over half of what is left, so that quicker ones still get their turn.
    pub fn allows(&self, expected: Duration) -> bool {
        let is_quick = self.opening.is_some_and(|time| time < QUICK_OPENING);
        let fixed = if is_quick { self.for_quick_players } else { FOR_SLOW_PLAYERS };
        self.repeats < MOST_REPEATS && self.spent + 2 * expected <= fixed + self.necessary / 4
    }

    pub fn charge(&mut self, time: Duration, is_repeat: bool, is_opening: bool) {
        *(if is_repeat { &mut self.spent } else { &mut self.necessary }) += time;
        self.repeats += u64::from(is_repeat);
        if is_opening {
            self.opening = Some(self.opening.map_or(time, |quickest| quickest.min(time)));
        }
    }
}
