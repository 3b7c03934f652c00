use serde_json::json;

use crate::support::{Folder, json, run};

#[test]
fn a_game_is_shown_with_its_winner_and_its_notation() {
    let expected = "   a  b  c
1 [o][o][o]
2  x  x  .
3  .  .  .

result    o wins
moves     a1 a2 b1 b2 c1
notation  index
";
    assert_eq!(run("judge 03142").exits(0).stdout, expected);
}

#[test]
fn every_result_has_its_word() {
    for (game, result) in [
        ("a1 a2 b1 b2 c1", "first"),
        ("--moves 'a1 a2 b1 b2 c3 c2'", "second"),
        ("--position oxo/oxx/xoo", "draw"),
        ("''", "playing"),
    ] {
        assert_eq!(json(&format!("judge {game}"))["games"][0]["result"], result);
    }
}

#[test]
fn an_ambiguous_game_shows_its_readings() {
    run("judge 13524").refused("--notation order   a1 a2 b1 b2 c1");
    assert_eq!(json("judge 13524 --notation order")["games"][0]["result"], "first");
}

#[test]
fn a_reading_that_only_runs_past_the_end_is_warned_of() {
    run("judge 142537").exits(0).prints("index").complains("as number notation, play goes on");
}

#[test]
fn an_illegal_move_is_named_beside_the_board() {
    run("judge a1 b2 b2").refused("move 3: b2 is already occupied").complains("2  .  x  .");
}

#[test]
fn a_file_lists_its_mismatches_and_the_lines_never_reached() {
    let folder = Folder::new();
    let games = "moves,result\n\"a1,a2,b1,b2,c1\",o\n# comment\na1 a2 b1 b2 c3 c2,draw\nb2\n";
    let text = folder.write("games.csv", games).run("judge --file games.csv").exits(1);
    let text = text.prints("4  draw      x wins  a1 a2 b1 b2 c3 c2").prints("2 of 8 reached");
    text.prints("never reached  a3 b3 c3, a1 a2 a3,").prints("only by x      a2 b2 c2");

    let report = folder.run("judge --file games.csv --format json").exits(1).json();
    assert_eq!(report["mismatches"], 1);
    assert_eq!(report["games"][2]["moves"], json!(["b2"]));
    assert_eq!(report["unreached"]["either"].as_array().unwrap().len(), 6);
}

#[test]
fn a_file_has_one_notation_found_from_all_its_lines() {
    let folder = Folder::new();
    folder
        .write("games", "14253 o\n59 playing\n")
        .run("judge --file games")
        .exits(0)
        .prints("number");
    folder
        .write("games", "14253 o\n")
        .run("judge --file games")
        .refused("games:1: `14253` is ambiguous");
}

#[test]
fn a_bad_file_names_the_line_and_the_cause() {
    let folder = Folder::new();
    for (content, cause) in [
        ("\n\na1 d4 x\n", "games:3: move 2: `d4` is off the board"),
        ("a1 b2 wni\n", "games:1: `wni` is no result"),
        ("# nothing\n", "games holds no game"),
    ] {
        folder.write("games", content).run("judge --file games").refused(cause);
    }
}

#[test]
fn a_record_is_held_against_its_own_results() {
    let folder = Folder::new();
    folder.run("match ai6 ai2 --game mnk:4,3,3 --position .o...x...... -n 20 --record r").exits(0);
    folder.run("judge --file r").exits(0).prints("0 in 40 expected results");
    folder.run("judge --file r --game ttt").refused("the record is of mnk:4,3,3");

    let record = folder.read("r");
    folder.write("wrong", record.replacen(r#""result":"first""#, r#""result":"draw""#, 1));
    folder.run("judge --file wrong").exits(1).prints("1 in 40");
    folder.write("cut", &record[..record.len() - 9]);
    folder.run("judge --file cut").exits(0).prints("0 in 39").complains("cut short");
}

#[test]
fn a_reversi_record_is_held_against_its_margins() {
    let folder = Folder::new();
    folder.run("match random greedy --game reversi:4 -n 20 --seed 1 --record r").exits(0);
    folder.run("judge --file r").exits(0).prints("0 in 40 expected results");
    folder.write("wrong", folder.read("r").replacen(r#""margin":"#, r#""margin":0,"was":"#, 1));
    folder.run("judge --file wrong").exits(1).prints("black 8").prints("1 in 40");
}

#[test]
fn both_numbers_of_a_reversi_score_are_checked() {
    for (score, code) in [("64", 0), ("64-0", 0), ("13-0", 0), ("64-5", 1), ("13", 1), ("0-13", 1)]
    {
        let wipe_out = format!("judge --game reversi 'd3c3b3d2e1d6d7e3f4 {score}' --format json");
        assert_eq!(run(&wipe_out).exits(code).json()["games"][0]["expected"], score);
    }
}

#[test]
fn a_column_of_results_is_never_taken_for_moves() {
    let folder = Folder::new();
    for games in
        ["moves,result\n\"4 0 8\",1", "moves,result\n4,0,8,1", "id,moves,winner\n7,4 0 8,1"]
    {
        folder.write("games", games).run("judge --file games").refused("games:2: `1` is no result");
    }
}

#[test]
fn a_last_mark_that_fills_the_board_is_no_result() {
    run("judge x,x,x,x,o,o,x,o,o")
        .refused("no game can reach this board: it has 4 of o and 5 of x");
    assert_eq!(json("judge o,o,o,x,x,.,.,.,.,o")["games"][0]["expected"], "first");
}

#[test]
fn every_line_that_is_no_game_is_listed_and_the_rest_are_judged() {
    let folder = Folder::new();
    folder.write("games", "a1 a2 b1 b2 c1 c2 o\na1 a2 b1 b2 c1 x\nb2 wni\nxxx......\nb2 b2\nb2\n");
    let judged = folder.run("judge --file games --format json").exits(2);
    let report = judged.complains("games:1: move 6: c2 comes after").complains("games:5: ").json();
    let lines = |field: &str| {
        Vec::from_iter(report[field].as_array().unwrap().iter().map(|entry| &entry["line"]))
    };
    assert_eq!(json!([lines("games"), lines("refused")]), json!([[2, 6], [1, 3, 4, 5]]));
    assert_eq!(report["mismatches"], 1);
}

#[test]
fn lines_that_are_no_games_leave_the_notation_to_the_others() {
    let folder = Folder::new();
    let judge = |games| folder.write("games", games).run("judge --file games");
    judge("14253 o\n142539 o\n").exits(2).prints("number").prints("0 in 1 expected");
    judge("14253\n40\n59\n").refused("games:1: `14253` is ambiguous");
}
