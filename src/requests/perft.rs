//! `perft`.

use tttbench_core::error::Result;

use super::answer::Answer;
use super::command::Request;
use super::job::Job;
use super::options::{Names, operand, options, switch};
use super::output::OutputOptions;
use super::position::PositionOptions;
use super::value::Required;
use crate::commands::perft::PerftOptions;

options! {
    /// Count the move sequences of one length, to test another program's rules
    pub struct Perft in "" {
        /// The length in plies
        depth: Required<u64> = operand("DEPTH").within(0..=255),
        /// Give the count below each first move
        divide: bool = switch(),
    } with { position: PositionOptions, output: OutputOptions }
}

impl Request for Perft {
    const NAME: &str = "perft";
    const EXAMPLES: Names = &["tttbench perft 6", "tttbench perft 4 --divide --moves b2"];

    fn run(self, job: &Job) -> Result<Answer> {
        let (start, depth) = (self.position.start(), self.depth.0 as u32);
        let options = PerftOptions { start, depth, by_move: self.divide };
        Answer::of_task(job, self.output.open()?, options)
    }
}
