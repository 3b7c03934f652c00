//! Whether a player's answers are worse than a baseline's, position by position.

use tttbench_core::audit::{Blunders, Comparison, Tactics};
use tttbench_core::stats::Z_99;
use tttbench_core::text::{count, counted};

use crate::commands::measure::{Finding, GateVerdict, fine_percent};

/// The ways in which the answers are worse by more than chance explains. At 95%, one harmless
/// change in forty would fail each test, which is too many for a gate that runs on every commit.
pub fn steps_back(comparison: &Comparison) -> Vec<String> {
    let is_worse = |tactics: &Tactics| {
        let is_blind_spot = tactics.is_repeated && tactics.chances.better == 0;
        is_blind_spot || tactics.chances.has_fallen(Z_99)
    };
    let blunders = comparison.tactics.iter().any(is_worse).then(|| blunders(comparison.blunders()));
    let accuracy = comparison.accuracy.has_fallen(Z_99).then(|| fall(comparison));
    blunders.into_iter().chain(accuracy).collect()
}

/// The verdict on a sample in which `steps_back` found nothing. The baseline has `saved` positions.
pub fn verdict(comparison: &Comparison, saved: u64) -> Finding {
    let (shared, change) = (comparison.accuracy.pairs, comparison.accuracy.interval(Z_99));
    if 2 * shared <= saved {
        let (shared, all) = (count(shared), counted(saved, "position"));
        let message =
            format!("the sample has only {shared} of the baseline's {all}; save a new baseline");
        return Finding::new(GateVerdict::Inconclusive, message);
    }
    if change.mean < 0.0 && change.high - change.low >= 0.5 {
        let message = format!("the sample is too small to tell: {}", fall(comparison));
        return Finding::new(GateVerdict::Inconclusive, message);
    }
    let described = describe(comparison.accuracy.means()[0], shared);
    let message = match (comparison.accuracy.worse, comparison.accuracy.better) {
        (0, 0) => format!("no weaker than the baseline: {described}"),
        (0, _) => format!("no weaker than the baseline: {described}, {}", changes(comparison)),
        _ => format!(
            "no weaker than the baseline, as far as a sample can tell: {described}, {}",
            changes(comparison)
        ),
    };
    Finding::new(GateVerdict::Pass, message)
}

/// Describes the missed wins and blocks of the player and of the baseline.
pub fn blunders(counts: [[u64; 2]; 2]) -> String {
    let [now, before] = counts.map(Blunders::in_words);
    format!("it blunders: it misses {now}, where the baseline missed {before}")
}

pub fn fall(comparison: &Comparison) -> String {
    let [now, before] = comparison.accuracy.means();
    let described = describe(now, comparison.accuracy.pairs);
    format!("{described}, down from {}, {}", fine_percent(before), changes(comparison))
}

pub fn describe(accuracy: f64, positions: u64) -> String {
    format!("a right move in {} of {}", fine_percent(accuracy), counted(positions, "position"))
}

fn changes(comparison: &Comparison) -> String {
    format!("a change of {}", comparison.change_in_words(Z_99, 99))
}
