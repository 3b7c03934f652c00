//! The toy game gets matches, players, `solve`, `perft`, `audit` and bots, although none of them has
//! heard of it.

use serde_json::json;
use tttbench_core::notation::StartSpec;

use super::run;
use crate::catalog::GameSpec;
use crate::commands::audit::AuditOptions;
use crate::commands::perft::PerftOptions;
use crate::commands::solve::SolveOptions;
use crate::{Match, PlayerSpec};

fn toy() -> GameSpec {
    "drop3".parse().unwrap()
}

fn versus_random(player: PlayerSpec) -> Match {
    Match::new(player, "random".parse().unwrap()).game(toy())
}

#[test]
fn the_standard_players_beat_the_random_one() {
    for name in [
        "minimax",
        "alphabeta",
        "pvs",
        "mtdf",
        "deepening:nodes=500",
        "perfect",
        "mcts:playouts=100",
        "montecarlo:playouts=50",
    ] {
        let result = versus_random(name.parse().unwrap()).rounds(50).seed(1).run().unwrap();
        assert!(result.score_interval().0 > 0.6, "{name}");
    }
}

#[test]
fn perft_counts_its_move_sequences() {
    // Four of the 256 would put a fourth stone in one column.
    let (result, _) =
        run(toy(), PerftOptions { start: StartSpec::Initial, depth: 4, by_move: false });
    assert_eq!(result["count"], 252);
}

#[test]
fn a_solution_stands_on_the_cells_that_the_moves_fill() {
    let start = StartSpec::Moves("1122".to_owned(), None);
    let (result, text) =
        run(toy(), SolveOptions { start, all: true, weak: false, textbook: None, force: false });
    assert_eq!([&result["value"], &result["line"]], [&json!("win"), &json!(["3"])]);
    assert!(text.lines().any(|row| row.contains("o     o  [win]")), "{text}");
}

#[test]
fn a_bot_plays_it_and_is_audited_as_a_closure_is() {
    let code = "import json, sys\nfor line in sys.stdin: print(json.loads(line)[\"legal\"][0])";
    let bot: PlayerSpec = format!("cmd:python3 -c '{code}'").parse().unwrap();
    let closure = PlayerSpec::from_fn("first", |position| position.legal_moves()[..1].to_vec());
    let [by_bot, by_closure] = [bot, closure].map(|player| {
        let score = versus_random(player.clone()).exact().run().unwrap().score();
        let (audit, _) = run(toy(), &AuditOptions::new(player));
        (score, audit["optimal"].clone(), audit["second"]["losing_line"].clone())
    });
    assert_eq!(by_bot, by_closure);
    assert_eq!(by_bot.2, json!(["1", "1", "2", "1", "3"]));

    let (perfect, _) = run(toy(), &AuditOptions::new("perfect".parse().unwrap()));
    assert_eq!(perfect["optimal"], perfect["positions"]);
}
