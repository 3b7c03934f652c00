//! Files as editors, shells, spreadsheets and data frames save them.

use crate::support::{Folder, Run};

const TABLE: &str = include_str!("../formats/table-1.csv");
const RECORD: &str = include_str!("../formats/record-1.jsonl");

/// A command that reads the file `input`, and a clean file for it.
#[derive(Clone, Copy)]
struct Format(&'static str, &'static str);

const POLICY: Format = Format("policy table:input --game mnk:3,1,2", TABLE);
const OPENINGS: Format = Format("match ai6 ai2 --exact --openings input", "b2 a1\na1 b2 c3\nb1\n");
const GAMES: Format = Format("judge --file input", "a1 a2 b1 b2 c1 o\nb2 a1 playing\n");
const POSITIONS: Format = Format(
    "solve --game reversi:4 -j 1 --all --format csv --file input",
    "-----OX--XO----- X; b1:-10; a2:-10;\n",
);
const PLAYERS: Format =
    Format("tournament --exact --players input", "ai2\nmine=alphabeta:depth=1,table=false\nai6\n");
const CHECKS: Format =
    Format("check input --baseline baseline.json", include_str!("../formats/checks-1.toml"));
const BASELINE: Format =
    Format("check checks.toml --baseline input", include_str!("../formats/baseline-1.json"));
const SHARD: Format = Format("merge input other.json", include_str!("../formats/shard-1-a.json"));
const JUDGED_RECORD: Format = Format("judge --file input", RECORD);
const RESUMED_RECORD: Format =
    Format("match ai6 ai2 --random-openings 2 --resume --record input", RECORD);

/// Those that are only read.
const FORMATS: [Format; 9] =
    [POLICY, OPENINGS, GAMES, POSITIONS, PLAYERS, CHECKS, BASELINE, SHARD, JUDGED_RECORD];

impl Format {
    fn run(self, content: impl AsRef<[u8]>) -> Run {
        let folder = Folder::new();
        folder.write("table-1.csv", TABLE).write("checks.toml", CHECKS.1);
        folder.write("baseline.json", BASELINE.1);
        folder.write("other.json", include_str!("../formats/shard-1-b.json"));
        let content = content.as_ref();
        let run = folder.write("input", content).run(self.0);
        assert!(run.code != Some(2) || std::fs::read(folder.path("input")).unwrap() == content);
        run
    }

    /// The result, without the line numbers that `solve` starts its rows with.
    #[track_caller]
    fn result(self, content: &[u8]) -> String {
        let run = self.run(content);
        let shown = String::from_utf8_lossy(content);
        assert_eq!(run.code, Some(0), "{}\n{shown}\n{}{}", self.0, run.stdout, run.stderr);
        let is_numbered = self.0 == POSITIONS.0;
        let lines = run.stdout.split_inclusive('\n');
        lines.map(|line| line.trim_start_matches(|c: char| is_numbered && c.is_numeric())).collect()
    }

    #[track_caller]
    fn reads_alike(self, variants: impl IntoIterator<Item = impl AsRef<[u8]>>) {
        let clean = self.result(self.1.as_bytes());
        for variant in variants {
            let shown = String::from_utf8_lossy(variant.as_ref());
            assert_eq!(self.result(variant.as_ref()), clean, "{}\n{shown}", self.0);
        }
    }
}

fn utf_16(text: &str, bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    text.encode_utf16().flat_map(bytes).collect()
}

fn as_powershell(text: &str) -> Vec<u8> {
    utf_16(&format!("\u{feff}{}", text.replace('\n', "\r\n")), u16::to_le_bytes)
}

/// What an editor may do to a file while it keeps it in UTF-8 with line feeds.
fn edited(text: &str) -> [Vec<u8>; 4] {
    [
        format!("\u{feff}{}", text.replace('\n', "\r\n")).into(),
        text.trim_end().into(),
        format!("\n  {}", text.replace('\n', " \t\n\n")).into(),
        [b"# caf\xe9 \x82\xa0\n% note\n", text.as_bytes(), b" # end\n"].concat(),
    ]
}

#[test]
fn every_format_takes_every_encoding_line_end_and_comment() {
    for format @ Format(_, text) in FORMATS {
        format.reads_alike(edited(text).into_iter().chain([
            as_powershell(text),
            utf_16(text, u16::to_be_bytes),
            text.replace('\n', "\r").into(),
            format!("{text}\x1a").into(),
        ]));
    }
}

#[test]
fn a_record_resumes_unless_it_cannot_be_added_to() {
    RESUMED_RECORD.reads_alike(edited(RECORD));
    RESUMED_RECORD.run(as_powershell(RECORD)).refused("it is UTF-16 text");
    RESUMED_RECORD.run(RECORD.replace('\n', "\r")).refused("input:1: the lines end in CR alone");
    JUDGED_RECORD.run(RECORD.replace(":1,", ":1.0,")).refused("decimals for its whole numbers");
}

#[test]
fn a_file_that_is_not_text_is_named_with_what_to_save_instead() {
    let tar = [&[b'a'; 257][..], b"ustar\x0000"].concat();
    for format in FORMATS.into_iter().chain([RESUMED_RECORD]) {
        for (content, cause) in [
            (&b"PK\x03\x04\x14\0\x06"[..], "Save a workbook as CSV"),
            (b"\x1f\x8b\x08\0\x01", "unpack an archive"),
            (&tar, "unpack an archive"),
            (b"\x80\x04\x95\x10\0\x01", "a binary file; save it as plain text"),
            (b"\x7fELF\x02\x01\0\0\0\0\x03", "a binary file; save it as plain text"),
            (b"\xff\xfe\0\0a\0\0\0", "UTF-32 text; save it as UTF-8"),
        ] {
            format.run(content).refused(cause).complains("input: it is");
        }
        // These have no zero byte, so the format's own reader refuses them.
        for content in [&b"\n<!DOCTYPE html>\n<html>"[..], b"\x28\xb5\x2f\xfd\x04\x58"] {
            let run = format.run(content);
            assert!(run.code == Some(2) && run.stderr.contains("input"), "{}", run.stderr);
        }
    }
}

#[test]
fn text_may_begin_like_a_binary_file() {
    POLICY.reads_alike(["PAR1", "SQLite format", "%PDF-"].map(|title| format!("{title}\n{TABLE}")));
    assert!(PLAYERS.result(b"PAR1=ai2\nai6\n").contains("PAR1"));
}

#[test]
fn another_encoding_outside_a_comment_is_named_with_its_line() {
    PLAYERS.run(b"ai2\ncaf\xe9=ai6\n").refused("input:2: the line is not UTF-8");
    CHECKS.run(b"[[check]] # \xe9\nname = \"caf\xe9\"").refused("input:2: the line is not UTF-8");
    let appended = [b"ai2\r\n", &utf_16("ai6\r\n", u16::to_le_bytes)[..]].concat();
    PLAYERS.run(appended).refused("input:2: the line has zero bytes, as UTF-16 does");
}

#[test]
fn a_policy_table_may_come_from_a_spreadsheet_or_a_data_frame() {
    let rows = |row: &dyn Fn(usize, &str, &str) -> String| {
        let cells = TABLE.lines().skip(1).map(|line| line.split_once(',').unwrap()).enumerate();
        String::from_iter(cells.map(|(index, (board, moves))| row(index, board, moves) + "\n"))
    };
    let collection = |moves: &str| match moves {
        "a1:1 b1:3" => "{'a1': 1.0, 'b1': 3.0}".to_owned(),
        _ if moves.contains(' ') => format!("['{}']", moves.replace(' ', "', '")),
        _ => format!("('{moves}',)"),
    };
    POLICY.reads_alike([
        format!(
            "sep=;\nMy table;;\n;;\nMoves;Note;BOARD\n{};;",
            rows(&|_, b, m| format!("{m};\"x\ny\";{b}"))
        ),
        format!(",board,moves\n{}", rows(&|i, b, m| format!("{i},{b},\"{}\"", collection(m)))),
        format!("#,board,moves\n\"# a, b\",,\n{}", rows(&|i, b, m| format!("{i},{b},{m}"))),
        format!(
            "#TYPE Row\n\"board\"\t\"moves\"\n{}",
            rows(&|_, b, m| format!("\"{b}\"\t\"{m}\""))
        ),
        format!("| board | moves |\n|:--|---|\n{}", rows(&|_, b, m| format!("| {b} | {m} |"))),
        TABLE.replace("...", "…").replace('.', "-"),
    ]);
}

#[test]
fn openings_may_be_a_column_or_the_rows_of_a_table() {
    OPENINGS.reads_alike([
        "moves\nb2 a1\na1 b2 c3\nb1\n",
        "b2,a1,\n,,\n\"# a note, quoted\",,\na1,b2,c3\nb1,,\n",
        ",opening,eval\n0,\"['b2', 'a1']\",0.5\n1,\"['a1', 'b2', 'c3']\",1\n2,['b1'],\n",
        "sep=;\nOpenings;;\n;;\nName;Moves;\nGame #1;b2 a1;\nlong;a1 b2 c3;\n;b1;\n",
        ",0,1,2\n0,4,0.0,\n1,0,4.0,8.0\n2,1,,\n",
        "0,1,2\nb2,a1,\na1,b2,c3\nb1,,\n",
        "0\n\"[4, 0]\"\n\"[0, 4, 8]\"\n[1]\n",
        "Move 1,Move 2,Move 3\nb2,a1,\na1,b2,c3\nb1,,\n",
        "0,\"[4, 0]\"\n1,\"[0, 4, 8]\"\n2,[1]\n",
        "0,x...o....\n1,o...x...o\n2,.o.......\n",
        "\"\"\t\"moves\"\n\"0\"\t\"[4, 0]\"\n\"1\"\t\"[0, 4, 8]\"\n\"2\"\t\"[1]\"\n",
        "1\tb2 a1\n2\ta1 b2 c3\n3\tb1\n",
        "[\n  \"b2 a1\",\n  \"a1 b2 c3\",\n  \"b1\"\n]\n",
    ]);
}

#[test]
fn a_game_is_not_taken_for_a_header_or_a_row_number() {
    for games in ["0,1,2\n3,4\n", "0\n\"4,0\"\n", "0,4,8\n1,4\n", "0,playing\n1,playing\n"] {
        let folder = Folder::new();
        let report = folder.write("games", games).run("judge --file games --format json").json();
        assert_eq!(report["games"][0]["moves"][0], "a1", "{games}");
    }
    OPENINGS.run("0,1,2\n0,4,\n").exits(0).complains("input:1: this line is read as a game");
}

#[test]
fn games_may_stand_among_other_columns() {
    GAMES.reads_alike([
        ",Moves,Result\n0,a1 a2 b1 b2 c1,o\n,,\n1,b2 a1,playing\n",
        "winner;game;moves;note\no;1;a1,a2,b1,b2,c1;checked\nplaying;2;b2,a1;\"a;b\"\n",
        "moves,result\na1,a2,b1,b2,c1,o\n,\nmoves,result\n\"b2,a1\",\"playing\"\n",
    ]);
    let unchecked = GAMES.run("moves,who won\nb2,x\n").exits(0);
    unchecked.complains("input:1: no column is named expected, result, winner, outcome or score");
}

#[test]
fn an_entry_above_a_header_is_no_title() {
    GAMES.reads_alike([
        "a1 a2 b1 b2 c1 o\nmoves,result\nb2 a1,playing\n",
        "Games of 2024-01-02\na1 a2 b1 b2 c1 o\nid,moves,result\n2,b2 a1,playing\n",
        "1,a1 a2 b1 b2 c1,o\n2,b2 a1,playing\nid,moves,result\n",
    ]);
    GAMES.run("a1 a2 b1 b2 c1 x\nmoves,result\na1 a2 b1 b2 c1,o\n").exits(1).prints("1 in 2");
    OPENINGS.reads_alike(["b2 a1\no...x...o\nmoves\nb1\n", "b2 a1\nid;moves\n1;a1 b2 c3\n2;b1\n"]);
    POSITIONS.reads_alike([format!("{}position\n", POSITIONS.1)]);
    PLAYERS.reads_alike(["ai2\nmine=alphabeta:depth=1,table=false\nname,elo\nai6,1\n"]);
    let (header, rows) = TABLE.split_once('\n').unwrap();
    POLICY.reads_alike([format!("Made by,me\n{rows}{header}\n")]);
}

#[test]
fn an_entry_with_the_name_of_a_column_in_it_is_no_header() {
    let run = PLAYERS.run("random_player=random\nai6\nplayer=perfect\nai14\n").exits(0);
    assert!(!run.prints("4  random_player").stderr.contains("warning"));
    PLAYERS.run("ai2\nai6\nmy_player=prefect\n").refused("input:3: ");
}

#[test]
fn what_is_left_out_or_can_be_read_two_ways_is_named() {
    PLAYERS.run("Class 3\nplayer\nai2\nai6\n").exits(0).complains("input:1: `Class 3` is left out");
    PLAYERS.run("ai2\nai6\nbest_player\n").exits(0).complains("input:3: `best_player` is left out");
    OPENINGS.run("a1,b2\nid,moves\n1,c3\n").exits(0).complains("input:1: read as `b2`");
    OPENINGS
        .run("0\no...x....\n")
        .exits(0)
        .complains("input:1: this line is read as a data frame's");
}

#[test]
fn an_empty_board_of_dashes_is_no_rule_of_a_table() {
    let table = "| board | note |\n|---|---|\n| --------- | - |\n| ----o---- | centre |\n";
    GAMES.run(table).exits(0).prints("2 (o wins 0");
}

#[test]
fn the_table_of_a_judgement_reads_back() {
    let folder = Folder::new();
    folder.run("match random random --game reversi:4 -n 5 --record games").exits(0);
    folder.run("judge --file games -o games.csv").exits(0);
    folder.run("judge --game reversi:4 --file games.csv").exits(0).prints("0 in 10 expected");
}

#[test]
fn positions_to_solve_survive_a_spreadsheet() {
    let clean = POSITIONS.1.trim_end();
    POSITIONS.reads_alike([
        format!("\"{clean}\",,\n"),
        format!("{clean};;\n;;;;\n"),
        clean.replace(';', "\t"),
        format!(",0,1,2,3\n0,{}\n", clean.replace(';', ",")),
    ]);
}

#[test]
fn players_may_be_a_column_of_a_table() {
    let mine = "\"mine=alphabeta:depth=1,table=false\"";
    PLAYERS.reads_alike([
        format!("Player\nai2,,\n,,\n{mine},,\nai6,,\n"),
        format!(",name,player\n0,first,ai2\n1,second,{mine}\n2,third,ai6\n"),
        format!(",0\n0,ai2\n1,{mine}\n2,ai6\n"),
        format!("#TYPE Row\n\"player\",\"elo\"\n\"ai2\",\"0\"\n{mine},\"\"\n\"ai6\",\"1\"\n"),
    ]);
}

#[test]
fn what_a_spreadsheet_has_destroyed_is_named() {
    for (format, content, cause) in [
        (OPENINGS, "b2\n#NAME?\n", "input:2: #NAME? is a spreadsheet's error"),
        (POLICY, "id,board,moves\n1,#NAME?,a1\n", "input:2: #NAME? is a spreadsheet's error"),
        (GAMES, "a1 a2 b1 b2 c1,Jan-00\n", "input:1: a spreadsheet has made a date, `Jan-00`"),
        (GAMES, "4.01E+08\n", "input:1: a spreadsheet has made a rounded number"),
        (OPENINGS, "moves,note\nb2,\"a\na1,b\n", "input:2: a quotation mark opens a cell"),
        (Format("judge --notation order --file input", ""), "1,,2,,,,,,\n", "a cell is blank"),
    ] {
        format.run(content).refused(cause);
    }
}

#[test]
fn a_leading_zero_that_may_be_lost_is_refused() {
    OPENINGS.run("40.0\n48.0\n").refused("input:2: `48` may have been `048`");
    GAMES.run("40\n0\n3142\n").refused("input:3: `3142` may have been `03142`");
    let columns = Format("judge --game connect4 --file input", "");
    columns.run("303\n").refused("may have been `0303`");
    columns.run("[3 0 3]\n33\n").exits(0);
    assert_eq!(OPENINGS.run("40\n[4 8]\n").exits(0).stderr, "");
    assert_eq!(OPENINGS.run("40\n480\n").exits(0).stderr, "");
    assert_eq!(OPENINGS.run("40\n048\n").exits(0).stderr, "");
}

#[test]
fn a_check_file_from_windows_or_a_word_processor_is_told_its_slip() {
    for (line, cause) in [
        ("name = “mine”", "curly quotation marks"),
        ("name\u{a0}= \"mine\"", "no-break or full-width space"),
        (r#"against = "cmd:C:\Users\me\bot.exe""#, "Windows path in single quotation marks"),
        (r#"against = "cmd:.\my.exe""#, "Windows path in single quotation marks"),
        (r#"against = "table:tables\new.csv""#, "Windows path in single quotation marks"),
    ] {
        let checks = format!("[[check]]\nplayer = \"ai2\"\n{line}\n");
        CHECKS.run(checks).refused(cause).complains("input:3: ");
    }
}

const COLUMNS: Format =
    Format("judge --game connect4 --format csv --file input", "1212121 o\n4455667 o\n");

/// The last board of each game, and its result.
#[track_caller]
fn ends(game: &str, content: &str) -> Vec<[String; 2]> {
    let judge = format!("judge --game {game} --file input --format json");
    let report = Folder::new().write("input", content).run(&judge).exits(0).json();
    let games = report["games"].as_array().unwrap().iter();
    games.map(|game| ["board", "result"].map(|key| game[key].as_str().unwrap().into())).collect()
}

#[test]
fn a_rows_number_is_no_move() {
    for content in [
        "#\tmoves\tresult\n1\t1212121\t1-0\n2\t4455667\t1-0\n",
        "# | moves\n7 | 1212121\n3 | 4455667\n",
        "# game,moves,result\n1,1212121,1-0\n2,4455667,1-0\n",
        "0  1212121\n# a note\n1  4455667\n",
        "1: 1212121\n2: 4455667\n",
        "10) 1212121\n3) 4 4 5 5 6 6 7\n",
        "1\t1 2 1 2 1 2 1\n2\t4 4 5 5 6 6 7\n",
        "1,\"1,2,1,2,1,2,1\"\n2,\"4,4,5,5,6,6,7\"\n",
        "1. 12 2. 12 3. 12 4. 1\n1) 4 4 2) 5 5 3) 6 6 4) 7\n",
        "1-2-1-2-1-2-1\n4 -> 4 -> 5 -> 5 -> 6 -> 6 -> 7\n",
    ] {
        assert_eq!(ends("connect4", content), ends("connect4", COLUMNS.1), "{content}");
    }
    assert_eq!(ends("ttt", "1. 03142\n2. 40\n"), ends("ttt", "03142\n40\n"));
    for content in ["7,4453\n3,4455\n", "4453,1\n", "7\t4 4 5\n3\t4 4\n"] {
        COLUMNS.run(content).refused("may be a row's number");
    }
    assert_eq!(ends("connect4", "1 4 # d1 next\n"), ends("connect4", "14"));
    assert_eq!(ends("connect4", "1,4453\n,,\n2,44\n"), ends("connect4", "4453\n44"));
    COLUMNS
        .run("id,moves\n1,44\n2,33\nTotal,77\n")
        .refused("input:4: this row is a spreadsheet's total");
    COLUMNS.run("1,4,4\n2,4,5\n3,4,4\n").refused("count up, and may be moves or not");
    assert_eq!(ends("connect4", "[1,4,4]\n2,4,5\n3,4,4\n"), ends("connect4", "144\n245\n344"));
    COLUMNS.run("[(5, 3), (4, 3)]\n").refused("come in groups");
    COLUMNS.run("4*4*5\n").refused("with spaces or commas");
}

#[test]
fn the_column_of_moves_is_found_or_asked_for() {
    for content in [
        "game,sequence,result\n1,1212121,1-0\n2,4455667,1-0\n",
        "moves,played,result\n7,1212121,1-0\n7,4455667,1-0\n",
        "game,result\n1212121,1-0\n4455667,1-0\n",
    ] {
        assert_eq!(ends("connect4", content), ends("connect4", COLUMNS.1), "{content}");
    }
    COLUMNS.run("game,played\n5,1212121\n2,4455667\n").refused("with their moves in `played`");
    COLUMNS.run("game,result\n1,playing\n2,playing\n").refused("game counts up");
}

#[test]
fn a_row_may_start_with_a_hash() {
    let table = "id,moves,result\n#1,03142,x\n\"#2\",03142,x\n# 3,03142,x\n#note\n4,03142,o\n";
    GAMES.run(table).exits(1).prints("2 in 3 expected");
    GAMES.reads_alike([
        "moves,result,note\n#b1,x,\na1 a2 b1 b2 c1,o,\"one\n# two\"\nb2 a1,playing,\n",
    ]);
}

#[test]
fn a_board_may_be_numbers_or_a_list_of_lists() {
    for content in [
        "[[ 1 -1  0] [ 0  1  0] [ 0  0  0]]\n",
        "[[ 1. -1.  0.]\n [ 0.  1.  0.]\n [ 0.  0.  0.]] playing\n",
        "array([[1, 2, 0],\n       [0, 1, 0],\n       [0, 0, 0]], dtype=int8)\n",
        "board,result\n\"[[1, 2, 0], [0, 1, 0], [0, 0, 0]]\",playing\n",
        "[1, -1, 0, 0, 1, 0, 0, 0, 0]\n",
        "[['O', 'X', None], [' ', 'O', ''], [None, None, None]]\n",
    ] {
        assert_eq!(ends("ttt", content), [["ox..o....", "playing"]], "{content}");
    }
    let flat = format!("[{}0, 0, 2, 1, 0, 0, 0]", "0, ".repeat(35));
    assert_eq!(ends("connect4", &flat), ends("connect4", "43"));
    assert_eq!(ends("connect4", "[[3, 3, 0],\n [4, 4, 0]]"), ends("connect4", "441\n551"));
    COLUMNS.run("[[0,0,0],[0,1,0],[0,0,0]]").refused("the board has 9 squares");
    let discs = "[[0,0,0,0],[0,1,2,0],[0,2,1,0],[0,0,0,0]]";
    Format("judge --game reversi:4 --file input", "").run(discs).refused("whose discs");
    GAMES.run("1-2-3\n").refused("is ambiguous");
}
