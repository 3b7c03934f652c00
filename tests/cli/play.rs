//! `play`, through pipes.

use crate::support::{Folder, Run, binary, json, run};

/// Plays with these entries, which are set apart by semicolons.
fn play(arguments: &str, entries: &str) -> Run {
    play_in(&Folder::new(), arguments, entries.replace(';', "\n"))
}

fn play_in(folder: &Folder, arguments: &str, input: impl AsRef<[u8]>) -> Run {
    let input = std::fs::File::open(folder.write("input", input).path("input")).unwrap();
    folder.command(&format!("play {arguments}")).stdin(input).output().unwrap().into()
}

fn last_line(run: &Run) -> &str {
    run.stdout.lines().last().unwrap()
}

#[test]
fn the_transcript_is_that_of_the_series() {
    let game = play("human human --seed 1", "a1;a2;b1;b2;c1").exits(0);
    let boards = [
        "Turn o\n...\n...\n...",
        "Turn x\nO..\n...\n...",
        "Turn o\no..\nX..\n...",
        "Turn x\noO.\nx..\n...",
        "Turn o\noo.\nxX.\n...",
        "winner o\nooO\nxx.\n...",
        "Moves (seed 1):\na1 a2 b1 b2 c1\n",
    ];
    assert_eq!((game.stdout, game.stderr), (boards.join("\n\n"), String::new()));
    play("perfect perfect", "").exits(0).prints("winner draw\n");
}

#[test]
fn a_square_may_be_typed_in_any_notation() {
    let game = play("human human", "1;Ｂ２;;(1,0);20 # xy;０,２;2a;６").exits(0);
    assert_eq!((last_line(&game), &*game.stderr), ("a1 b2 b1 c1 a3 a2 c2", ""));
    assert_eq!(last_line(&play("human human --notation index", "0;b2;8")), "a1 b2 c3");
    assert_eq!(last_line(&play("human human --game mnk:4", "16;1;d1")), "d4 a1 d1");
    let utf16 = Vec::from_iter("\u{feff}5\r\n1\r\n".encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(last_line(&play_in(&Folder::new(), "human human", utf16)), "b2 a1");
}

#[test]
fn a_wrong_entry_says_why_and_costs_nothing() {
    let game = play("human human", "undo;5;5;d4;0;hnit;a1 a2;pass;\x1b[2J;a1")
        .exits(0)
        .complains("no move of yours to take back")
        .complains("b2 is already occupied by o")
        .complains("`d4` is off the board, which ends at c3")
        .complains("`0` is off the board")
        .complains("did you mean hint?")
        .complains("`a1 a2` is not one move")
        .complains("ttt has no passes");
    assert_eq!((last_line(&game), game.stderr.lines().count()), ("b2 a1", 8));
    assert!(!game.stderr.contains('\x1b'));
    assert_eq!(last_line(&play_in(&Folder::new(), "human human", b"\x82\xa0\n5")), "b2");
    play("--game reversi", "a1").complains("a1 flips nothing; black can play d3, c4, f5 or e6");
}

#[test]
fn a_game_may_be_left_early() {
    for entries in ["5", "5;QUIT;9"] {
        play("ai1 --seed 3", entries).exits(0).prints("Moves so far (seed 3):\nb2 a1\n");
    }
    play("ai1", "help;5;resign")
        .exits(0)
        .complains("take back your last move")
        .prints("human (o) resigns\nwinner x\n");
}

#[test]
fn undo_goes_back_to_a_persons_last_choice() {
    let game = play("ai1", "5;9;undo;3").complains("Took back c3 b1.");
    assert_eq!(last_line(&game), "b2 a1 c1 b1");
    assert_eq!(last_line(&play("human human --moves a1", "5;9;undo;undo;undo;3")), "a1 c1");
}

#[test]
fn a_hint_is_the_soonest_win_or_the_latest_loss() {
    let hint = |arguments: &str| play(&format!("human human {arguments}"), "hint").stderr;
    assert_eq!(hint("--moves a1"), "Hint: b2 holds the draw.\n");
    // b1 and others win too, but later.
    assert_eq!(hint("--position o.x/.ox/..."), "Hint: c3 wins at once.\n");
    assert_eq!(
        hint("--moves 'a1 b1 b2'"),
        "Hint: c3 holds out longest, but the opponent can win in 2 moves.\n"
    );
    let four = "--game mnk:15,15,5 --moves 'a1 a9 b1 c9 c1 e9 d1 g9'";
    assert_eq!(hint(four), "Hint: e1 wins at once.\n");
    assert!(hint("--game reversi:4").ends_with(" loses by the least, 10 discs.\n"));
    for game in ["reversi", "mnk:8,8,5", "mnk:15,15,5"] {
        assert!(hint(&format!("--game {game}")).contains("looks best at depth"), "{game}");
    }
}

#[test]
fn a_person_with_no_move_passes_and_can_undo_across_the_pass() {
    let start = "human human --game reversi --moves 'd3 c3 b3 b2 f5 a3 a1'";
    let game = play(start, "c1;e3").exits(0);
    assert_eq!(last_line(&game), "d3 c3 b3 b2 f5 a3 a1 c1 pass e3");
    play(start, "c1;undo").complains("Took back c1 pass.");
}

#[test]
fn the_last_line_is_ready_for_judge() {
    for arguments in ["--game reversi", "--game mnk:9,9,4", "--position o../.x./..."] {
        let game = play(&format!("random random --seed 2 {arguments}"), "").exits(0);
        let rules = if arguments.starts_with("--game") { arguments } else { "" };
        let judged = json(&format!("judge '{}' {rules}", last_line(&game)));
        let winner = match judged["games"][0]["result"].as_str().unwrap() {
            "first" => ["o", "black"],
            "second" => ["x", "white"],
            other => [other; 2],
        };
        game.prints(&format!("winner {}\n", winner[usize::from(rules.ends_with("reversi"))]));
    }
}

#[test]
fn a_seed_fixes_the_game() {
    for arguments in ["random mcts:playouts=20 --game reversi:6", "possible bayes --game domemo"] {
        let game = |seed| play(&format!("{arguments} --seed {seed}"), "").exits(0);
        assert_eq!(game(1).stdout, game(1).stdout);
        assert_ne!(last_line(&game(1)), last_line(&game(2)));
    }
}

#[test]
fn a_table_that_lacks_a_position_loses_no_moves() {
    let folder = Folder::new();
    folder.write("few.csv", "board,moves\n....o....,c3\n");
    let game = play_in(&folder, "table:few.csv", "5\n1\n").exits(2).complains("is missing");
    assert_eq!(last_line(&game), "b2 c3 a1");
}

#[cfg(unix)]
#[test]
fn a_bot_plays_or_forfeits() {
    let bot = format!("\"b=cmd:'{}' bot ai1\"", binary());
    let game = play(&format!("{bot} --timing"), "5;9").exits(0).complains("time for a move");
    assert_eq!(last_line(&game), "b2 a1 c3 b1");
    run("play cmd:no-such-program").exits(4).complains("could not start");
    let stubborn = "'b=cmd:sh -c \"while read line; do echo b2; done\"'";
    let game = play(stubborn, "5").exits(4).complains("it replied `b2`");
    game.prints("b (x) forfeits: illegal move\nwinner o\n");
    play(&format!("{stubborn} --allow-forfeits"), "5").exits(0);
    // What the bot was asked holds the person's hand.
    let game = play(&format!("{stubborn} human --game domemo"), "").exits(4);
    assert!(game.stderr.contains("forfeited") && !game.stderr.contains('['), "{}", game.stderr);
}

#[test]
fn a_person_never_sees_their_own_tiles() {
    for others in 1..=4 {
        let arguments = format!("me=human {}--game domemo --seed 5", "possible ".repeat(others));
        let game = play(&arguments, &format!("8;hint;undo;{}", "7;6;5;4;3;2;1;".repeat(8)))
            .exits(0)
            .prints("me (seat 1) calls 7: a ")
            .prints(" wins.\n")
            .complains("`8` is not a number from 1 to 7")
            .complains("is your likeliest number")
            .complains("cannot be taken back");
        let resigned = play(&arguments, "resign").exits(0);
        for transcript in [game.stdout, resigned.stdout] {
            let rows = Vec::from_iter(transcript.lines().filter(|row| row.contains("seat 1  me")));
            assert!(rows.len() >= 2 && rows[0].contains("[?][?][?][?]"), "{transcript}");
            assert!(rows.iter().all(|row| !row.replace("[?]", "").contains('[')), "{transcript}");
        }
    }
}

#[test]
fn impossible_tables_are_refused() {
    run("play human bayes Ann=human --game domemo").refused("only one human");
    run("play --game domemo --moves 5").refused("starts from a deal");
    run("play human ai1 ai2").refused("for 2 players, not 3");
    run("play ai99").refused("unknown player");
}

#[test]
fn a_bot_that_cannot_start_is_found_before_the_first_move_also_when_timed() {
    for options in ["", "--timing"] {
        assert_eq!(play(&format!("human cmd:no-such-program {options}"), "").exits(4).stdout, "");
    }
}
