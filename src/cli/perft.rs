//! `tttbench perft`.

use super::args::whole;
use super::output::OutputArgs;
use super::position::PositionArgs;
use super::{Exit, Global, progress};
use crate::api::perft::perft;
use crate::error::Result;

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
        let (output, start) = (self.output.open()?, self.position.start());
        let count =
            |control: &_| perft(global.game(), &start, self.depth as u32, self.divide, control);
        output.deliver(&progress::watch(global, count)?)?;
        Ok(Exit::Done)
    }
}
