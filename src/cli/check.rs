//! `tttbench check`.

use std::path::{Path, PathBuf};

use super::args::whole;
use super::bot_args::{AskArgs, BotArgs};
use super::output::{OutputArgs, all_written};
use super::{Exit, Global, console, progress};
use crate::api::check::{Baseline, CheckReport, CheckRun};
use crate::error::{ErrorKind, Result};

/// Run the checks of a file; the exit code is the verdict
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench check\n  \
    tttbench check --save-baseline baseline.json\n  \
    tttbench check --baseline baseline.json -o report.xml -o summary.md")]
pub struct Args {
    /// The check file
    #[arg(default_value = "tttbench.toml")]
    file: PathBuf,
    /// Fail if a player is weaker than in this file
    #[arg(long, value_name = "FILE")]
    baseline: Option<PathBuf>,
    /// Store the results, for --baseline
    #[arg(long, value_name = "FILE")]
    save_baseline: Option<PathBuf>,
    /// Fixes the games of sampled checks [default: the file's, or 1]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<0, { u64::MAX }>)]
    seed: Option<u64>,
    #[command(flatten)]
    bots: BotArgs,
    #[command(flatten)]
    ask: AskArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let output = self.output.open_beside_stdout()?;
        let store = self.save_baseline.as_deref();
        store.map(Baseline::destination).transpose()?;
        let run = CheckRun {
            file: self.file,
            game: global.game,
            seed: self.seed,
            settings: self.ask.apply(self.bots.settings()?),
            allow_forfeits: self.bots.allow_forfeits,
            baseline: self.baseline,
            saves_baseline: store.is_some(),
        };
        let output = output.timed(&run.settings);
        let report = progress::watch(global, |control| run.run(control))?;
        if report.partial {
            return output.print(&report).map(|()| Exit::Interrupted);
        }
        all_written([
            output.print(&report),
            output.write_files(&report),
            store.map_or(Ok(()), |path| save_baseline(&report, path, global)),
        ])?;
        Ok(exit(&report))
    }
}

fn save_baseline(report: &CheckReport, path: &Path, global: &Global) -> Result<()> {
    let Some(baseline) = &report.baseline else {
        console::warn(
            "the baseline was not saved, since a check failed, had an error or did not pass the old one",
        );
        return Ok(());
    };
    baseline.save(path, &global.bare_control())?;
    if !global.quiet {
        console::note("the baseline was saved");
    }
    Ok(())
}

fn exit(report: &CheckReport) -> Exit {
    let failed = report.checks.iter().filter_map(|check| Some((check, check.error?)));
    let (by_bots, by_input): (Vec<_>, Vec<_>) =
        failed.partition(|(_, kind)| *kind == ErrorKind::Bot);
    if by_input.is_empty() {
        return Exit::of(
            !by_bots.is_empty(),
            report.checks.iter().map(|check| check.verdict).max(),
        );
    }
    console::complain(
        &Vec::from_iter(by_input.iter().map(|(check, _)| check.message.clone())),
        true,
    );
    Exit::BadInput
}
