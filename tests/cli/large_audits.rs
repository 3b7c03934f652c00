//! Accuracy, and audits of games that are too large to list.

use std::process::Stdio;

use serde_json::{Value, json};

use crate::support::{Folder, Run, json, run, signal};

const QUICK: &str = "--game connect4 --sample 300 --questions 300";

fn folder() -> Folder {
    let folder = Folder::new();
    folder.write("bot.py", include_str!("../bots/connect4_bugs.py"));
    folder
}

fn audit_bot(bug: &str, options: &str) -> Run {
    folder().run(&format!("audit 'cmd:python3 bot.py {bug}' {QUICK} {options}"))
}

fn words(moves: &Value) -> String {
    Vec::from_iter(moves.as_array().unwrap().iter().map(|mv| mv.as_str().unwrap())).join(" ")
}

fn number(value: &Value) -> f64 {
    value.as_f64().unwrap()
}

/// Asserts that a line is a lost game in which each move of the player is one of its candidates,
/// and gives the chance that it follows the line.
fn replay(player: &str, game: &str, side: &str, line: &Value) -> f64 {
    let judged = json(&format!("judge --game {game} '{}'", words(line)));
    assert_eq!(judged["games"][0]["result"], if side == "first" { "second" } else { "first" });
    let moves = line.as_array().unwrap();
    let chance = |ply: usize| {
        let before = if ply == 0 {
            String::new()
        } else {
            format!("--moves '{}'", words(&json!(moves[..ply])))
        };
        let analysis = json(&format!("analyze {player} --game {game} {before}"));
        let candidates = analysis["candidates"].as_array().unwrap();
        assert!(candidates.contains(&moves[ply]), "{player} {line} {ply}");
        1.0 / candidates.len() as f64
    };
    (usize::from(side == "second")..moves.len()).step_by(2).map(chance).product()
}

#[test]
fn accuracy_and_exploitability_are_exact_on_3x3() {
    for (player, accuracy, exploitability) in [
        ("ai1", 1322.0 / 3191.0, "1"),
        ("ai2", 135_557.0 / 335_055.0, "116101/120960"),
        ("ai6", 102_119.0 / 111_685.0, "637/960"),
        ("ai11", 2629.0 / 3191.0, "1/2"),
        ("ai14", 3139.0 / 3191.0, "0"),
    ] {
        let audit = json(&format!("audit {player}"));
        assert_eq!(
            [&audit["accuracy"]["positions"], &audit["exploitability"]],
            [&json!(3191), &json!(exploitability)]
        );
        for (field, expected) in
            [("estimate", accuracy), ("low", accuracy), ("random", 135_557.0 / 335_055.0)]
        {
            assert!(
                (number(&audit["accuracy"][field]) - expected).abs() < 1e-12,
                "{player} {field}"
            );
        }
    }
}

#[test]
fn one_side_or_one_root_can_be_audited() {
    let [first, second] =
        ["first", "second"].map(|side| json(&format!("audit ai11 --side {side}")));
    assert_eq!([&first["positions"], &second["positions"]], [2423, 2097]);
    assert_eq!([&first["exploitability"], &second["exploitability"]], ["0", "1"]);
    assert!(first["second"].is_null() && second["first"].is_null());
    run("audit ai11 --side first --require never-loses").exits(0).prints("never loses as o");

    // `x` is lost here, and `perfect` gives nothing more away.
    let lost = json("audit perfect --moves 'b2 a2' --side second");
    assert_eq!([&lost["second"]["worst_loss"], &lost["exploitability"]], ["1", "0"]);
    let late = json("audit safe --game connect4 --moves 2252576253462244111563365343");
    assert_eq!(late["method"], "exact");
    run("audit ai2 --moves 'a1 b1 a2 b2 a3'").refused("the game is over");
    audit_bot("first-only", "--side first").exits(0);
    audit_bot("first-only", "--side first --moves 2252576253462244111563365343").exits(0);
}

#[test]
fn greedy_keeps_the_likeliest_moves() {
    let accuracy = |bug, options| {
        let options = format!("{options} --format json");
        number(&audit_bot(bug, &options).exits(0).json()["accuracy"]["estimate"])
    };
    assert_eq!(accuracy("weights", "--greedy"), accuracy("none", ""));
    assert!(accuracy("weights", "") < accuracy("none", ""));
}

#[test]
fn min_accuracy_is_a_gate() {
    run("audit ai1 --min-accuracy 1322/3191").exits(0);
    run("audit ai1 --min-accuracy 1323/3191").exits(1).prints("misses the minimum");
    run("audit ai14 --min-accuracy 99% --require never-loses").exits(1);
    let gate =
        |least| run(&format!("audit safe --game connect4 --questions 0 --min-accuracy {least}"));
    let estimate =
        number(&json("audit safe --game connect4 --questions 0")["accuracy"]["estimate"]);
    for (least, code) in [(estimate - 0.05, 0), (estimate, 3), (estimate + 0.05, 1)] {
        gate(least).exits(code);
    }
    run("audit ai2 --game mnk:12,12,6 --sample 9 --questions 0 --min-accuracy 0.1").exits(3);
}

#[test]
fn a_large_game_is_sampled_and_its_losses_are_real() {
    for player in ["safe", "alphabeta:depth=2"] {
        let audit = json(&format!("audit {player} {QUICK}"));
        assert_eq!([&audit["method"], &audit["sample"]["name"]], ["sampled", "connect4-1"]);
        assert!(audit["questions"].as_u64() <= Some(600) && audit["first"]["worst_loss"].is_null());
        for (side, value) in [("first", "win"), ("second", "loss")] {
            let chance = replay(player, "connect4", side, &audit[side]["losing_line"]);
            assert!((number(&audit[side]["line_chance"]) / chance - 1.0).abs() < 1e-9);
            assert_eq!(audit[side]["value"], value);
        }
        assert_eq!(audit["first"]["first_mistake"]["before"], "win");
        replay(player, "connect4", "second", &audit["second"]["thrown_line"]);
        let review =
            json(&format!("review --game connect4 {}", words(&audit["second"]["thrown_line"])));
        let was_winning = |it: &Value| it["side"] == "x" && it["before"] == "win";
        assert!(review["games"][0]["moves"].as_array().unwrap().iter().any(was_winning));
    }
    run(&format!("audit safe {QUICK} --require never-loses")).exits(1).prints("--side first");
}

#[test]
fn threads_change_no_audit_and_the_seed_does() {
    for audit in ["mcts:playouts=20 --game connect4:6,5", "greedy --game reversi:6"] {
        let run = |options| json(&format!("audit {audit} --sample 40 --questions 150 {options}"));
        assert_eq!(run("-j 1"), run("-j 3"));
        assert_ne!(run("-j 1")["mistakes"], run("--seed 2")["mistakes"]);
    }
}

#[test]
fn the_search_beats_just_those_that_can_be_beaten() {
    let ladder = (1..=14).map(|rung| (format!("ai{rung}"), "ttt"));
    let others =
        [("perfect", "ttt"), ("trapper", "ttt"), ("greedy", "reversi:4"), ("perfect", "reversi:4")];
    for (player, game) in ladder.chain(others.map(|(player, game)| (player.to_owned(), game))) {
        let [exact, sampled] = ["", "--sample 10"]
            .map(|options| json(&format!("audit {player} --game {game} {options}")));
        for side in ["first", "second"] {
            let is_beaten = |audit: &Value| audit[side]["losing_line"].is_array();
            assert_eq!(is_beaten(&sampled), is_beaten(&exact), "{player} {game} {side}");
            assert_eq!(sampled[side]["never_loses"], false);
        }
    }
    run("audit perfect --sample 10 --require never-loses").exits(3).prints("proves nothing");
}

#[test]
fn the_report_points_to_a_planted_bug() {
    audit_bot("diagonal", "").exits(0).prints("on a rising diagonal /, but none");
    audit_bot("sign", "").exits(0).prints("often passes over a win in one");
    assert!(!audit_bot("none", "").exits(0).stdout.contains("direction"));
}

#[test]
fn a_bots_random_moves_get_a_chance_and_its_faults_are_mistakes() {
    audit_bot("seeded", "").exits(0).prints("with a chance of about");
    audit_bot("none", "").exits(0).prints("every time, in 5 replays");
    let audit = audit_bot("late-slip", "--format json").exits(4).json();
    let mistakes = audit["mistakes"].as_array().unwrap();
    let forfeits = mistakes.iter().filter(|case| case["plays"] == json!([])).count();
    // Seven of the suite's 33 stages have 30 stones or more.
    assert!((63..=66).contains(&forfeits) && audit["forfeits"][0]["count"].as_u64() >= Some(63));
}

#[test]
fn an_interrupted_sample_keeps_its_answers() {
    crate::bot_faults::heed_signals();
    let folder = folder();
    let audit =
        format!("audit 'cmd:python3 bot.py stall' {QUICK} -j 1 --min-accuracy 0.1 --format json");
    let child = folder.command(&audit).stdout(Stdio::piped()).spawn().unwrap();
    while !folder.path("stalled").exists() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    signal(&child, "INT");
    let audit = Run::from(child.wait_with_output().unwrap()).exits(130).json();
    assert_eq!(
        [&audit["partial"], &audit["positions"], &audit["verdict"]],
        [&json!(true), &json!(29), &json!("inconclusive")]
    );
}

#[test]
fn a_board_too_large_to_solve_gets_its_wins_and_blocks() {
    let missed = |player| {
        let audit = json(&format!("audit {player} --game mnk:9,9,4 --sample 60 --questions 0"));
        assert!(audit["accuracy"].is_null() && audit["positions"] == 60);
        let kinds = audit["sample"]["kinds"].as_array().unwrap().clone();
        assert_eq!([&kinds[0]["of"], &kinds[1]["of"]], ["missed-win", "missed-block"]);
        [0, 1].map(|kind| number(&kinds[kind]["estimate"]).round())
    };
    assert_eq!(["ai2", "ai5", "ai6"].map(missed), [[1.0, 1.0], [0.0, 1.0], [0.0, 0.0]]);
}

#[test]
fn positions_come_from_a_file_and_can_be_kept() {
    let (folder, audit) = (Folder::new(), "audit safe --game connect4 --questions 0 --format json");
    let of = |content: &str| folder.write("set", content).run(&format!("{audit} --positions set"));
    let board = format!(
        "{:?}",
        Vec::from_iter(
            "000000000200000010000002020000121000021100".bytes().map(|mark| mark - b'0')
        )
    );
    let accuracy = of("4453333355\n").exits(0).json()["accuracy"].clone();
    assert_eq!(number(&accuracy["estimate"]), 2.0 / 7.0);
    for content in [
        "My set\r\nMoves;Score\r\n4453333355;15\r\n4453333355;15\r\n1212121;-18\r\n",
        "4453333355; 6:15; 7:-5\n",
        &format!(
            r#"{{"board": {board}, "score": 15, "move score": [-13, -13, -13, 11, -13, 15, -5]}}"#
        ),
    ] {
        assert_eq!(of(content).exits(0).json()["accuracy"], accuracy, "{content}");
    }
    of("44\n4453333355; 6:-3\n")
        .refused("set:2: the file gives the move 6 as a loss, but it is a win");
    of("4453333355 0\n").refused("gives the position as a draw");
    of("1212121\n").refused("no position of an audited side");
    of(r#"{"board": [1, 2]}"#).refused("is 42 numbers");

    for game in ["connect4", "reversi", "ttt", "mnk:15,15,5"] {
        let audit = format!("audit random --game {game} --questions 0 --format json");
        let saved =
            folder.run(&format!("{audit} --sample 8 --save-positions kept")).exits(0).json();
        let again = folder.run(&format!("{audit} --positions kept")).exits(0).json();
        assert_eq!(again["mistakes"], saved["mistakes"], "{game}");
    }
    folder.run(&format!("{audit} --positions kept --save-positions kept")).exits(2);
}

#[test]
fn a_baseline_names_the_positions_that_got_worse() {
    let folder = folder();
    let check = |bug: &str, option: &str| {
        let player = format!("name = 'mine'\nplayer = 'cmd:python3 bot.py {bug}'");
        let file = format!(
            "game = 'connect4'\n[[check]]\n{player}\nsample = 300\nside = 'first'\nmin_accuracy = 0.2"
        );
        folder.write("tttbench.toml", file).run(&format!("check {option} baseline.json"))
    };
    check("none", "--save-baseline").exits(0);
    check("none", "--baseline").exits(0).prints("no weaker than the baseline: a right move in");
    check("diagonal", "--baseline").exits(1).prints("right move fell from 100% to 0%");
    check("seeded", "--save-baseline").exits(0);
    check("seeded", "--seed 2 --baseline").exits(0).prints("as far as a sample can tell");
    check("sign", "--baseline").exits(1);
}

#[test]
#[ignore = "slow"]
fn the_searching_players_are_beaten_on_both_sides() {
    for (player, game) in [
        ("alphabeta:depth=4", "connect4"),
        ("alphabeta:depth=8", "connect4"),
        ("mcts", "connect4"),
        ("mcts", "reversi"),
        ("alphabeta:depth=6,endgame=12", "reversi"),
        ("alphabeta:depth=4", "mnk:15,15,5"),
    ] {
        let audit = json(&format!("audit {player} --game {game} --sample 1"));
        for (side, winner) in [("first", "second"), ("second", "first")] {
            let judged =
                json(&format!("judge --game {game} {}", words(&audit[side]["losing_line"])));
            assert_eq!(judged["games"][0]["result"], winner, "{player}");
        }
    }
}

#[test]
fn a_sample_of_a_tiny_game_estimates_the_exact_accuracy() {
    for player in ["ai5", "ai11"] {
        let accuracy =
            |more| run(&format!("audit {player} --format json {more}")).json()["accuracy"].clone();
        let (exact, sampled) = (number(&accuracy("")["estimate"]), accuracy("--sample 1000"));
        assert!((number(&sampled["low"])..=number(&sampled["high"])).contains(&exact), "{sampled}");
    }
}

#[test]
fn a_baseline_sees_an_exact_accuracy_fall_and_a_sample_shrink() {
    let folder = Folder::new();
    let check = |weight: u32, more: &str, option: &str| {
        let table =
            run("policy ai2").stdout.replace("o.x......,b1 ", &format!("o.x......,b1:{weight} "));
        let file =
            format!("[[check]]\nname = 'n'\nplayer = 'table:t.csv'\nmin_accuracy = 0.01\n{more}");
        folder
            .write("t.csv", table)
            .write("tttbench.toml", file)
            .run(&format!("check {option} b.json"))
    };
    check(1, "", "--save-baseline").exits(0);
    check(9, "", "--baseline").exits(1).prints("in o.x...... its chance of a right move fell");
    check(1, "sample = 300", "--save-baseline").exits(0);
    check(1, "sample = 100", "--baseline").exits(3).prints("only 100 of the baseline's 300");
}
