//! Bots that behave, and built-in players served as bots.

use std::io::Write;
use std::process::{Command, Stdio};

use serde_json::Value;

use crate::bot_faults::with_mock;
use crate::support::{Run, binary, command, json, run};

/// A built-in player behind the protocol, under its own name.
pub fn served(player: &str) -> String {
    let name = player.split(':').next().unwrap();
    format!("'{name}=cmd:\"{}\" bot {player}'", binary())
}

fn answer(arguments: &str, requests: &str) -> Run {
    replies(command(&format!("bot {arguments}")), requests)
}

/// Runs a bot with these requests as its whole input.
pub fn replies(mut command: Command, requests: &str) -> Run {
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    child.stdin.take().unwrap().write_all(requests.as_bytes()).unwrap();
    child.wait_with_output().unwrap().into()
}

#[test]
fn every_rung_plays_the_same_games_through_the_protocol() {
    for player in (1..=14).map(|rung| format!("ai{rung}")) {
        let play = |player: &str| json(&format!("match {player} ai2 -n 60 --seed 4"));
        assert_eq!(play(&served(&player)), play(&player));
    }
}

#[test]
fn a_player_with_random_numbers_of_its_own_gets_the_same_seeds_through_the_protocol() {
    for player in ["montecarlo:playouts=9", "mcts:playouts=9"] {
        let play =
            |player: &str| json(&format!("match {player} ai6 -n 200 --seed 4"))["count"].take();
        assert_eq!(play(&served(player)), play(player));
    }
}

#[test]
fn other_boards_and_passes_survive_the_protocol() {
    for game in ["mnk:5,3,3", "mnk:12,12,4", "reversi:4", "reversi", "connect4", "connect4:12,5"] {
        let play =
            |player: &str| json(&format!("match {player} first --game {game} -n 9 --seed 4"));
        assert_eq!(play(&served("random")), play("random"));
    }
}

#[test]
fn the_log_keeps_requests_replies_comments_and_standard_error() {
    let folder = with_mock();
    let bot = "'mine=cmd:python3 mock.py chatty'";
    folder.run(&format!("match {bot} ai1 -n 1 -j 1 --move-time 2s --bot-log 'a log'")).exits(0);
    let log = folder.read("a log");
    for line in [
        r#"mine [1] > {"protocol":1,"game":"ttt","game_id":0,"width":3,"height":3,"k":3,"board":["ox.","...","..."],"moves":["a1","b1"],"you":"o","legal":["c1","a2","b2","c2","a3","b3","c3"],"seed":"#,
        ",\"time_ms\":2000}\n",
        "mine [1] < # a comment\n",
        "mine [1] < C1\n",
        "mine [1] ! thinking\n",
    ] {
        assert!(log.contains(line), "{line} is not in:\n{log}");
    }
}

#[test]
fn a_forced_pass_is_made_for_the_bot_and_listed_in_the_moves() {
    let folder = with_mock();
    let bot = "'cmd:python3 mock.py fine'";
    folder
        .run(&format!("match {bot} random --game reversi:4 -n 20 --seed 1 --bot-log log"))
        .exits(0);
    let log = folder.read("log");
    let requests = log.lines().filter_map(|line| line.split_once(" > "));
    let requests: Vec<Value> = requests.map(|line| serde_json::from_str(line.1).unwrap()).collect();
    let has_pass =
        |field| requests.iter().any(|request| request[field].to_string().contains("pass"));
    assert!(has_pass("moves") && !has_pass("legal"));
    assert_eq!((&requests[0]["you"], requests[0].get("k")), (&"x".into(), None));
}

#[test]
fn paths_may_have_spaces() {
    let folder = with_mock();
    folder.write("my bot.py", folder.read("mock.py"));
    folder.run(r#"match 'cmd:python3 "my bot.py" fine' ai1 -n 1"#).exits(0);
}

#[test]
fn bot_answers_each_request_in_its_own_game() {
    let requests = r#"{"board":["oo.","x..","..."],"moves":["a1","a2","b1"],"you":"x"}
        {"game":"mnk:2,1,2","board":[".."],"moves":[],"you":"o"}"#;
    assert_eq!(answer("ai6", requests).exits(0).stdout, "c1\na1 b1\n");
}

#[test]
fn bot_reads_the_board_when_the_moves_are_unknown() {
    let requests = r#"{"board":["oo.","x..","..."],"moves":null,"you":"x"}
        {"game":"reversi:4","board":["....",".ox.",".xo.","...."],"moves":null,"you":"o"}"#;
    assert_eq!(answer("first", requests).exits(0).stdout, "c1\nc1\n");
}

#[test]
fn timing_counts_every_move_of_every_player_but_not_the_startup() {
    let folder = with_mock();
    let arguments = "match 'mine=cmd:python3 mock.py slow-start' ai1 -n 5 -j 1 --timing";
    let timing = folder.run(&format!("{arguments} --format json")).exits(0).json()["timing"].take();
    for (times, player) in [(&timing[0], "mine"), (&timing[1], "ai1")] {
        assert_eq!((&times["player"], &times["moves"]), (&player.into(), &35.into()));
        let ms = ["median_ms", "p99_ms", "longest_ms"].map(|time| times[time].as_f64().unwrap());
        assert!(ms.is_sorted() && ms[2] < 1000.0, "{ms:?}");
    }
    run("match ai1 first -n 5 --timing").prints("99th percentile").prints(" 35 ");
    run("match ai1 ai2 -n 5 --timing --format csv").exits(0).complains("99th percentile");
}

#[test]
fn bot_refuses_what_is_no_request() {
    for (request, cause) in [
        ("hello", "standard input:1: this is no request"),
        (r#"{"protocol":2}"#, "speaks protocol 1, not 2"),
        (r#"{"game":"chess"}"#, "unknown game"),
        (r#"{"board":["..."],"moves":["z9"],"you":"o"}"#, "`z9` is not legal"),
        (r#"{"board":["...","...","..."],"moves":["a1"],"you":"o"}"#, "do not lead to the board"),
        (r#"{"game":"mnk:1","board":["o"],"moves":["a1"],"you":"x"}"#, "the game is over"),
    ] {
        answer("ai2", request).refused(cause);
    }
    answer("prefect", "").refused("did you mean perfect?");
}

#[test]
fn bad_commands_and_options_are_refused() {
    for (arguments, cause) in [
        ("cmd:", "the command is empty"),
        (r#"'cmd:python3 "bot.py'"#, "not closed"),
        ("cmd:bot --move-time 5", "such as 300ms or 2s"),
        ("cmd:bot --move-time 0s", "at least 1ms"),
        ("cmd:bot --time-margin -1s", "is not a time"),
        ("cmd:bot --bot-log no/such/folder", "cannot write no/such/folder"),
    ] {
        run(&format!("match ai1 {arguments}")).refused(cause);
    }
}
