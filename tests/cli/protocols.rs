//! `pbrain:`, `nboard:` and `gtp:` engines, and our players as such engines.

use std::io::Write;
use std::process::Stdio;

use serde_json::Value;

use crate::support::{Folder, Run, binary, command, json, run};

fn brain(mode: &str, more: &str) -> Run {
    let folder = Folder::new();
    folder.write("brain.py", include_str!("../bots/brain.py"));
    folder.run(&format!("match 'b=pbrain:python3 brain.py {mode}' ai1 --game gomoku -n 2 --seed 1 -j 1 --format json {more}"))
}

fn ours(protocol: &str, player: &str) -> String {
    format!("'e={protocol}:{} bot {player} --protocol {protocol}'", binary())
}

fn dialogue(protocol: &str, said: &str) -> String {
    let mut serving = command(&format!("bot first --protocol {protocol}"));
    let mut child = serving.stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    child.stdin.take().unwrap().write_all(said.as_bytes()).unwrap();
    Run::from(child.wait_with_output().unwrap()).exits(0).stdout
}

#[test]
fn a_brain_with_odd_output_plays_its_games() {
    for more in ["", "--random-openings 3"] {
        let expected = json(&format!("match ai1 ai1 --game gomoku -n 2 --seed 1 {more}"));
        for mode in ["none", "cr", "chatty", "suggest", "no-restart"] {
            assert_eq!(brain(mode, more).exits(0).json()["count"], expected["count"], "{mode}");
        }
    }
    let folder = Folder::new();
    folder.write("brain.py", include_str!("../bots/brain.py"));
    folder
        .run("match 'pbrain:python3 brain.py deaf' ai1 --game gomoku -n 3 -j 1 --bot-log log")
        .exits(0);
    assert_eq!(folder.read("log").matches("RESTART").count(), 1, "it is waited for only once");
}

#[test]
fn a_brain_that_fails_forfeits_for_its_reason() {
    for (mode, reason) in [
        ("occupied", "illegal move"),
        ("outside", "illegal move"),
        ("garbled", "unreadable reply"),
        ("refuse", "refused command"),
        ("crash", "crash"),
        ("hang", "timeout"),
    ] {
        assert_eq!(
            brain(mode, "--move-time 500ms").exits(4).json()["forfeits"][0]["reason"],
            reason
        );
    }
    brain("small", "").exits(4).complains("could not start").complains("unsupported size");
    run("match pbrain:x ai2").refused("--game gomoku");
    run("match nboard:x ai2").refused("--game reversi");
}

#[test]
fn our_players_play_the_same_through_each_protocol() {
    for (protocol, game, more) in [
        ("pbrain", "gomoku", ""),
        ("pbrain", "gomoku:7,exact=true", "--set depth=3 --set nodes=9"),
        ("pbrain", "mnk:9,6,5", "--set restart=true"),
        ("nboard", "reversi", "--set depth=3"),
        ("nboard", "reversi:6", "--clock 60+1"),
        ("gtp", "reversi:6", "--clock 60+1"),
        ("gtp", "reversi:4", "--set passes=true"),
        ("gtp", "reversi:4", ""),
    ] {
        let play = |player: &str, more| {
            json(&format!(
                "match {player} random --game {game} -n 6 --seed 1 --random-openings 3 {more}"
            ))["count"]
                .clone()
        };
        assert_eq!(play(&ours(protocol, "first"), more), play("first", ""), "{protocol} {game}");
    }
    for (protocol, game, board) in [
        ("nboard", "reversi:4", "..../xxx./.xo./.... o"),
        ("pbrain", "gomoku:5", "o..../x..../o..../...../....."),
    ] {
        let analyze = |player: &str| {
            json(&format!("analyze {player} --game {game} --position '{board}'"))["candidates"]
                .clone()
        };
        assert_eq!(analyze(&ours(protocol, "first")), analyze("first"));
    }
}

#[test]
fn engines_are_told_what_their_protocol_has() {
    let folder = Folder::new();
    let log = |protocol, more: &str| {
        folder
            .run(&format!("match {} first -n 1 -j 1 --bot-log log {more}", ours(protocol, "first")))
            .exits(0);
        folder.read("log")
    };
    let told =
        log("pbrain", "--game gomoku:exact=true --clock 50+1 --set e.depth=3 --set e.nodes=70");
    for line in [
        "START 15",
        "INFO rule 1",
        "timeout_match 50000",
        "max_depth 3",
        "max_node 70",
        "time_left 50000",
        "BEGIN",
        "TURN 1,0",
        "RESTART",
        "END",
    ] {
        assert!(told.contains(line), "{line}\n{told}");
    }
    let told = log("nboard", "--game reversi --set depth=5");
    assert!(
        ["nboard 2", "set depth 5", "BO[8 ---", "move D3", "move PA"]
            .iter()
            .all(|line| told.contains(line)),
        "{told}"
    );
    assert!(log("gtp", "--game reversi --clock 50").contains("time_left black 50 0"));
    let told = log("gtp", "--game reversi");
    assert!(!told.contains("time_") && !told.contains("pass"));
    assert_eq!(log("gtp", "--game reversi --set restart=true").matches("started").count(), 2);
}

#[test]
fn a_wrong_command_is_answered_and_the_engine_goes_on() {
    let said = "START 21\nSTART 15\nFOO\nTURN 0,0\nTURN 0,0\nTAKEBACK 1,0\nTAKEBACK 0,0\nBOARD\n0,0,1\n1,0,2\nDONE\nINFO rule 4\nTURN 9,9\nEND\nBEGIN\n";
    let answers = dialogue("pbrain", said);
    let words = Vec::from_iter(answers.lines().map(|line| line.split(' ').next().unwrap()));
    assert_eq!(words, ["ERROR", "OK", "UNKNOWN", "1,0", "ERROR", "OK", "OK", "2,0", "ERROR"]);
    assert_eq!(
        dialogue(
            "gtp",
            "7 boardsize 9\nplay b a1\nfoo\nplay B F5\ngenmove b\nundo\ngenmove black\nknown_command undo\nquit\nname\n"
        ),
        "?7 unacceptable size\n\n? illegal move\n\n? unknown command\n\n= \n\n? it is the other side's turn\n\n= \n\n= d3\n\n= true\n\n= \n\n"
    );
    let answers =
        dialogue("nboard", "foo\nset game (;GM[Othello]BO[9];)\nmove F5/1.0/2\nping 4\ngo\ngo\n");
    assert!(
        answers.starts_with("status ") && answers.ends_with("pong 4\n=== F4\n=== F4\n"),
        "{answers}"
    );
}

#[test]
fn quarry_is_told_the_game() {
    let said = "known_command list_games\nlist_games\nset_game Reversi\nset_game Go\n";
    let answers = "= true\n\n= Othello\nReversi\n\n= \n\n? unsupported game\n\n";
    assert_eq!(dialogue("gtp", said), answers);
}

#[test]
fn nboards_clock_is_the_starting_time_less_that_of_the_moves() {
    let bot = "import json, sys\nfor line in sys.stdin:\n    request = json.loads(line)\n    \
               print(request.get('clock_ms'), file=open('clocks', 'a'))\n    \
               print(request['legal'][0], flush=True)\n";
    let board = "BO[8 ---------------------------O*------*O--------------------------- *]";
    for (game, more, left) in [
        ("TI[10]B[F5//3.5]W[D6//1]", "", "6500"),
        ("TI[10]B[F5//3.5]", "move D6//1\nmove C3/0.0/2\nmove D3\n", "4500"),
        ("TB[1:00/2]TW[5]B[F5//3.5]W[D6//1]", "", "58500"),
        ("TI[10]B[F5//30]W[D6]", "", "1000"),
    ] {
        let folder = Folder::new();
        folder.write("bot.py", bot);
        folder.write("input", format!("set game (;GM[Othello]{board}{game};)\n{more}go\n"));
        let input = std::fs::File::open(folder.path("input")).unwrap();
        let mut serving = folder.command("bot 'cmd:python3 bot.py' --protocol nboard");
        Run::from(serving.stdin(input).output().unwrap()).exits(0).prints("=== ");
        assert_eq!(folder.read("clocks").lines().last(), Some(left), "{game}");
    }
}

#[test]
fn gomoku_is_another_name_unless_only_five_win() {
    let name = |game: &str| json(&format!("perft 1 --game {game}"))["game"].clone();
    let names = ["gomoku", "Gomoku:9", "gomoku:exact=true"].map(name);
    assert_eq!(names, ["mnk:15,15,5", "mnk:9,9,5", "gomoku:15,exact=true"].map(Value::from));
    let six = "a1 a3 b1 c3 c1 e3 e1 g3 f1 i3";
    let result =
        |game: &str| json(&format!("judge {six} d1 --game {game}"))["games"][0]["result"].clone();
    assert_eq!([result("gomoku"), result("gomoku:exact=true")], ["first", "playing"]);
    for player in ["ai5", "ai6s", "alphabeta:depth=1"] {
        let plays = |game: &str| {
            json(&format!("analyze {player} --moves '{six}' --game {game}"))["candidates"]
                == serde_json::json!(["d1"])
        };
        assert!(plays("gomoku") && !plays("gomoku:exact=true"), "{player}");
    }
    run("solve --game gomoku:7,exact=true").refused("longer line");
    run("perft 1 --game gomoku:21").refused("from 5 to 20");
}

#[test]
fn a_guis_commands_may_hold_any_name() {
    let board = "---------------------------O*------*O--------------------------- *";
    let game = format!("set game (;GM[Othello]PB[bot #1]BO[8 {board}]B[F5];)\ngo\n");
    for (protocol, input, answer) in [
        ("nboard", game.as_bytes(), "=== F4"),
        ("pbrain", b"START 15\nINFO folder C:\\J\xe9r\nBEGIN\n", "0,0"),
        ("nboard", b"set game (;GM[Othello]PB[J\xe9r]BO[4 -----O*--*O----- *];)\ngo\n", "=== B1"),
        ("gtp", b"genmove b # now\n", "= d3"),
    ] {
        let folder = Folder::new();
        let input = std::fs::File::open(folder.write("input", input).path("input")).unwrap();
        let output =
            folder.command(&format!("bot first --protocol {protocol}")).stdin(input).output();
        crate::support::Run::from(output.unwrap()).exits(0).prints(answer);
    }
}
