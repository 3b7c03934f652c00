//! `tttbench explore`.

use std::io::IsTerminal;

use tttbench_core::error::{Result, refuse};
use tttbench_runner::spec::PlayerSpec;

use super::args::whole;
use super::bot_args::ExactBotArgs;
use super::output::OutputArgs;
use super::position::PositionArgs;
use super::{Exit, Global, progress};
use crate::commands::explore::ExploreOptions;

const EXAMPLES: &str = "Examples:
  tttbench explore -o ttt.html
  tttbench explore \"mine=cmd:python3 bot.py\" -o mine.html
  tttbench explore --game mnk:4 --depth 3 -o four.html";

/// Write a web page for playing the game and walking its tree
#[derive(clap::Args)]
#[command(after_help = EXAMPLES)]
pub struct Args {
    /// Opponents besides the game's ladder: names from `tttbench players`, "cmd:COMMAND" or
    /// table:FILE
    #[arg(value_name = "PLAYER")]
    players: Vec<String>,
    /// Hold only this many plies of a game that is too large [default: the whole game]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<0, 255>)]
    depth: Option<u64>,
    /// Solve the positions at that depth however long it takes, as small games do unasked
    #[arg(long)]
    values: bool,
    #[command(flatten)]
    position: PositionArgs,
    #[command(flatten)]
    bots: ExactBotArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        if global.caller.is_none() && !self.output.names_a_file() && std::io::stdout().is_terminal()
        {
            refuse!("the page is for a browser, so name a file for it, as in -o explore.html");
        }
        let (output, settings) = (self.output.open(global)?, self.bots.settings(global)?);
        let output = output.timed(&settings);
        for path in self.output.unknown_extensions() {
            let path = path.display();
            global.warn(&format!("{path} will hold HTML; a browser needs the extension .html"));
        }
        let spec = ExploreOptions {
            players: settings.players(&self.players)?,
            start: self.position.start(),
            depth: self.depth.map(|depth| depth as u32),
            values: self.values,
        };
        PlayerSpec::require_known_labels(&spec.players)?;
        let page = progress::watch(global, |control| global.game().run(spec, control))?;
        output.conclude(&page, page.conclusion(self.bots.usual.allow_forfeits))
    }
}
