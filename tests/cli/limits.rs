//! Every limit, at it and beyond it, in 1 GiB of address space.

use std::io::{Read, Write};
use std::process::{Command, Stdio};

use crate::support::{Folder, Run, binary};

const MIB: usize = 1 << 20;
/// Against hangs alone.
const SECONDS: u32 = 600;
const CHECK: &str = "[[check]]\nplayer = 'ai14'\nagainst = 'ai2'\nmin_score = 0.5\n";

fn capped_command(folder: &Folder, arguments: &str) -> Command {
    let script = format!("ulimit -v 1048576 && exec timeout -k 10 {SECONDS} \"$0\" {arguments}");
    let mut command = Command::new("sh");
    command.args(["-c", &script, binary()]).current_dir(folder.path(""));
    command
}

fn capped_in(folder: &Folder, arguments: &str) -> Run {
    capped_command(folder, arguments).output().unwrap().into()
}

fn capped(arguments: &str) -> Run {
    capped_in(&Folder::new(), arguments)
}

/// Writes `text` with spaces after it, up to `bytes` in all.
fn write_padded(folder: &Folder, name: &str, text: &str, bytes: usize) {
    let mut file = std::fs::File::create(folder.path(name)).unwrap();
    file.write_all(text.as_bytes()).unwrap();
    std::io::copy(&mut std::io::repeat(b' ').take((bytes - text.len()) as u64), &mut file).unwrap();
}

#[test]
fn rounds() {
    for command in
        ["match ai2 ai14", "tournament ai2 ai6 ai14", "match --game domemo random random"]
    {
        let last = capped(&format!("{command} -n 1e12 --seed 1 --shard 1e11/1e11 --format json"));
        assert_eq!(last.exits(0).json()["rounds"], 10);
        capped(&format!("{command} -n 1000000000001")).refused("from 1 to 1,000,000,000,000");
    }
    capped("match ai14 ai2 -n 1e12 --sprt 0,100 --seed 1").exits(0);
    capped("match ai2 ai14 --seed 1 --shard 1/1000000000001").refused("is not a share");
    let folder = Folder::new();
    folder.write("tttbench.toml", format!("{CHECK}rounds = 1_000_000_000_001"));
    capped_in(&folder, "check").refused("from 1 to 1,000,000,000,000");
}

#[test]
fn the_totals_of_the_most_rounds_do_not_overflow() {
    let folder = Folder::new();
    let run = "match random random --game reversi:4 -n 1 --seed 1 --shard 1/1 --format json";
    let mut result = capped(run).exits(0).json();
    let (most, shard) = (1_000_000_000_000u64, &mut result["shard"]);
    shard["plan"]["rounds"] = most.into();
    let tally = &mut shard["played"]["tallies"][0];
    tally["rounds"] = serde_json::json!([[most / 4, 0, 0], [0, 0, 0], [0, 0, most / 4 * 3]]);
    tally["margin"] = (most * 16).into();
    folder.write("all.json", result.to_string());
    capped_in(&folder, "merge all.json").exits(0).prints("1500000000000").prints("75.0%");
}

#[test]
fn threads() {
    let arguments = "match ai2 ai14 -n 5000 --seed 1 --board bits";
    let alone = capped(&format!("{arguments} -j 1")).exits(0).stdout;
    assert_eq!(crate::support::run(&format!("{arguments} -j 1024")).exits(0).stdout, alone);
    assert_eq!(capped(&format!("{arguments} -j 128")).exits(0).stdout, alone);
    for threads in [129, 1024] {
        capped(&format!("{arguments} -j {threads}")).refused("ulimit allows; use at most 128");
    }
    capped(&format!("{arguments} -j 1025")).refused("from 1 to 1,024");
}

#[test]
fn players_in_a_tournament() {
    let folder = Folder::new();
    folder.write("most", "random\n".repeat(256)).write("more", "random\n".repeat(257));
    let tournament = |players: &str| {
        capped_in(&folder, &format!("tournament --game mnk:3,1,2 -n 1 -j 1 {players}"))
    };
    tournament("--players most").exits(0).prints("random#256");
    tournament("--players more").refused("more:257: a tournament has at most 256 players");
    tournament("--players most ai1").refused("from 2 to 256 players, not 257");
    tournament("--players most --gauntlet ai1").refused("from 2 to 256 players, not 257");
}

#[test]
fn boards() {
    capped("match random random -n 2 --game mnk:20,20,20").exits(0);
    for game in ["mnk:21,20,5", "mnk:20,21,5", "mnk:20,20,21"] {
        capped(&format!("match random random --game {game}")).refused("sides from 1 to 20");
    }
    capped("solve --game mnk:8,8,3").exits(0).prints("win");
    capped("solve --game mnk:13,5,3").refused("65 squares, and the solver takes at most 64");
}

#[test]
fn what_fits_in_memory() {
    for command in ["tree --stats", "audit random", "policy random", "match random random --exact"]
    {
        capped(&format!("{command} --memory 16M")).exits(0);
        capped(&format!("{command} --memory 1K")).refused("would not fit in 1 KiB");
    }
    for command in ["tree --stats", "policy random", "match random random --exact"] {
        capped(&format!("{command} --game mnk:15,15,5")).refused("would not fit in");
    }
    capped("audit random --game mnk:15,15,5 --sample 1e6").refused("would not fit in");
    capped("tree --depth 4 --game mnk:15,15,5").refused("would not fit in 512 MiB");
    capped("explore --memory 4M").refused("the page would not fit");
    capped("tree --memory 640M").exits(0);
    capped("tree --memory 641M").refused("ulimit allows; use at most 640 MiB");
}

#[test]
fn a_file_of_more_games_than_fit() {
    let folder = Folder::new();
    folder.write("games", "b2 a1\n".repeat(20_000));
    for command in ["match ai2 ai6 --openings", "judge --file", "solve --file"] {
        let refusal = capped_in(&folder, &format!("{command} games --memory 8M"));
        refusal.refused("the games of the file would not fit in 8 MiB");
    }
}

#[test]
fn a_line_of_a_file() {
    let folder = Folder::new();
    let record = include_str!("../formats/record-1.jsonl");
    let request = r#"{"board":["...","...","..."],"you":"o"}"#;
    for (command, content) in [
        ("match ai2 ai6 -n 1 --openings input", "b2\n"),
        ("judge --file input", "b2\n"),
        ("solve --file input", "b2\n"),
        ("tournament -n 1 --players input", "ai1\nai2\n"),
        ("analyze table:input", "board,moves\n.........,b2\n"),
        ("bot ai1 < input", &format!("{request}\n")),
        ("match ai6 ai2 --random-openings 2 --resume --record input", record),
    ] {
        let (first, rest) = content.split_once('\n').unwrap();
        let with_line =
            |bytes: usize| format!("{first}{}\r\n{rest}", " ".repeat(bytes - first.len()));
        capped_in(folder.write("input", with_line(MIB)), command).exits(0);
        let refusal = capped_in(folder.write("input", with_line(MIB + 1)), command);
        refusal.refused("input:1: the line is longer than 1 MiB");
    }
}

#[test]
fn input_without_an_end() {
    for (command, start, filling, cause) in [
        ("judge --file -", "", "a", "the line is longer than 1 MiB"),
        ("analyze table:-", "board,moves\n\"", "a\n", "a quotation mark opens a cell"),
        ("check -", "", "\n", "larger than 1 MiB"),
        ("merge -", "", "\n", "larger than 256 MiB"),
    ] {
        let folder = Folder::new();
        let mut command = capped_command(&folder, command);
        let command = command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let (mut input, filling) = (child.stdin.take().unwrap(), filling.repeat(MIB));
        input.write_all(start.as_bytes()).unwrap();
        while input.write_all(filling.as_bytes()).is_ok() {}
        Run::from(child.wait_with_output().unwrap()).refused(cause);
    }
}

#[test]
fn a_check_file() {
    let folder = Folder::new();
    write_padded(&folder, "tttbench.toml", CHECK, MIB);
    capped_in(&folder, "check").exits(0);
    write_padded(&folder, "tttbench.toml", CHECK, MIB + 1);
    capped_in(&folder, "check").refused("larger than 1 MiB");

    let audit = "[[check]]\nplayer = 'random'\nrequire = 'optimal'\n";
    folder.write("tttbench.toml", audit.repeat(MIB / audit.len()));
    capped_in(&folder, "check --game mnk:1 -j 1").exits(0).prints("random optimal #21845");
}

#[test]
fn a_baseline_and_a_shard() {
    let folder = Folder::new();
    capped_in(folder.write("tttbench.toml", CHECK), "check --save-baseline baseline").exits(0);
    capped_in(&folder, "check --baseline baseline --memory 1K")
        .refused("the baseline would not fit");
    let shard = capped("match ai2 ai6 --seed 1 --shard 1/1 --format json").stdout;
    for (command, text) in [("check --baseline", folder.read("baseline")), ("merge", shard)] {
        write_padded(&folder, "input", &text, 257 * MIB);
        capped_in(&folder, &format!("{command} input")).exits(0);
        capped_in(&folder, &format!("--memory 4M {command} input")).refused("not fit in 4 MiB");
    }
}

#[test]
fn the_openings_of_players_that_never_vary() {
    let (folder, many) = (Folder::new(), "--game mnk:5,5,3 --random-openings 6 --seed 1");
    let fourteen = format!("tournament {} {many} -n 3e5 --memory 16M", "ai1 ".repeat(14));
    for options in ["", "--shard 1/2 -o 1.json", "--record r.jsonl"] {
        capped_in(&folder, &format!("{fourteen} {options}")).refused("would not fit in 16 MiB");
    }
    assert_eq!(std::fs::read_dir(folder.path("")).unwrap().count(), 0);
    // Players that vary keep nothing, and there are only 72 openings of two moves.
    capped(&format!("tournament ai1 ai2 random {many} -n 2e4 --memory 1M")).exits(0);
    capped("tournament ai1 ai1 ai1 --random-openings 2 -n 2e4 --memory 1M").exits(0);
}

#[test]
fn shards_merge_in_the_memory_that_they_were_played_in() {
    let folder = Folder::new();
    let run = "tournament ai1 ai1 ai1 --game mnk:4,4,4 --random-openings 5 -n 8000 --seed 1";
    for shard in 1..=4 {
        let arguments = format!("{run} --memory 3M --shard {shard}/4 -o {shard}.json");
        capped_in(&folder, &arguments).exits(0);
    }
    let merge = "merge 4.json 2.json 1.json 3.json --format json";
    let single = capped(&format!("{run} --format json")).stdout;
    assert_eq!(capped_in(&folder, &format!("{merge} --memory 3M")).exits(0).stdout, single);
    capped_in(&folder, &format!("{merge} --memory 1M")).refused("would not fit in 1 MiB");
}

#[test]
fn the_first_line_of_a_record() {
    let folder = Folder::new();
    let label = |letter: &str| letter.repeat(MIB / 2);
    folder.write("players", format!("{}=ai1\n{}=ai2\n", label("a"), label("b")));
    capped_in(&folder, "tournament --players players -n 1 --record r").refused("longer than 1 MiB");
    assert!(!folder.path("r").exists());
}

#[test]
fn random_openings_that_are_hard_to_find() {
    let rare = "match ai2 ai6 --game mnk:15,15,3 --seed 1 -n 10 --random-openings";
    assert_eq!(capped(&format!("{rare} 85 --format json")).exits(0).json()["rounds"], 10);
    capped(&format!("{rare} 200")).refused("ask for shorter openings");
}

#[test]
fn a_reply_of_a_bot() {
    let folder = Folder::new();
    folder.write("bot", "while read -r _; do cat reply; echo; done");
    let play = |bytes| {
        write_padded(&folder, "reply", "a1", bytes);
        capped_in(&folder, "match 'cmd:sh bot' random --game mnk:1 -n 1")
    };
    play(64 << 10).exits(0);
    play((64 << 10) + 1).exits(4).complains("it printed over 64 KiB in a line");
}

#[test]
fn policy_tables_count_against_the_memory_together() {
    let folder = Folder::new();
    folder.run("policy ai2 -o table.csv").exits(0);
    folder.run("match table:table.csv ai1 -n 1 --board bits --memory 2M").exits(0);
    let both = folder.run("match table:table.csv table:table.csv -n 1 --board bits --memory 2M");
    both.refused("the policy table would not fit in 2 MiB");
}
