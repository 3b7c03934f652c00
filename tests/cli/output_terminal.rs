//! What `-o` shows on a pseudo-terminal.

use std::process::Command;

use crate::play_terminal::RELAY;
use crate::support::{Folder, Run, binary};

/// Its `stdout` is the screen, which shows standard error too.
fn on_terminal(folder: &Folder, arguments: &str) -> Run {
    let mut relay = Command::new("python3");
    relay.args(["-c", RELAY, binary()]).args(shlex::split(arguments).unwrap());
    let run = Run::from(relay.env("NO_COLOR", "1").current_dir(folder.path("")).output().unwrap());
    Run { stdout: run.stdout.replace('\r', ""), ..run }
}

#[test]
fn a_terminal_shows_a_short_verdict_and_where_the_report_went() {
    let folder = Folder::new();
    folder.write("tttbench.toml", "[[check]]\nplayer = 'ai14'\nrequire = 'never-loses'");
    for (command, verdict) in [
        ("match ai6 ai2 --exact", "score  88.0%"),
        ("tournament ai2 ai6 -n 10 --seed 1", "ai2 is 0"),
        ("audit ai11 --show 100", "as x            can be beaten"),
        ("audit ai6 ai11 ai14", "never loses    1\ncan be beaten  2\n"),
        ("review b2 a2 a1 c3 c1 b1 a3", "decided by  move 2"),
        ("solve --all", "value  draw for o"),
        ("policy ai1", "4,520 positions"),
        ("tree --depth 2", "... and 62 more lines"),
        ("check", "ai14"),
    ] {
        let screen = on_terminal(&folder, &format!("{command} -o a.json -o b.txt"));
        let screen = screen.exits(0).prints(verdict).stdout;
        assert!(screen.ends_with("\nwrote a.json and b.txt\n"), "{screen}");
        assert!(screen.lines().count() < 30, "{screen}");
    }
}

#[test]
fn a_failed_gate_is_shown_once() {
    let screen = on_terminal(&Folder::new(), "match ai2 ai6 --exact --min-score 50% -o a.json");
    assert_eq!(screen.exits(1).stdout.matches("fail").count(), 1);
}

#[test]
fn nothing_is_added_to_a_quiet_run_or_to_a_report_on_the_screen() {
    let folder = Folder::new();
    assert_eq!(on_terminal(&folder, "perft 1 -q -o a.json").exits(0).stdout, "");
    assert_eq!(on_terminal(&folder, "perft 1 -o /dev/stdout").exits(0).stdout, "9\n");
}
