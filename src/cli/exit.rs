//! Exit codes.

use crate::error::{Error, ErrorKind};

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

impl From<&Error> for Exit {
    fn from(error: &Error) -> Self {
        match error.kind() {
            ErrorKind::Input => Self::BadInput,
            ErrorKind::Bot => Self::BotFault,
            ErrorKind::Interrupted => Self::Interrupted,
        }
    }
}
