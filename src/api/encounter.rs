//! A match of either kind: between two sides, or at a table that ends in a ranking.

use serde::Serialize;

use super::gate::Thresholds;
use super::measure::Measure;
use super::{Ending, MatchReport, Method, Run, TableReport};
use crate::arena::{Contest, Pairing, Plan, Played, Tally};
use crate::control::Control;
use crate::error::Result;
use crate::exact::DuelPurpose;
use crate::stats::Evidence;

#[derive(Clone, Debug, Serialize)]
#[serde(untagged)]
pub enum Encounter {
    Duel(Box<MatchReport>),
    Table(Box<TableReport>),
}

impl From<MatchReport> for Encounter {
    fn from(report: MatchReport) -> Self {
        Self::Duel(Box::new(report))
    }
}

impl Encounter {
    pub fn sampled(plan: &Plan, pairing: &Pairing, tally: &Tally) -> Self {
        match plan.seats {
            Some(_) => Self::Table(Box::new(TableReport::new(plan, pairing, tally))),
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
            Self::Duel(report) => &report.players,
            Self::Table(report) => &report.players,
        }
    }

    pub fn method(&self) -> Method {
        self.as_duel().map_or(Method::Sampled, |report| report.method)
    }

    /// The first-named player's score and shares of wins and of losses, where they are known.
    pub fn measures(&self) -> [Option<Measure>; 3] {
        match self {
            _ if self.ending().partial => Default::default(),
            Self::Duel(report) => match report.measures.clone() {
                Some(measures) => [measures.score, measures.win, measures.loss].map(Some),
                None => Default::default(),
            },
            Self::Table(report) => [None, report.standings[0].wins.map(Measure::Sampled), None],
        }
    }

    /// The same three shares over every game, where [`Self::measures`] may leave repeats out.
    pub fn shares_of_all_games(&self) -> [Option<f64>; 3] {
        match self {
            Self::Duel(report) => {
                let total = &report.ratio.total;
                [(1.0 + total.win - total.lose) / 2.0, total.win, total.lose].map(Some)
            }
            Self::Table(report) => [None, report.standings[0].win_ratio, None],
        }
    }

    /// The rounds that its intervals rest on.
    pub fn samples(&self) -> u64 {
        match self {
            Self::Duel(report) => report.samples.unwrap_or(0),
            Self::Table(report) => report.rounds,
        }
    }

    /// Whether some rounds only repeated others, and so are no evidence.
    pub fn has_repeats(&self) -> bool {
        self.as_duel().is_some_and(|report| report.samples < report.rounds)
    }

    /// What it says of each two of its players, who are given as places in its lineup.
    pub fn evidence(&self) -> Vec<Evidence> {
        match self {
            Self::Duel(report) => report.evidence().into_iter().collect(),
            Self::Table(report) => report.evidence(),
        }
    }

    pub fn as_duel(&self) -> Option<&MatchReport> {
        if let Self::Duel(report) = self { Some(report) } else { None }
    }

    pub fn ending(&self) -> &Ending {
        match self {
            Self::Duel(report) => &report.ending,
            Self::Table(report) => &report.ending,
        }
    }

    fn ending_mut(&mut self) -> &mut Ending {
        match self {
            Self::Duel(report) => &mut report.ending,
            Self::Table(report) => &mut report.ending,
        }
    }
}

pub fn run_match(run: &Run, thresholds: &Thresholds, control: &Control) -> Result<Encounter> {
    let mut prepared = run.prepare(Contest::Match, control)?;
    thresholds.suit(&prepared.plan)?;
    let report = if run.exact {
        let pairing = &prepared.plan.pairings()[0];
        let purpose = DuelPurpose { is_gate: !thresholds.is_empty(), with_repertoire: false };
        MatchReport::exact(&prepared.plan, pairing, &prepared.venue.duel(pairing, purpose)?).into()
    } else {
        let played = prepared.play(control)?;
        Encounter::of_run(&prepared.plan, played)
    };
    Ok(report.judged(thresholds))
}
