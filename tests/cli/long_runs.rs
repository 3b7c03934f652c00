//! Records, resuming, shards and merging.

use crate::support::{Folder, binary, run};

const RUNS: [&str; 4] = [
    "match ai2 ai6 -n 3",
    "match ai4 ai1 -n 12 --random-openings 1",
    "match ai14 ai2 --sprt 0,400",
    "tournament ai2 gone=cmd:no-such-program ai1 ai4 -n 2",
];

#[test]
fn a_record_changes_no_result_and_does_not_depend_on_threads() {
    let folder = Folder::new();
    let expected = run("match ai2 ai6 -n 2000 --seed 1").stdout;
    for threads in [1, 7] {
        assert_eq!(
            folder
                .run(&format!(
                    "match ai2 ai6 -n 2000 --seed 1 -j {threads} --record '{threads} j.jsonl'"
                ))
                .stdout,
            expected
        );
    }
    assert_eq!(folder.read("1 j.jsonl"), folder.read("7 j.jsonl"));
    assert_eq!(folder.read("1 j.jsonl").lines().count(), 4001);
}

#[test]
fn a_record_cut_anywhere_resumes_to_the_unbroken_run() {
    for arguments in RUNS {
        let folder = Folder::new();
        let whole = folder.run(&format!("{arguments} --seed 7 --format json --record whole.jsonl"));
        let record = folder.read("whole.jsonl");
        let line_ends = record.match_indices('\n').map(|(end, _)| end);
        for cut in line_ends.flat_map(|end| [end - 9, end, end + 1]).chain([0, 4]) {
            folder.write("cut.jsonl", &record[..cut]);
            let seed = if record[..cut].contains('\n') { "" } else { "--seed 7" };
            let resumed = folder
                .run(&format!("{arguments} {seed} --format json --record cut.jsonl --resume"));
            assert_eq!(
                (resumed.code, &resumed.stdout),
                (whole.code, &whole.stdout),
                "{arguments} at {cut}"
            );
            assert_eq!(folder.read("cut.jsonl"), record, "{arguments} at {cut}");
        }
    }
}

#[test]
fn a_record_is_never_lost() {
    let folder = Folder::new();
    folder.run("match ai2 ai6 -n 5 --seed 1 --record r.jsonl").exits(0);
    let record = folder.read("r.jsonl");
    for (arguments, cause) in [
        ("match ai2 ai6", "add --resume to carry on from it, or --overwrite"),
        ("match ai2 ai7 --resume", "players `ai2` `ai6`, not `ai2` `ai7`"),
        ("match ai2 ai6 --resume --seed 2", "seed 1, not 2"),
        ("match ai2 ai6 --resume -n 6", "rounds 5, not 6"),
        ("match ai2 ai6 --resume --game mnk:4", "game ttt, not mnk:4,4,4"),
        ("tournament ai2 ai6 --resume", "command match, not tournament"),
        ("match ai2 ai6 --resume -o r.jsonl", "uses it for something else"),
        ("match ai2 nobody --overwrite", "unknown player"),
    ] {
        folder.run(&format!("{arguments} --record r.jsonl")).refused(cause);
    }
    folder.run("match ai2 cmd:no-such-program --overwrite --record r.jsonl").exits(4);
    assert_eq!(folder.read("r.jsonl"), record);
    folder.run("match ai1 ai1 -n 1 --overwrite --record r.jsonl").exits(0);
    assert_eq!(folder.read("r.jsonl").lines().count(), 3);
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let folder = Folder::new();
    folder.run("match ai2 ai6 -n 5 --seed 1 --record r.jsonl").exits(0);
    let record = folder.read("r.jsonl");
    for (text, cause) in [
        (record.replacen(r#""round":1"#, r#""round":3"#, 1), "r.jsonl:4: the line is damaged"),
        (record.replacen("result", "?", 1), "r.jsonl:2: the line is damaged"),
        (record.replacen(r#""record":1"#, r#""record":99"#, 1), "needs a newer tttbench"),
        (record.repeat(2), "goes on after the end"),
        ("my notes".to_owned(), "not a record"),
    ] {
        folder
            .write("r.jsonl", &text)
            .run("match ai2 ai6 --record r.jsonl --resume")
            .refused(cause);
        assert_eq!(folder.read("r.jsonl"), text);
    }
}

#[cfg(unix)]
#[test]
fn a_full_disk_is_an_error_that_leaves_a_record_that_resumes() {
    let folder = Folder::new();
    let arguments = "match ai2 ai6 -n 500 --seed 1 --record";
    let limited = format!("trap '' XFSZ; ulimit -f 20; exec \"$0\" {arguments} r.jsonl");
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", &limited, binary()]).current_dir(folder.path(""));
    crate::support::Run::from(shell.output().unwrap()).refused("--resume carries on");
    let resumed = folder.run(&format!("{arguments} r.jsonl --resume")).exits(0);
    assert_eq!(resumed.stdout, folder.run(&format!("{arguments} whole.jsonl")).stdout);
    assert_eq!(folder.read("r.jsonl"), folder.read("whole.jsonl"));
}

#[test]
fn merged_shards_equal_the_single_run() {
    for arguments in [
        "match ai2 ai6 -n 1001",
        "match ai4 ai1 -n 50 --random-openings 2",
        "match ai4 ai1 -n 2",
        "tournament -n 10",
    ] {
        let folder = Folder::new();
        for shard in 1..=3 {
            folder.run(&format!("{arguments} --seed 1 --shard {shard}/3 -o {shard}.json")).exits(0);
        }
        for format in ["json", "text"] {
            let merged =
                folder.run(&format!("merge 3.json 1.json 2.json --format {format}")).exits(0);
            assert_eq!(
                merged.stdout,
                run(&format!("{arguments} --seed 1 --format {format}")).stdout
            );
        }
    }
}

#[test]
fn merge_names_missing_repeated_and_foreign_shards() {
    let folder = Folder::new();
    for (file, options) in [
        ("a", "1 --shard 1/2"),
        ("b", "1 --shard 2/2"),
        ("seed", "2 --shard 2/2"),
        ("third", "1 --shard 2/3"),
        ("whole", "1"),
    ] {
        folder.run(&format!("match ai6 ai2 -o {file}.json --seed {options}")).exits(0);
    }
    folder.write(
        "edited.json",
        folder.read("b.json").replace("\"rounds\": 10000", "\"rounds\": 10002"),
    );
    for (files, cause) in [
        ("a.json", "shard 2/2 is missing"),
        ("a.json b.json a.json", "shard 1/2 is repeated, in a.json and a.json"),
        ("a.json seed.json", "seed.json is from another run than a.json: it has seed 2, not 1"),
        ("a.json third.json", "it has 3 shards, not 2"),
        ("a.json whole.json", "whole.json: this is no shard"),
        ("a.json edited.json", "edited.json: the shard is damaged"),
    ] {
        folder.run(&format!("merge {files}")).refused(cause);
    }
    folder.run("merge a.json b.json --min-score 0.95").exits(1);
    run("match ai6 ai2 --shard 1/2").refused("--seed");
    run("match ai6 ai2 --seed 1 --shard 0/2").refused("I from 1 to N");
    run("match ai6 ai2 --seed 1 --shard 1/2 --min-score 0.5")
        .refused("give the thresholds to `merge`");
}

#[test]
fn a_run_that_differs_from_its_record_is_told_so_in_the_words_of_the_options() {
    let folder = Folder::new();
    folder.run("match ai14 ai2 --sprt 0,400 --random-openings 1 --record r").exits(0);
    let refusal = folder.run("match ai14 ai2 --sprt 0,300 --resume --record r");
    let refusal = refusal.refused("sprt 0,400 (alpha 0.05, beta 0.05), not 0,300 (alpha");
    refusal.complains("random openings of 1 move, not none");
}

#[test]
fn a_shard_that_merge_could_not_read_is_warned_of() {
    for command in ["match", "tournament"] {
        let shard = |output| {
            Folder::new().run(&format!("{command} ai2 ai6 -n 4 --seed 1 --shard 1/2 {output}"))
        };
        shard("").exits(0).complains("`merge` reads only JSON");
        shard("-o 1.md").exits(0).complains("`merge` reads only JSON");
        assert!(!shard("-o 1.md -o 1.json").exits(0).stderr.contains("warning"));
    }
}

#[test]
fn a_shard_of_a_tournament_in_which_two_players_share_a_label_is_damaged() {
    let shard = run("tournament ai1 ai2 ai6 -n 1 --seed 1 --shard 1/1 --format json").stdout;
    Folder::new()
        .write("1.json", shard.replace("ai6", "ai2"))
        .run("merge 1.json")
        .refused("damaged");
}

#[test]
fn a_seed_keeps_its_openings_however_many_tries_they_take() {
    let folder = Folder::new();
    let stored = include_str!("../formats/record-1-rare-openings.jsonl");
    let arguments = "match ai2 ai6 --game mnk:15,15,3 --random-openings 85 -n 2 --seed 1";
    assert_eq!(folder.run(&format!("{arguments} --record r")).code, Some(0));
    assert_eq!(folder.read("r"), stored);
}
