use serde_json::{Value, json};

use crate::support::{json, run};

fn words(list: &Value) -> Vec<&str> {
    list.as_array().unwrap().iter().map(|word| word.as_str().unwrap()).collect()
}

/// The moves that have `value`.
fn moves_worth<'a>(solved: &'a Value, value: &str) -> Vec<&'a str> {
    let moves = solved["moves"].as_array().unwrap().iter();
    moves.filter(|mv| mv["value"] == value).map(|mv| mv["move"].as_str().unwrap()).collect()
}

#[test]
fn only_the_centre_answers_a_corner() {
    let solved = json("solve --all --moves a1");
    assert_eq!([&solved["turn"], &solved["value"], &solved["best"]], ["x", "draw", "b2"]);
    assert_eq!(moves_worth(&solved, "draw"), ["b2"]);
    assert_eq!(moves_worth(&solved, "loss").len(), 7);
    assert_eq!(solved["plies"], 8);
}

#[test]
fn the_text_puts_each_value_on_its_square() {
    run("solve --all --position o../.../...")
        .exits(0)
        .prints("2  loss [draw] loss")
        .prints("value  draw for x");
}

#[test]
fn a_best_line_wins_in_the_known_plies() {
    for (game, plies) in [("mnk:4,3,3", 7), ("mnk:4,4,3", 5)] {
        let solved = json(&format!("solve --all --game {game}"));
        assert_eq!((&solved["value"], &solved["plies"]), (&json!("win"), &json!(plies)));
        let line = words(&solved["line"]);
        assert_eq!(solved["best"], line[0]);

        let end = json(&format!("solve --all --game {game} --moves {}", line.join(",")));
        assert_eq!([&end["turn"], &end["value"]], ["x", "loss"]);
        assert_eq!([&end["best"], &end["plies"]], [&Value::Null, &json!(0)]);
    }
}

#[test]
fn the_loser_holds_out_as_long_as_it_can() {
    let solved = json("solve --all --moves 'a1 b1 b2'");
    assert_eq!([&solved["value"], &solved["best"]], ["loss", "c3"]);
    assert_eq!(solved["plies"], 4);
    assert_eq!(moves_worth(&solved, "loss").len(), 6);
}

#[test]
fn one_thread_gives_the_same_bytes_every_time() {
    let solve = || run("solve --game mnk:5,5,4 -j 1").exits(0).prints("draw for o").stdout;
    assert_eq!(solve(), solve());
}

#[test]
fn a_board_of_over_64_squares_is_refused() {
    run("solve --game mnk:13,5,4").refused("has 65 squares, and the solver takes at most 64");
    run("match perfect ai2 --game mnk:15,15,5").refused("at most 64");
}

#[test]
fn perfect_keeps_the_value_of_larger_boards() {
    let won = json("match perfect:fastest=true ai6 --game mnk:5,5,3 -n 20 --seed 1");
    assert_eq!(won["count"]["first"]["win"], 20);
    let drawn = json("match perfect perfect --game mnk:5,4,4 -n 5 --seed 1");
    assert_eq!(drawn["count"]["total"]["draw"], 10);
}

#[test]
fn the_textbook_searches_visit_their_known_nodes() {
    for (options, nodes) in [
        ("--algorithm minimax --no-table", 549_946),
        ("--algorithm Minimax", 2271),
        ("--algorithm alphabeta --no-table", 18_297),
        ("--no-table --narrow", 16_811),
        ("--narrow", 832),
    ] {
        let solved = json(&format!("solve {options}"));
        assert_eq!(
            (&solved["value"], &solved["nodes"]),
            (&json!("draw"), &json!(nodes)),
            "{options}"
        );
    }
}

#[test]
fn every_search_finds_the_solvers_values_and_distance() {
    for start in ["--game mnk:4,3,3 --moves a1", "--moves 'a1 b1 b2'", "--game reversi:4"] {
        let own = json(&format!("solve --all {start}"));
        for algorithm in ["minimax", "alphabeta", "pvs", "mtdf"] {
            let found = json(&format!("solve --all --algorithm {algorithm} {start}"));
            assert_eq!((&found["value"], &found["moves"]), (&own["value"], &own["moves"]));
            // Lines with the same margin need not be equally long.
            let measure = if own["score"].is_null() { "plies" } else { "score" };
            assert_eq!(found[measure], own[measure], "{algorithm} {start}");
        }
    }
}

#[test]
fn compare_lists_every_search() {
    let searches = json("solve --compare --time 60s")["searches"].take();
    let searches = searches.as_array().unwrap();
    assert!(searches.iter().all(|search| search["value"] == "draw"));
    for nodes in [549_946, 2271, 18_297, 16_811, 832] {
        assert!(searches.iter().any(|search| search["nodes"] == nodes), "{nodes}");
    }
    assert_eq!(searches.last().unwrap()["algorithm"], "solver");
}

#[test]
fn compare_gives_up_on_a_search_that_takes_too_long() {
    run("solve --compare --time 1ms --game mnk:6,6,5 --format csv")
        .exits(0)
        .prints("minimax,no,out of time");
}

#[test]
fn options_that_make_no_sense_are_refused() {
    run("solve --algorithm negascout").refused("minimax, alphabeta, pvs, mtdf");
    run("solve --compare --all").refused("cannot be used with");
    run("solve --time 5s").refused("--compare");
    run("solve --narrow --game reversi:4").refused("solved for its margin");
    run("solve --compare --moves 'a1 a2 b1 b2 c1'").refused("the game is over");
    run("solve --algorithm pvs --game mnk:9,9,5").refused("at most 64");
}

#[test]
fn a_board_may_start_with_a_dash() {
    assert_eq!(json("solve --position -o--x----")["board"], ".o..x....");
    assert_eq!(json("judge -o--x----")["games"][0]["board"], ".o..x....");
    run("judge ---ox---- --bogus").refused("'--bogus'");
}
