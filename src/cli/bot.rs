//! `tttbench bot`.

use super::{Exit, Global, console};
use crate::commands::bot::serve;
use crate::error::Result;
use crate::io::Lines;

/// Serve a built-in player over the bot protocol, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench match \"cmd:tttbench bot ai14\" ai2\n  \
    tttbench bot perfect < requests.jsonl")]
pub struct Args {
    /// The player (see `tttbench players`). Each request names its game
    player: String,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let answer = &mut |reply: &str| console::print(&format!("{reply}\n"));
        let player = self.player.parse()?;
        serve(&player, global.game(), Lines::typed(), answer, &global.bare_control())?;
        Ok(Exit::Done)
    }
}
