//! A result belongs to one version of a player.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use crate::support::{Folder, Run, run};

const FIRST_LEGAL: &str = include_str!("../formats/first-legal.sh");
const PYTHON_BOT: &str = "import json, sys
for line in sys.stdin: print(next(iter(set(json.loads(line)['legal']))))
";

fn with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    for (name, text) in files {
        fs::create_dir_all(folder.path(name).parent().unwrap()).unwrap();
        folder.write(name, text);
        fs::set_permissions(folder.path(name), fs::Permissions::from_mode(0o755)).unwrap();
    }
    folder
}

fn append(folder: &Folder, name: &str, text: &str) {
    folder.write(name, folder.read(name) + text);
}

/// Plays shard 1 with a record. After `change`, it merges with shard 2, and resumes half of the record.
fn merge_and_resume(folder: &Folder, runs: [&str; 2], change: impl FnOnce()) -> [Run; 2] {
    let [before, after] = runs.map(|run| format!("{run} -n 4 --seed 1 -j 1"));
    folder.run(&format!("{before} --shard 1/2 -o 1.json --record r --overwrite")).exits(0);
    let record = folder.read("r");
    folder.write("r", &record[..record.len() - 20]);
    change();
    folder.run(&format!("{after} --shard 2/2 -o 2.json")).exits(0);
    ["merge 2.json 1.json", &format!("{after} --shard 1/2 --record r --resume")]
        .map(|arguments| folder.run(arguments))
}

#[track_caller]
fn notices(folder: &Folder, command: &str, file: &str, name: &str) {
    for run in merge_and_resume(folder, [command; 2], || append(folder, file, "# new\n")) {
        run.refused(&format!("{name} of the player")).complains("--allow-mixed-versions");
    }
}

#[test]
fn a_python_file_and_the_modules_that_it_imports() {
    let folder = with(&[
        (
            "ai/a.py",
            "import os, sys, near as n\nsys.path.append(os.path.dirname(__file__) + '/../lib')\n\
             from pack import (\n    other,  # unused\n    inner,\n)\n\
             def f(position):\n    if not position.legal: import late, far\n    return position.legal[0]\n",
        ),
        ("ai/near.py", "import a\nWEIGHTS = 'net.onnx'\n"),
        ("ai/net.onnx", ""),
        ("ai/late.py", ""),
        ("lib/far.py", ""),
        ("pack/__init__.py", "other = 1\n"),
        ("pack/inner.py", "from . import deep\n"),
        ("pack/deep.py", ""),
        ("ai/unused.py", ""),
    ]);
    notices(&folder, "tournament py:ai/a.py ai2 ai6", "ai/a.py", "a.py");
    let command = "match py:ai/a.py ai2";
    for file in ["ai/near.py", "ai/net.onnx", "ai/late.py", "lib/far.py", "pack/deep.py"] {
        notices(&folder, command, file, file.trim_start_matches("ai/").trim_start_matches("lib/"));
    }
    for run in merge_and_resume(&folder, [command; 2], || append(&folder, "ai/unused.py", "1")) {
        run.exits(0);
    }
}

#[test]
fn the_program_or_script_of_a_bot() {
    let folder = with(&[
        ("bot", FIRST_LEGAL),
        ("own", &format!("#!/bin/sh\n{FIRST_LEGAL}")),
        ("bot.py", PYTHON_BOT),
        ("run.sh", "exec python3 \"$(dirname \"$0\")/bot.py\"\n"),
    ]);
    for (bot, file) in [
        ("sh bot", "bot"),
        ("./own", "own"),
        ("env A=1 ./own", "own"),
        ("python3 -X utf8 bot.py", "bot.py"),
        ("python3 -m bot", "bot.py"),
        ("sh -c \"python3 bot.py 2>log\"", "bot.py"),
        ("sh run.sh", "bot.py"),
    ] {
        notices(&folder, &format!("match 'cmd:{bot}' ai2"), file, file);
    }
}

#[test]
fn a_program_on_the_path_and_an_engine() {
    let engine =
        format!("#!/bin/sh\nexec '{}' bot first --protocol gtp\n", crate::support::binary());
    let folder = with(&[("bin/engine", &engine)]);
    let path = format!("{}:{}", folder.path("bin").display(), std::env::var("PATH").unwrap());
    let resume = || -> Run {
        let arguments = "match gtp:engine random --game reversi -n 1 --record r --resume";
        folder.command(arguments).env("PATH", &path).output().unwrap().into()
    };
    resume().exits(0);
    append(&folder, "bin/engine", "# new\n");
    resume().refused("engine of the player `gtp:engine` has changed");
}

#[test]
fn a_table_and_the_option_that_overrides() {
    let folder = with(&[("t.csv", &run("policy ai1").stdout)]);
    let change = || _ = folder.write("t.csv", run("policy ai6").stdout);
    for run in merge_and_resume(&folder, ["match table:t.csv ai2"; 2], change) {
        run.refused("the table `table:t.csv` has changed");
    }
    for command in
        ["merge 1.json 2.json", "match table:t.csv ai2 --seed 1 --shard 1/2 --record r --resume"]
    {
        let run = folder.run(&format!("{command} --allow-mixed-versions"));
        run.exits(0).complains("the result mixes versions");
    }
}

#[test]
fn the_same_code_elsewhere_with_other_line_ends_is_the_same() {
    let (function, table) =
        ("import b\ndef f(p):\n    return p.legal[0]\n", run("policy ai1").stdout);
    let files =
        [("a.py", function), ("b.py", "A = 1\n"), ("bot.py", PYTHON_BOT), ("t.csv", &table)];
    let folder = with(&[("one/unused", ""), ("two 2/unused", "")]);
    for (name, text) in files {
        folder.write(&format!("one/{name}"), text);
        folder.write(&format!("two 2/{name}"), format!("\u{feff}{}", text.replace('\n', "\r\n")));
    }
    for player in [
        "'py:@/a.py'",
        "'mine=py:@/a.py'",
        "'table:@/t.csv'",
        "'cmd:python3 \"@/bot.py\"'",
        "'cmd:python3 bot.py' --set 'dir=@'",
    ] {
        let [one, two] =
            ["one", "two 2"].map(|it| format!("match ai2 {}", player.replace('@', it)));
        for run in merge_and_resume(&folder, [&one, &two], || {}) {
            run.exits(0);
        }
    }
    let runs = ["match 'cmd:python3 one/bot.py 1' ai2", "match 'cmd:python3 one/bot.py 2' ai2"];
    for run in merge_and_resume(&folder, runs, || {}) {
        run.refused("it has players");
    }
}

#[test]
fn a_disqualified_player_stays_so_after_it_has_moved() {
    let folder = with(&[("one/a.py", "1 / 0"), ("two/a.py", "1 / 0")]);
    let play = |place: &str, options: &str| {
        folder.run(&format!("tournament py:{place}/a.py ai2 ai6 -n 4 --seed 1 {options}")).exits(4)
    };
    play("one", "--shard 1/2 -o 1.json --record r");
    play("two", "--shard 2/2 -o 2.json");
    assert_eq!(folder.run("merge 2.json 1.json").exits(4).stdout, play("one", "").stdout);
    play("two", "--shard 1/2 --record r --resume");
}

#[test]
fn a_file_that_the_bot_writes_is_no_part_of_it() {
    let bot = format!("#!/bin/sh\necho $$ >> game.log\n{FIRST_LEGAL}");
    let folder = with(&[("bot", &bot), ("game.log", "")]);
    for command in ["match 'cmd:sh bot game.log' ai2", "match 'cmd:./bot game.log' ai2"] {
        for run in merge_and_resume(&folder, [command; 2], || {}) {
            run.exits(0);
        }
    }
}

#[test]
fn a_data_file_that_the_player_only_reads() {
    let source = "import os
def train(): open('q.pkl', 'wb')
def f(position, book='', side=1):
    for name in ['q.pkl', os.path.join('data', 'book.json'), f'values_{side}.npy']: open(name)
    return position.legal[0]";
    let files = ["q.pkl", "data/book.json", "values_1.npy", "given.txt"];
    let folder = with(&files.map(|name| (name, "1")));
    folder.write("a.py", source).write("bot", FIRST_LEGAL);
    for file in files {
        let command = r#"match 'py:a.py:f(book="given.txt")' ai2"#;
        notices(&folder, command, file, file.trim_start_matches("data/"));
    }
    notices(&folder, "match 'cmd:sh bot --book=given.txt' ai2", "given.txt", "given.txt");
}

#[test]
fn a_file_that_the_bot_writes_is_no_part_of_it_even_if_it_reads_it() {
    let source = "import atexit
def save(name): print(open(name).read(), file=open(name, 'a'))
atexit.register(save, 'at_exit.pkl')
def f(position):
    save('cache.json') if len(position.legal) == 9 else open('book.txt')
    return position.legal[0]";
    let files = [("a.py", source), ("at_exit.pkl", ""), ("cache.json", ""), ("book.txt", "")];
    let folder = with(&files);
    for run in merge_and_resume(&folder, ["match py:a.py:f ai2"; 2], || {}) {
        run.exits(0);
    }
    notices(&folder, "match py:a.py:f ai2", "book.txt", "book.txt");
}

#[test]
fn a_python_bot_orders_its_sets_alike_in_every_process() {
    let folder = with(&[("bot.py", PYTHON_BOT)]);
    let games = || {
        let mut command =
            folder.command("match 'cmd:python3 bot.py' ai2 -n 9 --seed 1 --record r --overwrite");
        Run::from(command.env_remove("PYTHONHASHSEED").output().unwrap()).exits(0);
        folder.read("r")
    };
    assert_eq!(games(), games());
}

#[test]
fn stored_versions_are_still_known() {
    let folder = with(&[
        ("first-legal.sh", FIRST_LEGAL),
        ("r", include_str!("../formats/record-1-version.jsonl")),
        ("1.json", include_str!("../formats/shard-1-bot-a.json")),
        ("2.json", include_str!("../formats/shard-1-version-b.json")),
    ]);
    let play = "match 'cmd:sh first-legal.sh' ai2 -n 4 --seed 1";
    let merge_and_resume = || {
        folder.run(&format!("{play} --shard 3/3 -o 3.json")).exits(0);
        ["merge 1.json 2.json 3.json", &format!("{play} --record r --resume")]
            .map(|it| folder.run(it))
    };
    for run in merge_and_resume() {
        assert_eq!(run.exits(0).stdout, folder.run(play).stdout);
    }
    append(&folder, "first-legal.sh", "# new\n");
    for run in merge_and_resume() {
        run.refused("first-legal.sh of the player");
    }
}
