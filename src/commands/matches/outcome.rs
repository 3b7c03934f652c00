//! The result of a match: between two sides, or at a table that ends in a ranking.

use serde::Serialize;
use tttbench_core::stats::PairResult;
use tttbench_runner::arena::{Pairing, Plan, Played, Tally};

use super::ending::Ending;
use super::ranked::RankedReport;
use super::two_sided::MatchReport;
use crate::commands::measure::Measure;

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

    pub(super) fn ending_mut(&mut self) -> &mut Ending {
        match self {
            Self::TwoSided(report) => &mut report.ending,
            Self::Ranked(report) => &mut report.ending,
        }
    }
}
