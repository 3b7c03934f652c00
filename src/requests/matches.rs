//! `match`.

use tttbench_core::error::Result;
use tttbench_core::stats::{EloModel, Fraction, Sprt};
use tttbench_runner::spec::PlayerSpec;

use super::answer::Answer;
use super::command::Request;
use super::games::{Games, Limits};
use super::job::Job;
use super::options::{Names, operand, options, switch, takes};
use super::output::OutputOptions;
use super::value::{Elos, Required};
use crate::catalog::GameSpec;
use crate::commands::matches::gate::Thresholds;
use crate::commands::matches::{MatchOptions, run_match};

options! {
    /// Play two players against each other from both sides
    pub struct Match in "" {
        /// The player from whose side the result is seen: a name from `tttbench players`,
        /// "cmd:COMMAND" or table:FILE, with LABEL= in front if you like
        player: Required<PlayerSpec> = operand("PLAYER"),
        /// Its opponent; in DOMEMO, from one to four of them
        opponents: Vec<PlayerSpec> = operand("OPPONENT"),
    } with { games: Games, limits: Limits, test: SequentialTest, output: OutputOptions }
}

options! {
    pub struct SequentialTest in "Gate" {
        /// Stop once it is clear whether the Elo difference is ELO0 (fail) or ELO1 (pass); -n is the
        /// cap, by default 100,000
        sprt: Option<Elos> = takes("ELO0,ELO1").conflicts(&["shard", "exact"]),
        /// Whether ELO0 and ELO1 are logistic Elo, or normalised as in fishtest and fastchess [default: logistic]
        sprt_model: Option<EloModel> = takes("logistic|normalized").requires(&["sprt"]),
        /// The chance of passing at ELO0 [default: 0.05]
        alpha: Option<Fraction> = takes("RATE").requires(&["sprt"]),
        /// The chance of failing at ELO1 [default: 0.05]
        beta: Option<Fraction> = takes("RATE").requires(&["sprt"]),
        /// Let the sequential test go through the openings more than once, at some cost in soundness
        reuse_openings: bool = switch().requires(&["openings", "sprt"]),
    }
}

impl Match {
    /// What to play, and what the result must meet. The players have the settings they came with.
    pub fn options(self, game: GameSpec) -> Result<(MatchOptions, Thresholds)> {
        let SequentialTest { sprt, sprt_model, alpha, beta, reuse_openings } = self.test;
        let [alpha, beta] =
            [alpha, beta].map(|rate| rate.map_or(Sprt::DEFAULT_ERROR_RATE, |rate| rate.to_f64()));
        let test =
            |Elos(elos)| Sprt::new(elos, alpha, beta)?.in_model(sprt_model.unwrap_or_default());
        let games = self.games.options(game, [vec![self.player.0], self.opponents].concat());
        let sprt = sprt.map(test).transpose()?;
        Ok((MatchOptions { sprt, reuse_openings, ..games }, self.limits.into()))
    }
}

impl Request for Match {
    const NAME: &str = "match";
    const EXAMPLES: Names = &[
        "tttbench match ai2 ai14 -n 5000",
        "tttbench match ai14 ai2 --exact --min-score 95%",
        "tttbench match ai7 ai6 --sprt 0,10 --seed 1 -o result.json",
        "tttbench match --game domemo bayes possible possible",
    ];

    fn run(self, job: &Job) -> Result<Answer> {
        let (output, settings) = (self.output.open()?, self.games.bots.settings(job)?);
        self.games.suit_shard(&output.destinations, job);
        let (mut run, thresholds) = self.options(job.game())?;
        run.players = settings.given_to_all(&run.players);
        let outcome = job.watch(|control| run_match(&run, &thresholds, control))?;
        let conclusion = outcome.ending().conclusion();
        Ok(Answer::new(job, output, outcome).concluded(job, conclusion))
    }
}
