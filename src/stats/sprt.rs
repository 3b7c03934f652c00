//! The sequential probability ratio test between two Elo differences, in the logistic model.

use std::fmt;

use serde::{Deserialize, Serialize};

use super::score;
use crate::error::{Result, refuse};

/// Stands in for a count of zero, which would let one score decide the fit.
const NEARLY_NONE: f64 = 0.001;
const LARGEST_ELO: f64 = 2000.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Sprt {
    pub elo0: f64,
    pub elo1: f64,
    /// The chance of passing when `elo0` is true.
    pub alpha: f64,
    /// The chance of failing when `elo1` is true.
    pub beta: f64,
}

impl Sprt {
    pub const USUAL_ERROR_RATE: f64 = 0.05;

    pub fn new([elo0, elo1]: [f64; 2], alpha: f64, beta: f64) -> Result<Self> {
        if !(-LARGEST_ELO <= elo0 && elo0 < elo1 && elo1 <= LARGEST_ELO) {
            refuse!("the sequential test needs ELO0 below ELO1, both within {LARGEST_ELO} of 0");
        }
        if ![alpha, beta].iter().all(|rate| (1e-12..0.5).contains(rate)) {
            refuse!("alpha and beta are error rates: above 0 and below 0.5");
        }
        Ok(Self { elo0, elo1, alpha, beta })
    }

    /// The test fails at the first log-likelihood ratio, and passes at the second.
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
            let gaps: [f64; N] = std::array::from_fn(|index| score(index, counts) - expected);
            let lagrange_multiplier = lagrange_multiplier(&samples, &gaps);
            let terms = samples.iter().zip(gaps);
            -terms.map(|(n, gap)| n * libm::log1p(lagrange_multiplier * gap)).sum::<f64>()
        };
        log_likelihood(self.elo1) - log_likelihood(self.elo0)
    }
}

impl fmt::Display for Sprt {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let Self { elo0, elo1, alpha, beta } = self;
        write!(out, "{elo0},{elo1} (alpha {alpha}, beta {beta})")
    }
}

/// The t for which shares in proportion to `n / (1 + t * gap)` have a mean gap of 0. They are the
/// likeliest shares under the hypothesis.
fn lagrange_multiplier<const N: usize>(samples: &[f64; N], gaps: &[f64; N]) -> f64 {
    let (mut low, mut high) = (-1.0 / gaps[N - 1], -1.0 / gaps[0]);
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
