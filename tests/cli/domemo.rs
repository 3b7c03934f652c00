//! DOMEMO between built-in players.

use serde_json::Value;

use crate::support::{Folder, json, run};

const LADDER: &str = "bayes likeliest possible commonest random";

fn play(arguments: &str) -> Value {
    json(&format!("match --game domemo --seed 1 {arguments}"))
}

pub fn figures(result: &Value, field: &str) -> Vec<f64> {
    result["standings"].as_array().unwrap().iter().map(|row| row[field].as_f64().unwrap()).collect()
}

#[track_caller]
pub fn assert_near(found: f64, expected: f64, tolerance: f64) {
    assert!((found - expected).abs() <= tolerance, "{found} is not {expected}");
}

#[test]
fn each_player_wins_its_known_share() {
    for (player, among_random, among_possible) in [
        ("commonest", 0.823, 0.211),
        ("possible", 0.835, 0.2),
        ("likeliest", 0.863, 0.293),
        ("bayes", 0.852, 0.613),
    ] {
        for (others, share) in [("random ", among_random), ("possible ", among_possible)] {
            let result = play(&format!("{player} {} -n 2000", others.repeat(4)));
            assert_near(figures(&result, "win_ratio")[0], share, 0.018);
        }
    }
}

#[test]
fn equal_players_win_a_fifth_each_though_the_first_seat_wins_half() {
    let result = play(&format!("{} -n 20000", "commonest ".repeat(5)));
    assert_eq!(figures(&result, "win_ratio"), [0.2; 5]);
    assert_eq!(figures(&result, "mean_rank"), [3.0; 5]);
    assert_near(result["wins_by_seat"][0].as_f64().unwrap() / 1e5, 0.536, 0.012);
    assert_eq!(result["standings"][4]["player"], "commonest#5");
    let result = play(&format!("{} -n 20000", "random ".repeat(5)));
    figures(&result, "win_ratio").into_iter().for_each(|share| assert_near(share, 0.2, 0.005));
    figures(&result, "mean_calls")
        .into_iter()
        .for_each(|calls| assert_near(calls, 16.781652, 0.15));
}

#[test]
fn the_table_has_every_players_figures_and_the_wins_by_seat() {
    let text = run("match --game domemo:again=false bayes random -n 50 --seed 1").exits(0).stdout;
    let lines =
        Vec::from_iter(text.lines().map(|line| Vec::from_iter(line.split_whitespace()).join(" ")));
    for line in [
        "domemo:again=false: 100 games in 50 rounds",
        "player wins 95% interval mean rank mean calls 1st 2nd",
        "wins from seat 1 seat 2",
        "seed 1",
    ] {
        assert!(lines.iter().any(|found| found == line), "{line} is not in:\n{text}");
    }
    run("match --game domemo bayes random --format csv")
        .prints("mean_calls,rank_1,rank_2,wins_from_seat_1");
}

#[test]
fn threads_shards_and_resuming_change_no_byte() {
    for command in ["match", "tournament --seats 3", "tournament --seats 4 --gauntlet mine=bayes"] {
        let folder = Folder::new();
        let arguments = format!("{command} --game domemo {LADDER} -n 25 --seed 2 --format json");
        let output = |options: &str| folder.run(&format!("{arguments} {options}")).exits(0).stdout;
        let whole = output("-j 1");
        assert_eq!(output("-j 7 --record whole"), whole);
        for index in 1..=3 {
            output(&format!("--shard {index}/3 -o {index}.json"));
        }
        assert_eq!(folder.run("merge 3.json 1.json 2.json --format json").exits(0).stdout, whole);
        let record = folder.read("whole");
        folder.write("cut", &record[..record.len() * 3 / 5]);
        assert_eq!((output("--record cut --resume"), folder.read("cut")), (whole, record));
    }
}

#[test]
fn the_random_player_calls_the_same_when_it_is_asked_at_every_turn() {
    for players in ["random bayes", "random random", "random random random", &"random ".repeat(5)] {
        let standings = |option| play(&format!("{players} -n 200 {option}"))["standings"].take();
        assert_eq!(standings("--timing"), standings(""));
    }
}

/// The games of a record.
pub fn games(record: &str) -> Vec<Value> {
    record.lines().skip(1).map(|line| serde_json::from_str(line).unwrap()).collect()
}

#[test]
fn a_round_is_one_deal_from_every_rotation_of_a_shuffled_order() {
    let folder = Folder::new();
    folder.run("match --game domemo random possible bayes -n 60 --seed 1 --record games").exits(0);
    let mut orders = std::collections::HashSet::new();
    for round in games(&folder.read("games")).chunks(3) {
        let mut order = round[0]["seats"].as_array().unwrap().clone();
        orders.insert(order.clone());
        for game in round {
            assert_eq!(
                (&game["position"], &game["seats"]),
                (&round[0]["position"], &order.clone().into())
            );
            order.rotate_left(1);
        }
    }
    assert_eq!(orders.len(), 6);
}

#[test]
fn judge_replays_a_record_and_finds_what_was_changed() {
    let folder = Folder::new();
    folder
        .run("match --game domemo:again=false bayes random -n 3 --seed 1 --record games")
        .exits(0);
    folder.run("judge --file games").exits(0).prints("games       6\nmismatches  0");
    let record = folder.read("games");
    let judge =
        |from, to| folder.write("other", record.replacen(from, to, 1)).run("judge --file other");
    judge(r#""ranks":[1,2]"#, r#""ranks":[2,1]"#).exits(1).prints("mismatches  1");
    judge(r#"","ranks""#, r#" 7","ranks""#)
        .exits(2)
        .complains("other:2: the call `7` comes after the end");
    judge(r#""moves":""#, r#""moves":"8 "#).exits(2).complains("`8` is no call");
    judge(r#""position":""#, r#""position":"1"#).exits(2).complains("is no deal for 2 players");
    run("judge --game domemo 1 2 3").refused("without its deal");
}

#[test]
fn a_tournament_rates_the_ladder_over_tables_of_any_size() {
    for (seats, tables) in [("", 1), ("--seats 2", 10), ("--seats 4", 5)] {
        let result = json(&format!("tournament --game domemo {seats} -n 300 --seed 1"));
        let standings = &result["standings"];
        assert_eq!([&standings[0]["player"], &standings[4]["player"]], ["bayes", "random"]);
        assert_eq!(standings[4]["elo"], 0.0);
        assert_eq!(result["matches"].as_array().unwrap().len(), tables);
    }
    run("tournament --game domemo bayes random possible").exits(0).prints("each table of 3");
}

#[test]
fn the_ratings_of_equal_players_hold_zero_in_their_intervals() {
    let mut misses = 0;
    for seed in 0..30 {
        let result =
            json(&format!("tournament --game domemo {} --seed {seed}", "possible ".repeat(5)));
        let ends = figures(&result, "low").into_iter().zip(figures(&result, "high"));
        misses += ends.filter(|&(low, high)| low > 0.0 || high < 0.0).count();
    }
    assert!((1..=15).contains(&misses), "{misses} of 150");
}

#[test]
fn the_share_of_wins_is_gated_and_held_against_a_baseline() {
    run("match --game domemo bayes random random --min-win 50% --seed 1").exits(0).prints("meets");
    run("match --game domemo random bayes random --min-win 50% --seed 1").exits(1);
    let file = |player| {
        format!(
            "game = 'domemo'\n[[check]]\nname = 'wins'\nplayer = '{player}'\nagainst = ['random', 'random']\nmin_win = 0.1"
        )
    };
    let folder = Folder::new();
    folder.write("tttbench.toml", file("bayes")).run("check --save-baseline base.json").exits(0);
    folder.write("tttbench.toml", file("random")).run("check").exits(0);
    folder.run("check --baseline base.json").exits(1).prints("its share of wins fell");
}

#[test]
fn what_does_not_apply_says_why_and_what_does() {
    for (arguments, cause) in [
        ("match bayes", "2 to 5 players, not 1"),
        ("match bayes bayes bayes bayes bayes bayes", "2 to 5 players, not 6"),
        ("match ai14 bayes", "that of domemo has random, commonest"),
        ("match greedy bayes", "plays Reversi"),
        ("match bayes bayes --exact", "hidden hands"),
        ("tournament --exact", "hidden hands"),
        ("solve", "`match`, `tournament`"),
        ("tree --stats", "hidden hands"),
        ("audit bayes", "hidden hands"),
        ("match bayes bayes --sprt 0,10", "share of wins"),
        ("match bayes bayes --min-score 0.5", "--min-win"),
        ("match bayes bayes --random-openings 2", "the seed deals every round"),
        ("tournament bayes random --seats 3", "2 players cannot fill 3 seats"),
        ("tournament --seats 6", "from 2 to 5"),
    ] {
        run(&format!("{arguments} --game domemo")).refused(cause);
    }
    run("players --game domemo:again").refused("domemo:again=false");
    run("match bayes ai2").refused("plays DOMEMO");
    run("match ai1 ai2 ai3").refused("between 2 players, not 3");
    run("tournament --seats 3").refused("between 2 players, not 3");
}
