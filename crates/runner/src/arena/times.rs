//! The times that a run allows its bots and engines.

use std::time::Duration;

use tttbench_core::message::{Message, message, option};
use tttbench_core::text::duration;

use super::BotTimes;
use crate::spec::Settings;

impl BotTimes {
    pub fn of(settings: &Settings) -> Self {
        let ms = |time: Duration| time.as_millis().try_into().unwrap_or(u32::MAX);
        Self {
            move_time_ms: ms(settings.move_time),
            time_margin_ms: ms(settings.time_margin),
            startup_time_ms: ms(settings.startup_time),
        }
    }

    pub fn fill_in(self, settings: &mut Settings) {
        let given = settings.given;
        for (is_given, setting, ms) in [
            (given.move_time, &mut settings.move_time, self.move_time_ms),
            (given.time_margin, &mut settings.time_margin, self.time_margin_ms),
            (given.startup_time, &mut settings.startup_time, self.startup_time_ms),
        ] {
            if !is_given {
                *setting = time(ms);
            }
        }
    }

    pub fn is_valid(self) -> bool {
        self.move_time_ms > 0 && self.startup_time_ms > 0
    }

    /// Each difference, such as `--move-time 5s, not 100ms`. The startup time counts only if a bot
    /// was disqualified: otherwise it changes no game, and a run that stopped for lack of it must
    /// be able to resume with more.
    pub fn differences(self, other: Self, has_disqualified: bool) -> impl Iterator<Item = Message> {
        let settings = [
            ("move_time", self.move_time_ms, other.move_time_ms),
            ("time_margin", self.time_margin_ms, other.time_margin_ms),
        ];
        let startup = ("startup_time", self.startup_time_ms, other.startup_time_ms);
        let settings = settings.into_iter().chain(has_disqualified.then_some(startup));
        settings.filter(|(_, own, other)| own != other).map(|(name, own, other)| {
            message!("{} {}, not {}", option(name), duration(time(own)), duration(time(other)))
        })
    }
}

fn time(ms: u32) -> Duration {
    Duration::from_millis(ms.into())
}
