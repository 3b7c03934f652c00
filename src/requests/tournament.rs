//! `tournament`.

use std::path::PathBuf;

use tttbench_core::error::Result;
use tttbench_core::game::MAX_SEATS;
use tttbench_runner::spec::PlayerSpec;

use super::answer::Answer;
use super::command::Request;
use super::games::Games;
use super::job::Job;
use super::options::{Names, operand, options, takes};
use super::output::OutputOptions;
use crate::commands::matches::MatchOptions;
use crate::commands::tournament::{Anchor, lineup, tournament};

options! {
    /// Play everyone against everyone, and rate them
    pub struct Tournament in "" {
        /// Who plays [default: the game's ladder]
        entrants: Vec<PlayerSpec> = operand("PLAYER"),
        /// Add the players of this file, one on each line
        players: Option<PathBuf> = takes("FILE"),
        /// Play only this player against each of the others
        gauntlet: Option<PlayerSpec> = takes("PLAYER"),
        /// In DOMEMO, the players at each table [default: 5, or all if they are fewer]
        seats: Option<u64> = takes("N").within(2..=MAX_SEATS as u64),
        /// Fix this player's rating [default: the random player, or else the mean, is 0]
        anchor: Option<Anchor> = takes("NAME=ELO"),
    } with { games: Games, output: OutputOptions }
}

impl Request for Tournament {
    const NAME: &str = "tournament";
    const EXAMPLES: Names = &[
        "tttbench tournament",
        "tttbench tournament ai2 ai6 ai14 perfect --exact",
        "tttbench tournament --gauntlet trapper -n 1000",
    ];

    fn run(self, job: &Job) -> Result<Answer> {
        let (output, settings) = (self.output.open()?, self.games.bots.settings(job)?);
        let list = self.players.as_deref();
        let players = lineup(job.game(), &self.entrants, list, &settings, &job.control)?;
        self.output.spare(&players)?;
        let gauntlet = self.gauntlet.map(|player| settings.given_to(&player));
        let run = MatchOptions {
            is_ladder: self.entrants.is_empty() && list.is_none(),
            seats: self.seats.map(|seats| seats as usize),
            ..self.games.options(job.game(), players)
        };
        self.games.suit_shard(&output.destinations, job);
        let report =
            job.watch(|control| tournament(run, gauntlet, self.anchor.as_ref(), control))?;
        let conclusion = report.conclusion();
        Ok(Answer::new(job, output, report).concluded(job, conclusion))
    }
}
