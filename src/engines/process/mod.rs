//! A child process that talks in lines, with deadlines. It knows no protocol.

mod deadline;
mod errors;
mod failure;
mod grace;
mod group;
#[cfg_attr(unix, path = "pipes_polled.rs")]
#[cfg_attr(not(unix), path = "pipes_threaded.rs")]
mod pipes;
mod program;

use std::sync::Arc;
use std::time::Duration;

pub use deadline::Deadline;
pub use failure::Failure;
pub use group::kill_all;
pub use program::Program;

use crate::control::Control;
use crate::error::Result;
use crate::io::bot_log::{Log, Voice};
use errors::ErrorOutput;
use grace::Grace;
use group::Group;
use pipes::Pipes;

/// The longest line that a process may print.
const LONGEST_LINE: usize = 64 << 10;
/// How often a wait looks at the clock, the stop flag, and whether the process is alive.
const TICK: Duration = Duration::from_millis(10);
/// The most time spent on reading what a dead process left in the pipes.
const TIME_TO_DRAIN: Duration = Duration::from_millis(50);
/// How long a process has to end by itself once its pipes are closing.
const TIME_TO_QUIT: Duration = Duration::from_millis(500);

/// Dropping it closes its input, and soon afterwards kills it and all that it started.
pub struct Process {
    group: Group,
    pipes: Pipes,
    received: Received,
    errors: ErrorOutput,
    log: Log,
    control: Control,
    grace: Arc<Grace>,
}

/// What has come through the pipes and has not been dealt with.
#[derive(Default)]
struct Received {
    output: Vec<u8>,
    errors: Vec<u8>,
    output_closed: bool,
    input_closed: bool,
}

impl Process {
    pub fn start(program: &Program, control: &Control) -> Result<Self> {
        let (group, pipes) = Group::spawn(program.command()).map_err(|e| program.not_run(&e))?;
        let log = program.log();
        log.write(Voice::Event, format_args!("started {}", program.text()))?;
        let (received, errors) = Default::default();
        let grace = program.grace.clone();
        control.note_copies(Arc::strong_count(&grace) - 1);
        Ok(Self { group, pipes, received, errors, log, control: control.clone(), grace })
    }

    /// Sends `text`, which ends in a line feed. What the pipe cannot take yet goes while we wait.
    pub fn send(&mut self, text: &str) -> Result<(), Failure> {
        self.log.write(Voice::Request, text.strip_suffix('\n').unwrap_or(text))?;
        self.pipes.send(text.as_bytes(), &mut self.received);
        Ok(())
    }

    /// The next line of its output, trimmed, if one comes in time. If none does,
    /// [`Self::silence`] says why.
    pub fn line_before(&mut self, deadline: &mut Deadline) -> Result<Option<String>, Failure> {
        loop {
            if let Some(line) = self.take_line()? {
                return Ok(Some(line));
            } else if deadline.is_spent || self.is_cut_off() {
                return Ok(None);
            }
            self.control.proceed()?;
            let wait = deadline.next_wait();
            let is_quiet = !self.receive(wait)?;
            deadline.is_spent = wait.is_zero();
            // Its children may keep the pipes open after it has gone.
            if is_quiet && !deadline.is_spent && self.group.exit_status().is_some() {
                self.receive(Duration::ZERO)?;
                self.received.output_closed = true;
            }
        }
    }

    pub fn has_unread_output(&self) -> bool {
        !self.received.output.is_empty()
    }

    /// Why no line came before the deadline.
    pub fn silence(&mut self, deadline: Deadline) -> Failure {
        if !self.is_cut_off() {
            let unfinished = String::from_utf8_lossy(&self.received.output).into_owned();
            return Failure::Late { allowed: deadline.allowed, unfinished };
        }
        self.await_exit();
        match self.group.exit_status() {
            Some(status) => Failure::Exited(status),
            None if self.received.input_closed => Failure::Closed("input"),
            None => Failure::Closed("output"),
        }
    }

    /// Kills it after a failure. It is an error if the run is stopped too, which may be the cause.
    fn end_after_failure(&self) -> Result<()> {
        let status = self.group.exit_status();
        self.group.kill();
        self.grace.grant(status, &self.control)
    }

    /// Kills it, and gives the end of its standard error for a message.
    pub fn kill(mut self, why: &str) -> String {
        self.group.kill();
        self.drain();
        _ = self.log.write(Voice::Event, why);
        self.errors.ending()
    }

    fn is_cut_off(&self) -> bool {
        self.received.output_closed || self.received.input_closed
    }

    fn take_line(&mut self) -> Result<Option<String>, Failure> {
        let output = &mut self.received.output;
        let end = output.iter().position(|&byte| byte == b'\n');
        if end.unwrap_or(output.len()) > LONGEST_LINE {
            return Err(Failure::Endless(String::from_utf8_lossy(output).into_owned()));
        }
        let Some(end) = end else { return Ok(None) };
        let text = String::from_utf8_lossy(&output[..end]);
        let line = text.trim_start_matches('\u{feff}').trim().to_owned();
        output.drain(..=end);
        self.log.write(Voice::Output, &line)?;
        Ok(Some(line))
    }

    /// Waits up to `wait` for the pipes, and says whether any of them moved.
    fn receive(&mut self, wait: Duration) -> Result<bool> {
        let moved = self.pipes.exchange(wait, &mut self.received);
        if !self.received.errors.is_empty() {
            self.errors.add(&std::mem::take(&mut self.received.errors), &self.log)?;
        }
        Ok(moved)
    }

    fn await_exit(&mut self) {
        const PAUSE: Duration = Duration::from_millis(1);
        let mut deadline = Deadline::after(TIME_TO_QUIT);
        while self.group.exit_status().is_none()
            && !deadline.next_wait().is_zero()
            && !self.control.is_stopped()
        {
            self.overhear(PAUSE);
        }
    }

    /// Reads what a dead process left in the pipes.
    fn drain(&mut self) {
        let mut deadline = Deadline::after(TIME_TO_DRAIN);
        while self.overhear(Duration::ZERO) && !deadline.next_wait().is_zero() {}
        _ = self.errors.finish(&self.log);
    }

    /// Receives only for the log, whose own failure no longer matters.
    fn overhear(&mut self, wait: Duration) -> bool {
        let moved = self.receive(wait).unwrap_or(false);
        while let Ok(Some(_)) = self.take_line() {}
        self.received.output.truncate(LONGEST_LINE);
        moved
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.pipes.close_input();
        self.await_exit();
        self.group.kill();
        self.drain();
    }
}
