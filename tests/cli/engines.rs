//! `gtp:` players.

use crate::support::{Folder, Run, run};

const RHINO: &str = "/usr/games/gtp-rhino";

/// One round against `first`, in which the mock gives these answers. Returns its log too.
fn play(answers: &str, options: &str) -> (Run, String) {
    let folder = Folder::new();
    folder.write("engine.py", include_str!("../bots/engine.py"));
    let engine = format!("'mock=gtp:python3 engine.py {answers}'");
    let run = folder
        .run(&format!("match {engine} first --game reversi -n 1 -j 1 --bot-log log {options}"));
    (run, folder.read("log"))
}

#[test]
#[ignore = "needs Debian's grhino"]
fn a_real_engine_plays_whole_games_with_passes() {
    let folder = Folder::new();
    let engine = format!("'gtp:{RHINO} --level=1'");
    let options = "--game reversi -n 4 -j 1 --bot-log log --format json";
    let result = folder.run(&format!("match {engine} first {options}")).exits(0).json();
    assert!(result["count"]["total"]["win"].as_u64() > Some(4), "{result}");
    let log = folder.read("log");
    assert!(log.contains("> quit") && !log.contains("pass"), "{log}");
    run(&format!("match {engine} first --game reversi:6")).exits(4).complains("unacceptable size");
}

#[test]
fn an_engine_that_refuses_resigns_or_disagrees_forfeits() {
    for (answers, reason) in [
        ("refuse", "it answered `? cannot think` to `genmove black`"),
        ("RESIGN", "it resigned"),
        ("A1", "it disagrees about the board: it played `A1`, but the legal moves are d3 c4 f5 e6"),
        ("pass", "it disagrees about the board: it played `pass`"),
        ("F5 deaf", "it answered `? illegal move` to `play white f4`"),
    ] {
        play(answers, "").0.exits(4).prints("total       0       2       0").complains(reason);
    }
}

#[test]
fn an_engine_is_told_the_opening_without_its_passes() {
    let (_, log) = play("resign", "--moves d3c3b3b2f5a3a1c1");
    let commands = Vec::from_iter(log.lines().filter_map(|line| Some(line.split_once("> ")?.1)));
    assert_eq!(commands[..3], ["boardsize 8", "clear_board", "play black d3"]);
    assert_eq!(commands[9..12], ["play white c1", "play white e3", "genmove black"]);
    let board = format!("{0}/{0}/{0}/...ox.../...xo.../{0}/{0}/{0} x", "........");
    play("resign", &format!("--position '{board}'")).0.refused("not from a board");
}

#[test]
fn only_reversi_has_engines() {
    run("match gtp:engine ai1").refused("only Reversi");
}
