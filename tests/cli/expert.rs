use serde_json::Value;

use crate::support::{command, json, run};

const GAMES: [&str; 6] =
    ["reversi", "reversi:6", "gomoku", "gomoku:9,exact=true", "connect4:9,7", "connect4:5,4,3"];

fn played(arguments: &str) -> Value {
    json(&format!("match {arguments} --random-openings 4 --seed 1"))
}

fn score(arguments: &str) -> f64 {
    played(arguments)["score"].as_f64().unwrap()
}

#[test]
fn it_is_optimal_in_every_position_of_the_smallest_games() {
    for game in ["ttt", "mnk:4,2,3", "reversi:4"] {
        run(&format!("audit expert --game {game} --require optimal")).exits(0);
    }
}

#[test]
fn it_beats_the_ladder_and_its_own_lower_levels() {
    for (game, nodes, depth) in
        [("reversi", 4000, 4), ("gomoku", 4000, 2), ("connect4:9,7", 50_000, 4)]
    {
        let against = |players: &str| score(&format!("{players} --game {game} -n 15"));
        assert!(against(&format!("expert:nodes={nodes} alphabeta:depth={depth}")) > 0.7, "{game}");
        assert!(against("expert:level=6 expert:level=3") > 0.7, "{game}");
        assert!(against("expert:level=3 random") > 0.8, "{game}");
    }
}

#[test]
fn every_level_takes_a_win_in_one_and_blocks_one() {
    for level in 1..=9 {
        for (game, moves, right) in [
            ("connect4:9,7", "445533", &["2", "6"][..]),
            ("connect4:9,7", "191944551", &["1"]),
            ("gomoku", "a1 h8 b1 h9 c1 h10 d1 o15", &["e1"]),
            ("gomoku", "a1 h8 b1 h9 c1 h10 d1", &["e1"]),
        ] {
            let seen =
                json(&format!("analyze expert:level={level} --game {game} --moves '{moves}'"));
            let played = seen["candidates"][0].as_str().unwrap();
            assert!(right.contains(&played), "level {level} plays {played} after {moves}");
        }
    }
}

#[test]
fn threads_and_vector_code_change_no_game() {
    for game in GAMES {
        let line = format!("match expert:nodes=500 expert:level=4 --game {game} -n 6 --seed 1");
        let on = |threads: u8, vectors| {
            let mut command = command(&format!("{line} --random-openings 3 -j {threads}"));
            command.env("TTTBENCH_VECTORS", vectors).output().unwrap().stdout
        };
        let alone = on(1, "off");
        assert!(!alone.is_empty() && alone == on(3, "on"), "{game}");
    }
}

#[test]
fn a_time_ends_a_search_that_the_nodes_would_not() {
    for game in GAMES {
        let timed = played(&format!("expert:ms=1 random --game {game} -n 1"));
        assert_eq!(timed["rounds"], 1);
    }
    let endless = "expert:nodes=1e12 random --game reversi -n 1 --clock 0.3 --time-margin 1m";
    assert_eq!(played(endless)["rounds"], 1);
}

#[test]
fn options_that_make_no_sense_are_refused() {
    run("match expert:level=11 ai2").refused("from 1 to 10");
    run("match expert:nodes=10,ms=10 ai2").refused("give nodes or ms, not both");
    run("match expert:ms=10 ai2 --exact").exits(2);
}
