//! `tttbench check`.

use std::path::{Path, PathBuf};

use tttbench_core::error::Result;

use super::args::whole;
use super::bot_args::ExactBotArgs;
use super::output::{OutputArgs, all_written};
use super::{Exit, Global, console, progress};
use crate::commands::check::{CheckOptions, CheckReport};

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
    bots: ExactBotArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let output = self.output.open_beside_stdout(global)?;
        let store = self.save_baseline.as_deref();

        let run = CheckOptions {
            file: self.file,
            game: global.game,
            seed: self.seed,
            settings: self.bots.settings(global)?,
            allow_forfeits: self.bots.usual.allow_forfeits,
            baseline: self.baseline,
            save_baseline: self.save_baseline.clone(),
        };
        let output = output.timed(&run.settings);
        let report = progress::watch(global, |control| run.run(control))?;
        if report.partial {
            return output.keep_partial(&report);
        }
        all_written([
            output.print(&report),
            output.write_files(&report),
            store.map_or(Ok(()), |path| save_baseline(&report, path, global)),
        ])?;
        Ok(exit(&report, global))
    }
}

fn save_baseline(report: &CheckReport, path: &Path, global: &Global) -> Result<()> {
    if !report.save_baseline(path, &global.bare_control())? {
        let why = "a check failed, had an error or did not pass the old one";
        global.complain(&[format!("the baseline was not saved, since {why}")], false);
    } else if global.is_chatty() {
        console::note("the baseline was saved");
    }
    Ok(())
}

fn exit(report: &CheckReport, global: &Global) -> Exit {
    let bad_input = report.errors(false);
    global.complain(&bad_input, true);
    let worst = report.checks.iter().map(|check| check.verdict).max();
    let has_bot_fault = !report.errors(true).is_empty();
    if bad_input.is_empty() { Exit::of(has_bot_fault, worst) } else { Exit::BadInput }
}
