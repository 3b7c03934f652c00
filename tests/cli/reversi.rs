//! Reversi through every command.

use serde_json::Value;

use crate::bots::served;
use crate::support::{Folder, Run, command, json, run};

/// Black must pass after these moves.
const BLACK_PASSES: &str = "d3c3b3b2f5a3a1c1";
/// The first position of the FForum set: Black wins by 18 with g8.
const ENDGAME: &str = "--XXXXX--OOOXX-O-OOOXXOX-OXOXOXXOXXXOXXX--XOXOXX-XXXOOO--OOOOO-- X";

fn solve_file(content: &str, options: &str) -> Run {
    Folder::new().write("set.obf", content).run(&format!("solve --file set.obf {options}"))
}

#[test]
fn one_seed_gives_the_same_matches_on_every_instruction_set() {
    for players in ["random random", "mcts:playouts=20 alphabeta:depth=2,endgame=8"] {
        let rounds = if players == "random random" { 200 } else { 3 };
        let play = |vectors| {
            let mut command =
                command(&format!("match {players} --game reversi -n {rounds} --seed 5"));
            Run::from(command.env("TTTBENCH_VECTORS", vectors).output().unwrap()).exits(0).stdout
        };
        assert_eq!([play("avx2"), play("on")], [play("off"), play("off")]);
    }
}

#[test]
fn each_rung_beats_the_one_below() {
    let ladder = ["random", "greedy", "mobility", "alphabeta:depth=2", "alphabeta:depth=4"];
    for (pair, rounds) in ladder.windows(2).zip([500, 100, 30, 15]) {
        let players = format!("{} {}", pair[1], pair[0]);
        let result = json(&format!("match {players} --game othello -n {rounds} --seed 1"));
        assert!(result["score"].as_f64() > Some(0.55), "{players}: {result}");
    }
}

#[test]
fn four_by_four_is_counted_and_solved() {
    let stats = json("tree --stats --game reversi:4");
    assert_eq!((&stats["games"]["total"], &stats["value"]), (&60_060.into(), &"second".into()));
    assert_eq!(json("solve --game reversi:4")["score"], -10);
}

#[test]
fn an_endgame_is_solved_with_every_moves_score() {
    let solved = json(&format!("solve --game reversi --all --position '{ENDGAME}'"));
    assert_eq!((&solved["score"], &solved["best"]), (&18.into(), &"g8".into()));
    let scores = solved["moves"].as_array().unwrap().iter().map(|entry| entry["score"].clone());
    assert_eq!(Value::from_iter(scores), serde_json::json!([-4, 12, 6, -24, 4, -22, 6, 18]));
}

#[test]
fn a_file_of_positions_is_checked_against_its_scores() {
    let file =
        |scores: &str, options| solve_file(&format!("% FForum\n{ENDGAME}; {scores}\n"), options);
    file("G8:+18; H1:+12;", "").exits(0).prints("agrees").prints("1 score of");
    file("G8:+18; H1:+12;", "--all").exits(0).prints("2 scores of");
    file("", "").exits(0).prints("gives no score");
    file("G8:+16; H1:+12;", "").exits(1).prints("g8 is +18, not +16");
    file("H1:+20; G8:+18;", "").exits(1).prints("h1 is +12, not +20");
    file("H1:+18; G8:+18;", "").exits(1).prints("h1 is +12, not +18");
    file("H1:+12;", "").exits(1).prints("the best is g8 at +18, and the file's best is +12");
    file("G8:+18; H1:+10;", "--all").exits(1).prints("h1 is +12, not +10");
}

#[test]
fn a_bad_line_is_named_before_anything_is_solved() {
    let second_line = |line: &str| solve_file(&format!("{ENDGAME};\n{line}"), "");
    second_line(&format!("{ENDGAME}; G8")).refused("set.obf:2: `G8` is not a move with its score");
    second_line(&format!("{ENDGAME}; H8:+2")).refused("set.obf:2: h8 flips nothing");
    solve_file("# nothing", "").refused("holds no position");
}

#[test]
fn a_hopeless_position_needs_force() {
    run("solve --game reversi").refused("could take days").complains("--force");
    run("match perfect random --game reversi").refused("60 empty squares would take too long");
    run("match perfect:fastest=true random --game reversi:6").refused("fastest");
    // Black wipes White out at once, so the search ends although the board is nearly empty.
    let board = format!("{0}/{0}/{0}/...xx.../...xo.../{0}/{0}/{0} x", "........");
    assert_eq!(json(&format!("solve --game reversi --position '{board}'"))["score"], 64);
    run(&format!("solve --game reversi --position '{board}' --algorithm pvs")).refused("--force");
    assert_eq!(json(&format!("solve --game reversi --position '{board}' --force"))["score"], 64);
}

#[test]
fn a_hopeless_line_does_not_cancel_the_others() {
    let run = solve_file(&format!("f5d6\n{ENDGAME}; G8:+18"), "--format json").exits(2);
    let solved = run.complains("set.obf:1: solving 58 empty squares").json();
    assert_eq!((&solved["checked"], &solved["refused"][0]["line"]), (&1.into(), &1.into()));
}

#[test]
fn bad_moves_and_boards_are_explained() {
    let perft = |options: &str| run(&format!("perft 1 --game reversi {options}"));
    perft("--moves f5a1").refused("a1 flips nothing; white can play f4, d6 or f6");
    perft("--moves 'f5 pass'").refused("pass is not allowed while there is a move; white can play");
    perft(&format!("--position '{}'", &ENDGAME[..64])).refused("the side to move is missing");
    perft(&format!("--position '{}'", &ENDGAME[1..])).refused("the board has 63 squares");
    run("perft 1 --game reversi:5").refused("size 4, 6 or 8");
    run("match ai14 random --game reversi").refused("`ai14` is a rung of the tic-tac-toe ladder");
}

#[test]
fn a_forced_pass_may_be_written_or_left_out() {
    let count =
        |moves: &str| json(&format!("perft 3 --game reversi --moves '{BLACK_PASSES} {moves}'"));
    assert_eq!(count("pass e3"), count("e3"));
}

#[test]
fn the_loop_for_random_players_gives_the_totals_of_recorded_games() {
    for start in
        ["reversi", "reversi:4", "reversi:6 --moves c2", "reversi --moves d3c3b3b2f5a3a1c1"]
    {
        let play = format!("match random random --game {start} -n 150 --seed 2 --format json");
        let recorded = Folder::new().run(&format!("{play} --record games.jsonl")).exits(0);
        assert_eq!(run(&play).json(), recorded.json());
    }
}

#[test]
fn passes_wipe_outs_and_empty_squares_reach_the_record_whoever_plays() {
    // A wipe-out; then a pass, and a move after which both would pass with a square still empty.
    let endings = [(".oxx/.xx./.xx./.... x", "a1", 16), (".xox/oooo/oooo/oo.o x", "pass a1", -14)];
    for (board, moves, margin) in endings {
        for player in ["first".to_owned(), "alphabeta".to_owned(), served("first")] {
            let folder = Folder::new();
            let start = format!("--game reversi:4 --position '{board}'");
            folder.run(&format!("match {player} {player} {start} -n 1 --record games")).exits(0);
            let record = folder.read("games");
            let game: Value = serde_json::from_str(record.lines().last().unwrap()).unwrap();
            assert_eq!(
                (&game["moves"], &game["margin"]),
                (&moves.into(), &margin.into()),
                "{game}"
            );
        }
    }
}

#[test]
fn tables_show_the_mean_disc_difference() {
    let players = "random alphabeta:endgame=12 --game reversi:4";
    let discs =
        |options| json(&format!("match {players} {options}"))["disc_difference"].as_f64().unwrap();
    let (exact, sampled) = (discs("--exact"), discs("-n 1000 --seed 1"));
    assert!(exact < -1.0 && (exact - sampled).abs() < 0.5, "{exact} {sampled}");
    run(&format!("match {players} --exact")).prints(&format!("discs  {exact:+.1} a game"));

    let tournament = format!("tournament {players} --exact");
    assert_eq!(json(&tournament)["standings"][0]["disc_difference"], -exact);
    run(&tournament).prints("discs");
    run(&format!("{tournament} --format csv")).prints(",disc_difference");
    assert_eq!(json("match ai1 ai2").get("disc_difference"), None);
}

#[test]
fn four_by_four_can_be_audited() {
    let perfect = json("audit perfect --game reversi:4");
    assert_eq!(perfect["optimal"], perfect["positions"]);
    assert_eq!(
        [&perfect["first"]["never_loses"], &perfect["second"]["never_loses"]],
        [false, true]
    );
}

#[test]
fn players_that_cannot_serve_are_refused_before_play() {
    run("play human perfect --game reversi").refused("or play alphabeta:endgame=N");
    run("match deepening:ms=20,endgame=22 random --game reversi").refused("cannot keep to ms");
}
