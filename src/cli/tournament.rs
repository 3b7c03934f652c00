//! `tttbench tournament`.

use std::path::PathBuf;

use tttbench_core::error::Result;
use tttbench_core::game::MAX_SEATS;

use super::args::whole;
use super::output::OutputArgs;
use super::run_args::RunArgs;
use super::{Exit, Global, progress};
use crate::commands::matches::MatchOptions;
use crate::commands::tournament::Anchor;
use crate::commands::tournament::{lineup, tournament};

/// Play everyone against everyone, and rate them
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench tournament\n  \
    tttbench tournament ai2 ai6 ai14 perfect --exact\n  \
    tttbench tournament --gauntlet trapper -n 1000")]
pub struct Args {
    /// Who plays [default: the game's ladder]
    #[arg(value_name = "PLAYER")]
    named: Vec<String>,
    /// Add the players of this file, one on each line
    #[arg(long, value_name = "FILE")]
    players: Option<PathBuf>,
    /// Play only this player against each of the others
    #[arg(long, value_name = "PLAYER")]
    gauntlet: Option<String>,
    /// In DOMEMO, the players at each table [default: 5, or all if they are fewer]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<2, { MAX_SEATS as u64 }>)]
    seats: Option<u64>,
    /// Fix this player's rating [default: the random player, or else the mean, is 0]
    #[arg(long, value_name = "NAME=ELO")]
    anchor: Option<Anchor>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let output = self.output.open(global)?;
        let settings = self.run.bots.settings(global)?;
        let output = output.timed(&settings);
        let list = self.players.as_deref();
        let players = lineup(global.game(), &self.named, list, &settings, &global.bare_control())?;
        self.output.spare(&players)?;
        let gauntlet = self.gauntlet.map(|name| settings.player(&name)).transpose()?;
        let run = MatchOptions {
            is_ladder: self.named.is_empty() && list.is_none(),
            seats: self.seats.map(|seats| seats as usize),
            ..self.run.run(global, players)
        };
        output.suit_shard(run.shard);
        let report = progress::watch(global, |control| {
            tournament(run, gauntlet, self.anchor.as_ref(), control)
        })?;
        output.conclude(&report, report.conclusion())
    }
}
