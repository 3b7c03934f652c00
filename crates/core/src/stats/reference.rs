//! Checks the statistics against a file of reference results, which is not part of the repository.

use serde_json::Value;

use super::{Elo, Interval, Sprt};

fn counts(case: &Value) -> Vec<u64> {
    let games = || ["losses", "draws", "wins"].map(|key| case[key].clone()).to_vec();
    let counts = case["pairs"].as_array().cloned().unwrap_or_else(games);
    counts.iter().map(|count| count.as_u64().unwrap()).collect()
}

fn assert_agrees(case: &Value, key: &str, found: Option<f64>) {
    match (found, case[key].as_f64()) {
        (Some(found), Some(expected)) => {
            assert!((found - expected).abs() < 1e-4, "{key} {found}: {case}")
        }
        (found, expected) => assert_eq!(found, expected, "{key}: {case}"),
    }
}

#[test]
#[ignore = "needs the reference file that TTTBENCH_STATISTICS names"]
fn reference_results_are_reproduced() {
    let text = std::fs::read_to_string(std::env::var("TTTBENCH_STATISTICS").unwrap()).unwrap();
    let file: Value = serde_json::from_str(&text).unwrap();
    let cases = |key: &str| file[key].as_array().filter(|cases| !cases.is_empty()).unwrap();
    for case in cases("elo") {
        let interval = Interval::of(&counts(case)).unwrap();
        let Elo { estimate, low, high } = interval.into();
        for (key, found) in
            [("elo", estimate), ("low", low), ("high", high), ("los", interval.superiority)]
        {
            assert_agrees(case, key, found);
        }
    }
    for case in cases("sprt") {
        let test =
            Sprt::new(["elo0", "elo1"].map(|key| case[key].as_f64().unwrap()), 0.05, 0.05).unwrap();
        let llr = match counts(case)[..] {
            [losses, draws, wins] => test.llr(&[losses, draws, wins]),
            ref pairs => test.llr::<5>(pairs.try_into().unwrap()),
        };
        assert_agrees(case, "llr", Some(llr));
    }
}
