//! Game clocks: a time for the whole game, and an increment.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use crate::error::{Error, Result, refuse};
use crate::text::{parse_duration, plain, quoted};

/// The reason of a [`super::Forfeit`] that is only a loss on time. Reports show it apart.
pub const OUT_OF_TIME: &str = "out of time";
/// A move's share of the clock is the time left divided by this.
const MOVES_AHEAD: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Clock {
    pub start: Duration,
    /// Added after each move.
    pub increment: Duration,
}

/// A player's clock before one of its moves. It is small, since every turn has room for one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeLeft {
    pub ms: u32,
    pub increment_ms: u32,
    /// What this move may fairly take.
    pub share_ms: u32,
    /// The time after which the game is lost. It exceeds `ms` by what is left of the margin.
    pub limit_ms: u32,
}

/// One player's clock during a game.
#[derive(Clone, Copy)]
pub struct RunningClock {
    /// Includes the margin, which is thus granted once in a game.
    left: Duration,
    increment: Duration,
    margin: Duration,
}

impl Clock {
    pub fn begin(self, margin: Duration) -> RunningClock {
        RunningClock { left: self.start + margin, increment: self.increment, margin }
    }
}

impl RunningClock {
    pub fn read(&self) -> TimeLeft {
        let left = TimeLeft::new(self.left.saturating_sub(self.margin), self.increment);
        TimeLeft { limit_ms: ms(self.left), ..left }
    }

    /// Charges a move, and says whether it came in time.
    pub fn charge(&mut self, time: Duration) -> bool {
        self.left.checked_sub(time).map(|left| self.left = left + self.increment).is_some()
    }
}

impl TimeLeft {
    pub fn new(left: Duration, increment: Duration) -> Self {
        let share = (left / MOVES_AHEAD + increment.mul_f64(0.8)).min(left / 2);
        Self {
            ms: ms(left),
            increment_ms: ms(increment),
            share_ms: ms(share).max(1),
            limit_ms: ms(left),
        }
    }

    pub fn share(self) -> Duration {
        Duration::from_millis(self.share_ms.into())
    }
}

fn ms(time: Duration) -> u32 {
    time.as_millis().try_into().unwrap_or(u32::MAX)
}

impl FromStr for Clock {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        let text = plain(typed);
        let (start, increment) = text.split_once('+').unwrap_or((&text, "0"));
        let time = |text: &str| {
            parse_duration(text.trim()).or_else(|_| parse_duration(&format!("{}s", text.trim())))
        };
        match (time(start), time(increment)) {
            (Ok(start), Ok(increment)) if !start.is_zero() => Ok(Self { start, increment }),
            _ => refuse!(
                "{} is no clock: write the seconds for a game and for each move, as in 10+0.1",
                quoted(typed)
            ),
        }
    }
}

impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let [start, increment] = [self.start, self.increment].map(|time| f64::from(ms(time)) / 1e3);
        write!(out, "{start}+{increment}")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_margin_is_granted_once_in_a_game() {
        let time = Duration::from_millis;
        let mut clock = "1 + 0.01".parse::<Clock>().unwrap().begin(time(100));
        assert_eq!(
            clock.read(),
            TimeLeft { ms: 1000, increment_ms: 10, share_ms: 58, limit_ms: 1100 }
        );
        assert!(clock.charge(time(1050)));
        assert_eq!(clock.read(), TimeLeft { ms: 0, increment_ms: 10, share_ms: 1, limit_ms: 60 });
        assert!(clock.charge(time(50)) && !clock.charge(time(50)));
    }
}
