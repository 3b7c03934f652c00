//! Seeded simulations, which check the coverage of intervals and the error rates of the SPRT.

use super::interval::elo;
use super::{EloModel, Interval, Sprt, score};
use crate::rng::Stream;

/// The chances of a round's five scores, when each game is won and drawn with these chances.
fn round_chances(win: f64, draw: f64) -> [f64; 5] {
    let game = [1.0 - win - draw, draw, win];
    let mut round = [0.0; 5];
    (0..9).for_each(|both| round[both / 3 + both % 3] += game[both / 3] * game[both % 3]);
    round
}

fn sample(chances: &[f64; 5], stream: Stream, index: u64) -> usize {
    let mut left = stream.at(index) as f64 / u64::MAX as f64;
    let reached = |chance: &f64| {
        left -= chance;
        left < 0.0
    };
    chances.iter().position(reached).unwrap_or(4)
}

/// Win and draw chances: even, draw-heavy, lopsided, and both.
const PAIRS: [(f64, f64); 6] =
    [(0.4, 0.2), (0.01, 0.98), (0.05, 0.95), (0.9, 0.08), (0.99, 0.0), (0.97, 0.03)];

#[test]
fn intervals_cover_the_true_score() {
    const MATCHES: u64 = 2000;
    for (win, draw) in PAIRS {
        let chances = round_chances(win, draw);
        let true_value: f64 = (0..5).map(|index| chances[index] * score(index, &[0; 5])).sum();
        for rounds in [3, 30, 300, 1000] {
            let covers = |&run: &u64| {
                let mut counts = [0; 5];
                (0..rounds).for_each(|round| {
                    counts[sample(&chances, Stream(rounds).branch(run), round)] += 1
                });
                Interval::of(&counts)
                    .is_some_and(|found| found.low <= true_value && true_value <= found.high)
            };
            let coverage = (0..MATCHES).filter(covers).count() as f64 / MATCHES as f64;
            assert!(coverage >= 0.925, "win {win}, draw {draw}, {rounds} rounds: {coverage}");
        }
    }
}

#[test]
fn the_sequential_test_keeps_its_error_rates() {
    const TESTS: u64 = 600;
    for (model, win, draw, gap) in [
        (EloModel::Logistic, 0.4, 0.2, 80.0),
        (EloModel::Logistic, 0.05, 0.9, 30.0),
        (EloModel::Logistic, 0.9, 0.08, 250.0),
        (EloModel::Normalized, 0.45, 0.2, 100.0),
        (EloModel::Normalized, 0.1, 0.8, 100.0),
    ] {
        let chances = round_chances(win, draw);
        let mean = win + draw / 2.0;
        let true_value = match model {
            EloModel::Logistic => elo(mean).unwrap(),
            EloModel::Normalized => {
                (mean - 0.5) / (win + draw / 4.0 - mean * mean).sqrt() * 800.0
                    / std::f64::consts::LN_10
            }
        };
        for (elos, should_pass) in
            [([true_value, true_value + gap], false), ([true_value - gap, true_value], true)]
        {
            let test = Sprt::new(elos, 0.05, 0.05).unwrap().in_model(model).unwrap();
            let errs = |&run: &u64| {
                let mut counts = [0; 5];
                let decision = (0..).find_map(|round| {
                    counts[sample(&chances, Stream(1).branch(run), round)] += 1;
                    test.decision(test.llr(&counts))
                });
                decision != Some(should_pass)
            };
            let rate = (0..TESTS).filter(errs).count() as f64 / TESTS as f64;
            assert!(rate <= 0.07, "win {win}, draw {draw}, {elos:?}: {rate}");
        }
    }
}
