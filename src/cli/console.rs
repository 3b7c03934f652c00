//! Writing to standard output and standard error.

use std::io::{self, Write};
use std::sync::Mutex;

use anstyle::AnsiColor;
use indicatif::ProgressBar;
use tttbench_core::control::lock;
use tttbench_core::error::{Error, ErrorKind, Result};
use tttbench_core::text::marks::Wording;
use tttbench_core::text::printable;

use crate::commands::measure::Finding;
use crate::requests::exit::Exit;

/// The progress bar on the terminal, which is hidden while a message is printed.
pub static BAR: Mutex<Option<ProgressBar>> = Mutex::new(None);

/// Prints a result. A reader that has gone away, as `head` does, is no error.
pub fn print(text: &str) -> Result<()> {
    let mut out = io::stdout().lock();
    match out.write_all(text.as_bytes()).and_then(|()| out.flush()) {
        Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe => {
            Err(Error::input(format!("cannot write to standard output: {cause}")))
        }
        _ => Ok(()),
    }
}

pub fn warn(message: &str) {
    tell("warning", AnsiColor::Yellow, message);
}

fn tell_error(message: &str) {
    tell("error", AnsiColor::Red, message);
}

/// Says what bots did wrong: as errors if that decides the exit code, and otherwise as warnings.
pub fn complain(complaints: &[String], is_error: bool) {
    let say = if is_error { tell_error } else { warn };
    complaints.iter().for_each(|complaint| say(complaint));
}

pub fn tell_verdict(finding: &Finding, wording: Wording) {
    tell(&finding.verdict.to_string(), AnsiColor::Red, &wording.say(&finding.message));
}

pub fn report_error(error: &Error) -> Exit {
    match error.kind() {
        ErrorKind::Interrupted => note("interrupted"),
        _ => tell_error(&error.to_string()),
    }
    error.into()
}

/// Prints a usage error, or the help or version that was asked for.
pub fn report_usage(usage: &clap::Error) -> Exit {
    _ = usage.print();
    if usage.use_stderr() { Exit::BadInput } else { Exit::Done }
}

/// A line on standard error, which has nowhere to report its own failure.
pub fn note(line: &str) {
    let print = || _ = writeln!(anstream::stderr(), "{line}");
    match &*lock(&BAR) {
        Some(bar) => bar.suspend(print),
        None => print(),
    }
}

fn tell(label: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    let lines = Vec::from_iter(message.lines().map(printable));
    note(&format!("{style}{label}:{style:#} {}", lines.join("\n")));
}
