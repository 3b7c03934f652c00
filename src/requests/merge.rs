//! `merge`.

use std::path::PathBuf;

use tttbench_core::error::Result;

use super::answer::Answer;
use super::command::Request;
use super::games::Limits;
use super::job::Job;
use super::options::{Names, operand, options, switch, takes};
use super::output::OutputOptions;
use crate::commands::merge::{Merged, merge};
use crate::commands::tournament::Anchor;

options! {
    /// Join the shards of one match or tournament
    pub struct Merge in "" {
        /// The JSON result of every shard, in any order
        shards: Vec<PathBuf> = operand("FILE"),
        /// Fix this player's rating [default: the random player, or else the mean, is 0]
        anchor: Option<Anchor> = takes("NAME=ELO"),
        /// Merge even if a player's code changed between the shards
        allow_mixed_versions: bool = switch(),
    } with { limits: Limits, output: OutputOptions }
}

impl Request for Merge {
    const NAME: &str = "merge";
    const EXAMPLES: Names = &[
        "tttbench match ai2 ai14 --seed 1 --shard 1/2 -o 1.json",
        "tttbench match ai2 ai14 --seed 1 --shard 2/2 -o 2.json",
        "tttbench merge 1.json 2.json",
    ];
    const ONE_OF: Names = &["shards"];

    fn run(self, job: &Job) -> Result<Answer> {
        let (thresholds, anchor) = (&self.limits.into(), self.anchor.as_ref());
        let merged =
            merge(&self.shards, thresholds, anchor, self.allow_mixed_versions, &job.control);
        let (conclusion, answer) = match merged? {
            Merged::Match(it) => {
                (it.ending().conclusion(), Answer::new(job, self.output.open()?, it))
            }
            Merged::Tournament(it) => (it.conclusion(), Answer::new(job, self.output.open()?, *it)),
        };
        Ok(answer.concluded(job, conclusion))
    }
}
