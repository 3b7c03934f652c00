//! `tttbench perft`.

use tttbench_core::error::Result;

use super::args::whole;
use super::output::OutputArgs;
use super::position::PositionArgs;
use super::{Exit, Global};
use crate::commands::perft::PerftOptions;

/// Count the move sequences of one length, to test another program's rules
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench perft 6\n  tttbench perft 4 --divide --moves b2")]
pub struct Args {
    /// The length in plies
    #[arg(allow_negative_numbers = true, value_parser = whole::<0, 255>)]
    depth: u64,
    /// Give the count below each first move
    #[arg(long)]
    divide: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let (start, depth) = (self.position.start(), self.depth as u32);
        self.output.open(global)?.run(PerftOptions { start, depth, by_move: self.divide })
    }
}
