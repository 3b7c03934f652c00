//! `tttbench match`.

use tttbench_core::error::{Result, refuse};
use tttbench_core::stats::{EloModel, Fraction, Sprt};
use tttbench_core::text::{plain, quoted};

use super::output::OutputArgs;
use super::run_args::{RunArgs, ThresholdArgs};
use super::{Exit, Global, progress};
use crate::commands::matches::gate::Thresholds;
use crate::commands::matches::{MatchOptions, run_match};

/// Play two players against each other from both sides
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  tttbench match ai2 ai14 -n 5000\n  \
    tttbench match ai14 ai2 --exact --min-score 95%\n  \
    tttbench match ai7 ai6 --sprt 0,10 --seed 1 -o result.json\n  \
    tttbench match --game domemo bayes possible possible")]
pub struct Args {
    /// The player from whose side the result is seen: a name from `tttbench players`,
    /// "cmd:COMMAND" or table:FILE, with LABEL= in front if you like
    player: String,
    /// Its opponent; in DOMEMO, from one to four of them
    #[arg(value_name = "OPPONENT")]
    opponents: Vec<String>,
    #[command(flatten)]
    run: RunArgs,
    #[command(flatten)]
    thresholds: ThresholdArgs,
    /// Stop once it is clear whether the Elo difference is ELO0 (fail) or ELO1 (pass); -n is the
    /// cap, by default 100,000
    #[arg(long, value_name = "ELO0,ELO1", allow_hyphen_values = true, value_parser = elos, conflicts_with_all = ["shard", "exact"], help_heading = "Gate")]
    sprt: Option<[f64; 2]>,
    /// Whether ELO0 and ELO1 are logistic Elo, or normalised as in fishtest and fastchess [default: logistic]
    #[arg(long, value_name = "logistic|normalized", requires = "sprt", help_heading = "Gate")]
    sprt_model: Option<EloModel>,
    /// The chance of passing at ELO0 [default: 0.05]
    #[arg(long, value_name = "RATE", requires = "sprt", value_parser = Fraction::parse_share, help_heading = "Gate")]
    alpha: Option<Fraction>,
    /// The chance of failing at ELO1 [default: 0.05]
    #[arg(long, value_name = "RATE", requires = "sprt", value_parser = Fraction::parse_share, help_heading = "Gate")]
    beta: Option<Fraction>,
    /// Let the sequential test go through the openings more than once, at some cost in soundness
    #[arg(long, requires_all = ["openings", "sprt"], help_heading = "Gate")]
    reuse_openings: bool,
    #[command(flatten)]
    output: OutputArgs,
}

impl Args {
    pub fn run(self, global: &Global) -> Result<Exit> {
        let output = self.output.open(global)?;
        let [alpha, beta] = [self.alpha, self.beta]
            .map(|rate| rate.map_or(Sprt::DEFAULT_ERROR_RATE, |rate| rate.to_f64()));
        let sprt = self
            .sprt
            .map(|elos| Sprt::new(elos, alpha, beta)?.in_model(self.sprt_model.unwrap_or_default()))
            .transpose()?;
        let settings = self.run.bots.settings(global)?;
        let output = output.timed(&settings);
        let players = settings.players(&[vec![self.player], self.opponents].concat())?;
        let run = MatchOptions {
            sprt,
            reuse_openings: self.reuse_openings,
            ..self.run.run(global, players)
        };
        let thresholds = Thresholds::from(self.thresholds);
        output.suit_shard(run.shard);
        let outcome = progress::watch(global, |control| run_match(&run, &thresholds, control))?;
        output.conclude(&outcome, outcome.ending().conclusion())
    }
}

fn elos(text: &str) -> Result<[f64; 2]> {
    let numbers =
        plain(text).split(',').map(|elo| elo.trim().parse().ok()).collect::<Option<Vec<f64>>>();
    match numbers.as_deref() {
        Some(&[elo0, elo1]) => Ok([elo0, elo1]),
        _ => refuse!("{} is not two Elo differences, such as 0,10", quoted(text)),
    }
}
