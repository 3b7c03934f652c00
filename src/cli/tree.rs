//! `tttbench tree`.

use tttbench_core::error::Result;

use super::args::whole;
use super::output::OutputArgs;
use super::position::PositionArgs;
use super::{Exit, Global};
use crate::commands::tree::TreeOptions;
use crate::commands::tree::stats::StatsOptions;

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
        let (start, fold, values) = (self.position.start(), self.fold, self.values);
        let depth = self.depth as u32;
        match self.stats {
            true => self.output.open(global)?.run(StatsOptions { start }),
            false => self.output.open(global)?.run(TreeOptions { start, depth, fold, values }),
        }
    }
}
