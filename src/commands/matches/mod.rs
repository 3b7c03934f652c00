//! `match`. Its outcome is of either kind: between two sides, or at a table that ends in a ranking.

mod ending;
pub mod gate;
mod memory;
mod options;
mod ranked;
mod setup;
mod sides;
mod sprt;
mod two_sided;

use serde::Serialize;

pub use ending::Ending;
pub use options::{Computed, MatchOptions, Prepared};
pub use ranked::{RankedReport, RankedStanding};
pub use sides::Sides;
pub use sprt::SprtReport;
pub use two_sided::MatchReport;

use tttbench_core::control::Control;
use tttbench_core::error::{Result, refuse};
use tttbench_core::exact::ExactPurpose;
use tttbench_core::stats::PairResult;
use tttbench_runner::arena::{Pairing, Plan, Played, RunKind, Tally};
use tttbench_runner::spec::PlayerSpec;

use super::measure::Measure;
use gate::Thresholds;

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum MatchOutcome {
    TwoSided(Box<MatchReport>),
    Ranked(Box<RankedReport>),
}

impl From<MatchReport> for MatchOutcome {
    fn from(report: MatchReport) -> Self {
        Self::TwoSided(Box::new(report))
    }
}

impl MatchOutcome {
    pub fn sampled(plan: &Plan, pairing: &Pairing, tally: &Tally) -> Self {
        match plan.seats {
            Some(_) => Self::Ranked(Box::new(RankedReport::new(plan, pairing, tally))),
            None => MatchReport::sampled(plan, pairing, tally).into(),
        }
    }

    /// The report of a run that is a single match.
    pub fn of_run(plan: &Plan, played: Played) -> Self {
        let mut report = Self::sampled(plan, &plan.pairings()[0], &played.tallies[0]);
        report.ending_mut().close_run(plan, played);
        report
    }

    pub fn judged(mut self, thresholds: &Thresholds) -> Self {
        let findings = thresholds.judge(&self);
        self.ending_mut().add_tests(findings);
        self
    }

    pub fn players(&self) -> &[String] {
        match self {
            Self::TwoSided(report) => &report.players,
            Self::Ranked(report) => &report.players,
        }
    }

    /// The first-named player's score and shares of wins and of losses, where they are known.
    pub fn measures(&self) -> [Option<Measure>; 3] {
        match self {
            _ if self.ending().partial => Default::default(),
            Self::TwoSided(report) => match report.measures.clone() {
                Some(measures) => [measures.score, measures.win, measures.loss].map(Some),
                None => Default::default(),
            },
            Self::Ranked(report) => [None, report.standings[0].wins.map(Measure::Sampled), None],
        }
    }

    /// The same three shares over every game, where [`Self::measures`] may leave repeats out.
    pub fn shares_of_all_games(&self) -> [Option<f64>; 3] {
        match self {
            Self::TwoSided(report) => {
                let total = &report.ratio.total;
                [(1.0 + total.win - total.lose) / 2.0, total.win, total.lose].map(Some)
            }
            Self::Ranked(report) => [None, report.standings[0].win_ratio, None],
        }
    }

    /// The rounds that its intervals rest on.
    pub fn samples(&self) -> u64 {
        match self {
            Self::TwoSided(report) => report.samples.unwrap_or(0),
            Self::Ranked(report) => report.rounds,
        }
    }

    /// Whether some rounds only repeated others, and so are no evidence.
    pub fn has_repeats(&self) -> bool {
        self.two_sided().is_some_and(|report| report.samples < report.rounds)
    }

    /// The result between every two players, who are given as places in the match's lineup.
    pub fn pair_results(&self) -> Vec<PairResult> {
        match self {
            Self::TwoSided(report) => report.pair_results().into_iter().collect(),
            Self::Ranked(report) => report.pair_results(),
        }
    }

    pub fn two_sided(&self) -> Option<&MatchReport> {
        if let Self::TwoSided(report) = self { Some(report) } else { None }
    }

    pub fn ending(&self) -> &Ending {
        match self {
            Self::TwoSided(report) => &report.ending,
            Self::Ranked(report) => &report.ending,
        }
    }

    fn ending_mut(&mut self) -> &mut Ending {
        match self {
            Self::TwoSided(report) => &mut report.ending,
            Self::Ranked(report) => &mut report.ending,
        }
    }
}

pub fn run_match(
    run: &MatchOptions,
    thresholds: &Thresholds,
    control: &Control,
) -> Result<MatchOutcome> {
    if run.shard.is_some() && !thresholds.is_empty() {
        refuse!("a shard is only part of the match; give the thresholds to `merge`");
    }
    let mut players = run.players.clone();
    if run.game.family().is_ranked {
        PlayerSpec::number_repeats(&mut players);
    }
    PlayerSpec::require_known_labels(&players)?;
    let mut prepared = run.prepare(RunKind::Match, control)?;
    thresholds.suit(&prepared.plan)?;
    let report = if run.exact {
        let pairing = &prepared.plan.pairings()[0];
        let purpose = ExactPurpose { is_gate: !thresholds.is_empty(), with_snapshot: false };
        let odds = prepared.setup.exact_match(pairing, purpose)?;
        MatchReport::exact(&prepared.plan, pairing, &odds).into()
    } else {
        let played = prepared.play(control)?;
        MatchOutcome::of_run(&prepared.plan, played)
    };
    Ok(report.judged(thresholds))
}
