//! How a run treats its players.

use std::sync::Arc;
use std::time::Duration;

use tttbench_core::io::bot_log::BotLog;
use tttbench_core::players::{Ask, Remarks, TimeLeft, Timings};

use super::{Assignment, OwnSettings};

#[derive(Clone, Debug)]
pub struct Settings {
    /// The time that a program is advised to take for a move.
    pub move_time: Duration,
    /// How much later than `move_time` a reply may come.
    pub time_margin: Duration,
    /// The time that a new process has for its first answer, which does not count.
    pub startup_time: Duration,
    pub given: GivenTimes,
    /// Until the player is built, only `--clock` and what a check file says.
    pub own: OwnSettings,
    pub assignments: Arc<[Assignment]>,
    pub ask: Ask,
    /// The run's seed, which seeds the random numbers that a Python file draws when it is imported.
    pub seed: u64,
    /// Whether a quick bot keeps its process after a bad reply. An audit may get thousands.
    pub survives_bad_replies: bool,
    pub transcript: Option<Arc<BotLog>>,
    /// Where every move's time goes, if that is wanted.
    pub timings: Option<Arc<Timings>>,
    pub remarks: Arc<Remarks>,
}

/// Which of the times the user gave. A resumed run takes the others from its record.
#[derive(Clone, Copy, Debug, Default)]
pub struct GivenTimes {
    pub move_time: bool,
    pub time_margin: bool,
    pub startup_time: bool,
}

impl Settings {
    /// The clock of a turn. Outside a game, every question has a full one.
    pub fn clock_of(&self, in_game: Option<TimeLeft>) -> Option<TimeLeft> {
        in_game.or_else(|| Some(self.own.clock?.begin(self.time_margin).read()))
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            move_time: Duration::from_secs(10),
            time_margin: Duration::from_millis(100),
            startup_time: Duration::from_secs(30),
            ask: Ask::default(),
            seed: 1,
            survives_bad_replies: false,
            transcript: None,
            timings: None,
            given: GivenTimes::default(),
            own: OwnSettings::default(),
            assignments: Arc::default(),
            remarks: Arc::default(),
        }
    }
}
