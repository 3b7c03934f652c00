//! One reply to each request, and no more.

use std::time::{Duration, Instant};

use crate::control::Control;
use crate::engines::process::{Deadline, Failure, Process, Program};
use crate::error::Result;
use crate::text::quoted;

/// How long to listen for a second reply where one is suspected.
const SECOND_REPLY_WAIT: Duration = Duration::from_millis(10);

pub struct Conversation {
    process: Process,
    last_reply: String,
    /// A bot that replies twice nearly always does so from the start. Waiting after its first
    /// replies catches it before one is taken for the answer to a later request.
    is_new: bool,
    slowest_reply: Duration,
}

impl Conversation {
    pub fn start(program: &Program, control: &Control) -> Result<Self> {
        let process = Process::start(program, control)?;
        Ok(Self { process, last_reply: String::new(), is_new: true, slowest_reply: Duration::ZERO })
    }

    pub fn end(self) -> Process {
        self.process
    }

    /// Sends a request whose reply does not count.
    pub fn warm_up(&mut self, request: &str, deadline: Deadline) -> Result<(), Failure> {
        self.process.send(request)?;
        self.last_reply = self.read_reply(deadline)?;
        Ok(())
    }

    pub fn ask(&mut self, request: &str, allowed: Duration) -> Result<String, Failure> {
        let wait =
            if std::mem::take(&mut self.is_new) { SECOND_REPLY_WAIT } else { Duration::ZERO };
        self.expect_silence(wait)?;
        self.process.send(request)?;
        let sent = Instant::now();
        self.last_reply = self.read_reply(Deadline::after(allowed))?;
        self.slowest_reply = self.slowest_reply.max(sent.elapsed());
        if !wait.is_zero() || self.process.has_unread_output() {
            self.expect_silence(wait)?;
        }
        Ok(self.last_reply.clone())
    }

    /// After a reply that makes no sense: stray output is to blame, if the real reply follows it.
    pub fn expect_no_second_reply(&mut self) -> Result<(), Failure> {
        self.expect_silence(SECOND_REPLY_WAIT)
    }

    /// The process, if it is so quick that a second reply would have come by now.
    pub fn if_in_step(&self) -> Option<&Process> {
        (self.slowest_reply < SECOND_REPLY_WAIT).then_some(&self.process)
    }

    fn read_reply(&mut self, deadline: Deadline) -> Result<String, Failure> {
        self.reply_before(deadline)?.ok_or_else(|| self.process.silence(deadline))
    }

    fn reply_before(&mut self, mut deadline: Deadline) -> Result<Option<String>, Failure> {
        while let Some(line) = self.process.line_before(&mut deadline)? {
            if !line.is_empty() && !line.starts_with('#') {
                return Ok(Some(line));
            }
        }
        Ok(None)
    }

    fn expect_silence(&mut self, wait: Duration) -> Result<(), Failure> {
        let Some(second) = self.reply_before(Deadline::after(wait))? else { return Ok(()) };
        let [first, second] = [&self.last_reply, &second].map(|reply| quoted(reply));
        Err(Failure::Protocol {
            reason: "second reply",
            what: format!("it printed {first} and then {second} for one request"),
            cure: "print debugging to standard error, or start its lines with #".to_owned(),
        })
    }
}
