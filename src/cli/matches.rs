//! `tttbench match`.

use super::args::whole;
use super::bot_args::BotArgs;
use super::output::OutputArgs;
use super::{Exit, Global, progress};
use crate::api::Match;
use crate::arena::MAX_ROUNDS;
use crate::error::Result;
use crate::games::mnk::BoardKind;

/// Play two players against each other from both sides
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench match ai2 ai14 -n 5000\n  \
    tttbench match alphabeta:depth=2 perfect --seed 1 -o result.json")]
pub struct Args {
    /// The player from whose side the result is seen (see `tttbench players`)
    player: String,
    /// Its opponent
    opponent: String,
    /// Games from each side [default: 10,000 on 3x3, otherwise 100]
    #[arg(short = 'n', long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<1, MAX_ROUNDS>)]
    rounds: Option<u64>,
    /// Fixes the games [default: a fresh one, which is printed]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<0, { u64::MAX }>)]
    seed: Option<u64>,
    /// Play on this representation, grid, flat or bits, asking the players at every move
    #[arg(long, value_name = "NAME")]
    board: Option<BoardKind>,
    #[command(flatten)]
    output: OutputArgs,
    #[command(flatten)]
    bots: BotArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let settings = self.bots.settings()?;
        let output = self.output.open()?.timed(&settings);
        let players = [settings.player(&self.player)?, settings.player(&self.opponent)?];
        let duel = Match {
            game: global.game(),
            players,
            rounds: self.rounds,
            seed: self.seed,
            board: self.board,
        };
        let report = progress::watch(global, |control| duel.run_with(control))?.0;
        if report.partial {
            output.print(&report)?;
            return Ok(Exit::Interrupted);
        }
        output.deliver(&report)?;
        Ok(Exit::Done)
    }
}
