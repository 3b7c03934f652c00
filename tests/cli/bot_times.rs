//! Records and shards keep the times that their bots had.

use crate::support::Folder;

const MATCH: &str = "match 'cmd:sh bot' ai2 -n 4 --seed 1";

fn with_bot() -> Folder {
    let folder = Folder::new();
    folder.write("bot", include_str!("../formats/first-legal.sh"));
    folder
}

#[test]
fn another_time_is_refused_by_name() {
    for (option, default) in [("--move-time", "10s"), ("--time-margin", "100ms")] {
        let folder = with_bot();
        folder.run(&format!("{MATCH} --shard 1/2 -o 1.json --record r")).exits(0);
        folder.run(&format!("{MATCH} --shard 2/2 -o 2.json --record s {option} 5s")).exits(0);
        folder.run("merge 1.json 2.json").refused(&format!("it has {option} 5s, not {default}"));
        let resume = format!("{MATCH} --shard 2/2 --record s --resume {option} {default}");
        folder.run(&resume).refused(&format!("it has {option} 5s, not {default}"));
    }
}

#[test]
fn a_resumed_run_has_the_times_of_its_record() {
    let folder = with_bot();
    folder.run(&format!("{MATCH} --record r --move-time 7s --time-margin 1s")).exits(0);
    let whole = folder.read("r");
    folder.write("r", &whole[..whole.len() / 2]);
    folder.run(&format!("{MATCH} --record r --resume --time-margin 1s --bot-log log")).exits(0);
    assert_eq!(folder.read("r"), whole);
    let log = folder.read("log");
    assert!(log.contains(r#""time_ms":7000"#) && !log.contains(r#""time_ms":10000"#), "{log}");
}

#[test]
fn the_time_to_start_counts_only_if_a_bot_was_disqualified() {
    for (other, is_refused) in [("ai6", false), ("cmd:no-such-program", true)] {
        let (folder, run) =
            (with_bot(), format!("tournament 'cmd:sh bot' ai2 {other} -n 2 --seed 1"));
        folder.run(&format!("{run} --shard 1/2 -o 1.json --record r"));
        folder.run(&format!("{run} --shard 2/2 -o 2.json --startup-time 40s"));
        let resume = format!("{run} --shard 1/2 --record r --resume --startup-time 40s");
        for run in ["merge 2.json 1.json", &resume].map(|arguments| folder.run(arguments)) {
            match is_refused {
                true => run.refused("it has --startup-time 30s, not 40s"),
                false => run.exits(0),
            };
        }
    }
}

#[test]
fn without_a_bot_the_times_do_not_matter() {
    let folder = Folder::new();
    folder.run("match ai2 ai6 -n 4 --record r --move-time 1s").exits(0);
    folder.run("match ai2 ai6 --record r --resume --move-time 2s").exits(0);
    assert!(!folder.read("r").contains("time"));
}
