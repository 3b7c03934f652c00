//! Bots in the commands other than a played match.

use serde_json::Value;

use crate::bot_faults::with_mock;
use crate::bots::served;
use crate::support::{json, run};

/// A result less how the player was asked, since only a bot is asked more than once.
fn findings(arguments: &str) -> Value {
    let mut result = json(arguments);
    result.as_object_mut().unwrap().retain(|key, _| !["questions", "evidence"].contains(&&**key));
    result
}

#[test]
#[ignore = "slow"]
fn every_rung_has_the_same_exact_odds_and_audit_through_the_protocol() {
    for player in (1..=14).map(|rung| format!("ai{rung}")) {
        let bot = served(&player);
        for command in ["match --exact ai2", "audit"] {
            let expected = findings(&format!("{command} {player}"));
            assert_eq!(findings(&format!("{command} {bot}")), expected, "{command} {player}");
        }
    }
}

#[test]
fn a_bot_has_the_policy_analysis_and_rating_of_its_player() {
    let output = |command: &str, player: &str| {
        let text = run(&command.replace('@', player)).exits(0).stdout;
        let lines = text.lines().filter(|line| !line.starts_with("asked"));
        Vec::from_iter(lines.flat_map(str::split_whitespace).map(str::to_owned))
    };
    for command in [
        "policy @ --ask once",
        "tournament @ ai2 ai7 -n 50 --seed 1",
        "tournament @ ai2 ai7 --exact",
        "match @ ai2 --position o...x.... -n 50 --seed 1",
    ] {
        assert_eq!(output(command, &served("ai6")), output(command, "ai6"), "{command}");
    }
    let analysis =
        |player: &str| json(&format!("analyze {player} --moves a1,b2,b1"))["moves"].take();
    assert_eq!(analysis(&served("ai6")), analysis("ai6"));
}

#[test]
fn a_bot_whose_random_numbers_change_one_reply_in_a_hundred_is_not_exact() {
    let (folder, bot) = (with_mock(), "'cmd:python3 mock.py seeded'");
    // Against ai1 only a handful of positions arise.
    for opponent in ["ai1", "ai2"] {
        folder.run(&format!("match {bot} {opponent} --exact")).refused("all");
    }
    assert_eq!(folder.run(&format!("audit {bot} --format json")).json()["method"], "estimated");
}

#[test]
fn a_fault_is_a_mistake_in_an_audit_and_has_no_exact_odds() {
    let (folder, bot) = (with_mock(), "'mock=cmd:python3 mock.py say z9 always'");
    folder.run(&format!("match {bot} ai1 --exact")).exits(4).complains("`z9`");
    folder.run(&format!("audit {bot} --game mnk:2")).exits(4).complains("`z9`");
}

#[test]
fn a_bot_that_keeps_forfeiting_is_disqualified_from_a_tournament() {
    let arguments = "tournament 'mock=cmd:python3 mock.py crash always' ai1 ai2 -j 1 --format json";
    let result = with_mock().run(arguments).exits(4).json();
    assert_eq!(result["disqualified"][0]["player"], "mock");
    assert_eq!(result["standings"].as_array().unwrap().len(), 2);
}

#[test]
fn every_command_that_takes_a_player_times_it() {
    for command in ["tournament ai1 ai2 -n 1", "audit ai2", "analyze ai2"] {
        assert!(
            json(&format!("{command} --timing"))["timing"][0]["moves"].as_u64() > Some(0),
            "{command}"
        );
    }
}

#[test]
fn merged_shards_take_a_bot_out_only_where_the_single_run_does() {
    let folder = with_mock();
    let merged = |bot: &str| {
        let run = format!("match 'mock=cmd:python3 mock.py {bot}' ai2 -n 10 --seed 1 -j 1");
        for shard in 1..=2 {
            folder.run(&format!("{run} --shard {shard}/2 -o {shard}.json"));
        }
        (folder.run(&run).exits(4).stdout, folder.run("merge 1.json 2.json"))
    };
    let (single, from_the_start) = merged("illegal-from 0");
    assert_eq!(from_the_start.exits(4).stdout, single);
    merged("illegal-from 10").1.refused("2.json: this shard is incomplete");
}
