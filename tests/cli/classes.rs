//! Audits of a whole class.

use serde_json::{Value, json};

use crate::support::{Folder, run};

const FIRST_FREE: &str = "
def minimax(board):
    return next((i, j) for i in range(3) for j in range(3) if board[i][j] is None)
";
const CLASS: &str = "audit 'cs50:class/*/ai.py' --move-time 1s --startup-time 3s";

fn class(submissions: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, source) in submissions {
        let path = if name.contains('.') {
            format!("class/{name}")
        } else {
            format!("class/{name}/ai.py")
        };
        std::fs::create_dir_all(folder.path(&path).parent().unwrap()).unwrap();
        folder.write(&path, source);
    }
    folder
}

fn without_times(mut report: Value) -> Value {
    report["audits"].as_array_mut().unwrap().iter_mut().for_each(|row| row["seconds"] = json!(0));
    report
}

#[test]
fn each_row_is_the_single_audit_on_any_number_of_threads() {
    for game in ["ttt", "connect4 --sample 30 --questions 60", "gomoku:7 --sample 9 --questions 9"]
    {
        let audit = |players: &str| {
            crate::support::json(&format!("audit {players} --game {game} --show 10000"))
        };
        let rows = without_times(audit("random alphabeta:depth=1 -j 1"));
        assert_eq!(rows, without_times(audit("random alphabeta:depth=1 -j 3")));
        let mut single = audit("alphabeta:depth=1");
        single["seconds"] = json!(0);
        single["standing"] = rows["audits"][1]["standing"].clone();
        assert_eq!(rows["audits"][1], single, "{game}");
    }
}

#[cfg(unix)]
#[test]
fn no_submission_spoils_another() {
    let uses_helper = "import helper\ndef minimax(board):\n    open('scratch', 'w').close()\n    return helper.minimax(board)";
    let last_free = FIRST_FREE.replace("range(3)", "(2, 1, 0)");
    let forks = format!("import os, time\nif os.fork() == 0:\n    time.sleep(600)\n{FIRST_FREE}");
    let folder = class(&[
        ("a-syntax", "def minimax(board)\n"),
        ("b-hangs", "def minimax(board):\n    while True: pass"),
        ("c-asks", "input('name?')"),
        ("d-prints", "def minimax(board):\n    while True: print('x' * 99)"),
        ("e-forks", &forks),
        ("f-helper", uses_helper),
        ("f-helper/helper.py", FIRST_FREE),
        ("g-helper", uses_helper),
        ("g-helper/helper.py", &last_free),
        ("h-absent/notes.txt", ""),
    ]);
    let graded = folder.run(&format!("{CLASS} --reports out -o c.json -o c.xml -o c.csv")).exits(4);
    graded.complains("h-absent: there is no file `ai.py`");
    let report: Value = serde_json::from_str(&folder.read("c.json")).unwrap();
    let rows = report["audits"].as_array().unwrap();
    for (row, cause) in
        rows.iter().zip(["SyntaxError", "did not return", "no function minimax", "did not return"])
    {
        let error = row["error"].as_str().unwrap();
        assert!(error.contains(cause) && !error.contains('\n'), "{error}");
    }
    assert!(rows[0]["error"].as_str().unwrap().contains("line 1"));
    let ai1 = crate::support::json("audit ai1");
    assert!(
        rows[4..7].iter().all(|row| row["accuracy"]["estimate"] == ai1["accuracy"]["estimate"])
    );
    assert_ne!(rows[5]["first"]["losing_line"], rows[6]["first"]["losing_line"]);
    assert!(folder.path("class/g-helper/scratch").exists());
    let junit = folder.read("c.xml");
    assert_eq!([junit.matches("<testcase ").count(), junit.matches("<error ").count()], [8, 5]);
    assert_eq!(folder.read("c.csv").lines().count(), 9);
    assert!(folder.read("out/a-syntax.html").contains("could not be tested"));
}

#[test]
fn a_page_speaks_in_the_students_own_terms() {
    let folder = class(&[("José", FIRST_FREE)]);
    folder.run(&format!("{CLASS} --reports out -o c.csv --side second")).exits(0);
    assert!(folder.read("c.csv").starts_with("\u{feff}player,first,second"));
    let page = folder.read("out/José.html");
    for words in [
        "can be beaten when it plays O",
        "lets the opponent force a win",
        "plays (0,\u{a0}",
        "board = [[",
    ] {
        assert!(page.contains(words), "{words}");
    }
    assert!(!page.contains("plays b1"));
}

#[test]
fn labels_stay_inside_the_folder_and_apart() {
    let folder = Folder::new();
    folder.run("audit ../up=ai1 ___up=ai2 ai14 AI14 --reports out").exits(0);
    let names = std::fs::read_dir(folder.path("out")).unwrap().map(|it| it.unwrap().file_name());
    let mut names = Vec::from_iter(names);
    names.sort();
    assert_eq!(names, ["___up-2.html", "___up.html", "ai14.html", "ai14_2.html"]);
    folder.run("audit ai1 --reports out -o out/ai1.html").refused("for something else");
}

#[test]
fn a_gate_and_a_list_work_on_a_class() {
    let folder = Folder::new();
    folder
        .write("list.txt", "ai14\nweak=ai6\n")
        .run("audit --players list.txt --require never-loses")
        .exits(1);
    folder.run("audit ai12 ai14 --require never-loses").exits(0);
    folder
        .write("list.txt", "ai14\npy:gone.py\n")
        .run("audit --players list.txt")
        .exits(4)
        .prints("no Python file");
    folder.run("audit ai1 ai2 --against nobody").refused("unknown player");
    folder.run("audit 'py:none/*.py'").refused("no file matches");
    run("match 'py:*.py' ai2").refused("only `audit` and `tournament`");
}

#[test]
fn a_time_limit_ends_one_audit_and_keeps_what_it_found() {
    let slow = format!(
        "import time\n{}",
        FIRST_FREE.replace("    return", "    time.sleep(0.01)\n    return")
    );
    let folder =
        class(&[("slow", &slow), ("stuck", "import time\ndef minimax(board):\n    time.sleep(4)")]);
    let report =
        folder.run("audit 'cs50:class/*/ai.py' --time-limit 3s --format json").exits(4).json();
    assert_eq!(report["audits"][0]["timed_out"], true);
    assert!(report["audits"][1]["error"].as_str().unwrap().contains("time limit of 3s"));
    folder.run("audit cs50:class/slow/ai.py --time-limit 3s --min-accuracy 0.1 -o a.txt").exits(3);
    assert!(folder.read("a.txt").contains("the time limit was reached"));
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_the_finished_rows_and_pages() {
    let interrupts = "import os, signal, time\nos.kill(os.getppid(), signal.SIGINT)\ntime.sleep(4)";
    let folder = class(&[("a", FIRST_FREE), ("b", interrupts)]);
    folder
        .run(&format!("{CLASS} -j 1 --reports out -o c.csv -o c.html"))
        .exits(130)
        .prints("can be beaten")
        .prints("lacks 1 player");
    assert_eq!(
        ["out/a.html", "out/b.html", "c.csv"].map(|it| folder.path(it).exists()),
        [true, false, false]
    );
    assert_eq!(folder.read("c.partial.csv").lines().count(), 2);
    let page = folder.read("c.partial.html");
    assert!(page.contains("lacks 1 player") && page.contains("href=\"out/a.html\""));
}

#[test]
fn a_tournament_takes_a_star_and_says_why_a_player_is_out() {
    let folder = class(&[("a", FIRST_FREE), ("b", "def minimax(board)\n"), ("c", FIRST_FREE)]);
    folder.run("tournament 'cs50:class/*/ai.py' -n 2 -o t.csv -o t.html").exits(4);
    let last = folder.read("t.csv").lines().last().unwrap().to_owned();
    assert!(last.starts_with("b,") && last.contains("SyntaxError"), "{last}");
    let page = folder.read("t.html");
    assert!(page.find(">disqualified<").unwrap() < page.find("card chart").unwrap());
}

#[test]
fn no_report_claims_more_than_was_audited() {
    let folder = Folder::new();
    folder.run("audit ai10 --side first --reports out").exits(0);
    assert!(folder.read("out/ai10.html").contains("Your AI never loses as o"));
    folder.run("audit ai14 --moves b2 --reports out").exits(0).prints("from");
    assert!(folder.read("out/ai14.html").contains("never loses from the given position"));
    folder.run("audit ai10 --marks xo --format junit").prints("moving first: never loses");

    let hangs = FIRST_FREE.replace("    return", "    while board[0][0]: pass\n    return");
    let folder = class(&[("a", &hangs)]);
    folder.run("audit 'cs50:class/*/ai.py' --time-limit 3s -o c.csv -o c.xml --reports out");
    assert!(folder.read("c.csv").contains("a,unfinished,unfinished,,"));
    assert!(folder.read("c.xml").contains("<failure"));
    assert!(folder.read("out/a.html").contains("took too long to be tested"));
}

#[test]
fn a_gate_changes_no_figure() {
    let folder = class(&[("a", FIRST_FREE)]);
    let row = |gate: &str| {
        let audit = format!("audit 'cs50:class/*/ai.py' {gate} --format json");
        let row = folder.run(&audit).json()["audits"][0].take();
        ["accuracy", "positions", "optimal", "totals", "clues"].map(|field| row[field].clone())
    };
    let plain = row("");
    assert_eq!(plain[0]["positions"], 3191);
    assert_eq!(row("--require never-loses"), plain);
    // Alone, it is asked only about its own games, whose accuracy compares with no other.
    let alone = folder.run("audit cs50:class/a/ai.py --require never-loses --format json").json();
    assert_eq!([&alone["scope"], &alone["accuracy"]], [&json!("reachable"), &Value::Null]);
}

#[test]
fn too_slow_is_a_verdict_of_its_own() {
    let sound = include_str!("../bots/minimax_bugs.py");
    let slow_start = "import time, sound
def minimax(board):
    if not any(map(any, board)): time.sleep(4)
    return sound.minimax(board)";
    let folder = class(&[
        ("always", "import time\ndef minimax(board):\n    time.sleep(4)"),
        ("at-first", slow_start),
        ("at-first/sound.py", sound),
    ]);
    let options = "--move-time 2s --ask once --reports out -o c.csv";
    folder.run(&format!("audit 'cs50:class/*/ai.py' {options}")).exits(4);
    let sheet = folder.read("c.csv");
    assert!(sheet.contains("\nalways,too slow,too slow,,,,"), "{sheet}");
    assert!(sheet.contains("\nat-first,too slow,\"never loses, if"), "{sheet}");
    let gate = "audit cs50:class/at-first/ai.py --move-time 2s --side first --require never-loses";
    let alone = folder.run(gate).prints("is too slow as x");
    assert!(!alone.stdout.contains("can be beaten"));
    for page in ["out/always.html", "out/at-first.html"].map(|name| folder.read(name)) {
        assert!(page.contains("Your AI is too slow"));
        assert!(!["legal move", "can be beaten", "--move-time"].iter().any(|it| page.contains(it)));
    }
}

#[test]
fn a_folder_without_the_file_has_a_row_and_fails_a_gate() {
    let folder = class(&[("ada", FIRST_FREE), ("bob/AI (1).txt", ""), ("__MACOSX/ada.txt", "")]);
    // The second run finds the pages of the first among the submissions.
    for file in ["ai.py", "*.py"] {
        let options = "--min-accuracy 1% -q --reports class/pages -o c.csv";
        folder.run(&format!("audit 'cs50:class/*/{file}' {options}")).exits(4);
        let sheet = folder.read("c.csv");
        let row = format!(
            "bob,no file,no file,,,,0,error,there is no file `{file}`; the folder holds `AI (1).txt`"
        );
        assert!(sheet.contains(&row) && sheet.lines().count() == 3, "{sheet}");
        assert!(folder.read("class/pages/bob.html").contains("Your file was not found"));
    }
    folder.run("tournament 'cs50:class/*/ai.py' ai2 -n 2").exits(0).complains("`bob`");
}

#[test]
fn a_students_page_names_both_sides_and_nothing_of_the_teachers() {
    let folder = class(&[
        ("beaten", FIRST_FREE),
        ("imports", "import no_such_module"),
        ("misnamed", "def best_move(board): pass"),
        ("raises", "import helper\ndef minimax(board):\n    helper.choose()"),
        ("raises/helper.py", "import random\ndef choose():\n    random.choice([])"),
    ]);
    let root = folder.path("class");
    folder.run(&format!("audit 'cs50:{}/*/ai.py' --reports out", root.display())).exits(4);
    for (student, words) in [
        ("beaten", "can be beaten when it plays X and when it plays O"),
        ("imports", "put the module beside the file"),
        ("misnamed", "ai.py has no function minimax"),
        ("raises", "helper.py"),
    ] {
        let page = folder.read(&format!("out/{student}.html"));
        let main = page.split_once("<main>").unwrap().1.split_once("</main>").unwrap().0;
        assert!(main.contains(words), "{student}: {main}");
        for foreign in [root.to_str().unwrap(), "/lib/", "pip", "cs50:", " --"] {
            assert!(!main.contains(foreign), "{student}: {foreign}");
        }
    }
}

#[test]
fn the_table_may_go_into_a_new_folder_of_pages_and_links_to_them() {
    let folder = Folder::new();
    std::fs::create_dir(folder.path("teacher")).unwrap();
    for (options, page, link) in [
        ("--reports out -o out/c.csv -o out/c.html", "out/c.html", "href=\"ai1.html\""),
        ("--reports 'a #1' -o teacher/c.html", "teacher/c.html", "href=\"../a%20%231/ai1.html\""),
        ("--reports out -o c.html -o teacher/c.html", "c.html", "href=\"file:///"),
    ] {
        folder.run(&format!("audit ai1 {options}")).exits(0);
        assert!(folder.read(page).contains(link), "{options}");
    }
    assert!(folder.read("out/c.csv").contains("ai1,can be beaten"));
}

/// macOS has no such names.
#[cfg(target_os = "linux")]
#[test]
fn a_name_that_is_not_utf_8_is_audited() {
    use std::os::unix::ffi::OsStrExt;
    let folder = class(&[("a", FIRST_FREE)]);
    let latin = folder.path("class").join(std::ffi::OsStr::from_bytes(b"Jos\xe9"));
    std::fs::rename(folder.path("class/a"), latin).unwrap();
    let audit = "audit 'cs50:class/*/ai.py' --sample 9 --questions 50 --reports out";
    folder.run(audit).exits(0).prints("Jos\u{fffd}").prints("can be beaten");
    assert!(folder.read("out/Jos_.html").contains("can be beaten"));
}

#[test]
fn a_file_in_another_encoding_is_told_to_be_saved_as_utf_8() {
    let utf_16 = format!("\u{feff}{FIRST_FREE}");
    let utf_16 = Vec::from_iter(utf_16.encode_utf16().flat_map(u16::to_le_bytes));
    let folder = class(&[("a", ""), ("b", "import helper"), ("c", "")]);
    folder.write("class/a/ai.py", &utf_16).write("class/b/helper.py", &utf_16);
    folder.write("class/c/ai.py", b"name = 'Jos\xe9'");
    let report = folder.run("audit 'cs50:class/*/ai.py' --format json").exits(4).json();
    for (row, words) in
        ["ai.py is saved as UTF-16", "saved as UTF-16", "as UTF-8"].iter().enumerate()
    {
        let error = report["audits"][row]["error"].as_str().unwrap();
        assert!(error.contains(words), "{error}");
    }
}

#[test]
fn a_missed_gate_names_its_player_once() {
    let audit =
        |gate| Folder::new().run(&format!("audit a=ai1 b=ai2 --moves 'a1 b2' {gate} -o c.csv"));
    audit("--require never-loses").exits(1).complains("fail: a can be beaten");
    audit("--min-accuracy 1").exits(1).complains("fail: b: the accuracy");
}
