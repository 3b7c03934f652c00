//! `players`.

use tttbench_core::error::Result;

use super::answer::Answer;
use super::command::Request;
use super::job::Job;
use super::options::{Names, options};
use super::output::OutputOptions;
use crate::commands::players::ListPlayers;

options! {
    /// List the game's built-in players, with their options and defaults
    pub struct Players in "" {} with { output: OutputOptions }
}

impl Request for Players {
    const NAME: &str = "players";
    const EXAMPLES: Names = &["tttbench players", "tttbench players --game mnk:7,7,4"];

    fn run(self, job: &Job) -> Result<Answer> {
        Answer::of_task(job, self.output.open()?, ListPlayers)
    }
}
