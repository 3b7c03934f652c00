use serde_json::json;

use crate::support::{json, run};

#[test]
fn scores_stand_on_the_board_beside_the_truth() {
    let expected = "ai11 on ttt, x to move
score          truth
   a  b  c           a     b     c
1  o  0 [1]    1     o [draw] loss
2  0  x  0     2 [draw]    x [draw]
3 [1] 0  o     3  loss [draw]    o

plays     c1 a3
value     draw for x
best      b1 a2 c2 b3
mistakes  c1 a3
";
    assert_eq!(run("analyze ai11 --moves 'a1 b2 c3'").exits(0).stdout, expected);
}

#[test]
fn a_search_shows_the_value_of_every_move() {
    let analysis = json("analyze alphabeta:depth=2 --position oo./x../..x");
    assert_eq!(analysis["candidates"], json!(["c1"]));
    assert_eq!(
        analysis["moves"][0],
        json!({"move": "c1", "chance": 1.0, "score": 300.0, "truth": {"value": "win"}, "best": true})
    );
    assert_eq!([&analysis["optimal"], &analysis["seed"]], [&json!(true), &json!(null)]);
}

#[test]
fn a_player_without_scores_shows_its_chances() {
    run("analyze ai2 --moves a1").exits(0).prints("[12.5%]").prints("best      b2");
}

#[test]
fn mcts_shows_what_it_proved() {
    let analysis = json("analyze mcts --moves 'a1 b1' --seed 1");
    let played = analysis["moves"].as_array().unwrap().iter().find(|entry| entry["chance"] == 1.0);
    assert_eq!([&played.unwrap()["score"], &played.unwrap()["truth"]["value"]], ["win", "win"]);
    assert_eq!(analysis, json("analyze mcts --moves 'a1 b1' --seed 1"));
}

#[test]
fn the_truth_of_a_large_position_is_sought_only_when_asked() {
    let position = "analyze ai6 --game mnk:7,4,3 --moves d2";
    assert_eq!(json(position)["value"], json!(null));
    assert_eq!(json(&format!("{position} --values"))["value"], "loss");
    run("analyze ai6 --game mnk:9,9,5 --values").refused("the solver takes at most 64");
}

#[test]
fn a_finished_game_has_nothing_to_analyze() {
    run("analyze ai2 --moves 03142").refused("the game is over");
}

#[test]
fn montecarlo_shares_its_playouts_evenly_within_the_budget() {
    run("analyze montecarlo").exits(0).prints("% won of 111 playouts each");
    run("analyze montecarlo:playouts=1").exits(0).prints("% won of 1 playout each");
}

#[test]
fn a_hopeless_position_is_neither_solved_nor_said_to_be_solvable() {
    run("analyze greedy --game reversi").exits(0).prints("too large to solve");
    run("analyze greedy --game reversi --values").refused("could take days");
    run("analyze ai6 --game mnk:7,4,3").exits(0).prints("--values asks the solver");
}

#[test]
fn a_narrower_win_is_no_mistake() {
    let position = "--game reversi:6 --position 'ooooo.ooooxxoooxx.oooxoo.xxooox.o.o. x'";
    let analysis = json(&format!("analyze perfect {position}"));
    let moves = analysis["moves"].as_array().unwrap().iter();
    let played = moves.filter(|entry| entry["chance"] != 0.0);
    let margins = Vec::from_iter(played.map(|entry| &entry["truth"]["score"]));
    assert!(margins.iter().any(|margin| *margin != margins[0]), "{margins:?}");
    assert_eq!(analysis["optimal"], true);
}
