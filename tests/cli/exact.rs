//! Exact odds, audits and policy tables.

use serde_json::{Value, json};

use crate::support::{Folder, json, run};

/// Against `ai2` as `o` and as `x` (win, lose); optimal positions; worst loss as `o` and as `x`.
#[rustfmt::skip]
const LADDER: &[(&str, [&str; 4], u64, [&str; 2])] = &[
    ("ai1", ["25/32", "17/96", "416/945", "493/945"], 2651, ["1", "1"]),
    ("ai2", ["737/1260", "121/420", "121/420", "737/1260"], 1329, ["887/945", "191/192"]),
    ("ai3", ["97/140", "27/140", "23/60", "601/1260"], 2149, ["29/35", "95/96"]),
    ("ai4", ["53/64", "55/576", "103/180", "419/1260"], 3007, ["1", "1"]),
    ("ai5", ["659/810", "341/2835", "493/945", "83/210"], 3233, ["58/63", "191/192"]),
    ("ai6", ["20311/22680", "11/840", "529/756", "691/11340"], 4053, ["7/15", "89/96"]),
    ("ai7", ["241/252", "1/420", "18779/22680", "41/1890"], 3861, ["3/35", "5/6"]),
    ("ai8", ["63/64", "1/864", "20213/22680", "367/15120"], 3873, ["1/12", "3/4"]),
    ("ai9", ["1139/1152", "1/864", "4049/4536", "367/15120"], 3917, ["1/12", "3/4"]),
    ("ai10", ["35/36", "0", "347/405", "5/189"], 3914, ["0", "1"]),
    ("ai11", ["95/96", "0", "166/189", "2/315"], 3958, ["0", "1"]),
    ("ai12", ["95/96", "0", "278/315", "0"], 4468, ["0", "0"]),
    ("ai13", ["95/96", "0", "278/315", "0"], 4468, ["0", "0"]),
    ("ai14", ["95/96", "0", "278/315", "0"], 4468, ["0", "0"]),
    ("ai5s", ["659/810", "341/2835", "493/945", "83/210"], 3233, ["58/63", "191/192"]),
    ("ai6s", ["506/567", "11/630", "1952/2835", "256/2835"], 4053, ["7/15", "89/96"]),
    ("ai7s", ["803/840", "1/315", "3113/3780", "383/11340"], 3861, ["3/35", "5/6"]),
    ("alphabeta:depth=2", ["63/64", "0", "274/315", "0"], 4504, ["0", "0"]),
    ("alphabeta:depth=3", ["95/96", "0", "856/945", "0"], 4512, ["0", "0"]),
    ("alphabeta:depth=4", ["941/960", "0", "2452/2835", "0"], 4520, ["0", "0"]),
    ("perfect", ["75257/77760", "0", "2645/3402", "0"], 4520, ["0", "0"]),
    ("perfect:fastest=true", ["75257/77760", "0", "2645/3402", "0"], 4520, ["0", "0"]),
    ("trapper", ["191/192", "0", "866/945", "0"], 4520, ["0", "0"]),
];

fn odds(result: &Value) -> [&Value; 4] {
    let [first, second] = [&result["fraction"]["first"], &result["fraction"]["second"]];
    [&first["win"], &first["lose"], &second["win"], &second["lose"]]
}

#[test]
fn every_player_has_its_known_odds_and_audit() {
    for &(player, against_random, optimal, worst) in LADDER {
        assert_eq!(odds(&json(&format!("match {player} ai2 --exact"))), against_random, "{player}");
        let audit = json(&format!("audit {player}"));
        assert_eq!([&audit["positions"], &audit["optimal"]], [4520, optimal], "{player}");
        assert_eq!(
            [&audit["first"]["worst_loss"], &audit["second"]["worst_loss"]],
            worst,
            "{player}"
        );
        assert_eq!(audit["mistakes"].as_array().unwrap().len() as u64, 4520 - optimal);
    }
}

#[test]
fn every_losing_line_is_a_game_that_the_player_can_lose() {
    const LINES: [[usize; 3]; 8] =
        [[0, 1, 2], [3, 4, 5], [6, 7, 8], [0, 3, 6], [1, 4, 7], [2, 5, 8], [0, 4, 8], [2, 4, 6]];
    for &(player, _, _, worst) in LADDER.iter().filter(|row| row.3 != ["0", "0"]) {
        let (audit, table) =
            (json(&format!("audit {player}")), run(&format!("policy {player}")).stdout);
        for (seat, side) in ["first", "second"].into_iter().enumerate() {
            let line = audit[side]["losing_line"].as_array();
            assert_eq!(line.is_none(), worst[seat] == "0");
            let Some(line) = line else { continue };
            let mut board = *b".........";
            for (ply, name) in line.iter().map(|name| name.as_str().unwrap()).enumerate() {
                let row = table
                    .lines()
                    .find(|row| row.as_bytes().starts_with(&board))
                    .expect("an unfinished game");
                assert!(
                    ply % 2 != seat || row.contains(name),
                    "{player} never plays {name}: {row}"
                );
                let &[column, row] = name.as_bytes() else { panic!("{name}") };
                board[usize::from((row - b'1') * 3 + column - b'a')] = b"ox"[ply % 2];
            }
            assert!(
                LINES.iter().any(|line| line.iter().all(|&square| board[square] == b"xo"[seat]))
            );
        }
    }
}

#[test]
fn exact_odds_fill_the_same_tables() {
    run("match ai14 ai2 --exact")
        .exits(0)
        .prints("o           95/96           0        1/96\n")
        .prints("ratio         win        lose        draw\n");
}

#[test]
fn requirements_decide_the_exit_code() {
    run("audit ai14 --require never-loses").exits(0);
    run("audit ai14 --require optimal").exits(1).prints("errs in 52 positions");
    run("audit ai11 --require never-loses").exits(1).prints("Shortest loss as x");
    run("audit perfect --require optimal").exits(0);
    run("audit ai1 --require wins").refused("none of never-loses, optimal and no-blunders");
}

#[test]
fn reachable_mistakes_come_first() {
    let audit = json("audit ai11");
    let reachable = Vec::from_iter(
        audit["mistakes"].as_array().unwrap().iter().map(|case| case["reachable"] == true),
    );
    assert!(reachable[0] && !reachable[reachable.len() - 1]);
    assert!(reachable.is_sorted_by(|a, b| a >= b));
}

#[test]
fn a_win_put_off_is_no_mistake() {
    let audit = json("audit perfect");
    assert_eq!(audit["mistakes"], json!([]));
    let delayed = audit["delayed_wins"].as_array().unwrap();
    assert!(
        !delayed.is_empty()
            && delayed.iter().all(|case| case["value"] == "win" && case["plays"] != case["best"])
    );
    assert_eq!(json("audit perfect:fastest=true")["delayed_wins"], json!([]));
}

#[test]
fn differences_between_two_players_are_listed() {
    assert_eq!(json("audit ai2 --against random")["differences"], json!([]));
    let audit = json("audit ai3 --against ai2");
    let first = audit["differences"].as_array().unwrap().iter().find(|it| it["move_number"] == 1);
    let first = first.unwrap();
    assert_eq!([&first["board"], &first["plays"]], [&json!("........."), &json!(["b2"])]);
    assert_eq!(first["other"].as_array().unwrap().len(), 9);
}

#[test]
fn a_requirement_is_about_the_player_and_not_about_its_rival() {
    let audit = json("audit ai14 --require never-loses --against montecarlo:playouts=1");
    assert_eq!([&audit["verdict"], &audit["method"]], ["pass", "estimated"]);
}

#[test]
fn a_sampled_player_is_estimated_and_has_no_exact_odds() {
    run("match mcts ai2 --exact").refused("random numbers or a clock");
    run("policy montecarlo").refused("random numbers or a clock");
    let audit =
        run("audit montecarlo:playouts=1 --require never-loses --format json").exits(1).json();
    assert_eq!(audit["method"], "estimated");
    run("audit mcts:playouts=50 --game mnk:3,2,3 --require never-loses").exits(3);
}

#[test]
fn a_game_too_large_is_refused() {
    for command in ["policy ai2", "match ai2 ai2 --exact"] {
        run(&format!("{command} --game mnk:7,7,4")).refused("would not fit");
        run(&format!("{} --game reversi", command.replace("ai2", "random")))
            .refused("would not fit");
    }
}

#[test]
fn a_table_may_be_json() {
    let folder = Folder::new();
    let policy = |player: &str| folder.run(&format!("policy {player} --game mnk:3,2,3")).exits(0);
    policy("perfect -o p.json");
    assert_eq!(policy("table:p.json").stdout, policy("perfect").stdout);
    folder.run("policy table:p.json").refused("p.json: row 1: the board has 6 squares");
    folder.run("perft 1 -o p.json").exits(0);
    folder.run("policy table:p.json").refused("p.json: this JSON is no policy table");
}

#[test]
fn a_table_plays_the_games_of_its_player_however_it_was_saved() {
    let folder = Folder::new();
    let clean = run("policy ai6").exits(0).stdout;
    let sheet = format!(
        "My AI\r\n\r\n{}",
        clean.to_uppercase().replace(',', ";note;").replace('\n', "\r\n")
    );
    let utf16: Vec<u8> = format!("\u{feff}{}", clean.replace(',', "\t"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    folder.write("clean.csv", &clean).write("sheet.csv", sheet).write("utf16.txt", utf16);
    folder.run("match table:clean.csv ai2 -o clean.csv").refused("uses it for something else");
    let expected = run("match p=ai6 ai2 --seed 4").stdout;
    for file in ["clean.csv", "sheet.csv", "utf16.txt"] {
        assert_eq!(
            folder.run(&format!("match p=table:{file} ai2 --seed 4")).exits(0).stdout,
            expected
        );
    }
}

#[test]
fn weights_count_in_exact_odds_and_on_both_paths() {
    let folder = Folder::new();
    // On a row of three with two to win, the centre wins and an end draws against a first-free reply.
    folder.write("t.csv", "board,moves\n...,a1:0.25 b1:0.75\nxo.,c1\nox.,c1\no..,b1\n");
    let play = |options: &str| {
        folder
            .run(&format!("match table:t.csv ai1 --game mnk:3,1,2 --format json {options}"))
            .exits(0)
            .json()
    };
    assert_eq!(
        play("--exact")["fraction"]["first"],
        json!({"win": "3/4", "lose": "0", "draw": "1/4"})
    );
    let sampled = play("-n 4000 --seed 1");
    assert!((sampled["ratio"]["first"]["win"].as_f64().unwrap() - 0.75).abs() < 0.03);
    assert_eq!(sampled, play("-n 4000 --seed 1 --board bits"));
}

#[test]
fn a_bad_table_is_refused_with_its_line() {
    let folder = Folder::new();
    for (rows, cause) in [
        (
            "board,moves\n.........,b2\n\no........,a1\n",
            "t.csv:4: in o........, `a1` is not a legal move",
        ),
        (
            "board,moves\n.........,b2\n.../.../...,a1\n",
            "t.csv:3: the position .../.../... is repeated from line 2",
        ),
        ("board,moves\noo.......,b2\n", "t.csv:2: no game can reach this board"),
        ("board,moves\n.........,b2,a1\n", "t.csv:2: more cells than the header has"),
        ("board,moves\n.........,b2\n", "t.csv: the position x...o.... is missing"),
        ("board,moves\n", "lists no position"),
        ("position,move\n", "no line names the columns board and moves"),
    ] {
        folder.write("t.csv", rows).run("match table:t.csv ai2").refused(cause);
    }
}

#[test]
fn never_losing_needs_only_the_positions_that_can_arise() {
    let folder = Folder::new();
    // ai14 opens in the centre, so as `o` it never meets a board on which that square is not its own.
    let is_met = |row: &&str| {
        row[..9].matches('.').count().is_multiple_of(2)
            || row.starts_with(".........")
            || &row[4..5] == "o"
    };
    let table = run("policy ai14").stdout;
    let rows = Vec::from_iter(table.lines().take(1).chain(table.lines().skip(1).filter(is_met)));
    folder.write("t.csv", rows.join("\n"));
    folder.run("audit table:t.csv --require never-loses").exits(0);
    folder.run("audit table:t.csv --require optimal").refused("is missing");
}

#[test]
fn exact_odds_say_that_rounds_and_a_seed_have_no_effect() {
    run("match ai2 ai6 --exact -n 5").exits(0).complains("-n and --seed have no effect");
    run("tournament ai2 ai6 --exact --seed 1").exits(0).complains("-n and --seed have no effect");
    assert!(!run("match ai2 ai6 --exact").exits(0).stderr.contains("warning"));
}

#[test]
fn only_a_position_on_the_command_line_is_pointed_to_moves() {
    run("analyze ai2 --position a1").refused("for a list of moves, use --moves");
    let refusal = Folder::new().write("t.csv", "board,moves\na1,b2\n").run("analyze table:t.csv");
    assert!(!refusal.refused("`a` is no mark").stderr.contains("--moves"));
}

#[test]
fn an_audit_gives_the_totals_of_lists_that_it_cuts() {
    let audit = json("audit ai2 --game mnk:4,3,3 --against ai1");
    assert_eq!(audit["differences"].as_array().unwrap().len(), 10_000);
    assert_eq!(audit["totals"]["differences"], 79_153);
}
