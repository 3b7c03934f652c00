//! A share that was computed or sampled, and what a gate makes of it.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::stats::{Fraction, Interval};

/// A longer fraction tells a reader nothing.
const LONGEST_FRACTION: usize = 31;

#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Measure {
    Exact(Fraction),
    Sampled(Interval),
}

impl Measure {
    pub fn interval(&self) -> Interval {
        match self {
            Self::Exact(fraction) => fraction.into(),
            Self::Sampled(interval) => *interval,
        }
    }
}

impl fmt::Display for Measure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Interval { mean, low, high, .. } = self.interval();
        let [mean, low, high] = [mean, low, high].map(fine_percent);
        match self {
            Self::Exact(fraction) if fraction.is_whole() => write!(out, "{mean}"),
            Self::Exact(fraction) => write!(out, "{mean} ({})", short_fraction(fraction)),
            Self::Sampled(_) => write!(out, "{mean} (95% interval: {low} to {high})"),
        }
    }
}

/// A share to a hundredth of a percent, without needless zeros.
pub fn fine_percent(share: f64) -> String {
    format!("{}%", (share * 1e4).round() / 1e2)
}

/// The fraction, or its decimals if it is too long to read.
pub fn short_fraction(fraction: &Fraction) -> String {
    let text = fraction.to_string();
    if text.len() <= LONGEST_FRACTION { text } else { format!("~{:.12}", fraction.to_f64()) }
}

/// A test's verdict, ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Ruling {
    Pass,
    Inconclusive,
    Fail,
    Error,
}

impl Ruling {
    pub fn of(passed: bool) -> Self {
        if passed { Self::Pass } else { Self::Fail }
    }
}

impl fmt::Display for Ruling {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(["pass", "inconclusive", "fail", "error"][*self as usize])
    }
}

/// A verdict with its reason.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub verdict: Ruling,
    pub message: String,
}

impl Finding {
    pub fn new(verdict: Ruling, message: impl Into<String>) -> Self {
        Self { verdict, message: message.into() }
    }

    /// The worst of the verdicts, if there are any.
    pub fn worst(findings: &[Self]) -> Option<Ruling> {
        findings.iter().map(|finding| finding.verdict).max()
    }
}
