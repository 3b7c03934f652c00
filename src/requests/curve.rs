//! `curve`.

use std::path::PathBuf;
use std::slice;

use tttbench_core::error::{Result, refuse};
use tttbench_runner::arena::{MAX_PLAYERS, MAX_ROUNDS, OpeningSpec};
use tttbench_runner::spec::PlayerSpec;

use super::answer::Answer;
use super::bots::Bots;
use super::command::Request;
use super::job::Job;
use super::options::{Names, operand, options, takes};
use super::output::OutputOptions;
use crate::commands::audit::{MAX_SAMPLED, Sampling};
use crate::commands::curve::{self, order};
use crate::commands::matches::MatchOptions;
use crate::commands::player_list::{Purpose, entrants};

const DEFAULT_ROUNDS: u64 = 200;

options! {
    /// Is training making it stronger, and which checkpoint is best?
    pub struct Curve in "" {
        /// The checkpoints, in the order of training. The files that a * matches are sorted by their
        /// numbers
        checkpoints: Vec<PlayerSpec> = operand("PLAYER"),
        /// Games from each side, in each match [default: 200]
        rounds: Option<u64> = takes("N").short('n').within(1..=MAX_ROUNDS),
        /// Start each round with this many random moves, or none [default: 4, or 2 in a small game]
        random_openings: Option<u64> = takes("PLIES").within(0..=255).conflicts(&["openings"]),
        /// Start each round from one of this file's lines: a list of moves, or a board
        openings: Option<PathBuf> = takes("FILE"),
        /// Measure accuracy on N positions [default: 1000, or all of --positions]
        sample: Option<u64> = takes("N").within(1..=MAX_SAMPLED),
        /// Measure accuracy on the positions of this file, one on each line
        positions: Option<PathBuf> = takes("FILE"),
        /// The same seed gives the same curve [default: 1]
        seed: Option<u64> = takes("N"),
    } with { bots: Bots, output: OutputOptions }
}

impl Request for Curve {
    const NAME: &str = "curve";
    const EXAMPLES: Names = &[
        "tttbench curve ai2 ai4 ai6 ai9 ai14",
        "tttbench curve random block alphabeta:depth=2 --game connect4 -o curve.html",
    ];
    const ONE_OF: Names = &["checkpoints"];

    fn run(self, job: &Job) -> Result<Answer> {
        let (output, settings, game) = (self.output.open()?, self.bots.settings(job)?, job.game());
        let mut players = Vec::new();
        for named in self.checkpoints.iter().map(slice::from_ref) {
            let mut matched = entrants(named, None, Purpose::Class, game, &settings, &job.control)?;
            matched.sort_by_cached_key(|it| order::by_numbers(&it.label));
            players.extend(matched);
        }
        if players.len() > MAX_PLAYERS {
            refuse!("a curve has at most {MAX_PLAYERS} checkpoints, not {}", players.len());
        } else if order::is_alphabetical(&players) {
            job.control.warn(
                "the checkpoints are in alphabetical order, and not in the order of their numbers; \
                 the matches of a * are sorted by their numbers if it is in quotation marks",
            );
        }
        PlayerSpec::number_repeats(&mut players);
        PlayerSpec::require_known_labels(&players)?;
        self.output.spare(&players)?;

        let (default, allow_forfeits) = (Sampling::default(), self.bots.allow_forfeits);
        let (size, seed) = (self.sample, self.seed.unwrap_or(default.seed));
        let random = self.random_openings.map(|plies| match plies {
            0 => OpeningSpec::default(),
            plies => OpeningSpec::Random { plies },
        });
        let curve = curve::Curve {
            run: MatchOptions { game, players, allow_forfeits, ..MatchOptions::default() },
            openings: self.openings.map(|file| OpeningSpec::File(file, None)).or(random),
            rounds: self.rounds.unwrap_or(DEFAULT_ROUNDS),
            sampling: &Sampling { size, positions: self.positions, questions: 0, seed, ..default },
        };
        let report = job.watch(|control| game.run(curve, control))?;
        let conclusion = report.conclusion(allow_forfeits);
        Ok(Answer::new(job, output, report).concluded(job, conclusion))
    }
}
