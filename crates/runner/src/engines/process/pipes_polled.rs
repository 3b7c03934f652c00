//! A child's three pipes on Unix, where `poll` waits for all of them without a thread between.

use std::io::{self, ErrorKind, Read, Write};
use std::os::fd::AsFd;
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::time::Duration;

use arrayvec::ArrayVec;
use rustix::event::{PollFd, PollFlags, Timespec, poll};

use super::Received;

/// Each pipe is `None` once it has closed.
pub struct Pipes {
    input: Option<ChildStdin>,
    output: Option<ChildStdout>,
    errors: Option<ChildStderr>,
    unsent: Vec<u8>,
    chunk: Vec<u8>,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout, errors: ChildStderr) -> io::Result<Self> {
        // A child that never reads must not block us.
        rustix::io::ioctl_fionbio(&input, true)?;
        let (input, output, errors) = (Some(input), Some(output), Some(errors));
        Ok(Self { input, output, errors, unsent: Vec::new(), chunk: vec![0; 64 << 10] })
    }

    pub fn send(&mut self, bytes: &[u8], received: &mut Received) {
        self.unsent.extend_from_slice(bytes);
        self.write(received);
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits up to `wait` for a pipe to be ready, serves those that are, and says whether any was.
    pub fn exchange(&mut self, wait: Duration, received: &mut Received) -> bool {
        let ready @ [output, errors, input] = self.ready(wait);
        if output {
            read(&mut self.output, &mut self.chunk, &mut received.output);
            received.output_closed |= self.output.is_none();
        }
        if errors {
            read(&mut self.errors, &mut self.chunk, &mut received.errors);
        }
        if input {
            self.write(received);
        }
        ready.contains(&true)
    }

    fn ready(&self, wait: Duration) -> [bool; 3] {
        let input = self.input.as_ref().filter(|_| !self.unsent.is_empty());
        let wanted = [
            self.output.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN)),
            self.errors.as_ref().map(|pipe| (pipe.as_fd(), PollFlags::IN)),
            input.map(|pipe| (pipe.as_fd(), PollFlags::OUT)),
        ];
        let mut polled: ArrayVec<PollFd, 3> =
            wanted.iter().flatten().map(|(pipe, flags)| PollFd::new(pipe, *flags)).collect();
        // A signal cuts the wait short, and then nothing is ready.
        _ = poll(&mut polled, Some(&Timespec::try_from(wait).unwrap_or_default()));
        let mut answers = polled.iter().map(|pipe| !pipe.revents().is_empty());
        wanted.map(|pipe| pipe.is_some() && answers.next() == Some(true))
    }

    fn write(&mut self, received: &mut Received) {
        let Some(input) = &mut self.input else { return };
        match input.write(&self.unsent) {
            Ok(length) => drop(self.unsent.drain(..length)),
            Err(cause) if is_transient(&cause) => {}
            Err(_) => (self.input, received.input_closed) = (None, true),
        }
    }
}

fn read(pipe: &mut Option<impl Read>, chunk: &mut [u8], bytes: &mut Vec<u8>) {
    match pipe.as_mut().map(|pipe| pipe.read(chunk)) {
        Some(Ok(length @ 1..)) => bytes.extend_from_slice(&chunk[..length]),
        Some(Err(cause)) if is_transient(&cause) => {}
        _ => *pipe = None,
    }
}

fn is_transient(cause: &io::Error) -> bool {
    matches!(cause.kind(), ErrorKind::WouldBlock | ErrorKind::Interrupted)
}
