//! What a command hands to its front end.

use tttbench_core::error::{Error, Result, refuse};
use tttbench_core::io::OutputFile;

use super::exit::Exit;
use super::job::Job;
use super::output::{Destinations, Output};
use crate::commands::Conclusion;
use crate::commands::measure::{Finding, GateVerdict};
use crate::report::{Annotations, Finished, Report};
use crate::task::GameTask;

pub struct Answer {
    pub report: Finished,
    pub destinations: Destinations,
    pub exit: Exit,
    /// What the players did wrong, or the checks that could not run.
    pub complaints: Vec<String>,
    /// Even a quiet command gives these warnings.
    pub warnings: Vec<String>,
    /// The gates that were not passed.
    #[cfg_attr(not(feature = "cli"), allow(dead_code))]
    pub missed: Vec<Finding>,
    /// An error that leaves the report worth having, such as a bad line among good ones.
    pub error: Option<Error>,
}

impl Answer {
    /// The answer of a run in which nothing went wrong.
    pub fn new<R: Report + Send + Sync + 'static>(job: &Job, output: Output<R>, report: R) -> Self {
        let timing = job.timings.get().map(|timings| timings.summary());
        let annotations =
            Annotations { timing, notes: job.remarks.notes(), reading: job.remarks.readings() };
        Self {
            report: Finished::new(report, annotations, job.wording()),
            destinations: output.destinations,
            exit: Exit::Done,
            complaints: Vec::new(),
            warnings: Vec::new(),
            missed: Vec::new(),
            error: None,
        }
    }

    /// Does a task with the job's game.
    pub fn of_task<R: Report + Send + Sync + 'static>(
        job: &Job,
        output: Output<R>,
        task: impl GameTask<Output = R>,
    ) -> Result<Self> {
        Ok(Self::new(job, output, job.watch(|control| job.game().run(task, control))?))
    }

    pub fn concluded(self, job: &Job, conclusion: Conclusion) -> Self {
        let Conclusion { complaints, has_bot_fault, was_interrupted, mut findings } = conclusion;
        let exit = match was_interrupted {
            true => Exit::Interrupted,
            false => Exit::of(has_bot_fault, Finding::worst(&findings)),
        };
        findings.retain(|finding| finding.verdict != GateVerdict::Pass);
        let complaints = complaints.iter().map(|complaint| job.wording().say(complaint)).collect();
        Self { exit, complaints, missed: findings, ..self }
    }

    /// Ends a run over the lines of a file, some of which may have been refused.
    pub fn of_lines(self, is_partial: bool, mismatches: u64, refused: Result<()>) -> Self {
        match (is_partial, mismatches) {
            (true, _) => Self { exit: Exit::Interrupted, ..self },
            (_, 0) => Self { error: refused.err(), ..self },
            _ => Self { exit: Exit::Failed, error: refused.err(), ..self },
        }
    }

    /// Refuses a format that suits the command, but not this very report.
    pub fn require_formats(&self) -> Result<()> {
        let offered = self.report.formats();
        match self.destinations.formats().find(|format| !offered.contains(format)) {
            Some(format) => refuse!(
                "these games cannot be written as {}; ggf is for Othello, and sgf for that and Gomoku",
                format.name()
            ),
            None => Ok(()),
        }
    }

    /// Writes the files that were asked for. A partial report goes beside each, and `tell` hears
    /// where.
    pub fn write_files(&self, tell: &mut dyn FnMut(String)) -> Vec<Result<()>> {
        let write = |(file, format): &(OutputFile, _)| {
            if self.exit != Exit::Interrupted {
                return file.write(&self.report.render(*format));
            }
            let file = file.for_partial_result();
            file.write(&self.report.render_partial(*format))?;
            tell(format!("interrupted; the partial result is in {}", file.path().display()));
            Ok(())
        };
        self.destinations.files.iter().map(write).collect()
    }
}
