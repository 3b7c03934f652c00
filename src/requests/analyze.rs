//! `analyze`.

use tttbench_core::error::Result;
use tttbench_runner::spec::PlayerSpec;

use super::answer::Answer;
use super::bots::Bots;
use super::command::Request;
use super::job::Job;
use super::options::{Names, operand, options, switch, takes};
use super::output::OutputOptions;
use super::position::PositionOptions;
use super::value::Required;
use crate::commands::analyze::AnalyzeOptions;

options! {
    /// Show one player's scores and candidates in one position, beside the truth
    pub struct Analyze in "" {
        /// The player (see `tttbench players`)
        player: Required<PlayerSpec> = operand("PLAYER"),
        /// Solve the position even if that may take long
        values: bool = switch(),
        /// Fixes the player's random numbers [default: a fresh one, which is printed]
        seed: Option<u64> = takes("N"),
    } with { position: PositionOptions, output: OutputOptions, bots: Bots }
}

impl Request for Analyze {
    const NAME: &str = "analyze";
    const EXAMPLES: Names = &[
        "tttbench analyze ai11 --moves \"a1 b2 c3\"",
        "tttbench analyze mcts:playouts=1e5 --game mnk:6,5,4 --moves c3 --values",
    ];

    fn run(self, job: &Job) -> Result<Answer> {
        let (output, settings) = (self.output.open()?, self.bots.settings(job)?);
        let (player, start) = (settings.given_to(&self.player.0), self.position.start());
        PlayerSpec::require_known_labels([&player])?;
        let options = AnalyzeOptions { player, start, seed: self.seed, values: self.values };
        Answer::of_task(job, output, options)
    }
}
