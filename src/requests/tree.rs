//! `tree`.

use tttbench_core::error::Result;

use super::answer::Answer;
use super::command::Request;
use super::job::Job;
use super::options::{Names, options, switch, takes};
use super::output::OutputOptions;
use super::position::PositionOptions;
use super::value::Required;
use crate::commands::tree::TreeOptions;
use crate::commands::tree::stats::StatsOptions;

options! {
    /// Count the game tree, or show its first plies
    pub struct Tree in "" {
        /// Count nodes, games and positions, in all and by depth
        stats: bool = switch().conflicts(&["depth", "fold", "values"]),
        /// Show the tree to this many plies, as text, json or dot
        depth: Required<u64> = takes("N").within(0..=255).default("1"),
        /// Show moves that mirror each other once
        fold: bool = switch(),
        /// Solve every node shown, as small games do unasked
        values: bool = switch(),
    } with { position: PositionOptions, output: OutputOptions }
}

impl Request for Tree {
    const NAME: &str = "tree";
    const EXAMPLES: Names = &[
        "tttbench tree --stats",
        "tttbench tree --stats --game mnk:4,4,3 --moves b2",
        "tttbench tree --depth 2 --fold -o tree.dot",
    ];

    fn run(self, job: &Job) -> Result<Answer> {
        let Self { stats, fold, values, ref output, .. } = self;
        let (start, depth) = (self.position.start(), self.depth.0 as u32);
        match stats {
            true => Answer::of_task(job, output.open()?, StatsOptions { start }),
            false => {
                Answer::of_task(job, output.open()?, TreeOptions { start, depth, fold, values })
            }
        }
    }
}
