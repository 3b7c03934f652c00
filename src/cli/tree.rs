//! `tttbench tree`.

use super::output::OutputArgs;
use super::{Exit, Global, progress};
use crate::api::tree_stats::tree_stats;
use crate::error::Result;

/// Build the game tree and count it
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  tttbench tree --stats\n  tttbench tree --stats --game mnk:4,3,3"
)]
pub struct Args {
    /// Count nodes, games and positions, in all and by depth
    #[arg(long, required = true)]
    stats: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let output = self.output.open()?;
        output.deliver(&progress::watch(global, |control| tree_stats(global.game(), control))?)?;
        Ok(Exit::Done)
    }
}
