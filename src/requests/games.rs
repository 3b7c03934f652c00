//! The options that matches and tournaments share.

use std::path::PathBuf;

use tttbench_core::stats::Fraction;
use tttbench_runner::arena::record::{Existing, RecordSpec};
use tttbench_runner::arena::{MAX_ROUNDS, OpeningSpec, Shard};
use tttbench_runner::spec::PlayerSpec;

use super::bots::ExactBots;
use super::job::Job;
use super::options::{options, switch, takes};
use super::output::Destinations;
use super::position::PositionOptions;
use crate::catalog::{GameSpec, Representation};
use crate::commands::matches::MatchOptions;
use crate::commands::matches::gate::Thresholds;
use crate::report::Format;

options! {
    pub struct Games in "Games" {
        /// Games from each side, or from each seat [default: 10,000 on 3x3, or 1,000 with a bot; otherwise 100]
        rounds: Option<u64> = takes("N").short('n').within(1..=MAX_ROUNDS),
        /// Fixes the games [default: a fresh one, which is printed]
        seed: Option<u64> = takes("N"),
        /// Compute the true odds instead of playing
        exact: bool = switch().conflicts(&["record", "shard", "random_openings"]),
        /// Start each round from one of this file's lines: a list of moves, or a board
        openings: Option<PathBuf> = takes("FILE").conflicts(&["moves", "position"]),
        /// Start each round with this many random moves
        random_openings: Option<u64> =
            takes("PLIES").within(1..=255).conflicts(&["openings", "moves", "position"]),
        /// Play on this representation, grid, flat or bits, asking the players at every move
        board: Option<Representation> = takes("NAME"),
    } with { long_run: LongRun, start: PositionOptions, pub bots: ExactBots }
}

options! {
    pub struct LongRun in "Long runs" {
        /// Write each game to this file, as a line of JSON
        record: Option<PathBuf> = takes("FILE").written(),
        /// Carry on from the record, with its seed, rounds and bots' times
        resume: bool = switch().requires(&["record"]),
        /// Resume even if a player's code has changed
        allow_mixed_versions: bool = switch().requires(&["resume"]),
        /// Replace the record if it exists
        overwrite: bool = switch().requires(&["record"]).conflicts(&["resume"]),
        /// Play share I of N; `merge` joins their JSON results
        shard: Option<Shard> = takes("I/N").requires(&["seed"]),
    }
}

impl Games {
    pub fn options(&self, game: GameSpec, players: Vec<PlayerSpec>) -> MatchOptions {
        let LongRun { ref record, resume, allow_mixed_versions, overwrite, shard } = self.long_run;
        let openings = match (&self.openings, self.random_openings) {
            (Some(file), _) => OpeningSpec::File(file.clone(), self.start.notation),
            (None, Some(plies)) => OpeningSpec::Random { plies },
            (None, None) => OpeningSpec::Single(self.start.start()),
        };
        let existing = match (resume, overwrite) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Overwrite,
            _ => Existing::Refuse,
        };
        MatchOptions {
            game,
            board: self.board,
            players,
            exact: self.exact,
            rounds: self.rounds,
            seed: self.seed,
            openings,
            allow_forfeits: self.bots.common.allow_forfeits,
            record: record.clone().map(|path| RecordSpec { path, existing, allow_mixed_versions }),
            shard,
            ..MatchOptions::default()
        }
    }

    /// Warns, before the work begins, if `merge` could not read this shard's output.
    pub fn suit_shard(&self, destinations: &Destinations, job: &Job) {
        if self.long_run.shard.is_some()
            && !destinations.formats().any(|format| format == Format::Json)
            && let Some(console) = job.listener()
        {
            console.warn("`merge` reads only JSON; add -o FILE.json to keep this shard for it");
        }
    }
}

options! {
    pub struct Limits in "Gate" {
        /// Fail if the score is below this, such as 0.95 or 95%
        min_score: Option<Fraction> = takes("SHARE"),
        /// Fail if the share of games won is below this
        min_win: Option<Fraction> = takes("SHARE"),
        /// Fail if the share of games lost is above this
        max_lose: Option<Fraction> = takes("SHARE"),
    }
}

impl From<Limits> for Thresholds {
    fn from(Limits { min_score, min_win, max_lose }: Limits) -> Self {
        Self { min_score, min_win, max_lose }
    }
}
