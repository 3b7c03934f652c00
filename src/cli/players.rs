//! `tttbench players`.

use tttbench_core::error::Result;

use super::output::OutputArgs;
use super::{Exit, Global};
use crate::commands::players::ListPlayers;

/// List the game's built-in players, with their options and defaults
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench players\n  tttbench players --game mnk:7,7,4")]
pub struct Args {
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        self.output.open(global)?.run(ListPlayers)
    }
}
