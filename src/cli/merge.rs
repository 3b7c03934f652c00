//! `tttbench merge`.

use std::path::PathBuf;

use super::output::OutputArgs;
use super::thresholds::ThresholdArgs;
use super::{Exit, Global, matches, tournament};
use crate::api::Encounter;
use crate::api::gate::Thresholds;
use crate::api::merge::merge;
use crate::api::tournament::TournamentReport;
use crate::arena::Contest;
use crate::error::{Result, refuse};

/// Join the shards of one match or tournament
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench match ai2 ai14 --seed 1 --shard 1/2 -o 1.json\n  \
    tttbench match ai2 ai14 --seed 1 --shard 2/2 -o 2.json\n  \
    tttbench merge 1.json 2.json")]
pub struct Args {
    /// The JSON result of every shard, in any order
    #[arg(value_name = "FILE", required = true)]
    files: Vec<PathBuf>,
    #[command(flatten)]
    thresholds: ThresholdArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let (output, thresholds) = (self.output, Thresholds::from(self.thresholds));
        let (plan, played) = merge(&self.files, &global.bare_control())?;
        if plan.command == Contest::Match {
            thresholds.suit(&plan)?;
            return matches::conclude(
                &Encounter::of_run(&plan, played).judged(&thresholds),
                &output.open()?,
            );
        } else if !thresholds.is_empty() {
            refuse!("thresholds are for a match, and these are the shards of a tournament");
        }
        tournament::conclude(&TournamentReport::of_run(&plan, played), &output.open()?)
    }
}
