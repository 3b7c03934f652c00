//! Bots that misbehave: each ends in its message, and leaves no process behind.

use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

use crate::support::{Folder, Run, run, signal};

/// A scratch folder with the mock bot in it.
pub fn with_mock() -> Folder {
    let folder = Folder::new();
    folder.write("mock.py", include_str!("../bots/mock.py"));
    folder
}

/// Two rounds, of which the mock spoils the first game unless its mode says otherwise.
fn play(mode: &str, options: &str) -> Run {
    let folder = with_mock();
    let bot = format!("'mock=cmd:python3 mock.py {mode}'");
    let run = folder.run(&format!("match {bot} ai1 -n 2 -j 1 {options}"));
    assert_no_process_is_left(&folder);
    run
}

#[track_caller]
fn wait_until(what: &str, has_happened: impl Fn() -> bool) {
    let began = Instant::now();
    while !has_happened() {
        assert!(began.elapsed() < Duration::from_secs(20), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
fn assert_no_process_is_left(folder: &Folder) {
    for pid in folder.read("pids").lines() {
        wait_until("its processes had gone", || {
            let state = Command::new("ps").args(["-o", "stat=", "-p", pid]).output().unwrap();
            // A zombie is dead, and waits only for the system to notice.
            matches!(state.stdout.trim_ascii().first(), None | Some(b'Z'))
        });
    }
}

#[test]
fn a_missing_program_is_named() {
    run("match 'cmd:no-such-program --fast' ai1")
        .exits(4)
        .complains("could not start `no-such-program`: there is no such program");
    with_mock().run("match cmd:mock.py ai1").exits(4).complains("put its interpreter first");
}

#[test]
fn a_crash_at_the_start_shows_the_traceback() {
    play("crash-at-start with-child", "--allow-forfeits")
        .exits(4)
        .complains("mock: could not start: it crashed (exit status: 1)")
        .complains("ImportError: no module named brain");
}

#[test]
fn a_bot_that_never_reads_runs_out_of_startup_time() {
    play("deaf", "--startup-time 2s")
        .exits(4)
        .complains("could not start: no reply within 2s")
        .complains("raise --startup-time");
}

#[test]
fn loading_is_not_held_against_the_first_move() {
    play("slow-start", "--move-time 600ms").exits(0);
}

#[test]
fn a_bot_sees_the_end_of_its_input_and_cannot_outstay_it() {
    let folder = with_mock();
    folder
        .run("match 'cmd:python3 mock.py fine with-child' 'cmd:python3 mock.py linger' -n 2")
        .exits(0);
    assert!(folder.path("saw-the-end").exists());
    assert_no_process_is_left(&folder);
}

#[test]
fn a_signal_ends_a_thinking_bot_and_its_children() {
    for name in ["INT", "TERM"] {
        let folder = with_mock();
        let mut command =
            folder.command("match 'cmd:python3 mock.py hang with-child' ai1 -j 2 --move-time 1h");
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
        wait_until("the bot hung", || folder.path("hanging").exists());
        signal(&child, name);
        Run::from(child.wait_with_output().unwrap()).exits(130).prints("partial");
        assert_no_process_is_left(&folder);
    }
}
