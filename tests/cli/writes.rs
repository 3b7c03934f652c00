//! A write destroys nothing that it was not asked to replace.

use std::os::unix::fs::{PermissionsExt, symlink};
use std::process::{Command, Stdio};

use crate::support::{Folder, Run, binary, run};

const MATCH: &str = "match ai2 ai14 -n 2 --seed 1";
const CHECK: &str = "[[check]]\nplayer = 'ai14'\nagainst = 'ai2'\nmin_score = 0.5\n";
const BOT: &str = include_str!("../formats/first-legal.sh");

/// Runs the binary with a shell's redirections.
fn shell(folder: &Folder, arguments: &str) -> Run {
    let mut shell = Command::new("sh");
    shell.args(["-c", &format!("exec \"$0\" {arguments}"), binary()]);
    shell.current_dir(folder.path("")).output().unwrap().into()
}

#[test]
fn a_record_belongs_to_the_run_that_started_first() {
    let wait = ": > started; while [ ! -e go ]; do sleep 0.05; done";
    for option in ["", "--resume", "--overwrite"] {
        let folder = Folder::new();
        folder.write("bot", format!("{wait}\n{BOT}"));
        let mut slow = folder.command(&format!("match 'cmd:sh bot' ai2 -n 1 --record r {option}"));
        let mut slow = slow.stdout(Stdio::null()).stderr(Stdio::null()).spawn().unwrap();
        while !folder.path("started").exists() && slow.try_wait().unwrap().is_none() {
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        let others = ["--resume", "--overwrite"]
            .map(|other| folder.run(&format!("{MATCH} --record r {other}")));
        folder.write("go", "");
        assert!(slow.wait().unwrap().success());
        for other in others {
            other.refused("r is in use by another run");
        }
        assert!(folder.read("r").contains("cmd:sh bot"));
    }
}

#[test]
fn a_run_that_cannot_start_leaves_no_record() {
    let folder = Folder::new();
    folder.run("match ai2 nobody --record r").exits(2);
    folder.run("match ai2 cmd:no-such-program --record r --resume").exits(4);
    assert!(!folder.path("r").exists());
}

#[test]
fn a_baseline_is_saved_only_over_a_baseline() {
    let folder = Folder::new();
    folder.write("tttbench.toml", CHECK).run("check --save-baseline b").exits(0);
    folder.run("match baseline=ai1 ai2 -n 1 --record record -o result.json").exits(0);
    for other in [&folder.read("record"), &folder.read("result.json"), r#"{"baseline": 1}"#] {
        folder.write("other", other).run("check --save-baseline other").refused("is no baseline");
        assert_eq!(folder.read("other"), other);
    }
    let baseline = folder.read("b");
    for own in ["", &baseline[..60], r#"{"checks": [], "baseline": 1}"#] {
        folder.write("b", own).run("check --save-baseline b").exits(0);
        assert_eq!(folder.read("b"), baseline);
    }
}

#[test]
fn a_descriptor_is_added_to() {
    let folder = Folder::new();
    symlink("/dev/stdout", folder.path("link")).unwrap();
    let expected = format!("old\n{}", run(MATCH).stdout);
    for output in
        ["/dev/stdout >>", "/dev/stderr 2>>", "/dev/fd/3 3>>", "/proc/self/fd/1 >>", "link >>"]
    {
        shell(folder.write("log", "old\n"), &format!("{MATCH} -q -o {output} log")).exits(0);
        assert_eq!(folder.read("log"), expected, "{output}");
    }
    folder.write("tttbench.toml", CHECK).write("bot", BOT);
    for (arguments, parts) in [
        ("match ai2 ai6 -n 1 --overwrite --record", ["\"record\"", " VS "]),
        ("match 'cmd:sh bot' ai6 -n 1 --bot-log", ["\"protocol\"", " VS "]),
        ("check --save-baseline", ["\"baseline\"", "passed"]),
    ] {
        for (redirection, start) in [(">>", "old\n"), (">", "")] {
            let arguments = format!("{arguments} /dev/stdout {redirection} log");
            shell(folder.write("log", "old\n"), &arguments).exits(0);
            let log = folder.read("log");
            assert!(log.starts_with(start) && parts.iter().all(|part| log.contains(part)), "{log}");
        }
    }
}

#[test]
fn a_dangling_link_is_followed() {
    for arguments in [&format!("{MATCH} -o"), &format!("{MATCH} --record"), "check --save-baseline"]
    {
        let folder = Folder::new();
        symlink("real", folder.path("link")).unwrap();
        folder.write("tttbench.toml", CHECK).run(&format!("{arguments} link")).exits(0);
        assert!(folder.path("link").is_symlink() && !folder.read("real").is_empty());
    }
    let folder = Folder::new();
    symlink("real", folder.path("link")).unwrap();
    folder.run(&format!("{MATCH} -o link --record real")).refused("uses it for something else");
}

#[test]
fn a_file_in_a_read_only_folder_is_written_in_place() {
    let folder = Folder::new();
    let permit = |mode| std::fs::set_permissions(folder.path(""), PermissionsExt::from_mode(mode));
    folder.write("r.txt", "old\n".repeat(1000));
    permit(0o500).unwrap();
    let written = folder.run(&format!("{MATCH} -o r.txt"));
    permit(0o700).unwrap();
    written.exits(0);
    assert_eq!(folder.read("r.txt"), run(MATCH).stdout);
}

#[test]
fn one_failed_output_cancels_no_other() {
    let folder = Folder::new();
    folder.write("tttbench.toml", CHECK);
    let check = shell(&folder, "check -o /dev/full -o r.xml --save-baseline b.json > /dev/full");
    check.exits(2).complains("cannot write to standard output").complains("cannot write /dev/full");
    assert!(folder.read("r.xml").contains("<testsuite"));
    folder.run("check --baseline b.json").exits(0);
    folder.run(&format!("{MATCH} -o /dev/full -o r.txt")).exits(2).prints(&folder.read("r.txt"));
}

#[test]
fn a_page_under_another_extension_is_warned_of() {
    let folder = Folder::new();
    folder.run("explore --game mnk:2 -o x.txt").exits(0).complains("x.txt will hold HTML");
    for options in ["-o x.html", "-o x.txt --format html"] {
        let quiet = folder.run(&format!("explore --game mnk:2 {options}")).exits(0);
        assert!(!quiet.stderr.contains("warning"));
    }
    assert_eq!(folder.read("x.txt"), folder.read("x.html"));
}

/// A stand-in for GNU parallel plays the first shard, and keeps its messages as that does.
#[test]
fn the_script_for_shards_shows_why_one_failed() {
    let folder = Folder::new();
    folder.write(
        "parallel",
        "#!/bin/sh\nsh -c \"$(echo \"$5\" | sed 's/{}/1/')\" >s/1.out 2>s/1.out.err\n",
    );
    std::fs::set_permissions(folder.path("parallel"), PermissionsExt::from_mode(0o755)).unwrap();
    let path = format!("{}:{}", folder.path("").display(), std::env::var("PATH").unwrap());
    let mut script = Command::new(concat!(env!("CARGO_MANIFEST_DIR"), "/scripts/shards.sh"));
    script.args("2 s -- match ai14 ai2 -n 100".split(' ')).current_dir(folder.path(""));
    script.env("PATH", path).env("TTTBENCH", binary());
    Run::from(script.output().unwrap()).refused("--seed").complains("did not finish: 1 2");
}
