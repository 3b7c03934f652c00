//! The toy game gets matches, players, `solve`, `perft`, `audit` and bots, although none of them has
//! heard of it.

use serde_json::{Value, json};
use tttbench_core::control::Control;
use tttbench_core::notation::StartSpec;

use crate::catalog::GameSpec;
use crate::commands::audit::AuditOptions;
use crate::commands::perft::PerftOptions;
use crate::commands::solve::SolveOptions;
use crate::report::{Format, Report};
use crate::task::GameTask;
use crate::{Match, PlayerSpec};

fn toy() -> GameSpec {
    "drop3".parse().unwrap()
}

fn run<R: Report>(task: impl GameTask<Output = R>) -> (Value, String) {
    let report = toy().run(task, &Control::default()).unwrap();
    (serde_json::to_value(&report).unwrap(), report.render(Format::Text))
}

fn versus_random(player: PlayerSpec) -> Match {
    Match::new(player, "random".parse().unwrap()).game(toy())
}

#[test]
fn the_toy_game_is_short() {
    assert!(include_str!("drop_three.rs").lines().count() <= 150);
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
    let (result, _) = run(PerftOptions { start: StartSpec::Initial, depth: 4, by_move: false });
    assert_eq!(result["count"], 252);
}

#[test]
fn a_solution_stands_on_the_cells_that_the_moves_fill() {
    let start = StartSpec::Moves("1122".to_owned(), None);
    let (result, text) =
        run(SolveOptions { start, all: true, weak: false, textbook: None, force: false });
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
        let (audit, _) = run(&AuditOptions::new(player));
        (score, audit["optimal"].clone(), audit["second"]["losing_line"].clone())
    });
    assert_eq!(by_bot, by_closure);
    assert_eq!(by_bot.2, json!(["1", "1", "2", "1", "3"]));

    let (perfect, _) = run(&AuditOptions::new("perfect".parse().unwrap()));
    assert_eq!(perfect["optimal"], perfect["positions"]);
}
