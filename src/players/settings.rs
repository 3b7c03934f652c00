//! How a run treats its players.

use std::sync::Arc;
use std::time::Duration;

use super::process::Transcript;
use super::{PlayerSpec, Timings};
use crate::error::Result;

#[derive(Clone, Debug)]
pub struct Settings {
    /// The time for a move that a program is told of.
    pub move_time: Duration,
    /// How much later than that its reply may come.
    pub time_margin: Duration,
    /// The time that a new process has for its first answer, which does not count.
    pub startup_time: Duration,
    pub transcript: Option<Arc<Transcript>>,
    /// Where every move's time goes, if that is wanted.
    pub timings: Option<Arc<Timings>>,
}

impl Settings {
    /// The player that `name` names, under these settings.
    pub fn player(&self, name: &str) -> Result<PlayerSpec> {
        Ok(PlayerSpec { settings: self.clone(), ..name.parse()? })
    }
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            move_time: Duration::from_secs(10),
            time_margin: Duration::from_millis(100),
            startup_time: Duration::from_secs(30),
            transcript: None,
            timings: None,
        }
    }
}
