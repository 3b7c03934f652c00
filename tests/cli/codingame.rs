//! `codingame:` bots, and our players as such bots.

use std::io::Write;
use std::process::Stdio;

use crate::support::{Folder, Run, binary, command, run};

/// Runs a command in which `BOT` is the mock, with these arguments. Returns its log too.
fn with_bot(arguments: &str, fault: &str) -> (Run, String) {
    let folder = Folder::new();
    folder.write("bot.sh", include_str!("../bots/codingame.sh"));
    let arguments = arguments.replace("BOT", &format!("'mock=codingame:sh bot.sh {fault}'"));
    (folder.run(&format!("{arguments} -j 1 --bot-log log")), folder.read("log"))
}

fn sent(log: &str) -> Vec<&str> {
    log.lines().filter_map(|line| Some(line.split_once("> ")?.1)).collect()
}

#[test]
fn each_game_has_a_process_that_hears_the_last_move_and_the_legal_ones() {
    let (run, log) = with_bot("match BOT perfect -n 2", "");
    run.exits(0);
    assert_eq!(log.matches("started").count(), 4);
    assert_eq!(sent(&log)[..5], ["-1 -1", "9", "0 0", "0 1", "0 2"]);
    assert_eq!(sent(&log)[11..14], ["1 1", "7", "0 1"]);
}

#[test]
fn a_fault_is_a_forfeit_that_says_which() {
    for (fault, reason) in [
        ("debug 2", "it printed `thinking hard` on standard output"),
        ("twice 1", "it printed more after the line with its last move"),
        ("wrong 2", "it played `9 -1`, but was offered only"),
        ("exit 2", "it exited without a reply"),
    ] {
        with_bot("match BOT random --game ultimate -n 1", fault).0.exits(4).complains(reason);
    }
}

#[test]
fn only_the_first_answer_may_take_longer() {
    let timed = "match BOT perfect -n 1 --move-time 100ms";
    with_bot(timed, "slow 1").0.exits(0);
    with_bot(timed, "slow 2").0.exits(4).complains("no reply within");
}

#[test]
fn an_opening_is_offered_move_by_move_and_never_costs_a_forfeit() {
    let from_opening = "match BOT random --game ultimate -n 1 --moves 'e5 d4 a2'";
    let (run, log) = with_bot(from_opening, "");
    run.exits(0);
    for turns in [&["-1 -1", "1", "4 4", "3 3", "1", "1 0"][..], &["4 4", "1", "3 3", "1 0", "9"]] {
        assert!(sent(&log).windows(turns.len()).any(|lines| lines == turns), "{log}");
    }
    with_bot(from_opening, "wrong 1").0.refused("cannot be put into a position: on the way to");
    with_bot(from_opening, "wrong 4").0.refused("given first moves may have confused it");
}

#[test]
fn an_audit_judges_the_moves_of_whole_games() {
    let audit = "audit BOT --game ultimate:codingame --sample 20 --questions 1 --format json";
    let (run, log) = with_bot(audit, "");
    let report = run.exits(0).json();
    assert_eq!(report["sample"]["source"], "played");
    assert!(report["notes"][0].as_str().unwrap().contains("judged on its own games"), "{report}");
    assert!(report.to_string().contains(r#""losing_line":[""#), "{report}");
    assert_eq!(log.matches("started").count(), 8);
    assert_eq!(sent(&log).iter().filter(|&&line| line == "81").count(), 4);

    with_bot("audit BOT", "").0.prints("judged on its own games").prints("can be beaten");
}

fn served(arguments: &str, input: &str) -> Run {
    let mut bot = command(&format!("bot {arguments} --protocol codingame"));
    let piped = bot.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    let mut child = piped.spawn().unwrap();
    _ = child.stdin.take().unwrap().write_all(input.as_bytes());
    child.wait_with_output().unwrap().into()
}

#[test]
fn our_players_speak_the_protocol() {
    let ours = format!("'codingame:{} bot alphabeta --protocol codingame'", binary());
    let options = "--game ultimate:codingame --random-openings 3 -n 2 --seed 1";
    run(&format!("match {ours} random {options}")).exits(0).prints("total       4       0");

    let after_a_corner = "0 0\n8\n0 1\n0 2\n1 0\n1 1\n1 2\n2 0\n2 1\n2 2\n";
    assert_eq!(served("perfect --game ttt", after_a_corner).exits(0).stdout, "1 1\n");
    served("random", "4 4\n1\n0 0\n").refused("`0 0` is not the row and the column of a legal");
    served("random", "-1 -1\n2\n0 0\n0 1\n").refused("81 legal moves here, and not 2");
    served("random --game reversi", "").refused("is for ttt and ultimate");
    run("match codingame:bot random --game reversi").refused("--game ultimate:codingame");
}

#[test]
fn a_bot_that_is_given_no_game_or_no_interpreter_is_told_so() {
    let folder = Folder::new();
    folder.write("new.py", "");
    let warning = "for Ultimate, give --game ultimate:codingame";
    let errors = |game| folder.run(&format!("match codingame:new.py random {game}")).stderr;
    assert!(errors("").contains(warning) && !errors("--game ttt").contains(warning));
    assert!(errors("").contains("\"codingame:python3 bot.py\""));
}
