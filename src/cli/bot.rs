//! `tttbench bot`.

use tttbench_core::error::Result;
use tttbench_core::io::Lines;

use super::{Exit, Global, console};
use crate::commands::bot::{EngineProtocol, serve, serve_as_engine};

/// Serve a built-in player over the bot protocol, on standard input and output
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench match \"cmd:tttbench bot ai14\" ai2\n  \
    tttbench match \"pbrain:tttbench bot ai6 --protocol pbrain\" ai5 --game gomoku -n 2\n  \
    tttbench bot perfect < requests.jsonl")]
pub struct Args {
    /// The player (see `tttbench players`). Each request names its game
    player: String,
    /// Speak an engine's protocol, for a GUI or a match runner: pbrain for Gomoku, and nboard or gtp
    /// for Reversi
    #[arg(long, value_name = "pbrain|nboard|gtp")]
    protocol: Option<EngineProtocol>,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let answer = &mut |reply: &str| console::print(&format!("{reply}\n"));
        let player = self.player.parse()?;
        let control = &global.bare_control();
        match self.protocol {
            Some(protocol) => {
                serve_as_engine(&player, protocol, Lines::commands(), &mut console::print, control)?
            }
            None => serve(&player, global.game(), Lines::typed(), answer, control)?,
        }
        Ok(Exit::Done)
    }
}
