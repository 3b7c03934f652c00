//! The bots in `examples`.

use serde_json::Value;

use crate::support::{json, run};

const EXAMPLES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/examples");

pub fn example(runner: &str, file: &str, arguments: &str) -> String {
    format!("'cmd:{runner} \"{EXAMPLES}/{file}\" {arguments}'")
}

fn counts(player: &str, options: &str) -> Value {
    json(&format!("match {player} ai2 -n 150 --seed 2 -j 1 {options}"))["count"].clone()
}

#[test]
fn the_python_bot_beats_the_random_player() {
    let total = &counts(&example("python3", "bot.py", ""), "")["total"];
    assert!(total["win"].as_u64().unwrap() > 2 * total["lose"].as_u64().unwrap(), "{total}");
}

#[test]
#[ignore = "needs node"]
fn the_javascript_bot_plays_as_ai6_on_any_board() {
    for game in ["--game ttt", "--game mnk:5,4,3"] {
        assert_eq!(counts(&example("node", "bot.js", ""), game), counts("ai6", game));
    }
}

#[test]
fn the_manual_shows_the_examples_as_they_are() {
    let manual = include_str!("../../docs/reference/checks.md");
    assert!(manual.contains(include_str!("../../examples/tttbench.toml")));
}

#[test]
#[ignore = "slow"]
fn the_adapted_example_has_the_exact_odds_of_perfect_and_passes_the_manuals_check() {
    let result = run(&format!("check '{EXAMPLES}/tttbench.toml' --format json")).exits(0).json();
    let [audit, duel] = [0, 1].map(|check| &result["checks"][check]);
    assert_eq!([&audit["method"], &duel["method"]], ["exact"; 2]);
    assert_eq!(duel["result"]["fraction"], json("match perfect ai2 --exact")["fraction"]);
}
