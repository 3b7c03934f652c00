//! `tttbench policy`.

use tttbench_core::error::Result;
use tttbench_runner::spec::PlayerSpec;

use super::bot_args::ExactBotArgs;
use super::output::OutputArgs;
use super::{Exit, Global};
use crate::commands::policy::PolicyOptions;

/// Write a player's moves for every position, as a CSV table that table:FILE plays
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tttbench policy ai6 -o ai6.csv\n  tttbench match table:ai6.csv ai2"
)]
pub struct Args {
    /// A name from `tttbench players`, "cmd:COMMAND" or table:FILE
    player: String,
    #[command(flatten)]
    bots: ExactBotArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let (output, settings) = (self.output.open(global)?, self.bots.settings(global)?);
        let player = settings.player(&self.player)?;
        PlayerSpec::require_known_labels([&player])?;
        output.timed(&settings).run(PolicyOptions { player })
    }
}
