//! The ways in which a process fails, and what to tell its author.

use std::process::ExitStatus;
use std::time::Duration;

use tttbench_core::control::Control;
use tttbench_core::error::Error;
use tttbench_core::message::{Message, message, option_with};
use tttbench_core::text::{duration, quoted, size};

pub const TIMEOUT: &str = tttbench_core::players::Forfeit::TIMEOUT;
const CRASH: &str = "crash";
const KEEP_GOING: &str = "answer every request, in a loop, until the input ends";

/// Why a process gave no usable reply.
pub enum Failure {
    Program {
        /// A word or two, by which forfeits are counted.
        reason: &'static str,
        what: String,
        hint: Message,
    },
    /// No fault of the program: the run was stopped, or the log cannot be written.
    Ours(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Ours(error)
    }
}

impl Failure {
    pub fn new(reason: &'static str, what: impl Into<String>, hint: impl Into<Message>) -> Self {
        Self::Program { reason, what: what.into(), hint: hint.into() }
    }

    pub(super) fn exited(status: ExitStatus) -> Self {
        #[cfg(unix)]
        if super::grace::signal(status) == Some(libc::SIGKILL) {
            let hint = message!(
                "the system does that when memory runs out; each thread runs its own copy \
                        of a bot, so a lower {} needs less",
                tttbench_core::message::option("threads")
            );
            return Self::new(CRASH, format!("it was killed ({status})"), hint);
        }
        if status.success() {
            return Self::new(CRASH, "it exited without a reply", KEEP_GOING);
        }
        let hint = message!(
            "{} keeps every request, to try it on by hand",
            option_with("bot_log", "FILE")
        );
        Self::new(CRASH, format!("it crashed ({status})"), hint)
    }

    /// The process still runs, but has closed its "input" or "output".
    pub(super) fn closed(pipe: &str) -> Self {
        Self::new(CRASH, format!("it closed its standard {pipe}"), KEEP_GOING)
    }

    /// `unfinished` is the part of a line that had come.
    pub(super) fn late(allowed: Duration, unfinished: &str, control: &Control) -> Self {
        let mut what = format!("no reply within {}", duration(allowed));
        if !unfinished.is_empty() {
            what += &format!(", only {} with no line end", quoted(unfinished));
        }
        let hint = control.crowding().filter(|_| unfinished.is_empty());
        let hint = hint.unwrap_or("end each reply with a line feed and flush it".into());
        Self::new(TIMEOUT, what, hint)
    }

    pub(super) fn too_long(line: &str) -> Self {
        let max = size(LONGEST_LINE as u64);
        let what = format!("it printed over {max} in a line: {}", quoted(line));
        let hint = "end each reply with a line feed, and print debugging to standard error";
        Self::new("reply too long", what, hint)
    }
}

/// The longest line that a process may print.
pub const LONGEST_LINE: usize = 64 << 10;
