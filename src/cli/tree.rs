//! `tttbench tree`.

use super::args::whole;
use super::output::OutputArgs;
use super::position::PositionArgs;
use super::{Exit, Global, progress};
use crate::api::tree::{TreeSpec, tree};
use crate::api::tree_stats::tree_stats;
use crate::error::Result;

const EXAMPLES: &str = "Examples:
  tttbench tree --stats
  tttbench tree --stats --game mnk:4,4,3 --moves b2
  tttbench tree --depth 2 --fold -o tree.dot";

/// Count the game tree, or show its first plies
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Count nodes, games and positions, in all and by depth
    #[arg(long, conflicts_with_all = ["depth", "fold", "values"])]
    stats: bool,
    /// Show the tree to this many plies, as text, json or dot
    #[arg(long, value_name = "N", default_value = "1", allow_hyphen_values = true, value_parser = whole::<0, 255>)]
    depth: u64,
    /// Show moves that mirror each other once
    #[arg(long)]
    fold: bool,
    /// Solve every node shown, as small games do unasked
    #[arg(long)]
    values: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let (game, start) = (global.game(), self.position.start());
        if self.stats {
            let output = self.output.open()?;
            output
                .deliver(&progress::watch(global, |control| tree_stats(game, &start, control))?)?;
        } else {
            let output = self.output.open()?;
            let spec =
                TreeSpec { start, depth: self.depth as u32, fold: self.fold, values: self.values };
            output.deliver(&progress::watch(global, |control| tree(game, &spec, control))?)?;
        }
        Ok(Exit::Done)
    }
}
