//! A share that was computed or sampled, and what a gate makes of it.

use std::fmt;

use serde::Serialize;
use tttbench_core::exact::Evidence;
pub use tttbench_core::exact::Method;
use tttbench_core::message::Message;
use tttbench_core::stats::{Fraction, Interval};
use tttbench_core::text::percent_digits;

/// A longer fraction tells a reader nothing.
const LONGEST_FRACTION: usize = 31;

#[derive(Clone, Debug)]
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
        match self {
            Self::Exact(exact) if exact.is_whole() => out.write_str(&fine_percent(exact.to_f64())),
            Self::Exact(exact) => {
                write!(out, "{} ({})", fine_percent(exact.to_f64()), short_fraction(exact))
            }
            &Self::Sampled(Interval { mean, low, high, .. }) => {
                let [mean, low, high] = [mean, low, high].map(fine_percent);
                write!(out, "{mean} (95% interval: {low} to {high})")
            }
        }
    }
}

/// A share to a hundredth of a percent, without needless zeros.
pub fn fine_percent(share: f64) -> String {
    match (share * 1e4).round() / 1e2 {
        0.0 | 100.0 => percent_digits(share, 2).trim_end_matches(".00").to_owned() + "%",
        rounded => format!("{rounded}%"),
    }
}

/// The fraction, or its decimals if it is too long to read.
pub fn short_fraction(fraction: &Fraction) -> String {
    let text = fraction.to_string();
    if text.len() <= LONGEST_FRACTION {
        return text;
    }
    match &*format!("{:.12}", fraction.to_f64()) {
        "0.000000000000" => "<0.000000000001".to_owned(),
        "1.000000000000" => ">0.999999999999".to_owned(),
        decimals => format!("~{decimals}"),
    }
}

/// A test's verdict, ordered from best to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum GateVerdict {
    Pass,
    Inconclusive,
    Fail,
    Error,
}

impl GateVerdict {
    pub fn of(passed: bool) -> Self {
        if passed { Self::Pass } else { Self::Fail }
    }
}

impl fmt::Display for GateVerdict {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        out.pad(["pass", "inconclusive", "fail", "error"][*self as usize])
    }
}

/// A verdict with its reason.
#[derive(Clone, Debug, Serialize)]
pub struct Finding {
    pub verdict: GateVerdict,
    pub message: Message,
}

impl Finding {
    pub fn new(verdict: GateVerdict, message: impl Into<Message>) -> Self {
        Self { verdict, message: message.into() }
    }

    /// Adds to a pass whatever keeps it from being a proof.
    pub fn qualified(self, evidence: Option<Evidence>) -> Self {
        match evidence.filter(|_| self.verdict == GateVerdict::Pass) {
            Some(evidence) => Self { message: evidence.qualify(self.message), ..self },
            None => self,
        }
    }

    /// The worst of the verdicts, if there are any.
    pub fn worst(findings: &[Self]) -> Option<GateVerdict> {
        findings.iter().map(|finding| finding.verdict).max()
    }
}

#[cfg(test)]
mod tests {
    use num_bigint::BigUint;

    use super::*;

    #[test]
    fn a_chance_is_not_rounded_to_never_or_always() {
        let shown = [0.0, 1e-12, 0.125, 1.0 - 1e-12, 1.0].map(fine_percent);
        assert_eq!(shown, ["0%", "<0.01%", "12.5%", ">99.99%", "100%"]);
        let tiny = Fraction::new(1u8, BigUint::from(10u8).pow(400));
        let shown = [tiny.complement(), tiny].map(|share| Measure::Exact(share).to_string());
        assert_eq!(shown, [">99.99% (>0.999999999999)", "<0.01% (<0.000000000001)"]);
    }
}
