//! What users stored with a release must open whole in every later one. The files in
//! `tests/formats` are never edited: a new version of a format gets a new sample.

use crate::support::{Folder, run};

fn samples() -> Folder {
    let folder = Folder::new();
    for sample in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/tests/formats")).unwrap()
    {
        let sample = sample.unwrap();
        folder.write(sample.file_name().to_str().unwrap(), std::fs::read(sample.path()).unwrap());
    }
    folder
}

const MATCH: &str = "match ai6 ai2 -n 6 --seed 1 --random-openings 2";

#[test]
fn a_record_of_version_1_resumes() {
    let folder = samples();
    let whole = folder.read("record-1.jsonl");
    folder.write("cut.jsonl", &whole[..whole.len() * 3 / 4]);
    for record in ["record-1.jsonl", "cut.jsonl"] {
        let resumed = folder.run(&format!("{MATCH} --resume --record {record}")).exits(0);
        assert_eq!(resumed.stdout, run(MATCH).stdout);
        assert_eq!(folder.read(record), whole);
    }
}

#[test]
fn shards_of_schema_1_merge() {
    assert_eq!(
        samples().run("merge shard-1-a.json shard-1-b.json").exits(0).stdout,
        run(MATCH).stdout
    );
}

#[test]
fn a_check_file_its_table_and_a_baseline_of_version_1_still_gate() {
    let folder = samples();
    folder
        .run("check checks-1.toml --baseline baseline-1.json")
        .exits(0)
        .prints("3 of 3 checks passed");
    folder.write("table-1.csv", run("policy ai1 --game mnk:3,1,2").stdout);
    folder
        .run("check checks-1.toml --baseline baseline-1.json")
        .exits(1)
        .prints("in ... it played a1:1 b1:3, and now plays a1");
}

/// It also holds the seating and the deals to those of the release that wrote it.
#[test]
fn a_domemo_record_of_version_1_resumes() {
    let (folder, name) = (samples(), "record-1-domemo.jsonl");
    let whole = folder.read(name);
    folder.write(name, &whole[..whole.len() / 2]);
    let players = "tournament --game domemo --seats 2 commonest possible likeliest";
    folder.run(&format!("{players} --resume --record {name}")).exits(0);
    assert_eq!(folder.read(name), whole);
}

#[test]
fn shards_of_schema_1_merge_where_games_repeat_and_at_a_table() {
    for (kind, single) in [
        ("repeats", "tournament ai1 ai4 -n 4 --seed 1 --openings openings-1.txt"),
        ("domemo", "match --game domemo possible random -n 4 --seed 1"),
    ] {
        let merged = samples().run(&format!("merge shard-1-{kind}-a.json shard-1-{kind}-b.json"));
        assert_eq!(merged.exits(0).stdout, samples().run(single).stdout);
    }
}

#[test]
fn a_baseline_of_version_1_knows_its_openings_and_tables_again() {
    let run = samples().run("check checks-1-starts.toml --baseline baseline-1-starts.json");
    run.exits(0).prints("4 of 4 checks passed");
}

#[test]
fn a_baseline_with_keys_matches_on_them_and_not_on_its_words() {
    let folder = samples();
    let check = "check checks-1-starts.toml --baseline baseline-1-keys.json";
    let sample = folder.read("baseline-1-keys.json");
    folder.run(&format!("{check} --save-baseline new.json")).exits(0);
    assert_eq!(folder.read("new.json"), sample);
    folder.write("baseline-1-keys.json", sample.replace("a match on", "games of"));
    folder.run(check).exits(0).prints("4 of 4 checks passed");
    for (old, new) in [
        (r#""game": "ttt""#, r#""game": "reversi""#),
        (r#""player": "ai2""#, r#""player": "ai3""#),
        (r#""digest": "bfe2"#, r#""digest": "0000"#),
        (r#""plies": 2"#, r#""plies": 3"#),
    ] {
        folder.write("baseline-1-keys.json", sample.replace(old, new));
        folder.run(check).refused("does not match the checks");
    }
}

#[test]
fn a_baseline_of_version_2_and_saved_positions_still_gate() {
    let folder = samples();
    folder.run("check checks-2.toml --baseline baseline-2.json").exits(0);
    folder.write("checks-2.toml", folder.read("checks-2.toml").replace("safe", "first"));
    folder.run("check checks-2.toml --baseline baseline-2.json").exits(1).prints("it got worse in");
}

#[test]
fn a_baseline_from_before_the_tactical_suite_still_gates() {
    let (folder, file) = (samples(), "checks-2-gomoku.toml");
    let check = format!("check {file} --baseline baseline-2-gomoku.json");
    folder.run(&check).exits(0);
    folder.write(file, folder.read(file).replace("ai6", "first")).run(&check).exits(1);
}

#[test]
fn a_baseline_of_version_3_still_gates_and_knows_the_old_moves() {
    let (folder, check) = (samples(), "check checks-2.toml --baseline baseline-3.json");
    folder.run(&format!("{check} --save-baseline new.json")).exits(0);
    assert_eq!(folder.read("new.json"), folder.read("baseline-3.json"));
    folder.write("checks-2.toml", folder.read("checks-2.toml").replace("safe", "first"));
    folder.run(check).exits(1).prints("2 its old ones");
}

#[test]
fn a_baseline_without_keys_matches_on_its_words() {
    let folder = samples();
    folder.write("other.json", folder.read("baseline-1-starts.json").replace("2 moves", "3 moves"));
    folder
        .run("check checks-1-starts.toml --baseline other.json")
        .refused("of 3 moves, and is now");
}

#[test]
fn shards_are_still_written_as_in_schema_1() {
    let folder = samples();
    let stored = |name| folder.read(name).split_once(r#""shard": {"#).unwrap().1.to_owned();
    for (sample, run) in [
        ("shard-1-one-line-b.json", "tournament ai1 ai4 --openings openings-1.txt"),
        ("shard-1-domemo-b.json", "match --game domemo possible random"),
    ] {
        folder.run(&format!("{run} -n 4 --seed 1 --shard 2/2 -o new.json")).exits(0);
        assert_eq!(stored("new.json"), stored(sample));
    }
}

#[test]
fn a_shard_from_a_later_release_is_named_as_such() {
    let folder = samples();
    let later = folder.read("shard-1-a.json").replace(r#""schema": 1"#, r#""schema": 2"#);
    folder.write("later.json", later).run("merge later.json shard-1-b.json").refused("newer");
}

#[cfg(unix)]
const BOT_MATCH: &str = "match 'cmd:sh first-legal.sh' ai2 -n 4 --seed 1";

#[cfg(unix)]
#[test]
fn files_with_and_without_the_times_of_bots_resume_and_merge() {
    let folder = samples();
    let single = folder.run(BOT_MATCH).exits(0).stdout;
    for (name, options) in [("record-1-bot.jsonl", "--move-time 7s"), ("record-1-times.jsonl", "")]
    {
        let whole = folder.read(name);
        folder.write(name, &whole[..whole.len() * 3 / 4]);
        let resumed = folder.run(&format!("{BOT_MATCH} --resume --record {name} {options}"));
        assert_eq!((resumed.exits(0).stdout, folder.read(name)), (single.clone(), whole));
    }
    let merge = "merge shard-1-bot-a.json shard-1-times-b.json 3.json";
    folder.run(&format!("{BOT_MATCH} --shard 3/3 --move-time 5s -o 3.json")).exits(0);
    assert_eq!(folder.run(merge).exits(0).stdout, single);
    folder.run(&format!("{BOT_MATCH} --shard 3/3 -o 3.json")).exits(0);
    folder.run(merge).refused("it has --move-time 10s, not 5s");
}

#[test]
fn a_shard_with_its_openings_on_one_line_merges_with_an_indented_one() {
    let merged = samples().run("merge shard-1-repeats-a.json shard-1-one-line-b.json");
    let single = samples().run("tournament ai1 ai4 -n 4 --seed 1 --openings openings-1.txt");
    assert_eq!(merged.exits(0).stdout, single.stdout);
}

#[cfg(unix)]
#[test]
fn files_with_settings_and_losses_on_time_resume_and_merge() {
    let (folder, name) = (samples(), "record-1-clocks.jsonl");
    let run = "match 'slow=cmd:sh slow.sh' ai2 -n 2 --seed 1 --set slow.clock=0.1";
    let whole = folder.read(name);
    let resumed = folder.run(&format!("{run} --resume --record {name}")).exits(0);
    assert_eq!(folder.read(name), whole);
    let merged = folder.run("merge shard-1-clocks-a.json shard-1-clocks-b.json").exits(0);
    assert_eq!(merged.prints("slow lost 4 games on time").stdout, resumed.stdout);
    folder.run(&format!("{run}5 --resume --record {name}")).refused("clock=0.15");
}
