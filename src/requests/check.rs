//! `check`.

use std::path::PathBuf;

use tttbench_core::error::Result;
use tttbench_core::text::marks::Marks;

use super::answer::Answer;
use super::bots::ExactBots;
use super::check_file;
use super::command::Request;
use super::exit::Exit;
use super::job::Job;
use super::options::{Names, operand, options, takes};
use super::output::OutputOptions;
use super::value::Required;
use crate::commands::check::CheckOptions;

options! {
    /// Run the checks of a file; the exit code is the verdict
    pub struct Check in "" {
        /// The check file
        file: Required<PathBuf> = operand("FILE").default("tttbench.toml"),
        /// Fail if a player is weaker than in this file
        baseline: Option<PathBuf> = takes("FILE"),
        /// Store the results, for --baseline
        save_baseline: Option<PathBuf> = takes("FILE").written(),
        /// Fixes the games of sampled checks [default: the file's, or 1]
        seed: Option<u64> = takes("N"),
    } with { bots: ExactBots, output: OutputOptions }
}

impl Request for Check {
    const NAME: &str = "check";
    const EXAMPLES: Names = &[
        "tttbench check",
        "tttbench check --save-baseline baseline.json",
        "tttbench check --baseline baseline.json -o report.xml -o summary.md",
    ];

    fn run(self, job: &Job) -> Result<Answer> {
        let output = self.output.open_beside_stdout()?;
        let run = CheckOptions {
            file: self.file.0,
            game: job.named_game,
            seed: self.seed,
            settings: self.bots.settings(job)?,
            allow_forfeits: self.bots.common.allow_forfeits,
            baseline: self.baseline,
            save_baseline: self.save_baseline,
        };
        // A check file is stored, so its boards are the same whoever reads the report.
        let control = &job.control.with_marks(Marks::Ox);
        let report = job.watch(|_| run.run(&check_file::read(&run, control)?, control))?;
        if report.partial {
            return Ok(Answer { exit: Exit::Interrupted, ..Answer::new(job, output, report) });
        }
        let (complaints, mut warnings, mut error) = (report.errors(false), Vec::new(), None);
        let complaints = Vec::from_iter(complaints.iter().map(|it| job.wording().say(it)));
        let worst = report.checks.iter().map(|check| check.verdict).max();
        let exit = match complaints.is_empty() {
            true => Exit::of(!report.errors(true).is_empty(), worst),
            false => Exit::BadInput,
        };
        match run.save_baseline.map(|path| report.save_baseline(&path, &job.control)) {
            Some(Ok(true)) => {
                job.listener().into_iter().for_each(|it| it.note("the baseline was saved"))
            }
            Some(Ok(false)) => warnings.push(NOT_SAVED.to_owned()),
            saved => error = saved.and_then(Result::err),
        }
        Ok(Answer { exit, complaints, warnings, error, ..Answer::new(job, output, report) })
    }
}

const NOT_SAVED: &str =
    "the baseline was not saved, since a check failed, had an error or did not pass the old one";
