//! `tttbench solve`.

use super::output::OutputArgs;
use super::position::PositionArgs;
use super::{Exit, Global, progress};
use crate::api::solve::{SolveSpec, solve};
use crate::error::Result;

const EXAMPLES: &str = "Examples:
  tttbench solve --all --moves a1
  tttbench solve --game mnk:7,7,5";

/// Find the value of a position and a best move
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Add every move's value, the distance to the end and a best line
    #[arg(long)]
    all: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let output = self.output.open()?;
        let spec = SolveSpec { start: self.position.start(), all: self.all };
        output
            .deliver(&progress::watch(global, |control| solve(global.game(), &spec, control))?)?;
        Ok(Exit::Done)
    }
}
