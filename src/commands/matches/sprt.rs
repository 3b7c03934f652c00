//! How a sequential test ended.

use serde::Serialize;
use tttbench_core::stats::Sprt;
use tttbench_core::text::counted;
use tttbench_runner::arena::{OpeningSet, Plan, Tally};

use crate::commands::measure::{Finding, GateVerdict};

#[derive(Clone, Debug, Serialize)]
pub struct SprtReport {
    pub model: &'static str,
    #[serde(flatten)]
    pub test: Sprt,
    pub llr: f64,
    pub lower: f64,
    pub upper: f64,
    pub verdict: GateVerdict,
}

impl SprtReport {
    pub fn new(test: Sprt, tally: &Tally) -> Self {
        let (llr, [lower, upper]) = (test.llr(&tally.samples().by_score()), test.bounds());
        let verdict = test.decision(llr).map_or(GateVerdict::Inconclusive, GateVerdict::of);
        Self { model: test.model().name(), test, llr, lower, upper, verdict }
    }

    pub fn finding(&self, plan: &Plan, tally: &Tally) -> Finding {
        let Self { test: Sprt { elo0, elo1, .. }, model, llr, lower, upper, verdict } = *self;
        let rounds = tally.rounds.total();
        let ending = match (verdict, &plan.openings) {
            (GateVerdict::Pass, _) => format!("accepted {elo1} Elo"),
            (GateVerdict::Fail, _) => format!("accepted {elo0} Elo"),
            _ if tally.samples().total() < rounds => "found only repeated games".to_owned(),
            (_, Some(OpeningSet::File { count, .. })) if *count == rounds => {
                "ran out of openings".to_owned()
            }
            _ => "was undecided".to_owned(),
        };
        let (rounds, llr) = (counted(rounds, "round"), (llr * 100.0).round() / 100.0 + 0.0);
        let message = format!(
            "the sequential test of {elo0} against {elo1} Elo {ending} after {rounds} \
             ({model} model: LLR {llr:.2}, bounds {lower:.2} and {upper:.2})"
        );
        Finding::new(verdict, message)
    }
}
