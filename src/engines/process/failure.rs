//! The ways in which a process fails, and what to tell its author.

use std::process::ExitStatus;
use std::time::Duration;

use super::{LONGEST_LINE, Process};
use crate::error::{Error, ErrorKind};
use crate::players::{Fault, Forfeit};
use crate::text::{duration, quoted, size};

pub enum Failure {
    Exited(ExitStatus),
    /// It lives on, but has closed its "input" or "output".
    Closed(&'static str),
    Late {
        allowed: Duration,
        /// The part of a line that had come.
        unfinished: String,
    },
    /// The start of a line that is too long.
    Endless(String),
    /// It broke the rules of its protocol.
    Protocol {
        reason: &'static str,
        what: String,
        cure: String,
    },
    /// No fault of the process: the run was stopped, or the log cannot be written.
    Ours(Error),
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        Self::Ours(error)
    }
}

struct Diagnosis {
    reason: &'static str,
    what: String,
    cure: String,
}

impl Diagnosis {
    fn forfeit(self, position: &str, errors: &str) -> Fault {
        let Self { reason, what, cure } = self;
        let detail = format!("{what}\n  position: {position}{errors}\n  hint: {cure}");
        Fault::Forfeit(Box::new(Forfeit { reason: reason.to_owned(), detail }))
    }
}

impl Failure {
    /// Ends the process, which failed when asked about `position`, and so loses the game.
    pub fn forfeit(self, process: Process, position: &str) -> Fault {
        match self
            .diagnose(&process, "--move-time")
            .and_then(|found| process.end_after_failure().map(|()| found))
        {
            Ok(found) => {
                let errors = process.kill(&format!("forfeit: {}", found.what));
                found.forfeit(position, &errors)
            }
            Err(error) => Fault::Error(error),
        }
    }

    /// The same forfeit, by a process that is asked again.
    pub fn forfeit_and_go_on(self, process: &Process, position: &str) -> Fault {
        let found = self.diagnose(process, "--move-time");
        found.map_or_else(Fault::Error, |found| found.forfeit(position, &process.errors.ending()))
    }

    /// Ends the process, which failed before its first game.
    pub fn cannot_start(self, process: Process) -> Error {
        match self
            .diagnose(&process, "--startup-time")
            .and_then(|found| process.end_after_failure().map(|()| found))
        {
            Ok(Diagnosis { what, cure, .. }) => {
                let message = format!("could not start: {what}");
                let errors = process.kill(&message);
                Error::new(ErrorKind::Bot, format!("{message}{errors}\n  hint: {cure}"))
            }
            Err(error) => error,
        }
    }

    fn diagnose(self, process: &Process, time_option: &str) -> Result<Diagnosis, Error> {
        const KEEP_GOING: &str = "answer every request, in a loop, until the input ends";
        let (reason, what, cure) = match self {
            Self::Exited(status) if status.success() => {
                ("crash", "it exited without a reply".to_owned(), KEEP_GOING.to_owned())
            }
            #[cfg(unix)]
            Self::Exited(status) if super::grace::signal(status) == Some(libc::SIGKILL) => (
                "crash",
                format!("it was killed ({status})"),
                "the system does that when memory runs out; each thread runs its own copy of a \
                 bot, so a lower -j needs less"
                    .to_owned(),
            ),
            Self::Exited(status) => (
                "crash",
                format!("it crashed ({status})"),
                "--bot-log FILE keeps every request, to try it on by hand".to_owned(),
            ),
            Self::Closed(pipe) => {
                ("crash", format!("it closed its standard {pipe}"), KEEP_GOING.to_owned())
            }
            Self::Late { allowed, unfinished } => {
                let mut what = format!("no reply within {}", duration(allowed));
                if !unfinished.is_empty() {
                    what += &format!(", only {} with no line end", quoted(&unfinished));
                }
                let cure = process.control.crowding().filter(|_| unfinished.is_empty());
                let cure =
                    cure.as_deref().unwrap_or("end each reply with a line feed and flush it");
                ("timeout", what, format!("{cure}; if it needs longer, raise {time_option}"))
            }
            Self::Endless(start) => (
                "reply too long",
                format!(
                    "it printed over {} in a line: {}",
                    size(LONGEST_LINE as u64),
                    quoted(&start)
                ),
                "end each reply with a line feed, and print debugging to standard error".to_owned(),
            ),
            Self::Protocol { reason, what, cure } => (reason, what, cure),
            Self::Ours(error) => return Err(error),
        };
        Ok(Diagnosis { reason, what, cure })
    }
}
