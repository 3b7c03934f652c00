//! Bots at a DOMEMO table.

use std::collections::HashSet;

use serde_json::json;

use crate::bot_faults::with_mock;
use crate::bots::served;
use crate::domemo::{assert_near, figures, games};
use crate::examples::example;
use crate::support::{self, Folder};

#[test]
fn the_example_and_served_players_play_as_the_built_in_ones() {
    // One bot is always at the table, so that every match has the same deals.
    let wins = |players: String| {
        let last = served("possible");
        let result =
            support::json(&format!("match --game domemo {players} {last} -n 30 --seed 1 -j 1"));
        ["mean_rank", "mean_calls"].map(|field| figures(&result, field))
    };
    let bots = [
        example("python3", "domemo_bot.py", ""),
        served("bayes"),
        served("likeliest"),
        served("random"),
    ];
    assert_eq!(wins(bots.join(" ")), wins("commonest bayes likeliest random".to_owned()));
}

#[test]
fn a_bot_that_remembers_earlier_games_gains_nothing() {
    let folder = Folder::new();
    folder.write("memory.py", include_str!("../bots/memory.py"));
    let arguments = "'cmd:python3 memory.py' commonest commonest commonest commonest";
    let options = "-n 400 --seed 1 -j 1 --record games --format json";
    let result = folder.run(&format!("match --game domemo {arguments} {options}")).exits(0).json();
    assert_near(figures(&result, "win_ratio")[0], 0.2, 0.03);
    let deals: HashSet<_> =
        games(&folder.read("games")).iter().map(|game| game["position"].clone()).collect();
    assert_eq!(deals.len(), 2000);
}

#[test]
fn a_bot_that_calls_eight_ranks_last_and_the_others_play_on() {
    let arguments =
        "match --game domemo 'mock=cmd:python3 mock.py say 8 always' bayes possible -n 1 --seed 1";
    let run = with_mock().run(&format!("{arguments} --format json")).exits(4);
    let result = run.complains("`8` is not a legal move").complains("???").json();
    assert_eq!(result["standings"][0]["ranks"], json!([0, 0, 3]));
    assert_eq!(result["forfeits"][0]["count"], 3);
    assert!(figures(&result, "mean_calls")[1..].iter().all(|&calls| calls >= 7.0));
}

#[test]
fn a_table_plays_on_without_a_disqualified_bot() {
    let folder = with_mock();
    let bots = "gone=cmd:no-such-program 'mock=cmd:python3 mock.py say 8 always'";
    let arguments =
        format!("tournament --game domemo {bots} bayes possible random -n 70 --seed 1 -j 1");
    let play =
        |options: &str| folder.run(&format!("{arguments} --format json {options}")).exits(4).json();
    let result = play("--record whole");
    assert_eq!([0, 1].map(|out| &result["disqualified"][out]["player"]), ["gone", "mock"]);
    assert_eq!((figures(&result, "elo").len(), &result["matches"][0]["games"]), (3, &350.into()));
    folder.run("judge --file whole").exits(0).prints("350");
    let record = folder.read("whole");
    folder.write("cut", &record[..record.len() / 2]);
    assert_eq!((play("--record cut --resume"), folder.read("cut")), (result, record));
}

#[test]
fn a_bot_that_repeats_a_miss_is_told_so() {
    let stubborn = r#"'stubborn=cmd:python3 -uc "for _ in open(0): print(1)"'"#;
    let table = crate::support::run(&format!("match --game domemo {stubborn} possible -n 1"));
    table.exits(0).prints("stubborn seems to repeat numbers that it has missed");
}
