//! The thresholds that a match can be asked to meet.

use tttbench_core::error::{Result, refuse};
use tttbench_core::message::{Message, message, option, switch};
use tttbench_core::stats::{Fraction, Interval};
use tttbench_core::text::count;
use tttbench_runner::arena::Plan;

use super::MatchOutcome;
use crate::commands::measure::{Finding, GateVerdict, Measure, fine_percent};

#[derive(Clone, Debug, Default)]
pub struct Thresholds {
    pub min_score: Option<Fraction>,
    pub min_win: Option<Fraction>,
    pub max_lose: Option<Fraction>,
}

impl Thresholds {
    pub fn is_empty(&self) -> bool {
        self.min_score.is_none() && self.min_win.is_none() && self.max_lose.is_none()
    }

    pub fn can_fail(&self) -> bool {
        let is_floor = |share: &Fraction| !share.is_zero();
        self.min_score.iter().chain(&self.min_win).any(is_floor)
            || self.max_lose.iter().any(|share| !share.complement().is_zero())
    }

    /// Refuses the thresholds that the plan's game does not measure.
    pub fn suit(&self, plan: &Plan) -> Result<()> {
        if plan.seats.is_some() && (self.min_score.is_some() || self.max_lose.is_some()) {
            refuse!(message!(
                "{} ranks its players, so it has no score and no share of losses; set a minimum \
                 for the share of wins ({}, or min_win in a check file)",
                &plan.game,
                option("min_win")
            ));
        }
        Ok(())
    }

    pub fn judge(&self, report: &MatchOutcome) -> Vec<Finding> {
        let [score, win, loss] = report.measures();
        let [all_score, all_win, all_loss] = report.shares_of_all_games();
        let limits = [
            ("score", &self.min_score, true, score.zip(all_score)),
            ("share of wins", &self.min_win, true, win.zip(all_win)),
            ("share of losses", &self.max_lose, false, loss.zip(all_loss)),
        ];
        let findings = limits.into_iter().filter_map(|(name, value, is_floor, measured)| {
            let limit = Limit { name, value: value.as_ref()?, is_floor };
            let Some((measure, of_all_games)) = measured else {
                let message = format!("the match ended early, so its {name} is unknown");
                return Some(Finding::new(GateVerdict::Inconclusive, message));
            };
            Some(limit.judge(&measure, of_all_games, report))
        });
        findings.collect()
    }
}

impl MatchOutcome {
    pub fn judged(mut self, thresholds: &Thresholds) -> Self {
        let findings = thresholds.judge(&self);
        self.ending_mut().add_tests(findings);
        self
    }
}

struct Limit<'a> {
    name: &'a str,
    value: &'a Fraction,
    is_floor: bool,
}

impl Limit<'_> {
    fn judge(&self, measure: &Measure, of_all_games: f64, report: &MatchOutcome) -> Finding {
        let (name, limit) = (self.name, self.value.to_f64());
        let kind = if self.is_floor { "minimum" } else { "maximum" };
        let bound = format!("the {kind} of {}", fine_percent(limit));
        let Interval { mean, low, high, .. } = measure.interval();
        let verdict = match measure {
            Measure::Exact(share) if self.is_floor => GateVerdict::of(share >= self.value),
            Measure::Exact(share) => GateVerdict::of(share <= self.value),
            // No interval can prove 0% or 100%, so only the games that were played must meet it.
            _ if limit == f64::from(self.is_floor) => GateVerdict::of(mean == limit),
            _ if limit <= low && self.is_floor || high <= limit && !self.is_floor => {
                GateVerdict::Pass
            }
            _ if limit < low || high < limit => GateVerdict::Fail,
            _ => GateVerdict::Inconclusive,
        };
        // The interval may leave out repeated games, but the limit must hold over all games too.
        let misses = if self.is_floor { of_all_games < limit } else { of_all_games > limit };
        if verdict == GateVerdict::Pass && misses && matches!(measure, Measure::Sampled(_)) {
            let share = fine_percent(of_all_games);
            let message = format!("the {name} of {share} in all games misses {bound}");
            return Finding::new(GateVerdict::Fail, message);
        }

        let relation = match verdict {
            GateVerdict::Pass => "meets",
            GateVerdict::Fail => "misses",
            _ => "is too close to",
        };
        let mut message = message!("the {name} of {measure} {relation} {bound}");
        if mean != limit && fine_percent(mean) == fine_percent(limit) {
            message += format!(" (they differ by {:.1e})", (mean - limit).abs());
        }
        if verdict == GateVerdict::Inconclusive {
            let reach = if limit < mean { mean - low } else { high - mean };
            message += advice(reach / (mean - limit).abs(), report);
        }
        Finding::new(verdict, message)
            .qualified(report.two_sided().and_then(|report| report.evidence))
    }
}

/// What would settle a test whose interval is `excess` times too wide.
fn advice(excess: f64, report: &MatchOutcome) -> Message {
    // Twice the rounds at which the interval would just clear, since the estimate will move too.
    let needed = 2.0 * excess * excess * report.samples() as f64;
    if report.has_repeats() {
        message!(
            "; more rounds would only repeat these games, so use {} without random openings, or more openings",
            switch("exact")
        )
    } else if needed < 1e12 {
        let scale = 10u64.pow((needed as u64).max(10).ilog10() - 1);
        let rounds = count((needed.ceil() as u64).next_multiple_of(scale));
        message!("; about {rounds} rounds would probably settle it")
    } else {
        "; no number of rounds is likely to settle it".into()
    }
}
