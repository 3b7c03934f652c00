//! `tttbench merge`.

use std::path::PathBuf;

use tttbench_core::error::Result;

use super::output::OutputArgs;
use super::run_args::ThresholdArgs;
use super::{Exit, Global};
use crate::commands::matches::gate::Thresholds;
use crate::commands::merge::{Merged, merge};
use crate::commands::tournament::Anchor;

/// Join the shards of one match or tournament
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench match ai2 ai14 --seed 1 --shard 1/2 -o 1.json\n  \
    tttbench match ai2 ai14 --seed 1 --shard 2/2 -o 2.json\n  \
    tttbench merge 1.json 2.json")]
pub struct Args {
    /// The JSON result of every shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    /// Fix this player's rating [default: the random player, or else the mean, is 0]
    #[arg(long, value_name = "NAME=ELO")]
    anchor: Option<Anchor>,
    /// Merge even if a player's code changed between the shards
    #[arg(long)]
    allow_mixed_versions: bool,
    #[command(flatten)]
    thresholds: ThresholdArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let thresholds = Thresholds::from(self.thresholds);
        let (anchor, control) = (self.anchor.as_ref(), &global.bare_control());
        match merge(&self.files, &thresholds, anchor, self.allow_mixed_versions, control)? {
            Merged::Match(outcome) => {
                self.output.open(global)?.conclude(&outcome, outcome.ending().conclusion())
            }
            Merged::Tournament(report) => {
                self.output.open(global)?.conclude(&*report, report.conclusion())
            }
        }
    }
}
