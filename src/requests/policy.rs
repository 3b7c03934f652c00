//! `policy`.

use tttbench_core::error::Result;
use tttbench_runner::spec::PlayerSpec;

use super::answer::Answer;
use super::bots::ExactBots;
use super::command::Request;
use super::job::Job;
use super::options::{Names, operand, options};
use super::output::OutputOptions;
use super::value::Required;
use crate::commands::policy::PolicyOptions;

options! {
    /// Write a player's moves for every position, as a CSV table that table:FILE plays
    pub struct Policy in "" {
        /// A name from `tttbench players`, "cmd:COMMAND" or table:FILE
        player: Required<PlayerSpec> = operand("PLAYER"),
    } with { bots: ExactBots, output: OutputOptions }
}

impl Request for Policy {
    const NAME: &str = "policy";
    const EXAMPLES: Names = &["tttbench policy ai6 -o ai6.csv", "tttbench match table:ai6.csv ai2"];

    fn run(self, job: &Job) -> Result<Answer> {
        let (output, settings) = (self.output.open()?, self.bots.settings(job)?);
        let player = settings.given_to(&self.player.0);
        PlayerSpec::require_known_labels([&player])?;
        Answer::of_task(job, output, PolicyOptions { player })
    }
}
