//! `tttbench bench`.

use std::time::Duration;

use tttbench_core::error::Result;
use tttbench_core::text::parse_duration;

use super::output::OutputArgs;
use super::{Exit, Global, progress};
use crate::catalog::Representation;
use crate::commands::bench::bench;

const EXAMPLES: &str = "Examples:
  tttbench bench
  tttbench bench --game mnk:15,15,5 --board bits --time 300ms";

/// Time the boards, matches and searches on this machine
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Time only this representation: grid, flat or bits
    #[arg(long, value_name = "NAME")]
    board: Option<Representation>,
    /// How long to spend on each figure
    #[arg(long, default_value = "100ms", allow_hyphen_values = true, value_parser = parse_duration)]
    time: Duration,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let output = self.output.open(global)?;
        let job = |control: &_| bench(global.game(), self.board, self.time, control);
        output.deliver(&progress::watch(global, job)?)?;
        Ok(Exit::Done)
    }
}
