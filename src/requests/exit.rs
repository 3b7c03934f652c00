//! Exit codes.

use tttbench_core::error::{Error, ErrorKind};

use crate::commands::measure::GateVerdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    Done = 0,
    /// A check failed.
    Failed = 1,
    BadInput = 2,
    Inconclusive = 3,
    /// A bot could not start, or forfeited a game.
    BotFault = 4,
    Interrupted = 130,
}

impl Exit {
    /// The exit code of a run that gave a result.
    pub fn of(bot_fault: bool, verdict: Option<GateVerdict>) -> Self {
        match verdict {
            _ if bot_fault => Self::BotFault,
            None | Some(GateVerdict::Pass) => Self::Done,
            Some(GateVerdict::Inconclusive) => Self::Inconclusive,
            Some(GateVerdict::Fail | GateVerdict::Error) => Self::Failed,
        }
    }
}

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Input | ErrorKind::TooLarge | ErrorKind::NotExact => Self::BadInput,
            ErrorKind::Bot => Self::BotFault,
            ErrorKind::Interrupted => Self::Interrupted,
        }
    }
}
