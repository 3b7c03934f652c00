//! `bench`.

use std::time::Duration;

use tttbench_core::error::Result;

use super::answer::Answer;
use super::command::Request;
use super::job::Job;
use super::options::{Names, options, takes};
use super::output::OutputOptions;
use super::value::Required;
use crate::catalog::Representation;
use crate::commands::bench::bench;

options! {
    /// Time the boards, matches and searches on this machine
    pub struct Bench in "" {
        /// Time only this representation: grid, flat or bits
        board: Option<Representation> = takes("NAME"),
        /// How long to spend on each figure
        time: Required<Duration> = takes("TIME").default("100ms"),
    } with { output: OutputOptions }
}

impl Request for Bench {
    const NAME: &str = "bench";
    const EXAMPLES: Names =
        &["tttbench bench", "tttbench bench --game mnk:15,15,5 --board bits --time 300ms"];

    fn run(self, job: &Job) -> Result<Answer> {
        let output = self.output.open()?;
        let report = job.watch(|control| bench(job.game(), self.board, self.time.0, control))?;
        Ok(Answer::new(job, output, report))
    }
}
