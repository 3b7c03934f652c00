//! The files of other programs.

use serde_json::{Value, json};

use crate::support::{Folder, Run, json};

/// The shortest game of Reversi, which Black wins with every disc.
const MOVES: [&str; 9] = ["e6", "f4", "e3", "f6", "g5", "d6", "e7", "f5", "c5"];

fn wthor(promised: u32, games: &[(u8, &[&str])]) -> Vec<u8> {
    let mut bytes = [&[20, 26, 1, 1][..], &promised.to_le_bytes(), &[0; 8]].concat();
    for (score, moves) in games {
        let start = bytes.len();
        bytes.extend([0, 0, 1, 0, 2, 0, *score, *score]);
        bytes.extend(
            moves.iter().map(|mv| 10 * (mv.as_bytes()[1] - b'0') + mv.as_bytes()[0] - b'a' + 1),
        );
        bytes.resize(start + 68, 0);
    }
    bytes
}

/// That game in each format, with a result to be replaced.
fn files() -> [(&'static str, Vec<u8>); 4] {
    let each = |write: &dyn Fn(usize, &str) -> String| {
        String::from_iter(MOVES.iter().enumerate().map(|(ply, mv)| write(ply, mv)))
    };
    let side = |ply: usize| ['B', 'W'][ply % 2];
    let board = "-------- ".repeat(3) + "---O*--- ---*O--- " + &"-------- ".repeat(3);
    let ggf = format!(
        "(;GM[Othello]PB[ann]PW[bo]RE[+64.000]TY[8]BO[8 {board}*]{};)\n",
        each(&|ply, mv| format!("{}[{}/1.5/0.1]", side(ply), mv.to_uppercase()))
    );
    let sgf = format!(
        "(;FF[4]GM[2]\nSZ[8]PB[ann]PW[bo]C[a (note\\]]RE[B+64]\n{})\n",
        each(&|ply, mv| format!(";{}[{mv}]\n", side(ply)))
    );
    let number = |ply: usize| {
        if ply.is_multiple_of(2) { format!("\n{}.", ply / 2 + 1) } else { String::new() }
    };
    let pgn = format!(
        "[Black \"ann\"]\n[White \"bo\"]\n[Result \"64-0\"]\n{} {{a1 wins}} 64-0\n\n",
        each(&|ply, mv| format!("{} {mv}", number(ply)))
    );
    [
        ("g.ggf", ggf.into()),
        ("g.sgf", sgf.into()),
        ("g.pgn", pgn.into()),
        ("g.WTB", wthor(1, &[(64, &MOVES)])),
    ]
}

#[test]
fn every_format_is_judged_reviewed_and_opened_from() {
    let folder = Folder::new();
    for (name, content) in files() {
        let judged = folder
            .write(name, &content)
            .run(&format!("judge --file {name} --format json"))
            .exits(0)
            .json();
        assert_eq!(
            [&judged["game"], &judged["games"][0]["moves"]],
            [&json!("reversi"), &json!(MOVES)],
            "{name}"
        );
        assert!(judged["games"][0]["expected"].is_string(), "{name}");
        let review = folder.run(&format!("review --file {name} --time 1ms")).exits(0);
        assert_eq!(review.stdout.contains("ann against bo"), name != "g.WTB");
        let play = format!("match first first -n 1 --openings {name} --record {name}.jsonl");
        folder.run(&format!("{play} --game reversi")).exits(0).complains("first 8 moves");
        assert!(folder.read(&format!("{name}.jsonl")).contains(r#""opening_plies":8"#));
        folder.run(&format!("{play}2")).refused("a game of Othello on 8x8");
        if let Ok(text) = String::from_utf8(content.clone()).map(|text| text.replace("64", "62"))
            && name != "g.WTB"
        {
            folder.write(name, text).run(&format!("judge --file {name}")).exits(1);
        }
    }
}

#[test]
fn a_damaged_game_is_named_by_its_number_and_spoils_no_other() {
    let folder = Folder::new();
    for (name, content) in &files()[..3] {
        let text = String::from_utf8_lossy(content);
        let damaged =
            [&*text, &text.replace("f4", "a1").replace("F4", "A1"), &*text, &text[..20]].concat();
        let judged =
            folder.write(name, damaged).run(&format!("judge --file {name} --format json")).exits(2);
        assert_eq!(judged.json()["games"].as_array().unwrap().len(), 2, "{name}");
        judged.complains("game 2: move 2").complains("game 4: it is cut off");
    }
    let billion = wthor(1_000_000_000, &[(64, &MOVES), (3, &["a9"])]);
    let judged = folder.write("g.wtb", billion).run("judge --file g.wtb --memory 1M").exits(2);
    judged.complains("game 2: it is damaged").complains("game 3: the file is cut off");
    folder.write("g.wtb", "short").run("judge --file g.wtb").refused("no WTHOR header");
}

#[test]
fn games_are_written_for_their_guis_and_read_back() {
    let folder = Folder::new();
    for (game, name, more) in [
        ("reversi", "g.ggf", ""),
        ("reversi:4", "g.ggf", "--position '..../xxx./.xo./.... o'"),
        ("reversi:6", "g.sgf", ""),
        ("gomoku:9,exact=true", "g.sgf", ""),
        ("mnk:7,5,5", "g.sgf", "--position o....../......./......./......./......."),
    ] {
        folder.run(&format!("match 'a]b=random' random -n 9 --seed 1 --game {game} --record r --overwrite {more}")).exits(0);
        folder.run(&format!("judge --file r -o {name} -o r.json")).exits(0);
        let summary = |judged: Value| {
            (
                judged["game"].clone(),
                Vec::from_iter(
                    judged["games"]
                        .as_array()
                        .unwrap()
                        .iter()
                        .map(|it| [it["moves"].clone(), it["board"].clone()]),
                ),
            )
        };
        let again = folder.run(&format!("judge --file {name} --format json")).exits(0).json();
        assert!(again["games"][0]["expected"].is_string());
        assert_eq!(
            summary(again),
            summary(serde_json::from_str(&folder.read("r.json")).unwrap()),
            "{game}"
        );
    }
    folder.run("judge --file r -o x.ggf").refused("ggf is for Othello");
    folder.run("match ai2 ai2 -o x.sgf").refused("judge --file RECORD");
}

#[test]
fn gomocups_openings_count_from_the_centre() {
    assert_eq!(json("judge '0,0, -1,1' --game gomoku")["games"][0]["moves"], json!(["h8", "g9"]));
    assert_eq!(
        json("judge '0,0, 1,1' --game gomoku --notation offset")["games"][0]["moves"],
        json!(["h8", "i9"])
    );
    let folder = Folder::new();
    folder
        .write("o.txt", "1,1, 0,2\n0,0, -1,1, 2,0\n")
        .run("match ai1 ai1 --game gomoku -n 2 --openings o.txt --record r")
        .exits(0);
    assert!(folder.read("r").contains("\"i9 h10 ") && folder.read("r").contains("\"h8 g9 j8 "));
}

#[test]
fn the_uci_endgames_have_x_first() {
    let folder = Folder::new();
    folder.write(
        "t.data",
        "x,x,x,b,o,b,b,b,o,positive\nx,b,x,o,o,o,x,b,b,negative\nx,o,x,x,o,o,o,x,x,negative\n",
    );
    folder.run("judge --file t.data").exits(0).prints("x wins 1, o wins 1, draw 1");
    folder
        .write("t.data", "x,x,x,b,o,b,b,b,o,negative\n")
        .run("judge --file t.data")
        .exits(1)
        .prints("x does not win");
}

#[test]
fn edax_scores_a_finished_game_without_a_move() {
    let (folder, board) = (Folder::new(), "X".repeat(63));
    folder
        .write("e.obf", format!("{board}- X; +64;\n"))
        .run("solve --file e.obf")
        .exits(0)
        .prints("agrees");
    folder.write("e.obf", format!("{board}- X; +62;\n")).run("solve --file e.obf").exits(1);
    folder.run("judge --file e.obf").exits(0).prints("black wins 1");
}

#[test]
fn what_would_be_misread_is_refused() {
    let [ggf, sgf, pgn, _] =
        files().map(|(_, content)| String::from_utf8_lossy(&content).into_owned());
    for (text, cause) in [
        (ggf.replace("W[F4", "B[F4"), "gives f4 to Black, but it is White's turn"),
        ("(;GM[4];W[aa];B[bb])".to_owned(), "gives a1 to White"),
        (ggf.replace("TY[8]", "TY[8a]"), "anti-Othello"),
        (format!("{ggf}{}{ggf}", &ggf[1..]), "game 2: it lacks its opening bracket"),
        (format!("{sgf}{}", &sgf[1..]), "game 2: it lacks its opening bracket"),
        (pgn[..pgn.find("3.").unwrap()].to_owned(), "game 1: it is cut off"),
        (pgn.replace("\"64-0", "\"64-O"), "its result `64-O`"),
    ] {
        Folder::new().write("games", text).run("judge --file games").exits(2).complains(cause);
    }
}

fn judged(content: impl AsRef<[u8]>) -> Run {
    Folder::new().write("games", content).run("judge --file games --format json")
}

fn first_game(content: impl AsRef<[u8]>) -> Value {
    judged(content).exits(0).json()["games"][0].take()
}

/// The names of each game's players.
fn names(content: impl AsRef<[u8]>) -> Value {
    let review = "review --file games --time 1ms --format json";
    let report = Folder::new().write("games", content).run(review).exits(0).json();
    report["games"].as_array().unwrap().iter().map(|game| game["players"].clone()).collect()
}

#[test]
fn a_game_that_ended_early_is_no_mismatch() {
    let gomoku = |tags: &str| format!("(;FF[4]GM[4]SZ[15]{tags};B[hh];W[hi];B[ih])");
    let ggf = |result: &str| format!("(;GM[Othello]RE[{result}]BO[4 -----O*--*O----- *]B[B1];)");
    for (text, result) in [
        (gomoku("RE[B+1]"), "first"),
        (gomoku("RE[0]TE[Draw by adjudication]"), "draw"),
        (gomoku("RE[W+Resign]"), "second"),
        (ggf("-16.000"), "second"),
        (ggf("+16.000:t"), "first"),
        ("[Result \"0-64\"]\n1. f5 0-64\n".to_owned(), "second"),
        ("Piskvorky 15x15, 11:11, 0\n8,8,0\na\nb\n15\n".to_owned(), "first"),
    ] {
        let game = first_game(&text);
        assert_eq!([&game["ended_early"], &game["result"]], [result, "playing"], "{text}");
    }
    let folder = Folder::new();
    folder.write("g.wtb", wthor(2, &[(64, &MOVES), (0, &MOVES[..4])]));
    folder.run("judge --file g.wtb -o g.csv -o g.ggf -o g.sgf").exits(0);
    let run = folder.run("judge --file g.wtb").exits(0);
    run.prints("playing 0, ended early 1").prints("0 in 1 expected");
    folder.run("judge --file g.csv --game reversi").exits(0);
    for name in ["g.ggf", "g.sgf"] {
        let again = folder.run(&format!("judge --file {name} --format json")).exits(0).json();
        assert_eq!(again["games"][1]["ended_early"], "second");
    }
    // These say that the board decided the game.
    judged(gomoku("RE[B+1]TE[Black win by five connection]")).exits(1);
    judged("(;GM[4]SZ[9]RE[W+1]AB[aa:da]AW[ab:db];B[ea])").exits(1);
}

#[test]
fn a_review_knows_a_given_opening_and_a_loss_on_time() {
    let sgf = "(;GM[4]SZ[7]RE[B+1]TE[Black win by time forfeit];B[dd]C[opening move];W[cc];B[ee])";
    let review = "review --file g --time 1ms --format json";
    let game = &Folder::new().write("g", sgf).run(review).exits(0).json()["games"][0];
    let found = json!([game["result"], game["on_time"], game["opening"]]);
    assert_eq!(found, json!(["first", true, 1]));
    let resigned = Folder::new().write("g", "(;GM[4]SZ[7]RE[W+R];B[dd])").run(review).exits(0);
    assert_eq!(resigned.json()["games"][0]["result"], "second");
}

#[test]
fn sgf_sets_up_rectangles_and_clears_points() {
    let game = first_game("(;GM[4]SZ[5]AB[aa:bb]AW[dd:ed];AE[ab][bb];B[cc])");
    assert_eq!(game["board"], "oo..........o.....xx.....");
    judged("(;GM[4];B[aa];W[bb];AE[aa];B[cc])").refused("AE changes the board after");
    judged("(;GM[4];B[aa];AW[bb];B[cc])").refused("AW changes the board after");
    judged("(;GM[4]SZ[5]AB[aa:ff])").refused("off the board");
    judged("(;GM[4]RU[9];B[aa])").refused("Caro");
}

#[test]
fn sgf_reaches_the_last_square_of_20x20() {
    let game = first_game("(;GM[4]SZ[20];B[tt];W[pa];B[at])");
    assert_eq!(game["moves"], json!(["t20", "p1", "a20"]));
    judged("(;GM[4]SZ[19];B[tt])").refused("no passes");
}

#[test]
fn a_comment_hides_no_move() {
    for text in [
        "% a title (\n(;GM[2];B[f5]C[one\n# two]\n# three )\n;W[d6]C[\n%];B[c3])",
        "[Black \"a\"]\n1. f5 {one\n# two} d6 {a; b :( }\n% c4\n2. {\n[%clk 0:01]} c3 *\n",
    ] {
        assert_eq!(first_game(text)["moves"], json!(["f5", "d6", "c3"]), "{text}");
    }
    judged("[Black \"a\"]\n1. f5 {one d6 *\n").refused("inside a comment");
}

#[test]
fn names_keep_their_characters() {
    let sgf = |charset: &str, black: &[u8], white: &[u8]| {
        [b"(;GM[4]SZ[5]PB[", black, b"]PW[", white, b"]", charset.as_bytes(), b";B[aa])\n"].concat()
    };
    // The second byte of the last name is a backslash.
    let games = [
        sgf("CA[GB2312]", b"\xd5\xc5", b"\xc0\xee"),
        sgf("CA[ISO-8859-1]", b"Ren\xe9", b"Ren\xe8"),
        sgf("CA[Shift_JIS]", b"a", b"\x95\x5c"),
    ];
    assert_eq!(names(games.concat()), json!([["张", "李"], ["René", "Renè"], ["a", "表"]]));
    let saved_again = [&b"\xef\xbb\xbf"[..], &sgf("CA[GB2312]", "张".as_bytes(), b"b")].concat();
    assert_eq!(names(saved_again), json!([["张", "b"]]));
    let pgn = "[Black \"a \\\"b\\\" \\\\\"]\n[White \"c \"d\"\"]\n1. f5 *\n";
    assert_eq!(names(pgn), json!([["a \"b\" \\", "c \"d\""]]));

    judged(sgf("CA[Klingon]", b"\xe9", b"b")).refused("unknown encoding `Klingon`");
    for bytes in [
        &sgf("", b"Ren\xe9", b"b")[..],
        &sgf("CA[GB2312]", b"a\xff", b"b"),
        b"(;GM[Othello]PB[\xe9]BO[4 -----O*--*O----- *];)",
        b"[Black \"\xe9\"]\n1. f5 *\n",
        b"Piskvorky 15x15, 11:11, 0\n8,8,0\n\xe9\nb\n-1\n",
    ] {
        judged(bytes).refused("cannot be decoded");
    }
    let record = include_str!("../formats/record-1.jsonl").replace("ai6", "ai\u{1}");
    judged(Vec::from_iter(record.bytes().map(|byte| if byte == 1 { 0xe9 } else { byte })))
        .refused("not UTF-8");
}

#[test]
fn a_ggf_result_includes_the_komi() {
    let [(_, ggf), ..] = files();
    let with = |tags: &str| String::from_utf8_lossy(&ggf).replace("RE[+64.000]", tags);
    for tags in ["KM[2.000]RE[+62.000]", "KM[-3.133]RE[+67.13]"] {
        assert_eq!(first_game(with(tags))["expected"], "+64");
    }
    judged(with("KM[2.500]RE[+57.500]")).exits(1);
}

#[test]
fn piskvork_counts_from_one_and_names_who_began() {
    let psq = |starter, end: &str| {
        format!("Piskvorky 9x9, 11:11, {starter}\r\n8,8,0\r\n8,9,120\r\n9,8,300\r\n{end}")
    };
    for end in ["", "-1\n", "a.exe\nb.exe\n-1\n"] {
        assert_eq!(first_game(psq(0, end))["moves"], json!(["h8", "h9", "i8"]));
    }
    let both = psq(0, "a\nb\n0\n") + &psq(1, "a\nb\n0\n");
    assert_eq!(names(both), json!([["a", "b"], ["b", "a"]]));
    let report = judged(psq(0, "a\nb\n-1\n2,Standard1\n")).exits(0).json();
    assert_eq!(
        [&report["game"], &report["games"][0]["ended_early"]],
        ["gomoku:9,exact=true", "first"]
    );
    judged(psq(0, "0,3,1\n")).refused("off the board");
    judged(psq(0, "3,x,1\n4,4,1\n")).refused("`3,x,1` is not a move");
    judged(psq(0, "").replace("9x9", "21x21")).refused("the largest is 20");
}

/// An episode with these actions, the last of which leaves the agents with these states.
fn episode(actions: &[u8], end: [(&str, Value); 2]) -> Value {
    let step = |ply: usize| {
        Value::from_iter((0..2).map(|seat| {
            let is_due = seat == ply % 2;
            let action = if is_due || ply == 0 { 0 } else { actions[ply - 1] };
            let playing = (if is_due { "ACTIVE" } else { "INACTIVE" }, json!(0));
            let (status, reward) = if ply == actions.len() { &end[seat] } else { &playing };
            json!({"action": action, "reward": reward, "status": status})
        }))
    };
    json!({
        "name": "connectx",
        "configuration": {"episodeSteps": 1000, "columns": 7, "rows": 6, "inarow": 4},
        "info": {"TeamNames": ["ann", "bo"]},
        "steps": Value::from_iter((0..=actions.len()).map(step)),
    })
}

#[test]
fn kaggles_episodes_are_games() {
    let actions = [3, 0, 3, 0, 3, 0, 3];
    let won = episode(&actions, [("DONE", json!(1)), ("DONE", json!(-1))]);
    for text in [format!("{won}"), format!("{won:#}"), format!("[{won}]"), format!("{won}\n{won}")]
    {
        let game = first_game(text);
        assert_eq!(game["moves"], json!(["4", "1", "4", "1", "4", "1", "4"]));
        assert_eq!(game["expected"], "first");
    }
    assert_eq!(names(won.to_string()), json!([["ann", "bo"]]));
    judged(episode(&actions, [("DONE", json!(-1)), ("DONE", json!(1))]).to_string()).exits(1);
    let game =
        first_game(episode(&[3, 9], [("DONE", json!(0)), ("INVALID", json!(null))]).to_string());
    assert_eq!(json!([game["moves"], game["ended_early"]]), json!([["4"], "first"]));
    judged(&won.to_string()[..200]).refused("it is cut off");
    judged(won.to_string().replace("\"ACTIVE", "\"active")).refused("no agent is ACTIVE");
    judged(won.to_string().replace("connectx", "halite")).refused("`halite`");
}

#[test]
fn an_opening_in_gomocups_spelling_does_not_start_in_the_corner() {
    let folder = Folder::new();
    let play = "match ai1 ai1 --game gomoku -n 1 --openings o.txt";
    folder.write("o.txt", "0,0, 1,1, 2,0\n").run(play).refused("--notation offset  h8 i9 j8");
    folder.run(&format!("{play} --notation offset")).exits(0);
    assert_eq!(json("judge '7,7, 8,8' --game gomoku")["games"][0]["moves"], json!(["h8", "i9"]));
    assert_eq!(json("judge '0,0, 1,1'")["games"][0]["moves"], json!(["a1", "b2"]));
}
