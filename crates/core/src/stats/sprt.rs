//! The sequential probability ratio test between two Elo differences.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};

use super::score;
use crate::error::{Error, Result, refuse};
use crate::text::one_of;

/// Stands in for a count of zero, which would let one score decide the fit.
const NEARLY_NONE: f64 = 0.001;
const LARGEST_ELO: f64 = 2000.0;
/// Beyond this, the fit may have no solution.
const LARGEST_NORMALIZED_ELO: f64 = 200.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of passing when `elo0` is true.
    pub alpha: f64,
    /// The chance of failing when `elo1` is true.
    pub beta: f64,
    /// Whether the bounds are normalised Elo, and not logistic.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub normalized: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum EloModel {
    #[default]
    Logistic,
    /// The score's lead over a half, in standard deviations of a game's score.
    Normalized,
}

impl EloModel {
    pub fn name(self) -> &'static str {
        ["logistic", "normalized"][self as usize]
    }
}

impl FromStr for EloModel {
    type Err = Error;

    fn from_str(typed: &str) -> Result<Self> {
        one_of(
            &typed.to_lowercase().replace("ised", "ized"),
            "model",
            &[Self::Logistic, Self::Normalized],
            Self::name,
        )
    }
}

impl Sprt {
    pub const DEFAULT_ERROR_RATE: f64 = 0.05;

    pub fn new([elo0, elo1]: [f64; 2], alpha: f64, beta: f64) -> Result<Self> {
        if !(-LARGEST_ELO <= elo0 && elo0 < elo1 && elo1 <= LARGEST_ELO) {
            refuse!("the sequential test needs ELO0 below ELO1, both within {LARGEST_ELO} of 0");
        }
        if ![alpha, beta].iter().all(|rate| (1e-12..0.5).contains(rate)) {
            refuse!("alpha and beta are error rates: above 0 and below 0.5");
        }
        Ok(Self { elo0, elo1, alpha, beta, normalized: false })
    }

    pub fn in_model(self, model: EloModel) -> Result<Self> {
        let normalized = model == EloModel::Normalized;
        if normalized && self.elo0.abs().max(self.elo1.abs()) > LARGEST_NORMALIZED_ELO {
            refuse!("normalised bounds must be within {LARGEST_NORMALIZED_ELO} of 0");
        }
        Ok(Self { normalized, ..self })
    }

    pub fn model(&self) -> EloModel {
        if self.normalized { EloModel::Normalized } else { EloModel::Logistic }
    }

    /// The bounds on the log-likelihood ratio: the test fails at the first, and passes at the
    /// second.
    pub fn bounds(&self) -> [f64; 2] {
        [self.beta / (1.0 - self.alpha), (1.0 - self.beta) / self.alpha].map(libm::log)
    }

    /// Whether a log-likelihood ratio passes, once it is decisive.
    pub fn decision(&self, llr: f64) -> Option<bool> {
        let [lower, upper] = self.bounds();
        (llr <= lower || llr >= upper).then_some(llr >= upper)
    }

    /// The log-likelihood ratio of `elo1` to `elo0`.
    pub fn llr<const N: usize>(&self, counts: &[u64; N]) -> f64 {
        let samples = counts.map(|count| (count as f64).max(NEARLY_NONE));
        let log_likelihood = |elo: f64| {
            let expected = 1.0 / (1.0 + libm::exp10(-elo / 400.0));
            let scores: [f64; N] = std::array::from_fn(|index| score(index, counts));
            let gaps = match self.normalized {
                true => normalized_gaps(&samples, &scores, elo),
                false => scores.map(|score| score - expected),
            };
            let lagrange_multiplier = lagrange_multiplier(&samples, &gaps);
            let terms = samples.iter().zip(gaps);
            -terms.map(|(n, gap)| n * libm::log1p(lagrange_multiplier * gap)).sum::<f64>()
        };
        log_likelihood(self.elo1) - log_likelihood(self.elo0)
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { elo0, elo1, alpha, beta, normalized } = self;
        let model = if *normalized { ", normalized" } else { "" };
        write!(out, "{elo0},{elo1} (alpha {alpha}, beta {beta}{model})")
    }
}

/// A normalised Elo fixes the mean's lead over a half, in standard deviations. That constraint is
/// not linear, so it is made linear around the latest fit, again and again, as Van den Bergh
/// describes.
fn normalized_gaps<const N: usize>(samples: &[f64; N], scores: &[f64; N], elo: f64) -> [f64; N] {
    const ROUNDS: usize = 10;
    let games_per_sample = (N - 1) as f64 / 2.0;
    let lead = elo * std::f64::consts::LN_10 / 800.0 * games_per_sample.sqrt();
    let (mut weights, mut gaps) = ([1.0; N], [0.0; N]);
    for _ in 0..ROUNDS {
        let mean_of = |values: [f64; N]| {
            values.iter().zip(weights).map(|(it, weight)| it * weight).sum::<f64>()
                / weights.iter().sum::<f64>()
        };
        let mean = mean_of(*scores);
        let variance = mean_of(scores.map(|score| (score - mean).powi(2)));
        gaps = scores.map(|score| {
            score - 0.5 - lead * (variance + (score - mean).powi(2)) / (2.0 * variance.sqrt())
        });
        let multiplier = lagrange_multiplier(samples, &gaps);
        weights = std::array::from_fn(|index| samples[index] / (1.0 + multiplier * gaps[index]));
    }
    gaps
}

/// The t for which shares in proportion to `n / (1 + t * gap)` have a mean gap of 0. They are the
/// likeliest shares under the hypothesis.
fn lagrange_multiplier<const N: usize>(samples: &[f64; N], gaps: &[f64; N]) -> f64 {
    let [least, most] = [f64::min, f64::max].map(|pick| gaps.iter().copied().fold(0.0, pick));
    let (mut low, mut high) = (-1.0 / most, -1.0 / least);
    for _ in 0..64 {
        let middle = (low + high) / 2.0;
        let mean_gap: f64 =
            samples.iter().zip(gaps).map(|(n, gap)| n * gap / (1.0 + middle * gap)).sum();
        if mean_gap > 0.0 { low = middle } else { high = middle }
    }
    (low + high) / 2.0
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn normalized_ratios_are_those_of_fishtest() {
        for (elos, pairs, expected) in [
            ([0.0, 2.0], [871, 26175, 55983, 26678, 821], 0.804451),
            ([0.0, 20.0], [0, 0, 2, 0, 37], 2.962016),
            ([-1.75, 0.25], [332, 433, 498, 333, 334], -0.537728),
            ([0.0, 5.0], [0, 0, 100, 0, 0], -0.037540),
            ([0.0, 10.0], [0, 0, 0, 1, 0], 0.027951),
            ([-200.0, 200.0], [3, 9, 20, 14, 5], 13.515556),
        ] {
            let test = Sprt::new(elos, 0.05, 0.05).unwrap().in_model(EloModel::Normalized).unwrap();
            assert!((test.llr(&pairs) - expected).abs() < 1e-5, "{} {expected}", test.llr(&pairs));
        }
    }

    #[test]
    fn published_ratios_are_reproduced() {
        let test = |elos| Sprt::new(elos, 0.05, 0.05).unwrap();
        for (llr, expected) in [
            (test([0.5, 2.5]).llr(&[21184, 40708, 21404]), -1.571889),
            (test([0.0, 2.0]).llr(&[871, 26175, 55983, 26678, 821]), -4.978673),
            (test([0.0, 10.0]).llr(&[0, 0, 100]), 2.836815),
            (test([0.0, 10.0]).llr(&[0, 0, 100, 0, 0]), -2.911175),
            (test([0.0, 10.0]).llr(&[0, 0, 0, 1, 0]), 0.028394),
        ] {
            assert!((llr - expected).abs() < 1e-5, "{llr} is not {expected}");
        }
    }
}
