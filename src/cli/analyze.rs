//! `tttbench analyze`.

use tttbench_core::error::Result;
use tttbench_runner::spec::PlayerSpec;

use super::args::whole;
use super::bot_args::BotArgs;
use super::output::OutputArgs;
use super::position::PositionArgs;
use super::{Exit, Global};
use crate::commands::analyze::AnalyzeOptions;

const EXAMPLES: &str = "Examples:
  tttbench analyze ai11 --moves \"a1 b2 c3\"
  tttbench analyze mcts:playouts=1e5 --game mnk:6,5,4 --moves c3 --values";

/// Show one player's scores and candidates in one position, beside the truth
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// The player (see `tttbench players`)
    player: String,
    /// Solve the position even if that may take long
    #[arg(long)]
    values: bool,
    /// Fixes the player's random numbers [default: a fresh one, which is printed]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<0, { u64::MAX }>)]
    seed: Option<u64>,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    bots: BotArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let (output, settings) = (self.output.open(global)?, self.bots.settings(global)?);
        let (player, start) = (settings.player(&self.player)?, self.position.start());
        PlayerSpec::require_known_labels([&player])?;
        let options = AnalyzeOptions { player, start, seed: self.seed, values: self.values };
        output.timed(&settings).run(options)
    }
}
