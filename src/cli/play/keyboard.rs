//! What a person types.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use tttbench_core::control::Control;
use tttbench_core::error::{Error, Result};
use tttbench_core::io::Lines;
use tttbench_core::text::plain;

/// How often a wait looks for Ctrl-C.
pub const POLL: Duration = Duration::from_millis(20);

/// Each command, and what it does.
pub const COMMANDS: [(&str, &str); 5] = [
    ("hint", "suggest a move"),
    ("undo", "take back your last move, and the replies to it"),
    ("resign", "give up the game"),
    ("help", "show this"),
    ("quit", "stop, and show the moves so far"),
];

pub enum Entry {
    /// A blank line or a comment.
    Nothing,
    Hint,
    Undo,
    Resign,
    Help,
    Quit,
    /// Anything else, as normalised by `plain`.
    Move(String),
}

impl Entry {
    fn of(line: &str) -> Self {
        let typed = plain(line);
        match typed.to_lowercase().as_str() {
            "" => Self::Nothing,
            "hint" => Self::Hint,
            "undo" => Self::Undo,
            "resign" => Self::Resign,
            "help" | "?" => Self::Help,
            "quit" | "exit" | "q" => Self::Quit,
            _ => Self::Move(typed.into_owned()),
        }
    }
}

/// Standard input. It is not read until a person is asked for a move.
#[derive(Default)]
pub struct Keyboard(Option<Receiver<Result<String>>>);

impl Keyboard {
    /// The next entry, or none at the end of input.
    pub fn entry(&mut self, control: &Control) -> Result<Option<Entry>> {
        let lines = match &mut self.0 {
            Some(lines) => lines,
            none => none.insert(listen()?),
        };
        loop {
            control.proceed()?;
            match lines.recv_timeout(POLL) {
                Ok(line) => return Ok(Some(Entry::of(&line?))),
                Err(RecvTimeoutError::Disconnected) => return control.proceed().map(|()| None),
                Err(RecvTimeoutError::Timeout) => {}
            }
        }
    }
}

/// Reads on a thread of its own, since a signal does not end a read.
fn listen() -> Result<Receiver<Result<String>>> {
    let (sender, lines) = mpsc::sync_channel(0);
    let read = move || Lines::answers().try_for_each(|line| sender.send(line));
    match std::thread::Builder::new().spawn(read) {
        Ok(_) => Ok(lines),
        Err(cause) => Err(Error::input(format!("cannot read standard input: {cause}"))),
    }
}
