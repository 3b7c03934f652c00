//! Runs a command for a program that embeds tttbench. Nothing is printed, and no signal is taken.

use std::path::Path;
use std::sync::{Arc, Mutex};

use clap::{CommandFactory, FromArgMatches};
use tttbench_core::control::{Control, lock};
use tttbench_core::error::{Error, Result};
use tttbench_core::text::printable;
use tttbench_runner::spec::{PlayerSpec, Source};

use super::output::destination;
use super::{Cli, Exit, run};
use crate::report::Format;

/// A report in each format that its command offers, the default first.
pub type Rendered = Vec<(Format, String)>;

pub struct Caller {
    /// An argument made of a NUL and an index stands for the player at that index.
    pub players: Vec<PlayerSpec>,
    wants_to_stop: Arc<dyn Fn() -> bool + Send + Sync>,
    report: Mutex<Rendered>,
    warnings: Mutex<Vec<String>>,
}

pub struct Answer {
    pub exit: Result<Exit>,
    pub report: Rendered,
    pub warnings: Vec<String>,
}

/// `wants_to_stop` is asked now and then, always on this thread.
pub fn call(
    arguments: &[String],
    players: Vec<PlayerSpec>,
    wants_to_stop: impl Fn() -> bool + Send + Sync + 'static,
) -> Answer {
    let (report, warnings) = Default::default();
    let caller =
        Arc::new(Caller { players, wants_to_stop: Arc::new(wants_to_stop), report, warnings });
    let given = Cli::command().no_binary_name(true).try_get_matches_from(arguments);
    let parsed = given.and_then(|given| Ok((Cli::from_arg_matches(&given)?, given)));
    let exit = parsed.map_err(|usage| without_usage(&usage)).and_then(|(mut cli, given)| {
        cli.global.caller = Some(caller.clone());
        run(cli, &given)
    });
    let report = std::mem::take(&mut *lock(&caller.report));
    let warnings = std::mem::take(&mut *lock(&caller.warnings));
    Answer { exit, report, warnings }
}

/// Writes a report as `-o` would.
pub fn save(report: &Rendered, path: &Path) -> Result<()> {
    let formats = Vec::from_iter(report.iter().map(|(format, _)| *format));
    let (file, wanted) =
        destination(path, formats.first().copied().unwrap_or(Format::Text), &formats)?;
    report.iter().filter(|(format, _)| *format == wanted).try_for_each(|(_, text)| file.write(text))
}

/// Clap's error without its usage lines and tips, which apply only to a command line.
fn without_usage(usage: &clap::Error) -> Error {
    let text = usage.render().to_string();
    let lines = text.trim_start_matches("error: ").lines().filter(|line| !line.is_empty());
    let is_about_input = |line: &&str| !line.starts_with("Usage:") && !line.starts_with("For more");
    let lines = lines.take_while(is_about_input).filter(|line| !line.contains("tip: to pass"));
    Error::input(Vec::from_iter(lines.map(printable)).join("\n"))
}

impl Caller {
    pub(super) fn host(&self, control: &Control) {
        let has_functions =
            self.players.iter().any(|player| matches!(player.source, Source::Function(_)));
        let wants_to_stop = self.wants_to_stop.clone();
        control.host(has_functions, move || wants_to_stop());
    }

    pub(super) fn keep(&self, report: Rendered) {
        *lock(&self.report) = report;
    }

    pub(super) fn warn(&self, message: &str) {
        lock(&self.warnings).push(Vec::from_iter(message.lines().map(printable)).join("\n"));
    }
}
