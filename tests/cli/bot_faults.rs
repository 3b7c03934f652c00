//! Bots that misbehave: each ends in its message, and leaves no process behind.

use std::process::Stdio;
use std::time::{Duration, Instant};

use serde_json::json;
use sysinfo::{ProcessStatus, ProcessesToUpdate, System};

use crate::support::{Folder, Run, run, signal};

/// A scratch folder with the mock bot in it.
pub fn with_mock() -> Folder {
    let folder = Folder::new();
    folder.write("mock.py", include_str!("../bots/mock.py"));
    folder
}

/// Undoes `nohup` or `&` around the tests: a signal that has a handler is not ignored by children.
pub fn heed_signals() {
    use signal_hook::consts::{SIGHUP, SIGINT, SIGQUIT};
    for signal in [SIGHUP, SIGINT, SIGQUIT] {
        let always = std::sync::Arc::new(true.into());
        signal_hook::flag::register_conditional_default(signal, always).unwrap();
    }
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
pub fn wait_until(what: &str, has_happened: impl Fn() -> bool) {
    let began = Instant::now();
    while !has_happened() {
        assert!(began.elapsed() < Duration::from_secs(20), "waited in vain until {what}");
        std::thread::sleep(Duration::from_millis(10));
    }
}

#[track_caller]
pub fn assert_no_process_is_left(folder: &Folder) {
    for pid in folder.read("pids").lines() {
        wait_until("its processes had gone", || {
            let (mut system, pid) = (System::new().unwrap(), pid.parse().unwrap());
            system.refresh_processes(ProcessesToUpdate::Some(&[pid]), false);
            // A zombie is dead, and waits only for the system to notice.
            system.process(pid).is_none_or(|process| process.status() == ProcessStatus::Zombie)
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

/// Asserts that one game was forfeited, and that the others were played as `ai1` plays them.
#[track_caller]
fn forfeits_one_game(mode: &str, reason: &str) -> Run {
    let limit = if reason == "timeout" { "--move-time 400ms" } else { "" };
    let run = play(mode, &format!("{limit} --format json")).exits(4);
    let result = run.json();
    let forfeit = &result["forfeits"][0];
    assert_eq!(
        json!([forfeit["player"], forfeit["reason"], forfeit["count"], result["forfeits"][1]]),
        json!(["mock", reason, 1, null]),
        "{mode}"
    );
    assert_eq!(result["count"]["total"], json!({"win": 1, "lose": 3, "draw": 0}), "{mode}");
    run
}

#[test]
fn a_crash_in_mid_game_forfeits_that_game_alone() {
    forfeits_one_game("crash with-child", "crash")
        .complains("position: ox./.../... with o to move, after a1 b1")
        .complains("RuntimeError: out of ideas");
    forfeits_one_game("quit", "crash").complains("in a loop");
}

#[test]
fn silence_is_a_timeout() {
    forfeits_one_game("hang with-child", "timeout")
        .complains("no reply within 500ms")
        .complains("flush");
    forfeits_one_game("comments", "timeout");
}

#[test]
fn a_late_reply_is_not_taken_for_the_next() {
    forfeits_one_game("late", "timeout");
}

#[test]
fn a_line_without_end_is_shown() {
    forfeits_one_game("unfinished", "timeout").complains("only `c1` with no line end");
    forfeits_one_game("endless", "reply too long").complains("over 64 KiB");
}

#[test]
fn a_bad_reply_is_quoted() {
    forfeits_one_game("say a1", "illegal move").complains("it replied `a1`");
    forfeits_one_game("say hello", "unreadable reply").complains("debugging to standard error");
    forfeits_one_game("say a2:-1", "unreadable reply").complains("`-1` is not a weight");
}

#[test]
fn a_reply_in_another_form_is_told_what_to_say() {
    const ILLEGAL: &str = "illegal move";
    const UNREADABLE: &str = "unreadable reply";
    let pair = "means `b2` (column and row from 0) or `a1` (column and row from 1);";
    let bare = "means `b2`, which must stand alone";
    let cases = [
        ("0", ILLEGAL, "means `a1` (squares counted from 0);"),
        ("4", ILLEGAL, "means `b2` (squares counted from 0) or `a2` (squares counted from 1);"),
        ("9", ILLEGAL, "means `c3` (squares counted from 1);"),
        ("2 0", ILLEGAL, "means `c1` (column and row from 0) or `a3` (row and column from 0);"),
        ("(1, 1)", UNREADABLE, pair),
        ("[1, 1]", UNREADABLE, pair),
        ("1,1", UNREADABLE, pair),
        ("(np.int64(1), np.int64(1))", UNREADABLE, pair),
        (r#"{"row": 1, "col": 1}"#, UNREADABLE, pair),
        (r#""b2""#, UNREADABLE, bare),
        (r#"{"move": "B2", "score": 1}"#, UNREADABLE, bare),
        ("('b', 2)", UNREADABLE, bare),
        ("['a1', 'b2']", UNREADABLE, "means `a1 b2`"),
        ("None", UNREADABLE, "found no move"),
        ("pass", ILLEGAL, "never passes"),
        ("b2 z9", ILLEGAL, "hint: reply with"),
    ];
    let folder = Folder::new();
    folder.write("say", r#"while read -r _; do printf '%s\n' "$REPLY_TEXT"; done"#);
    let say = |reply: &str, arguments: &str| {
        let mut command = folder.command(&format!("match 'cmd:sh say' {arguments} --format json"));
        command.env("REPLY_TEXT", reply).stdout(Stdio::piped()).stderr(Stdio::piped());
        command.spawn().unwrap()
    };
    let children = cases.map(|(reply, ..)| say(reply, "ai1 -n 1"));
    for (child, (reply, reason, advice)) in children.into_iter().zip(cases) {
        let run = Run::from(child.wait_with_output().unwrap()).exits(4).complains(advice);
        let result = run.complains("`legal`: a1 b1 c1 a2 b2 c2 a3 b3 c3\n").json();
        assert_eq!(result["forfeits"][0]["reason"], reason, "{reply}");
    }
    let call = say("[7]", "random --game domemo -n 1 --seed 1").wait_with_output().unwrap();
    Run::from(call).exits(4).complains("means `7`");
}

#[test]
fn a_second_reply_forfeits() {
    forfeits_one_game("twice", "second reply").complains("`c1` and then `c3`");
}

#[test]
fn a_closed_pipe_ends_the_bot_and_not_the_match() {
    forfeits_one_game("close-input", "crash").complains("closed its standard input");
    forfeits_one_game("close-output", "crash").complains("closed its standard output");
}

#[test]
fn a_greeting_on_standard_output_is_named() {
    play("banner", "").exits(4).complains("`Hello from a library` and then `a1`");
}

#[test]
fn three_forfeits_at_the_start_end_the_match_unless_forfeits_are_allowed() {
    play("crash always", "").exits(4).complains("mock forfeited its first three games");
    let result = play("crash always", "--allow-forfeits --format json").exits(0).json();
    assert_eq!((&result["forfeits"][0]["count"], &result["partial"]), (&4.into(), &false.into()));
}

#[test]
fn a_flood_on_standard_error_blocks_nothing_and_stays_text() {
    let run = play("flood", "").exits(4);
    let all = run.stdout + &run.stderr;
    assert!(all.contains("\u{fffd}\u{fffd}\\u{1b}[2J") && !all.contains('\x1b'), "{all}");
    assert!(all.len() < 10_000);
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
    heed_signals();
    for name in ["INT", "TERM", "HUP", "QUIT"] {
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
