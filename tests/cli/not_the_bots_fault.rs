//! Signals and shortages, for which no bot is blamed.

use std::process::{Child, Command, Stdio};
use std::time::Duration;

use serde_json::json;

use crate::bot_faults::{wait_until, with_mock};
use crate::support::{Folder, Run, binary, signal};

const MATCH: &str = "match 'cmd:python3 patient.py' ai2 -n 6 --seed 1 -j 1 --format json";

fn with_patient() -> Folder {
    let folder = Folder::new();
    folder.write("patient.py", include_str!("../bots/patient.py"));
    folder
}

/// The binary with `arguments`, in a shell that has run `setup`.
fn after(setup: &str, folder: &Folder, arguments: &str) -> Command {
    let mut command = Command::new("sh");
    let script = format!("{setup} && exec \"$0\" {arguments}");
    command.args(["-c", &script, binary()]).current_dir(folder.path(""));
    command.stdout(Stdio::piped()).stderr(Stdio::piped());
    command
}

/// Starts a run, and waits until its bot is holding back a reply.
fn held(setup: &str, folder: &Folder, arguments: &str) -> Child {
    let child = after(setup, folder, arguments).spawn().unwrap();
    wait_until("the bot held its reply", || folder.path("holding").exists());
    child
}

fn signal_bot(folder: &Folder, name: &str) {
    let kill = format!("kill -{name} {} 2>/dev/null", folder.read("holding"));
    Command::new("sh").args(["-c", &kill]).status().unwrap();
}

fn finish(child: Child) -> Run {
    child.wait_with_output().unwrap().into()
}

#[test]
fn a_run_that_is_signalled_with_its_bots_resumes_to_the_unbroken_result() {
    let tournament = "tournament 'cmd:python3 patient.py' ai2 ai6 -n 6 --seed 1 -j 1 --format json";
    let engine = "match 'gtp:python3 patient.py gtp' first --game reversi -n 6 --seed 1 -j 1 \
                  --allow-forfeits --format json";
    for (arguments, setup, is_bot_first) in [
        (MATCH, "HOLD_AT=20", true),
        (MATCH, "HOLD_AT=20", false),
        (MATCH, "HOLD_AT=20 ON_TERM=0", true),
        (MATCH, "HOLD_AT=20 ON_TERM=143", true),
        (tournament, "HOLD_AT=0", true),
        (engine, "HOLD_AT=2", true),
    ] {
        let folder = with_patient();
        let whole = folder.run(&format!("{arguments} --record whole")).exits(0).json();
        let child = held(&format!("export {setup}"), &folder, &format!("{arguments} --record cut"));
        if is_bot_first {
            signal_bot(&folder, "TERM");
            std::thread::sleep(Duration::from_millis(50));
            signal(&child, "TERM");
        } else {
            signal(&child, "TERM");
            signal_bot(&folder, "TERM");
        }
        finish(child).exits(130);
        let resumed = folder.run(&format!("{arguments} --record cut --resume")).exits(0).json();
        assert_eq!((resumed, folder.read("cut")), (whole, folder.read("whole")), "{setup}");
    }
}

#[test]
fn a_bot_that_alone_dies_of_a_signal_forfeits() {
    for (name, message) in [("TERM", "it crashed (signal: 15"), ("KILL", "a lower -j")] {
        let folder = with_patient();
        let child = held("export HOLD_AT=20", &folder, MATCH);
        signal_bot(&folder, name);
        let result = finish(child).exits(4).complains(message).json();
        let forfeit = &result["forfeits"][0];
        assert_eq!(json!([forfeit["reason"], forfeit["count"]]), json!(["crash", 1]));
    }
}

#[test]
fn time_spent_stopped_is_not_charged_to_a_bot() {
    let folder = with_patient();
    let child = held("export HOLD_AT=20", &folder, &format!("{MATCH} --move-time 2s"));
    signal(&child, "STOP");
    signal_bot(&folder, "STOP");
    folder.write("go", "");
    std::thread::sleep(Duration::from_millis(2500));
    signal(&child, "CONT");
    signal_bot(&folder, "CONT");
    assert_eq!(finish(child).exits(0).json(), folder.run(MATCH).json());
}

#[test]
fn an_ignored_signal_stays_ignored_by_us_and_the_bots() {
    let folder = with_patient();
    let child = held("trap '' HUP && export HOLD_AT=20", &folder, MATCH);
    signal(&child, "HUP");
    signal_bot(&folder, "HUP");
    folder.write("go", "");
    assert_eq!(finish(child).exits(0).json(), folder.run(MATCH).json());
}

#[test]
fn too_few_open_files_disqualify_nobody() {
    let folder = Folder::new();
    // Its slow start makes every thread start a copy.
    let bot = r#"sleep 0.3; while read -r l; do l=${l#*legal\":[\"}; echo "${l%%\"*}"; done"#;
    folder.write("bot", bot);
    let arguments = "tournament 'a=cmd:sh bot' 'b=cmd:sh bot' ai2 -n 32 --seed 1 --format json";
    let limited = |limit: &str, options: &str| {
        finish(after(limit, &folder, &format!("{arguments} {options}")).spawn().unwrap())
    };
    let whole = limited("true", "-j 1").exits(0).json();
    assert_eq!(limited("ulimit -Sn 40", "-j 16").exits(0).json(), whole);
    let refusal = limited("ulimit -n 40", "-j 16 --record cut");
    refusal.refused("ran out of open files").complains("lower -j");
    assert_eq!(limited("ulimit -n 40", "-j 2 --record cut --resume").exits(0).json(), whole);
}

#[test]
fn more_copies_of_a_bot_than_cores_are_named() {
    let cores = std::thread::available_parallelism().unwrap().get();
    let (folder, threads) = (with_mock(), cores + 1);
    folder.write("bot", "sleep 1; read -r _; echo a1; cat >/dev/null");
    let play = |threads: usize| {
        let options = format!("-n {threads} -j {threads} --move-time 50ms --format json");
        folder.run(&format!("match 'cmd:sh bot' ai1 {options}")).exits(4)
    };
    let crowded = play(threads).complains(&format!("warning: -j {threads} runs up to"));
    assert_eq!(crowded.stderr.matches("warning").count(), 1);
    crowded.complains(&format!("use -j {cores}; if it needs longer"));
    assert!(!play(1).complains("flush").stderr.contains("-j"));
    let one_copy = format!("match 'cmd:python3 mock.py fine' ai1 -n 1 -j {threads} --seed 1");
    assert!(!folder.run(&one_copy).exits(0).stderr.contains("-j"));
}
