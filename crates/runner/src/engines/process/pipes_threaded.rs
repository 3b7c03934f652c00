//! A child's three pipes on Windows, where they cannot be polled: a thread blocks on each.

use std::io::{self, Read, Write};
use std::process::{ChildStderr, ChildStdin, ChildStdout};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender, SyncSender};
use std::thread;
use std::time::Duration;

use super::Received;

/// Bounds the memory that a process can fill by printing without end.
const CHUNKS_IN_FLIGHT: usize = 4;

pub struct Pipes {
    input: Option<Sender<Vec<u8>>>,
    events: Receiver<Event>,
}

enum Event {
    /// Empty when the pipe has closed.
    Output(Vec<u8>),
    Errors(Vec<u8>),
    InputClosed,
}

impl Pipes {
    pub fn new(input: ChildStdin, output: ChildStdout, errors: ChildStderr) -> io::Result<Self> {
        let (from_input, events) = mpsc::sync_channel(CHUNKS_IN_FLIGHT);
        let (from_output, from_errors) = (from_input.clone(), from_input.clone());
        let (sender, unsent) = mpsc::channel();
        thread::Builder::new().spawn(move || write(input, &unsent, &from_input))?;
        thread::Builder::new().spawn(move || read(output, Event::Output, &from_output))?;
        thread::Builder::new().spawn(move || read(errors, Event::Errors, &from_errors))?;
        Ok(Self { input: Some(sender), events })
    }

    pub fn send(&mut self, bytes: &[u8], received: &mut Received) {
        let sent = self.input.as_ref().is_some_and(|input| input.send(bytes.to_vec()).is_ok());
        received.input_closed |= !sent;
    }

    pub fn close_input(&mut self) {
        self.input = None;
    }

    /// Waits up to `wait` for news from a pipe, and says whether there was any.
    pub fn exchange(&mut self, wait: Duration, received: &mut Received) -> bool {
        match self.events.recv_timeout(wait) {
            Ok(Event::Output(bytes)) if bytes.is_empty() => received.output_closed = true,
            Ok(Event::Output(bytes)) => received.output.extend(bytes),
            Ok(Event::Errors(bytes)) => received.errors.extend(bytes),
            Ok(Event::InputClosed) => received.input_closed = true,
            Err(RecvTimeoutError::Timeout) => return false,
            Err(RecvTimeoutError::Disconnected) => {
                thread::sleep(wait);
                return false;
            }
        }
        true
    }
}

fn write(mut pipe: ChildStdin, unsent: &Receiver<Vec<u8>>, events: &SyncSender<Event>) {
    if unsent.iter().any(|bytes| pipe.write_all(&bytes).is_err()) {
        _ = events.send(Event::InputClosed);
    }
}

fn read(mut pipe: impl Read, event: fn(Vec<u8>) -> Event, events: &SyncSender<Event>) {
    let mut chunk = vec![0; 64 << 10];
    loop {
        let length = pipe.read(&mut chunk).unwrap_or(0);
        if events.send(event(chunk[..length].to_vec())).is_err() || length == 0 {
            return;
        }
    }
}
