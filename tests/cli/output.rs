use std::process::Stdio;

use crate::support::{Folder, Run, command, run};

const MATCH: &str = "match ai2 ai14 -n 100 --seed 1";

#[test]
fn each_file_gets_the_format_of_its_extension() {
    let folder = Folder::new();
    assert_eq!(
        folder.run(&format!("{MATCH} -o r.json -o r.CSV -o r.md -o r.txt")).exits(0).stdout,
        ""
    );
    for (file, format) in
        [("r.json", "json"), ("r.CSV", "csv"), ("r.md", "markdown"), ("r.txt", "text")]
    {
        assert_eq!(folder.read(file), run(&format!("{MATCH} --format {format}")).stdout);
    }
}

#[test]
fn a_bad_destination_refused_before_any_work() {
    let folder = Folder::new();
    for (options, cause) in [
        ("-o missing/r.json", "the folder missing does not exist"),
        ("-o .", "it is a folder"),
        ("--format yaml", "not `yaml`"),
        ("--format json -o r.csv", "--format says json, but the name r.csv says csv"),
    ] {
        folder.run(&format!("match ai2 ai2 -n 1e12 {options}")).refused(cause);
    }
}

#[test]
fn an_error_leaves_an_existing_file_alone() {
    let folder = Folder::new();
    folder.write("r.json", "old").run("match nobody ai2 -o r.json").exits(2);
    assert_eq!(folder.read("r.json"), "old");
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 1);
}

#[test]
fn labels_stay_text_in_every_format() {
    run("match '+1+1=ai1' ai2 --format csv").prints("\n'+1+1,ai2,");
    run("match 'a|<b>=ai1' ai2 --format markdown").prints(r"a\|\<b\>");
    run("match '\x1b[2J=ai1' ai2").prints(r"\u{1b}[2J VS");
}

#[test]
fn a_closed_pipe_ends_quietly() {
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = command(MATCH).arg("--quiet").stdout(writer).output().unwrap();
    assert_eq!(Run::from(output).exits(0).stderr, "");
}

#[cfg(unix)]
#[test]
fn ctrl_c_prints_the_finished_rounds_and_spares_the_file() {
    crate::bot_faults::heed_signals();
    let folder = Folder::new();
    folder.write("r.json", "old");
    // On a busy machine the signal can come before the first round; then wait longer.
    let partial = [200, 1000, 5000].into_iter().find_map(|milliseconds| {
        let mut command = folder.command("match ai2 ai14 -n 1e12 --seed 1 --format json -o r.json");
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        std::thread::sleep(std::time::Duration::from_millis(milliseconds));
        crate::support::signal(&child, "INT");
        let run = Run::from(child.wait_with_output().unwrap());
        run.code.map(|_| run.exits(130).json()).filter(|result| result["rounds"] != 0)
    });
    let partial = partial.expect("some rounds within five seconds");
    assert_eq!(partial["partial"], true);
    assert_eq!(folder.read("r.json"), "old");
    let whole = crate::support::json(&format!("match ai2 ai14 --seed 1 -n {}", partial["rounds"]));
    assert_eq!(partial["count"], whole["count"]);
}

#[cfg(unix)]
#[test]
fn ctrl_c_keeps_finished_work_in_each_format_and_replaces_nothing() {
    crate::bot_faults::heed_signals();
    let folder = Folder::new();
    let checks = "[[check]]\nname = 'done'\nplayer = 'perfect'\nrequire = 'optimal'\n\
        [[check]]\nname = 'cut'\nplayer = 'cmd:sh stop.sh'\nrequire = 'optimal'";
    folder.write("tttbench.toml", checks).write("stop.sh", "kill -INT $PPID; sleep 50");
    folder.write("r.json", "whole").write("r.partial.json", "earlier");
    folder
        .run("check -o r.json -o r.xml -o notes")
        .exits(130)
        .prints("partial")
        .complains("the partial result is in r.partial-2.json");
    assert_eq!([folder.read("r.json"), folder.read("r.partial.json")], ["whole", "earlier"]);
    let kept: serde_json::Value = serde_json::from_str(&folder.read("r.partial-2.json")).unwrap();
    assert_eq!(kept["partial"], true);
    assert_eq!(kept["checks"][0]["name"], "done");
    assert!(folder.read("r.partial.xml").contains(r#"<testcase name="interrupted""#));
    assert!(folder.read("notes.partial").contains("partial: the run was interrupted"));
    assert!(!folder.path("r.xml").exists());
}

#[test]
fn no_command_writes_over_a_file_that_it_reads_or_keeps() {
    let folder = Folder::new();
    folder.write("players.txt", "table:mine.csv\nai2\n");
    for arguments in [
        "solve --file mine.csv -o mine.csv",
        "judge --file mine.csv -o ./mine.csv",
        "analyze table:mine.csv -o mine.csv",
        "match ai2 ai6 --openings mine.csv --record mine.csv --overwrite",
        "match mine=table:mine.csv ai2 --record mine.csv --overwrite",
        "match ai2 ai6 --bot-log mine.csv -o mine.csv",
        "policy 'cmd:python3 mine.csv' -o mine.csv",
        "tournament --players players.txt -o mine.csv",
        "check mine.csv --save-baseline mine.csv",
    ] {
        let content = "board,moves\n.........,b2\n";
        folder.write("mine.csv", content).run(arguments).refused("uses it for something else");
        assert_eq!(folder.read("mine.csv"), content, "{arguments}");
    }
}

#[test]
fn common_slips_are_told_their_cure() {
    let folder = Folder::new();
    folder.write("bot.py", "pass").write("twice.toml", "[check]\n[check]\n");
    folder.write("fails.toml", "[[check]]\nplayer = 'ai2'\nrequire = 'optimal'\n");
    for (arguments, cure) in [
        ("match cmd:python3 bot.py ai2", "quotation marks: \"cmd:python3 bot.py\""),
        ("audit cmd:python3 bot.py", "quotation marks: \"cmd:python3 bot.py\""),
        ("match ai2 ai6 -o result.xlsx", "a .csv file opens"),
        ("tournament ai2", "--players FILE"),
        ("judge bot.py", "write --file bot.py"),
        ("policy greedy --game reversi", "use a smaller game"),
        ("check", "[[check]]"),
        ("check twice.toml", "[[check]]"),
        ("check fails.toml --baseline none.json", "--save-baseline writes one"),
        ("check fails.toml --save-baseline bot.py", "is no baseline"),
    ] {
        folder.run(arguments).refused(cure);
    }
    folder.run("check fails.toml --save-baseline new.json").exits(1).complains("not saved");
    assert!(!folder.path("new.json").exists());
}
