//! The options that matches and tournaments share.

use std::path::PathBuf;

use tttbench_core::stats::Fraction;
use tttbench_runner::arena::record::{Existing, RecordSpec};
use tttbench_runner::arena::{MAX_ROUNDS, OpeningSpec, Shard};
use tttbench_runner::spec::PlayerSpec;

use super::Global;
use super::args::whole;
use super::bot_args::ExactBotArgs;
use super::position::PositionArgs;
use crate::catalog::Representation;
use crate::commands::matches::MatchOptions;
use crate::commands::matches::gate::Thresholds;

#[derive(clap::Args)]
#[command(next_help_heading = "Games")]
pub struct RunArgs {
    /// Games from each side, or from each seat [default: 10,000 on 3x3, or 1,000 with a bot; otherwise 100]
    #[arg(short = 'n', long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<1, MAX_ROUNDS>)]
    rounds: Option<u64>,
    /// Fixes the games [default: a fresh one, which is printed]
    #[arg(long, value_name = "N", allow_hyphen_values = true, value_parser = whole::<0, { u64::MAX }>)]
    seed: Option<u64>,
    /// Compute the true odds instead of playing
    #[arg(long, conflicts_with_all = ["record", "shard", "random_openings"])]
    exact: bool,
    /// Start each round from one of this file's lines: a list of moves, or a board
    #[arg(long, value_name = "FILE", conflicts_with_all = ["moves", "position"])]
    openings: Option<PathBuf>,
    /// Start each round with this many random moves
    #[arg(long, value_name = "PLIES", allow_hyphen_values = true, value_parser = whole::<1, 255>, conflicts_with_all = ["openings", "moves", "position"])]
    random_openings: Option<u64>,
    /// Play on this representation, grid, flat or bits, asking the players at every move
    #[arg(long, value_name = "NAME")]
    board: Option<Representation>,
    /// Write each game to this file, as a line of JSON
    #[arg(long, value_name = "FILE", help_heading = "Long runs")]
    record: Option<PathBuf>,
    /// Carry on from the record, with its seed, rounds and bots' times
    #[arg(long, requires = "record", help_heading = "Long runs")]
    resume: bool,
    /// Resume even if a player's code has changed
    #[arg(long, requires = "resume", help_heading = "Long runs")]
    allow_mixed_versions: bool,
    /// Replace the record if it exists
    #[arg(long, requires = "record", conflicts_with = "resume", help_heading = "Long runs")]
    overwrite: bool,
    /// Play share I of N; `merge` joins their JSON results
    #[arg(long, value_name = "I/N", requires = "seed", help_heading = "Long runs")]
    shard: Option<Shard>,
    #[command(flatten)]
    start: PositionArgs,
    #[command(flatten)]
    pub bots: ExactBotArgs,
}

impl RunArgs {
    pub fn run(&self, global: &Global, players: Vec<PlayerSpec>) -> MatchOptions {
        let openings = match (&self.openings, self.random_openings) {
            (Some(file), _) => OpeningSpec::File(file.clone(), self.start.notation),
            (None, Some(plies)) => OpeningSpec::Random { plies },
            (None, None) => OpeningSpec::Single(self.start.start()),
        };
        let existing = match (self.resume, self.overwrite) {
            (true, _) => Existing::Resume,
            (_, true) => Existing::Overwrite,
            _ => Existing::Refuse,
        };
        MatchOptions {
            game: global.game(),
            board: self.board,
            players,
            exact: self.exact,
            rounds: self.rounds,
            seed: self.seed,
            openings,
            allow_forfeits: self.bots.usual.allow_forfeits,
            record: self.record.clone().map(|path| RecordSpec {
                path,
                existing,
                allow_mixed_versions: self.allow_mixed_versions,
            }),
            shard: self.shard,
            ..MatchOptions::default()
        }
    }
}

#[derive(clap::Args)]
#[command(next_help_heading = "Gate")]
pub struct ThresholdArgs {
    /// Fail if the score is below this, such as 0.95 or 95%
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = Fraction::parse_share)]
    min_score: Option<Fraction>,
    /// Fail if the share of games won is below this
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = Fraction::parse_share)]
    min_win: Option<Fraction>,
    /// Fail if the share of games lost is above this
    #[arg(long, value_name = "SHARE", allow_hyphen_values = true, value_parser = Fraction::parse_share)]
    max_lose: Option<Fraction>,
}

impl From<ThresholdArgs> for Thresholds {
    fn from(ThresholdArgs { min_score, min_win, max_lose }: ThresholdArgs) -> Self {
        Self { min_score, min_win, max_lose }
    }
}
