use crate::support::{json, run};

fn score(arguments: &str) -> f64 {
    json(&format!("match {arguments} --seed 1"))["score"].as_f64().unwrap()
}

#[test]
fn the_four_searches_play_the_same_games() {
    for (options, rest) in [("depth=3", "-n 500"), ("depth=2,table=no", "-n 5 --game mnk:5,4,4")] {
        let count =
            |name| json(&format!("match {name}:{options} ai6 {rest} --seed 1"))["count"].take();
        let minimax = count("minimax");
        for name in ["alphabeta", "pvs", "mtdf"] {
            assert_eq!(count(name), minimax, "{name}");
        }
    }
}

#[test]
fn mcts_loses_no_game_to_random_play() {
    let result = json("match mcts ai2 -n 1000 --seed 1");
    assert_eq!(result["count"]["total"]["lose"], 0);
}

#[test]
fn sampled_players_are_fixed_by_the_seed_whatever_the_threads() {
    for player in ["mcts:playouts=50,c=0.5", "montecarlo:playouts=50", "deepening:nodes=200"] {
        let on = |threads| {
            json(&format!("match {player} ai6 --game mnk:4,4,3 -n 40 --seed 1 -j {threads}"))
        };
        assert_eq!(on(1), on(3), "{player}");
    }
}

#[test]
fn every_searching_player_beats_random_play() {
    for player in
        ["montecarlo:playouts=200", "mcts:playouts=200", "deepening:nodes=500", "pvs:depth=2"]
    {
        assert!(score(&format!("{player} random -n 10 --game mnk:5,5,4")) > 0.85, "{player}");
        assert!(score(&format!("{player} random -n 10 --game reversi:6")) > 0.7, "{player}");
    }
}

#[test]
fn options_that_make_no_sense_are_refused() {
    run("match mcts:playouts=10,ms=10 ai2").refused("give playouts or ms, not both");
    run("match deepening:nodes=10,ms=10 ai2").refused("give nodes or ms, not both");
    run("match mcts:c=-1 ai2").refused("cannot be negative");
    run("match montecarlo:playouts=0 ai2").refused("from 1 to 1,000,000,000");
    run("match mtdf:depth=0 ai2").refused("from 1 to 255");
}

#[test]
fn a_tree_stops_at_the_memory_cap() {
    run("match mcts:playouts=1e6 ai2 --game mnk:9,9,5 --memory 200k").refused("--memory sets");
}

#[test]
fn a_clock_ends_a_search_that_nothing_else_would() {
    for player in ["deepening", "montecarlo", "mcts"] {
        let analysis = json(&format!("analyze {player}:ms=1 --game mnk:9,9,5 --moves e5"));
        assert_ne!(analysis["candidates"].as_array().unwrap().len(), 0);
        assert!(analysis["seed"].is_u64(), "{player} with a clock is sampled");
    }
}

#[test]
fn fastest_takes_a_win_in_one_that_the_default_may_put_off() {
    let wins = |player: &str| json(&format!("analyze {player} --position oxo/.x./o.."));
    for player in ["minimax", "alphabeta", "pvs", "mtdf", "ai_abs_dls", "deepening"] {
        let fastest = format!("{player}:fastest=true");
        assert_eq!(wins(&fastest)["candidates"], serde_json::json!(["b3"]));
        assert_ne!(wins(player)["candidates"], wins(&fastest)["candidates"]);
    }
    let table = |player: &str| run(&format!("policy {player}:fastest=true")).exits(0).stdout;
    assert_eq!(table("alphabeta"), table("perfect"));
}
