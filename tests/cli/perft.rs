use std::io::{BufRead, BufReader};
use std::process::Stdio;

use crate::support::{command, json, run};

#[test]
fn perft_gives_the_nodes_of_the_3x3_tree_at_each_depth() {
    let nodes = [1, 9, 72, 504, 3024, 15120, 54720, 148176, 200448, 127872, 0];
    for (depth, expected) in nodes.into_iter().enumerate() {
        assert_eq!(json(&format!("perft {depth}"))["count"], expected);
    }
}

#[test]
fn perft_agrees_with_the_tree_from_a_position() {
    let start = "--game mnk:4,3,3 --moves 'b1 a3'";
    let stats = json(&format!("tree --stats {start}"));
    assert_eq!(json(&format!("perft 9 {start}"))["count"], stats["by_depth"][9]["nodes"]);
}

#[test]
fn divide_lists_each_first_move_even_one_that_ends_the_game() {
    let divided = run("perft 2 --divide --position oo./xx./... --format csv").exits(0).stdout;
    assert_eq!(
        Vec::from_iter(divided.lines()),
        ["move,count", "c1,0", "c2,4", "a3,4", "b3,4", "c3,4", "total,16"]
    );
}

#[test]
fn the_plain_text_is_the_number_alone() {
    assert_eq!(run("perft 3 --game mnk:15,15,5").exits(0).stdout, "11239200\n");
}

#[test]
fn reversi_counts_passes_and_ended_games() {
    assert_eq!(json("perft 10 --game reversi")["count"], 24_571_284);
    assert_eq!(json("perft 40 --game reversi:4")["count"], 60_060);
}

#[test]
fn a_depth_out_of_range_is_refused() {
    run("perft -1").refused("from 0 to 255");
    run("perft 1000").refused("from 0 to 255");
}

#[test]
fn a_count_that_would_take_days_starts_with_a_warning() {
    let mut hopeless = command("perft 30 --game reversi").stderr(Stdio::piped()).spawn().unwrap();
    let first_line = BufReader::new(hopeless.stderr.take().unwrap()).lines().next();
    hopeless.kill().unwrap();
    hopeless.wait().unwrap();
    assert!(first_line.unwrap().unwrap().contains("would take days"));
    assert_eq!(run("perft 7 --game reversi").exits(0).stderr.find("warning"), None);
}
