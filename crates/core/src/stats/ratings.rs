//! Ratings for all players together: the Bradley-Terry model, fitted by maximum likelihood.

use super::{Interval, Z_95};

/// Each pairing is given one more game, a draw, so that a clean sweep stays finite.
const PRIOR_ROUNDS: f64 = 0.5;
const ELO_PER_LOGIT: f64 = 400.0 / std::f64::consts::LN_10;

/// What one pairing says about its two players.
pub struct PairResult {
    pub players: [usize; 2],
    pub rounds: f64,
    /// The score of `players[0]`.
    pub score: Interval,
}

type Matrix = Vec<Vec<f64>>;

/// The ratings of `players` whom the evidence connects, each as `[low, estimate, high]` with a 95%
/// interval. The rating of `anchor` is 0; without an anchor, the mean rating is.
///
/// The intervals come from each pairing's own uncertainty rather than the model's, which would
/// treat draws as coin flips.
pub fn rate(players: usize, evidence: &[PairResult], anchor: Option<usize>) -> Vec<[f64; 3]> {
    let (strengths, inverse) = fit(players, evidence);
    let zero = |values: &[f64]| {
        anchor.map_or(values.iter().sum::<f64>() / players as f64, |anchor| values[anchor])
    };
    let mut variances = vec![0.0; players];
    for PairResult { players: [a, b], rounds, score } in evidence {
        let error = standard_error(score, *rounds, expected_score(strengths[*a], strengths[*b]));
        // How each strength moves when this pairing's score is off by one standard error.
        let shift = |row: &Vec<f64>| (row[*a] - row[*b]) * (rounds + PRIOR_ROUNDS) * error;
        let shifts = Vec::from_iter(inverse.iter().map(shift));
        let origin = zero(&shifts);
        for (sum, shift) in variances.iter_mut().zip(&shifts) {
            *sum += (shift - origin) * (shift - origin);
        }
    }
    let origin = zero(&strengths);
    let rating = |(strength, variance): (&f64, f64)| {
        [-Z_95, 0.0, Z_95].map(|z| (strength - origin + z * variance.sqrt()) * ELO_PER_LOGIT + 0.0)
    };
    strengths.iter().zip(variances).map(rating).collect()
}

fn expected_score(own: f64, other: f64) -> f64 {
    1.0 / (1.0 + libm::exp(other - own))
}

/// The standard error of a score, from the wider side of its interval. The fit is linear in the
/// error, which near a clean sweep would move a strength far beyond the interval's end, so the
/// error is capped to reach just that end.
fn standard_error(score: &Interval, rounds: f64, expected: f64) -> f64 {
    let with_prior = |score: f64| (score * rounds + PRIOR_ROUNDS / 2.0) / (rounds + PRIOR_ROUNDS);
    let ends = [score.low, score.mean, score.high];
    let reach = |[low, mean, high]: [f64; 3]| (high - mean).max(mean - low);
    let logits = ends.map(with_prior).map(|score| libm::log(score / (1.0 - score)));
    let slope = |score: f64| score * (1.0 - score);
    let cap = reach(logits) * slope(expected).max(slope(with_prior(score.mean)));
    reach(ends).min(cap) / Z_95
}

/// Newton's method. Returns the strengths in logits, and the inverse of the information matrix.
fn fit(players: usize, evidence: &[PairResult]) -> (Vec<f64>, Matrix) {
    let (mut strengths, mut inverse) = (vec![0.0; players], Matrix::new());
    for _ in 0..200 {
        // Only differences are determined; a 1 in every cell fixes the sum and allows inversion.
        let mut information = vec![vec![1.0; players]; players];
        let mut surplus = vec![0.0; players];
        for &PairResult { players: [a, b], rounds, score } in evidence {
            let expected = expected_score(strengths[a], strengths[b]);
            let points = rounds * (score.mean - expected) + PRIOR_ROUNDS * (0.5 - expected);
            let weight = (rounds + PRIOR_ROUNDS) * expected * (1.0 - expected);
            for (own, other, points) in [(a, b, points), (b, a, -points)] {
                surplus[own] += points;
                information[own][own] += weight;
                information[own][other] -= weight;
            }
        }
        inverse = invert(information);
        let step = |row: &Vec<f64>| row.iter().zip(&surplus).map(|(a, b)| a * b).sum::<f64>();
        let steps = Vec::from_iter(inverse.iter().map(step));
        let longest = steps.iter().fold(0.0, |longest, step| step.abs().max(longest));
        // A long step can overshoot into the flat tails of the logistic curve.
        for (strength, step) in strengths.iter_mut().zip(steps) {
            *strength += step / longest.max(1.0);
        }
        if longest < 1e-9 {
            break;
        }
    }
    (strengths, inverse)
}

/// Gauss-Jordan elimination in place. The matrix is positive definite, so it needs no pivoting.
pub fn invert(mut matrix: Matrix) -> Matrix {
    for pivot in 0..matrix.len() {
        let mut pivot_row = std::mem::take(&mut matrix[pivot]);
        let scale = std::mem::replace(&mut pivot_row[pivot], 1.0);
        pivot_row.iter_mut().for_each(|cell| *cell /= scale);
        for row in matrix.iter_mut().filter(|row| !row.is_empty()) {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = pivot_row;
    }
    matrix
}

#[cfg(test)]
mod tests {
    use super::*;

    fn evidence(players: [usize; 2], counts: [u64; 5]) -> PairResult {
        PairResult {
            players,
            rounds: counts.iter().sum::<u64>() as f64,
            score: Interval::of(&counts).unwrap(),
        }
    }

    fn assert_near(found: f64, expected: f64) {
        assert!((found - expected).abs() < 0.5, "{found:?} is not {expected}");
    }

    #[test]
    fn two_players_get_the_elo_and_interval_of_their_match() {
        let rating = rate(2, &[evidence([0, 1], [7895, 8757, 5685, 568, 9999])], Some(1))[0];
        assert_near(rating[1], -21.04);
        assert_near(rating[0], -23.99);
        assert_near(rating[2], -18.10);
    }

    #[test]
    fn consistent_scores_give_back_the_ratings_behind_them() {
        // Strengths of 9, 3 and 1 are 190.85 Elo apart.
        let scores = |wins: u64, losses: u64| [losses * 10_000, 0, 0, 0, wins * 10_000];
        let all = [
            evidence([0, 1], scores(3, 1)),
            evidence([1, 2], scores(3, 1)),
            evidence([0, 2], scores(9, 1)),
        ];
        for (rating, expected) in rate(3, &all, None).iter().zip([190.85, 0.0, -190.85]) {
            assert_near(rating[1], expected);
        }
    }

    #[test]
    fn a_clean_sweep_has_the_lower_end_of_its_match() {
        // The match says at least +525, and the prior pulls that in a little.
        let [low, ..] = rate(2, &[evidence([0, 1], [0, 0, 0, 0, 100])], Some(1))[0];
        assert!((510.0..525.0).contains(&low), "{low}");
    }

    #[test]
    fn a_chain_of_clean_sweeps_stays_finite_and_in_order() {
        let sweeps = Vec::from_iter((0..5).map(|a| evidence([a, a + 1], [0, 0, 0, 0, 1_000_000])));
        for (place, rating) in rate(6, &sweeps, Some(5)).iter().enumerate() {
            assert_near(rating[1], (5 - place) as f64 * 400.0 * 4_000_001f64.log10());
        }
    }
}
